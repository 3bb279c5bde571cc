"""Maps a function over many items on every core, in order and in flat memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, TypeVar

from bulbous_p2p import i18n
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _

A = TypeVar("A")
B = TypeVar("B")

_MOST_WORKERS = 61  # the limit on Windows
_AHEAD = 3  # items under way for each worker


def available() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(work: Callable[[A], B], items: Iterable[A], workers: int) -> Generator[B, None, None]:
    """Like `map`. With more than one worker, all that passes must be picklable."""
    if workers <= 1:
        yield from map(work, items)
        return
    workers = min(workers, _MOST_WORKERS)
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _begin, (i18n.language(), lifeline))
    under_way: deque[Future[B]] = deque()
    try:
        for item in items:
            with _interrupt_deferred():
                under_way.append(pool.submit(work, item))
            if len(under_way) > _AHEAD * workers:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
        pool.shutdown()
    except BrokenExecutor:
        raise Problem(
            _("A worker process died.\nRun the command again with --jobs 1 to see why.")
        ) from None
    finally:
        our_end.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """A worker inherits the mask, so Ctrl+C cannot make it print a traceback as it starts."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(language: str, lifeline: Any) -> None:
    i18n.speak(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent speaks for all
    # Each core has a process already. This comes before anything imports numpy.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Any) -> None:
    """Stop when the parent lets go or is killed, even in the middle of an item."""
    wait([lifeline])
    os._exit(0)
