"""Telling a score sheet, with a hand a row, from a list of finished games."""

from collections.abc import Iterable

from referee.exchange.sheets.accounts import Account
from referee.exchange.sheets.deciding import rules_of
from referee.exchange.sheets.reading import Reading
from referee.rules.pitch.options import PitchRules
from referee.rules.refusal import Refusal


def look_like_hands(accounts: Iterable[Account], reading: Reading) -> bool:
    """Whether every row is one hand's worth of points, alone or added to the row above."""
    above: dict[frozenset[str], int] = {}
    rows = 0
    for account in accounts:
        lineup, totals = account.lineup, account.lineup.totals
        if account.fault or not totals or lineup.winners or reading.choices.higher_wins:
            return False
        try:
            rules = rules_of(account, reading)
        except Refusal:
            return False
        if not isinstance(rules, PitchRules) or (not rows and max(totals) >= rules.target):
            return False
        scores = {frozenset(side.keys): total for side, total in zip(lineup.sides, totals, strict=True)}
        moves = [total - above.get(side, 0) for side, total in scores.items()]
        if min(max(map(abs, totals)), max(map(abs, moves))) > rules.top:
            return False
        above, rows = scores, rows + 1
    return rows > 1
