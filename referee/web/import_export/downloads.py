"""A group's exports, and one game's file."""

import io
import re
from typing import TypeVar

from flask import abort, url_for
from flask.typing import ResponseReturnValue

from referee.import_export import export
from referee.import_export.game_file import GameFile
from referee.store import groups
from referee.store.models.groups import Role
from referee.web import access
from referee.web.jobs import starting

T = TypeVar("T")


def download(name: str) -> ResponseReturnValue:
    group = access.group_for(Role.WATCH)
    if name not in export.DOWNLOADS:
        abort(404)
    whose = "-".join(re.findall(r"\w+", group.name.casefold())) or "pitch"
    return starting.download(
        group,
        Role.WATCH,
        f"{whose}-{groups.tonight(group)}-{name}",
        lambda group, file: export.write_download(group, name, file),
        back=url_for(".page"),
    )


def game_file(slug: str) -> ResponseReturnValue:
    game = access.game_for(slug, Role.WATCH)
    written = export.game_file(GameFile(game.played, game.row.uid, game.row.date))
    return starting.attachment(io.BytesIO(written), f"{game.row.date}-{slug}.json")
