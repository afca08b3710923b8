"""IncomingParcel a parcel. Each game is new, old news, a change to follow, or a question."""

import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import IO

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, select, update

from referee.import_export import parcel_file
from referee.import_export.group_file import read_group_file
from referee.import_export.parcel_file import Label, SentGame
from referee.refusal import Refusal
from referee.store import games, groups, imports, lineages, players
from referee.store.db import db, writing
from referee.store.games import StoredGame
from referee.store.group_tables import LEAGUES, Extras
from referee.store.jobs import Job, Progress, write_in_batches
from referee.store.models import UNTOLD, GameRow, Group, Role, TakenOut, ThisCopy
from referee.travel import copies, extras, matching_players, questions, scoresheets, sending, tie_breaks
from referee.travel.scoresheets import Scoresheet
from referee.travel.tie_breaks import Sender, Way
from referee.words import counted, listed, name_key

_ARRIVED = (
    update(GameRow)
    .where(GameRow.id == bindparam("game"))
    .values(lineage=bindparam("words"), serial=bindparam("number"), also_at=bindparam("sender"))
)

_LEAVES_OUT = (
    "This file leaves out older games, which may not all be here. For those, tap Send the whole group on {}."
)
_TAKEN_OUT = (
    "{} on this phone did not go in, since a manager undid that import on the server. "
    "If that was a mistake, bring in a file from Send the whole group there."
)

ReadGame = tuple[SentGame, Scoresheet | Refusal | None]


def strangers_in(group: Group, label: Label) -> list[str] | None:
    """The players whom it would add, or None if it plainly belongs here. Groups can share names."""
    known = {player.name_key for player in players.every(group)}
    if not known or copies.is_known(group, label):
        return None
    return [name for name in label.players if name_key(name) not in known]


