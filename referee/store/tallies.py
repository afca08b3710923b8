"""What each player did in one game, hand by hand. It stays with whoever sat there at the time."""

from collections import Counter, defaultdict

from referee.rules.kinds import KINDS
from referee.rules.replay import Replay


def tallies(played: Replay) -> dict[int, Counter[str]]:
    """By player id."""
    noted: dict[int, list[str]] = defaultdict(list)
    by_seat = KINDS[played.game.rules.kind].tallies
    for outcome in played.outcomes:
        if outcome.scored:
            for player, keys in zip(outcome.before.seated, by_seat(outcome), strict=True):
                noted[player] += keys
    return {player: Counter(keys) for player, keys in noted.items()}
