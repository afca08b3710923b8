"""A server's settings: settings.toml in its data folder, overridden by the environment."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from referee.refusal import Refusal
from referee.schema import convert

FILE = "settings.toml"


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """In the environment, `database_url` is REFEREE_DATABASE_URL, and so on."""

    database_url: str = ""
    backup_folder: str = ""  # a second one
    public_url: str = ""
    trusted_hosts: str = ""  # separated by commas
    trusted_proxy: str = ""

    def __post_init__(self) -> None:
        if self.public_url and not _is_origin(self.public_url):
            raise Refusal("The public URL must look like https://pitch.example.org, with no path.")


def _is_origin(text: str) -> bool:
    try:
        url = urlsplit(text)
        exact = text.rstrip("/") == f"{url.scheme}://{url.netloc}"
        return exact and url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        return False


def variable(setting: str) -> str:
    return f"REFEREE_{setting.upper()}"


def read_settings(folder: Path, environment: Mapping[str, str] = os.environ) -> Settings:
    path = folder / FILE
    try:
        written = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {path}: {error}") from None
    given = {name: environment.get(variable(name)) for name in Settings.__struct_fields__}
    return convert(written | {name: value for name, value in given.items() if value}, Settings, str(path))
