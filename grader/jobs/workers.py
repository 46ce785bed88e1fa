"""Shares work among processes. The results come in order, however many there are."""

import os
import signal
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from threading import Thread
from typing import TypeVar

from grader.jobs.gc_tuning import collect_rarely

Chunk = TypeVar("Chunk")
Done = TypeVar("Done")

MOST_WORKERS = 2  # unless more are asked for; one that makes PDFs takes about 170 MB
WORTH_SHARING = 3.0  # seconds of work; a worker takes half a second to start
TRIAL = 0.15  # seconds


def in_order(
    work: Callable[[Chunk], Done], chunks: Sequence[Chunk], workers: int | None = None
) -> Iterator[Done]:
    """Without a number of `workers`, a short job stays in this process."""
    done = 0
    if workers is None:
        done = yield from _while_short(work, chunks)
        workers = min(MOST_WORKERS, cores())
    rest = chunks[done:]
    if min(workers, len(rest)) < 2:
        yield from map(work, rest)
    else:
        yield from _shared(work, rest, min(workers, len(rest)))


def _while_short(
    work: Callable[[Chunk], Done], chunks: Sequence[Chunk]
) -> Generator[Done, None, int]:
    """The first chunk is not timed, since it also pays for imports."""
    start = 0.0
    for done, chunk in enumerate(chunks, 1):
        yield work(chunk)
        start = start if done > 1 else time.monotonic()
        spent = time.monotonic() - start
        if spent > TRIAL and spent / (done - 1) * (len(chunks) - done) > WORTH_SHARING:
            return done
    return len(chunks)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _shared(work: Callable[[Chunk], Done], chunks: Sequence[Chunk], workers: int) -> Iterator[Done]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned, as on Windows: typst's threads would not survive a fork.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), start_as_child)
    try:
        yield from pool.map(work, chunks)
    finally:
        pool.shutdown(cancel_futures=True)


def start_as_child() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive it."""
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
