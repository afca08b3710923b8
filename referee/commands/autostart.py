"""`referee autostart`: one file, in the folder whose programs the system runs at login."""

import os
import plistlib
import re
import sys
from collections.abc import Callable
from pathlib import Path

import click

from referee import settings
from referee.commands._data import data_option
from referee.commands.link import host_option, port_option
from referee.refusal import Refusal

NAME = "pitch-referee"


@click.command("autostart")
@click.option("--off", is_flag=True, help="No longer start at login.")
@host_option
@port_option
@data_option
def command(off: bool, host: str | None, port: int, data: Path) -> None:
    """Serve the app whenever you log in to this computer."""
    path, written = login_item(sys.platform)
    try:
        if off:
            path.unlink(missing_ok=True)
            click.echo(
                "Pitch Referee will not start when you log in. If it is running now, it has not been stopped."
            )
            return
        _check_settings(data)
        serve = [sys.executable, "-P", "-m", "referee", "serve", "--no-links", "--data", str(data)]
        serve += ["--port", str(port), *(["--host", host] if host else [])]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(written(serve))
    except OSError as error:
        raise Refusal(f"Cannot change {path}: {error.strerror}.") from None
    click.echo(f"From your next login, Pitch Referee serves the data in {data} on port {port}.")
    click.echo(f"`referee link` prints its links. `referee autostart --off` removes {path}")


def _check_settings(data: Path) -> None:
    """A login does not have this terminal's environment, and so might serve another database."""
    in_file = settings.read_settings(data, environment={})
    for name in settings.Settings.__struct_fields__:
        if os.environ.get(variable := settings.variable(name)) not in (None, "", getattr(in_file, name)):
            raise Refusal(
                f"{variable} will not be set at login. First put it in {data / settings.FILE} as {name}."
            )


def login_item(platform: str) -> tuple[Path, Callable[[list[str]], bytes]]:
    """Where the file goes, and how a command is written in it."""
    if platform == "win32":
        startup = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Startup")
        return startup / f"{NAME}.cmd", _batch_file
    if platform == "darwin":
        return Path.home() / "Library/LaunchAgents" / f"{NAME}.plist", _launch_agent
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return config / "autostart" / f"{NAME}.desktop", _desktop_entry


def _batch_file(words: list[str]) -> bytes:
    # A backslash before the closing quote, as in D:\, would escape it.
    quoted = ['"' + re.sub(r"\\$", r"\\\\", word).replace("%", "%%") + '"' for word in words]
    return f'@chcp 65001 >nul\r\n@start "Pitch Referee" /min {" ".join(quoted)}\r\n'.encode()


def _launch_agent(words: list[str]) -> bytes:
    # Otherwise launchd throttles its use of the processor and the disk.
    agent = {"Label": NAME, "ProgramArguments": words, "RunAtLoad": True, "ProcessType": "Interactive"}
    return plistlib.dumps(agent)


def _desktop_entry(words: list[str]) -> bytes:
    # The format escapes twice: each argument, and then the whole line.
    line = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in words)
    line = line.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName=Pitch Referee\nExec={line}\n")
