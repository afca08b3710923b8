"""`referee serve`: the app, on the home network or behind a proxy."""

import errno
import gc
import logging
import signal
import sys
import threading
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from flask import Flask
from waitress.server import create_server

from referee import limits
from referee.commands._data import data_option, faults_explained, group_option
from referee.commands.link import host_option, port_option, print_links
from referee.rules.refusal import Refusal
from referee.store import groups
from referee.store.db import db
from referee.store.settings import Settings
from referee.web.addresses import default_host
from referee.web.app import create_app

BACKUP_SECONDS = 3600
# Python on Windows can wait on only 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 900


@click.command("serve")
@host_option
@port_option
@click.option("--no-links", is_flag=True, help="Print no links, as when the output goes to a log.")
@data_option
@group_option
def command(host: str | None, port: int, no_links: bool, data: Path, group_name: str | None) -> None:
    """Serve the app to the phones on this network."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with faults_explained():
        app = create_app(data)
    settings: Settings = app.config["SETTINGS"]
    host = app.config["HOST"] = host or default_host(settings)
    with app.app_context():
        group = groups.find(group_name)
        server = _listen(app, host, port, settings)
        port = int(getattr(server, "effective_port", port))
        click.echo(f"Pitch Referee is running on port {port}. Ctrl+C stops it.")
        where = "PostgreSQL, and its backups in " if settings.database_url else ""
        click.echo(f"The data is in {where}{data}\n")
        if not no_links:
            print_links(group, host, port)
    sys.stdout.flush()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    stopped = threading.Event()
    backups = threading.Thread(target=_keep_backing_up, args=(app, stopped), daemon=True)
    backups.start()
    # Otherwise the collector walks every imported module in the middle of some request.
    gc.freeze()
    server.run()
    stopped.set()
    backups.join()
    with app.app_context():
        db.engine.dispose()  # SQLite then folds its log into the one file


def _listen(app: Flask, host: str, port: int, settings: Settings) -> Any:
    proxy: dict[str, Any] = {}
    if settings.trusted_proxy:
        headers = {"x-forwarded-proto", "x-forwarded-host"}
        proxy = {"trusted_proxy": settings.trusted_proxy, "trusted_proxy_headers": headers}
    try:
        return create_server(
            app,
            host=host,
            port=port,
            url_scheme=urlsplit(settings.public_url).scheme or "http",
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            channel_request_lookahead=1,  # so that a download notices when nobody waits for it
            max_request_body_size=limits.UPLOAD_BYTES + limits.FORM_BYTES,
            ident="referee",
            **proxy,
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is taken by another program. Stop that, or add --port {port + 1}."
            ) from None
        raise Refusal(f"Cannot serve on {host}, port {port}: {error}") from None


def _keep_backing_up(app: Flask, stopped: threading.Event) -> None:
    """At the start, every hour and at the end: a laptop may be on for only one evening."""
    _back_up(app)
    while not stopped.wait(BACKUP_SECONDS):
        _back_up(app)
    _back_up(app)


def _back_up(app: Flask) -> None:
    try:
        with app.app_context(), faults_explained():
            app.config["ARCHIVE"].keep_up(db.engine)
    except Refusal as refusal:
        app.logger.error("Today's backup was not made. %s", refusal)
