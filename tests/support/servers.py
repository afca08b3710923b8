"""The `referee` command, run here or as a server of its own on loopback."""

import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from click.testing import CliRunner
from pytest import MonkeyPatch

from referee.cli import main
from referee.settings import Settings
from referee.store.db import db
from referee.web.app import create_app
from referee.web.jobs.runner import runner
from tests.support.site import Site

CHECKOUT = Path(__file__).parents[2]
REFEREE = (sys.executable, "-m", "referee")


def referee(*arguments, exits=0):
    """Runs a command in this process, and returns what it printed."""
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == exits, result.output
    return result.output


def close(app):
    with app.app_context():
        for job in list(runner().jobs.values()):
            runner().drop(job)
        db.engine.dispose()


def forget_settings(patch):
    """Those of a real server, which the environment may hold."""
    for name in Settings.__struct_fields__:
        patch.delenv(f"REFEREE_{name.upper()}", raising=False)


@contextmanager
def scratch_site(folder):
    """For use outside pytest."""
    with MonkeyPatch.context() as patch:
        forget_settings(patch)
        app = create_app(folder)
        yield Site(app)
        close(app)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(data, *options, port=0, command=REFEREE, cwd=CHECKOUT, **popen):
    """Yields the process once it answers, with its `port`. What else it prints is in `stdout`."""
    arguments = [*command, "serve", "--host", "127.0.0.1", "--port", str(port), "--data", data, *options]
    with subprocess.Popen(
        arguments, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", errors="replace", **popen
    ) as process:
        try:
            started = re.search(r"running on port (\d+)", process.stdout.readline())
            assert started, "the server did not start"
            process.port = int(started[1])
            with closing(HTTPConnection("127.0.0.1", process.port, timeout=60)) as health:
                health.request("GET", "/health")
                assert health.getresponse().status == 200
            yield process
        finally:
            process.terminate()
            process.wait(60)
