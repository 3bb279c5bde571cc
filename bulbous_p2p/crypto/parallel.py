"""Spreads group arithmetic over the cores. Threads suffice: libsodium runs without the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

_THREADS = min(os.cpu_count() or 1, 4)
_SMALLEST_SHARE = 4  # with fewer items, waking a thread costs more than it saves


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process id, because threads do not survive a fork."""
    return ThreadPoolExecutor(_THREADS, "group")


def each(function: Callable[..., T], *columns: Sequence[Any]) -> list[T]:
    """Like `map`, over columns of one length. `function` must not call `each` itself."""
    rows = list(zip(*columns, strict=True))
    threads = max(1, min(_THREADS, len(rows) // _SMALLEST_SHARE))

    def share(index: int) -> list[T]:
        first, last = (len(rows) * i // threads for i in (index, index + 1))
        return [function(*row) for row in rows[first:last]]

    others = [_pool(os.getpid()).submit(share, index) for index in range(1, threads)]
    return share(0) + [result for other in others for result in other.result()]
