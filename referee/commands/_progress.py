"""Running a long job at the command line."""

import sys
import time
from typing import TypeVar

import click

from referee.store.jobs import Job, Progress, finish

T = TypeVar("T")

EVERY_SECONDS = 1.0


def with_progress(job: Job[T]) -> T:
    """Tells its progress on standard error, unless it is over in a moment. Ctrl+C stops it."""
    told_at, width = time.monotonic(), 0

    def tell(progress: Progress) -> None:
        nonlocal told_at, width
        if time.monotonic() - told_at < EVERY_SECONDS:
            return
        told_at = time.monotonic()
        if sys.stderr.isatty():
            width = max(width, len(str(progress)))
            click.echo(f"\r{progress!s:{width}}", err=True, nl=False)
        else:
            click.echo(str(progress), err=True)

    try:
        return finish(job, tell)
    finally:
        if width:
            click.echo(f"\r{'':{width}}\r", err=True, nl=False)
