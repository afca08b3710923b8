"""Whether a ruling that a table wrote for itself speaks to a question."""

from functools import lru_cache

from referee.rulings.search.find import read
from referee.rulings.search.terms import vocabulary


@lru_cache(maxsize=1024)
def _telling(text: str) -> frozenset[str]:
    return frozenset(term.word for term in vocabulary().content(read(text)[0]))


def speaks_to(question: str, written: str) -> bool:
    """They share most of the question's words, or most of the written one's and at least two."""
    asked, ours = _telling(question), _telling(written)
    shared = len(asked & ours)
    return shared > 0.6 * len(asked) or (shared >= 2 and shared > 0.6 * len(ours))
