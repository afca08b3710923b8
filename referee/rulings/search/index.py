"""Scores a question against the ways each ruling is asked for.

Two measures are blended: how telling the question's terms are of a ruling's phrasings taken together,
and, for the few rulings that lead on that, how like their nearest phrasing the question is.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from math import hypot, log
from sys import intern

from referee.rulings.search.clues import clues
from referee.rulings.search.terms import Term, vocabulary

# The weight of each sort of feature, where a word of the question counts 1.
FILLER = 0.4
BROAD = 0.6
TELLING = 1.4
CLUE = 1.2
ADJACENT = 0.6
NEARBY = 0.5

REACH = 5  # words apart that still count as nearby
SATURATION = 0.02  # the share of a ruling's phrasings at which a feature is half as telling as it can be
SHARP = 0.6  # how much more a rare feature counts than a common one
NEAREST = 0.5  # the weight of the nearest phrasing, against 1 for all together
FEW = 30  # a ruling with fewer phrasings counts as having this many
LEADERS = 6  # rulings whose phrasings are compared one by one

Features = dict[str, float]


def features(terms: Sequence[Term]) -> Features:
    """Words, their classes, neighbouring words in order, and telling words that come near each other."""
    words = vocabulary()
    content = words.content(terms)
    found = {term.word: FILLER for term in terms}
    found |= {f"{a} {b}": ADJACENT for a, b in pairwise(term.gist for term in terms)}
    for clue in clues(terms):
        found |= dict.fromkeys((clue.word, *clue.broad), CLUE)
    gists = [term.gist for term in content]
    for at, (term, gist) in enumerate(zip(content, gists, strict=True)):
        found[term.word] = TELLING if term.word in words.telling else 1
        for broad in term.broad:
            found[broad] = BROAD
        for other in gists[at + 1 : at + 1 + REACH]:
            found[f"{gist}+{other}" if gist < other else f"{other}+{gist}"] = NEARBY
    return found


class Index:
    """Only the counts are made up front. The rest is worked out as questions need it, and kept."""

    def __init__(self, phrasings: Mapping[str, Sequence[Sequence[Term]]]) -> None:
        self._phrasings = phrasings
        self._uses = {
            key: Counter(map(intern, chain(*map(features, each)))) for key, each in phrasings.items()
        }
        self._known = set(chain(*self._uses.values()))
        self._units = cache(self._units_of)
        self._rarity = cache(self._rarity_of)

    def scores(self, terms: Sequence[Term]) -> dict[str, float]:
        """From 0 to about 1.5 for the rulings that share most with the question."""
        question = self._unit(features(terms))
        together: defaultdict[str, float] = defaultdict(float)
        for feature, weight in question.items():
            for key, uses in self._users(feature).items():
                half = SATURATION * max(len(self._phrasings[key]), FEW)
                together[key] += weight**2 * uses / (uses + half)
        leaders = sorted(together, key=together.__getitem__, reverse=True)[:LEADERS]
        return {key: together[key] + NEAREST * self._nearest(key, question) for key in leaders}

    def _nearest(self, key: str, question: Features) -> float:
        return max(
            sum(question[name] * weight for name, weight in zip(*unit, strict=True) if name in question)
            for unit in self._units(key)
        )

    def _users(self, feature: str) -> dict[str, int]:
        return {key: uses[feature] for key, uses in self._uses.items() if feature in uses}

    def _rarity_of(self, feature: str) -> float:
        """By how many rulings it is in effect shared between: one stray use hardly dilutes it."""
        counts = self._users(feature).values()
        spread = sum(counts) ** 2 / sum(count**2 for count in counts)
        return float(log(1 + len(self._uses) / spread) ** SHARP)

    def _units_of(self, key: str) -> list[tuple[Sequence[str], Sequence[float]]]:
        """Each phrasing's features and their weights, packed to save memory."""
        units = (self._unit(features(terms)) for terms in self._phrasings[key])
        return [(tuple(unit), array("f", unit.values())) for unit in units]

    def _unit(self, found: Features) -> Features:
        weights = {intern(f): weight * self._rarity(f) for f, weight in found.items() if f in self._known}
        length = hypot(*weights.values())
        return {feature: weight / length for feature, weight in weights.items()}
