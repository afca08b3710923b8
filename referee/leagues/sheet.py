"""The weekly sheet: one plain value, all in words, for the printed page, the text and any other drawing."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from referee.leagues.prizes import prizes
from referee.leagues.progress import Progress
from referee.leagues.standings import Line, shown
from referee.rules.options import money
from referee.words import figure, listed

NOTHING = "–"


class SheetRow(NamedTuple):
    rank: str
    name: str
    week: str
    total: str  # what the league ranks by
    back: str
    high: str
    mark: str = ""  # "bye", "forfeit" or "walkover", this week


class SheetTable(NamedTuple):
    number: int
    sides: list[str]


class WeeklySheet(NamedTuple):
    title: str
    stage: str  # "After week 3 of 10"
    date: datetime.date
    headings: SheetRow
    rows: list[SheetRow]
    notes: list[str]  # sentences
    next_title: str  # "Week 4", or nothing if no round is drawn
    tables: list[SheetTable]
    bye: str

    @property
    def text(self) -> str:
        """Without columns, which a chat's typeface would not keep."""
        return "\n\n".join("\n".join(lines) for lines in self._paragraphs() if lines)

    def _paragraphs(self) -> Iterator[list[str]]:
        yield [self.title, f"{self.stage}, {self.date.day} {self.date:%B %Y}"]
        ranked = [row for row in self.rows if row.rank]
        yield [f"{self.headings.total}:", *map(self._line, ranked)] if ranked else []
        yield self.notes
        if self.next_title:
            tables = [f"Table {table.number}: {' v '.join(table.sides)}" for table in self.tables]
            yield [self.next_title, *tables, *([f"Bye: {self.bye}"] if self.bye else [])]

    def _line(self, row: SheetRow) -> str:
        week = f"{row.week} {self.headings.week.lower()}" + (f" by {row.mark}" if row.mark else "")
        told = {week: row.week, f"{row.back} back": row.back, f"high {row.high}": row.high}
        more = ", ".join(words for words, value in told.items() if value != NOTHING)
        return f"{row.rank}. {row.name}: {row.total}" + (f" ({more})" if more else "")


def weekly_sheet(progress: Progress, after: int | None = None) -> WeeklySheet:
    """As things stand, or as they stood `after` an earlier round."""
    league = progress.league
    week = progress.latest if after is None else min(after, progress.latest)
    is_now = week == progress.latest
    lines = progress.standings if is_now else progress.standings_after(week)
    played = [m for m in progress.matches if m.round == week or (is_now and m.knockout)]
    # A postponed match is played later, and does not move its week's date.
    on_time = [match for match in played if not match.table.postponed] or played
    date = max((game.date for match in on_time for game in match.games), default=league.began)
    coming = progress.current if is_now and league.seeds else week + 1
    if coming > progress.last or (is_now and (league.champion or progress.over)):
        coming = 0
    ranked_by = {"total": "Total", "average": "Points a game", "wins": "Wins"}[league.rank_by]
    return WeeklySheet(
        league.name,
        progress.stage(week),
        date,
        SheetRow(
            "Rank",
            "Team" if league.of_teams else "Player",
            f"This {league.word}",
            ranked_by,
            "Back",
            "High game",
        ),
        [_row(progress, line, week) for line in lines],
        [*(_outcome(progress) if is_now else ()), *_news(progress, week), *_tie_breaks(lines)],
        progress.round_name(coming) if coming else "",
        [
            SheetTable(match.number, [progress.label(side, match.round) for side in match.sides])
            for match in (progress.round(coming) if coming else ())
        ],
        listed(map(progress.name, league.rounds[coming - 1].out)) if coming else "",
    )


def _row(progress: Progress, line: Line, week: int) -> SheetRow:
    rank_by = progress.league.rank_by
    return SheetRow(
        str(line.rank) if week else "",
        progress.name(line.entrant),
        NOTHING if line.week is None else figure(line.week),
        shown(line.figure, rank_by),
        shown(line.back, rank_by) if line.back else NOTHING,
        NOTHING if line.high is None else figure(line.high),
        line.mark,
    )


def _outcome(progress: Progress) -> Iterator[str]:
    league = progress.league
    if winners := league.champion:
        yield f"Champion{'s' * (league.of_teams or len(winners) > 1)}: {progress.name(*winners)}."
        if winners != progress.leaders:
            yield "A result has been corrected since. A manager can reopen the league and finish it again."
    if (paid := prizes(progress)) and paid.won:
        each = ", ".join(f"{progress.name(who)} {money(won, league.unit)}" for who, won in paid.won.items())
        yield f"Prizes{'' if league.champion else ' as it stands'}: {each}."


def _news(progress: Progress, week: int) -> Iterator[str]:
    if not week:
        return
    totals = list(progress.league.rounds[week - 1].cards.items())
    scores = (score for match in progress.round(week) for game in match.scores for score in game)
    totals += [(each, score.total) for score in scores for each in score.side if score.total is not None]
    if totals:
        high = max(total for _, total in totals)
        best = dict.fromkeys(progress.name(each) for each, total in totals if total == high)
        who = listed(best) if len(best) < 5 else f"shared by {len(best)}"
        yield f"High game this {progress.league.word}: {figure(high)}, {who}."
    late = [m for m in progress.matches if m.round <= week and m.table.postponed and not m.done]
    if late:
        games = [" v ".join(progress.label(side, match.round) for side in match.sides) for match in late[:3]]
        yield f"Postponed: {listed(games + [f'{len(late) - 3} more'] * (len(late) > 3))}."


def _tie_breaks(lines: list[Line]) -> Iterator[str]:
    if reasons := dict.fromkeys(line.ahead_on for line in lines if line.ahead_on):
        yield f"Those who are level are ranked by {listed(reasons, 'or')}."
