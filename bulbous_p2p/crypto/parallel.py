"""Spreads group arithmetic over the cores. Threads suffice: libsodium runs without the GIL."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import chain, pairwise, starmap
from typing import Any, TypeVar

T = TypeVar("T")

_THREADS = min(os.cpu_count() or 1, 4)
_SMALLEST_RUN = 8  # with fewer items, waking a thread costs more than it saves


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process id, because threads do not survive a fork."""
    return ThreadPoolExecutor(2 * _THREADS, "group")  # for two callers: see `beside`


@contextmanager
def beside(job: Callable[[], object] | None) -> Iterator[None]:
    """Do a job, which may spread its work, while the block runs. Both have ended afterwards."""
    running = _pool(os.getpid()).submit(job) if job else None
    try:
        yield
    finally:
        if running:
            running.result()


def in_parts(function: Callable[[list[Any]], T], *columns: Sequence[Any]) -> list[T]:
    """Cut the rows of some columns into a run for each thread, and call `function` on each run.

    `function` must not itself spread work, or it could wait for its own thread.
    """
    rows = list(zip(*columns, strict=True))
    threads = max(1, min(_THREADS, len(rows) // _SMALLEST_RUN))
    cuts = [len(rows) * index // threads for index in range(threads + 1)]
    ours, *theirs = (rows[start:stop] for start, stop in pairwise(cuts))
    others = [_pool(os.getpid()).submit(function, run) for run in theirs]
    return [function(ours), *(other.result() for other in others)]


def each(function: Callable[..., T], *columns: Sequence[Any]) -> list[T]:
    """Like `map`, over columns of one length."""
    return list(chain(*in_parts(lambda run: list(starmap(function, run)), *columns)))
