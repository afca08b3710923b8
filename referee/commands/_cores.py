"""Sharing a command's work among the computer's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

ALONE = 10  # items done here first, so that a small job starts no process
MOST_WORKERS = 3


def spread(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """As `map`. Unlike a pool's own, it draws only a few items ahead, so memory stays bounded."""
    waiting, workers = iter(items), min(MOST_WORKERS, os.cpu_count() or 1)
    yield from map(work, islice(waiting, ALONE))
    if not (following := list(islice(waiting, 1))):
        return
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_the_command) as pool:
        begun: deque[Future[R]] = deque()
        for item in chain(following, waiting):
            begun.append(pool.submit(work, item))
            if len(begun) > 3 * workers:
                yield begun.popleft().result()
        yield from (future.result() for future in begun)


def _follow_the_command() -> None:
    """Ctrl+C is the command's to answer, and a worker must not outlive one that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(50_000)  # saves a tenth of the time
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
