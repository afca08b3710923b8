"""The one error that users are meant to read."""

import re

# A message may quote a file, and is printed in terminals and encoded for pages.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Refusal(Exception):
    """Input that cannot be taken, with a sentence naming the cause.

    `hand`, `trick` and `turn` count from 1. `field` names the part of the input at fault.
    """

    def __init__(
        self,
        message: str,
        *,
        player: str | None = None,
        hand: int | None = None,
        trick: int | None = None,
        turn: int | None = None,
        field: str | None = None,
    ) -> None:
        self.message = _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", message)
        super().__init__(self.message)
        self.player = player
        self.hand = hand
        self.trick = trick
        self.turn = turn
        self.field = field

    def __str__(self) -> str:
        place = f"Deal {self.hand}, turn {self.turn}" if self.turn else f"Hand {self.hand}"
        return f"{place}: {self.message}" if self.hand else self.message
