"""A game that has been read and waits to be stored, in a tenth of the memory."""

import zlib
from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from referee.exchange.game_file import GameFile
from referee.rules.game import Game
from referee.rules.kinds import AnyEntry
from referee.rules.presets import AnyRules
from referee.rules.replay import Replay

_read_entries = msgpack.Decoder(tuple[AnyEntry, ...]).decode


@lru_cache(maxsize=1000)
def one_copy(rules: AnyRules) -> AnyRules:
    return rules


def pack(file: GameFile) -> tuple[GameFile, bytes]:
    """The file with its final score but no hands, and the hands."""
    game = file.replay.game
    rules = one_copy(game.rules)
    state = replace(file.replay.state, rules=rules, ending="")
    bare = Replay(replace(game, rules=rules, entries=()), state, (), state)
    return replace(file, replay=bare), zlib.compress(msgpack.encode(game.entries), 1) if game.entries else b""


def unpack(file: GameFile, hands: bytes) -> Game:
    return (
        replace(file.replay.game, entries=_read_entries(zlib.decompress(hands)))
        if hands
        else file.replay.game
    )
