"""Writing a file whole or not at all."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.refusal import Refusal

UNFINISHED = ".referee-unfinished-"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields a place to write, which becomes `path` only once all of it is on the disk."""
    try:
        with TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.touch(0o600)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write a backup in {path.parent}: {error.strerror}.") from None


def sweep(folder: Path) -> None:
    """Remove what a power cut left. A recent one may be another process's, still being written."""
    for scratch in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > 24 * 3600:
                shutil.rmtree(scratch)
