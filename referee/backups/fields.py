"""The values that a backup may hold, bounded so that either database takes them."""

import datetime
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, lt=900_000_000)]
Word = Annotated[str, Meta(max_length=100, pattern=r"^[^\x00]*$")]
Sentence = Annotated[str, Meta(pattern=r"^[^\x00]*$")]
Slug = Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
Moment = Annotated[datetime.datetime, Meta(tz=False)]


class Part(Struct, frozen=True):
    """Its fields are named after the columns that they hold. An `id` means something only within its file."""
