"""The difference between two states of a game, small enough to keep for every change."""

import datetime
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from referee.rules.entries import Takeover
from referee.rules.game import AnyEntry, Game, renumbered


class Patch(msgspec.Struct, frozen=True, omit_defaults=True):
    """Its pairs are before and after. Undo goes strictly backwards, so a place in the log is enough."""

    at: int = 0
    removed: tuple[AnyEntry, ...] = ()
    added: tuple[AnyEntry, ...] = ()
    setup: tuple[Game, Game] | None = None  # without their entries
    date: tuple[datetime.date, datetime.date] | None = None
    deleted: tuple[bool, bool] | None = None
    names: dict[int, tuple[str, str]] = {}  # of players respelt

    @property
    def players(self) -> set[int]:
        """Everyone whom applying it, or its inverse, could seat or respell."""
        swaps = {entry.player for entry in (*self.removed, *self.added) if isinstance(entry, Takeover)}
        return swaps.union(self.names, *(game.players for game in self.setup or ()))

    def applied(self, game: Game) -> Game:
        if self.setup:
            game = replace(self.setup[1], entries=game.entries)
        added = self.added
        if len(added) == len(self.removed):
            # A line that is rewritten keeps its id, though a patch from before lines had ids does not say it.
            there = game.entries[self.at :]
            added = tuple(
                new if new.id else replace(new, id=old.id) for new, old in zip(added, there, strict=False)
            )
        return game.spliced(self.at, len(self.removed), *added)

    def with_players(self, ids: Mapping[int, int]) -> "Patch":
        return replace(
            self,
            removed=renumbered(self.removed, ids),
            added=renumbered(self.added, ids),
            setup=self.setup and (self.setup[0].with_players(ids), self.setup[1].with_players(ids)),
            names={ids[player]: names for player, names in self.names.items()},
        )

    def inverse(self) -> "Patch":
        return Patch(
            self.at,
            self.added,
            self.removed,
            self.setup and self.setup[::-1],
            self.date and self.date[::-1],
            self.deleted and self.deleted[::-1],
            {player: names[::-1] for player, names in self.names.items()},
        )


def difference(before: Game, after: Game) -> Patch:
    old, new = before.entries, after.entries
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    setup = replace(before, entries=()), replace(after, entries=())
    return Patch(
        0 if old == new else head,
        old[head : len(old) - tail],
        new[head : len(new) - tail],
        None if setup[0] == setup[1] else setup,
    )


read_patch = msgspec.json.Decoder(Patch).decode
