"""A group's own rulings. They are words only, and never change a score."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, select

from referee import limits
from referee.refusal import Refusal
from referee.rules.options import Rules
from referee.store import games, groups
from referee.store.db import db
from referee.store.games import StoredGame
from referee.store.models.games import GameRow
from referee.store.models.groups import Group
from referee.store.models.own_rulings import OwnRuling
from referee.words import clean_text


class Own(NamedTuple):
    row: OwnRuling
    game: str | None  # the slug of the game it was made in

    @property
    def hand(self) -> str:
        """'hand 3', as the sheet numbers it now. Nothing once that hand is deleted."""
        game = games.find(self.game) if self.game else None
        if game is None or not self.row.hand:
            return ""
        if line := game.played.line(self.row.hand):
            return line.name
        state = game.played.state
        return f"{state.rules.deal_word} {state.scored + 1}" if self.row.hand == game.deal_in_play() else ""


def every(group: Group | None, kind: str) -> Sequence[Own]:
    """Newest first. A phone with no group has none."""
    if group is None:
        return []
    rows = (
        select(OwnRuling, GameRow.slug)
        .outerjoin(GameRow, (GameRow.id == OwnRuling.game_id) & ~GameRow.deleted)
        .where(OwnRuling.group_id == group.id, OwnRuling.kind == kind)
        .order_by(OwnRuling.id.desc())
    )
    return [Own(row, slug) for row, slug in db.session.execute(rows)]


def add(
    group: Group,
    rules: Rules,
    question: str,
    answer: str,
    topic: str | None = None,
    game: StoredGame | None = None,
    hand: int | None = None,
) -> None:
    """The same words a second time change nothing. With no topic, the search finds one."""
    from referee.rulings.search.find import find

    question = _text(question, limits.QUESTION_LENGTH, "question", "Say what came up.")
    answer = _text(answer, limits.NOTE_LENGTH, "answer", "Say what the table decided.")
    kept = every(group, rules.kind)
    if any((own.row.question, own.row.answer) == (question, answer) for own in kept):
        return
    if len(kept) >= limits.MOST_OWN_RULINGS:
        raise Refusal(f"A group can keep at most {limits.MOST_OWN_RULINGS} rulings a game. Remove one first.")
    db.session.add(
        OwnRuling(
            slug=secrets.token_hex(6),
            group_id=group.id,
            kind=rules.kind,
            topic=topic or next(iter(find(rules, question)), None),
            question=question,
            answer=answer,
            date=groups.tonight(group),
            game_id=game.row.id if game else None,
            hand=hand if game else None,
        )
    )


def remove(group: Group, slug: str) -> None:
    if slug.isalnum():
        db.session.execute(delete(OwnRuling).where(OwnRuling.group_id == group.id, OwnRuling.slug == slug))


def _text(text: str, most: int, field: str, if_blank: str) -> str:
    text = clean_text(text, most, "This", field)
    if not text:
        raise Refusal(if_blank, field=field)
    return text