class IncomingParcel:
    """If it is stopped, what has landed stays, and the same parcel brings the rest."""

    def __init__(self, group: Group, file: IO[bytes], role: Role, way: Way) -> None:
        self.group, self.file = group, file
        self.label: Label = parcel_file.read(file)[0]
        self.sender = Sender(self.label.sender, self.label.sender_name, role, way)
        self.counts: Counter[str] = Counter()
        self.remarks: list[str] = []
        self._ids: Mapping[str, int] = {}
        self._import_key = imports.FROM_A_COPY + secrets.token_hex(8)
        self._brought: list[str] = []
        self._had_alike: set[str] = set()  # uids that each copy came by without the other

    def bring_in(self) -> Job[None]:
        group, label, total = self.group, self.label, 0
        for total, _ in enumerate(parcel_file.read(self.file)[1], 1):  # so that a damaged one changes nothing
            yield Progress("Checking the file", total)
        sent = read_group_file(bytes(label.group)) if label.group else Extras()
        with writing():
            if (here := db.session.get(ThisCopy, group.id)) and here.uid == label.sender:
                raise Refusal("This file was made here. Bring it in on the other phone, or on the server.")
            copies.notice_lost_time(group, label)
            if self.sender.role >= Role.MANAGE and not players.every(group):
                with suppress(Refusal):  # it is no name for a group
                    groups.rename(group, groups.free_name(label.group_name, group))
            matched = matching_players.IncomingPlayers(group, self.sender, sent.players, label.players)
            self._ids, self._brought = matched.ids, [player.name for player in matched.new]
            self.remarks += matched.remarks
        yield from sending.number_changes(group)
        yield from write_in_batches("Bringing in games", self._read(), self._bring_in_games, total, group)
        with writing():
            if label.group and not label.more:  # last, since rulings name games
                names = LEAGUES.names_in(group)
                sent = sent.renamed(lambda name: names.get(self._ids[name_key(name)], name))
                added, remarks = extras.land(group, self.sender, sent, label.lineages)
                self.remarks += remarks
                if done := imports.find(group, self._import_key):
                    done.extras = msgspec.json.encode(added).decode()
            whole = copies.note_arrival(group, label, is_reply=self.sender.way == "from server")
        if not whole and self.sender.way == "file":
            self.remarks.insert(0, _LEAVES_OUT.format(self.sender.name))
        if left_out := self.counts["left out"]:
            self.remarks.insert(0, _TAKEN_OUT.format(counted(left_out, "game")))

    @property
    def summary(self) -> str:
        """'From iPhone 3FA: added 2 games and changed 1 game.'"""
        done = [
            f"{deed} {counted(self.counts[deed], 'game')}"
            for deed in ("added", "changed")
            if self.counts[deed]
        ]
        if asked := self.counts["asked"]:
            done.append(f"{counted(asked, 'game')} must wait for an answer")
        return f"From {self.sender.name}: {listed(done) if done else 'no game that was not here already'}."

    def _read(self) -> Iterator[ReadGame]:
        """The slow part, which needs no lock."""
        seen = set[str]()
        for sent in parcel_file.read(self.file)[1]:
            if sent.id not in seen:
                seen.add(sent.id)
                try:
                    yield sent, scoresheets.read(sent, self._ids)
                except Refusal as refusal:
                    yield sent, refusal

    def _bring_in_games(self, batch: list[ReadGame]) -> None:
        db.session.expire_all()  # others have had the lock since the last batch
        group, uids = self.group, [sent.id for sent, _ in batch]
        here = games.with_uids(group, uids)
        gone = db.session.scalars(
            select(TakenOut).where(TakenOut.group_id == group.id, TakenOut.uid.in_(uids))
        )
        taken_out, names = {game.uid: game for game in gone}, players.all_names(group)
        new = []
        for sent, sheet in batch:
            try:
                if row := here.get(sent.id):
                    if sheet is None:
                        sent = replace(sent, lineage=lineages.deletion_only(sent.lineage, row.lineage))
                    self._compare(StoredGame(row, group, names), sent, sheet, names)
                elif sheet and self._is_wanted(sent, out := taken_out.get(sent.id)):
                    if isinstance(sheet, Refusal):
                        raise sheet
                    game = games.NewGame(scoresheets.scored(sheet, names), sheet.date, sent.id)
                    new.append((game, sent, out))
                elif sheet and not sent.deleted and taken_out[sent.id].serial == UNTOLD:
                    self.counts["left out"] += 1
            except Refusal as refusal:
                self.counts["asked"] += questions.ask(group, self.sender, sent, self._ids, str(refusal))
        self._add(new)
        if self._had_alike:
            imports.disown(group, self._had_alike)
            self._had_alike.clear()
        db.session.flush()
        questions.drop_answered(group, uids)

    def _is_wanted(self, sent: SentGame, out: TakenOut | None) -> bool:
        """A game that was taken out here comes back only if it has been changed there since."""
        if out and out.serial == UNTOLD and self.sender.way != "from phone":
            return True  # somebody has asked for it again
        return out is None or (not sent.deleted and tie_breaks.is_news(sent.lineage, out.lineage))

    def _add(self, new: Sequence[tuple[games.NewGame, SentGame, TakenOut | None]]) -> None:
        if not new:
            return
        group, sender = self.group, self.sender
        ids, arrived = games.add(group, [game for game, _, _ in new]), []
        if sender.role < Role.MANAGE:  # as from paper: whoever brought it can correct it until the night ends
            ended = update(GameRow).where(GameRow.id.in_(ids), GameRow.ended_on.is_not(None))
            db.session.connection().execute(ended.values(ended_on=groups.tonight(group)))
        for row_id, (_, sent, out), serial in zip(ids, new, copies.serials(group, len(ids)), strict=True):
            if sent.deleted:  # it is kept, so that an older file cannot bring it back
                game = StoredGame(db.session.get_one(GameRow, row_id), group)
                deleted = scoresheets.ours(game)._replace(deleted=True)
                scoresheets.overwrite(game, deleted, sender.name, sender.role, f"Deleted on {sender.name}.")
            words = lineages.settled(sent.lineage)
            also_at: str | None = sender.uid
            if out:
                if out.serial != UNTOLD:
                    words, also_at = lineages.continued(lineages.joined(out.lineage, words)), None
                db.session.delete(out)
            arrived.append({"game": row_id, "words": words, "number": serial, "sender": also_at})
        db.session.flush()
        db.session.connection().execute(_ARRIVED, arrived)
        self.counts["added"] += sum(not sent.deleted for _, sent, _ in new)
        if sender.way == "file":
            uids = [sent.id for _, sent, _ in new]
            imports.note_added(group, self._import_key, sender.name, uids, self._brought)
        groups.redraw(group)

    def _compare(
        self, game: StoredGame, sent: SentGame, sheet: Scoresheet | Refusal | None, names: Mapping[int, str]
    ) -> None:
        row, sender = game.row, self.sender
        lineage = lineages.settled(row.lineage)
        order = lineages.order(sent.lineage, lineage)
        if order == "older":
            return
        if order == "same":
            if not row.also_at or sender.way != "file":
                db.session.connection().execute(
                    update(GameRow).filter_by(id=row.id).values(also_at=sender.uid)
                )
            return
        if isinstance(sheet, Refusal):
            raise sheet
        ours = scoresheets.ours(game)
        theirs = sheet or ours._replace(deleted=True)
        if theirs != ours:
            if order == "both":
                raise Refusal(questions.CHANGED_IN_BOTH)
            scoresheets.scored(theirs, names)
            deed = (
                "Changed"
                if theirs.deleted == ours.deleted
                else "Deleted"
                if theirs.deleted
                else "Brought back"
            )
            scoresheets.overwrite(game, theirs, sender.name, sender.role, f"{deed} on {sender.name}.")
            self.counts["changed"] += 1
        elif not row.version:
            self._had_alike.add(row.uid)
        row.lineage, [row.serial] = lineages.joined(lineage, sent.lineage), copies.serials(self.group, 1)
        row.also_at = sender.uid if order == "newer" else None
