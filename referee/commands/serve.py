"""`referee serve`: the app, on the home network or behind a proxy."""

import ctypes
import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from flask import Flask
from waitress.server import create_server

from referee import limits
from referee.commands._awake import keep_awake
from referee.commands._data import data_option, faults_explained, group_option
from referee.commands.link import host_option, link_to, port_option, print_links
from referee.refusal import Refusal
from referee.settings import Settings
from referee.store import groups, recount
from referee.store.db import db
from referee.store.models import Role
from referee.web.addresses import default_host
from referee.web.app import create_app
from referee.web.jobs.runner import runner

BACKUP_SECONDS = 3600
RECOUNT_SECONDS = 1  # long enough for most groups never to see their old figures
# Python on Windows can wait on only 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 900
M_ARENA_MAX = -8  # from malloc.h
# A service manager sends the first, and a closed terminal the second.
STOPS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


@click.command("serve")
@host_option
@port_option
@click.option("--no-links", is_flag=True, help="Print no links, as when the output goes to a log.")
@click.option(
    "--open/--no-open",
    "show",
    default=None,
    help="Open the page with the QR code in a browser. Default: when typed at a desktop.",
)
@data_option
@group_option
def command(
    host: str | None, port: int, no_links: bool, show: bool | None, data: Path, group_name: str | None
) -> None:
    """Serve the app to the phones on this network."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _share_one_heap()
    with faults_explained():
        app = create_app(data, RECOUNT_FIRST=False)
    settings: Settings = app.config["SETTINGS"]
    host = app.config["HOST"] = host or default_host(settings)
    with app.app_context():
        group = groups.find(group_name)
        server = _listen(app, host, port, settings)
        port = int(getattr(server, "effective_port", port))
        click.echo(f"Pitch Referee is running on port {port}. Ctrl+C stops it.")
        where = "PostgreSQL, and its backups in " if settings.database_url else ""
        click.echo(f"The data is in {where}{data}\n")
        if no_links or _prints_to_journal():
            click.echo("`referee link` prints the links.")
        else:
            print_links(group, host, port)
        if show or (show is None and _at_a_desktop() and not (no_links or settings.public_url)):
            # Not the owner's link, since other users of this computer can read a browser's command line.
            page = f"{link_to(group, Role.SCORE, host, port)}?share"
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
    sys.stdout.flush()
    for stop in STOPS:
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, _stop)
    stopped = threading.Event()
    backups = threading.Thread(target=_keep_backing_up, args=(app, stopped), daemon=True)
    backups.start()
    threading.Thread(target=keep_awake, args=(app, stopped), daemon=True).start()
    # Otherwise the collector walks every imported module in the middle of some request.
    gc.freeze()
    # A save gives up Python's lock at every query, and by default waits 5 ms each time for a long job.
    sys.setswitchinterval(0.001)
    recounting = threading.Thread(target=_recount, args=(app, stopped), daemon=True)
    recounting.start()
    recounting.join(RECOUNT_SECONDS)
    server.run()
    stopped.set()
    recounting.join()
    backups.join()
    with app.app_context():
        db.engine.dispose()  # SQLite then folds its log into the one file


def _share_one_heap() -> None:
    """glibc gives each thread its own, so that what one has freed is of no use to the next."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)


def _stop(*_: object) -> None:
    # A closing terminal hangs up twice, and the second must not cut the backup short.
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    sys.exit()


def _prints_to_journal() -> bool:
    """systemd names its stream, since the variable is also inherited by programs that print elsewhere."""
    if "JOURNAL_STREAM" not in os.environ:
        return False
    output = os.fstat(sys.stdout.fileno())
    return os.environ["JOURNAL_STREAM"] == f"{output.st_dev}:{output.st_ino}"


def _at_a_desktop() -> bool:
    screen = sys.platform in ("darwin", "win32") or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
    return bool(screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def bind(host: str, port: int) -> list[socket.socket]:
    """Left to itself waitress asks to reuse the address, which on Windows shares a port that is in use."""
    name = None if host == "*" else host.strip("[]")
    found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    families = {address: family for family, *_, address in found}
    return [socket.create_server(address, family=family) for address, family in families.items()]


def _listen(app: Flask, host: str, port: int, settings: Settings) -> Any:
    proxy: dict[str, Any] = {}
    if settings.trusted_proxy:
        headers = {"x-forwarded-proto", "x-forwarded-host"}
        proxy = {"trusted_proxy": settings.trusted_proxy, "trusted_proxy_headers": headers}
    try:
        return create_server(
            app,
            sockets=bind(host, port),
            url_scheme=urlsplit(settings.public_url).scheme or "http",
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            channel_request_lookahead=1,  # so that a download notices when nobody waits for it
            max_request_body_size=limits.ZIP_BYTES + limits.FORM_BYTES,
            ident="referee",
            **proxy,
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is taken by another program. Stop that, or add --port {port + 1}."
            ) from None
        raise Refusal(f"Cannot serve on {host}, port {port}: {error}") from None


def _recount(app: Flask, stopped: threading.Event) -> None:
    try:
        with app.app_context(), faults_explained():
            give_way = runner().giving_way()
            for progress in recount.keep_up():
                give_way(progress)
                if stopped.is_set():
                    break
    except Refusal as refusal:
        app.logger.error("The season's figures were not brought up to date. %s", refusal)


def _keep_backing_up(app: Flask, stopped: threading.Event) -> None:
    """At the start, every hour and at the end: a laptop may be on for only one evening."""
    _back_up(app)
    while not stopped.wait(BACKUP_SECONDS):
        _back_up(app)
    _back_up(app)


def _back_up(app: Flask) -> None:
    try:
        with app.app_context(), faults_explained():
            app.config["ARCHIVE"].keep_up(db.engine, runner().giving_way())
    except Refusal as refusal:
        app.logger.error("Today's backup was not made. %s", refusal)
