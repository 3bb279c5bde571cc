"""Standard input as lines of text, for a thread that may be blocked on it at any time."""

import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

LONGEST_LINE = 64 * 1024


def lines() -> Iterator[str]:
    """Call it before the thread starts, and iterate there.

    It is unbuffered, because Python aborts at exit if a thread is blocked in a buffered read.
    """
    if sys.stdin is None:
        return iter(())
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    if sys.platform == "win32" and isinstance(source, io.FileIO) and source.fileno() == 0:
        source = _taken_aside()
    return _split(source)


def _taken_aside() -> io.FileIO:
    """On Windows, whatever asks about a pipe waits for a blocked read of it to end.

    A library such as numpy asks about standard input as it loads. So that becomes NUL, and we read
    the pipe under a number that nobody else knows.
    """
    source = io.FileIO(os.dup(0))
    nowhere = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nowhere, 0)
    os.close(nowhere)
    return source


def _split(source: Any) -> Iterator[str]:
    rest = b""
    with suppress(OSError, ValueError):
        while chunk := source.read(4096):
            *whole, rest = (rest[:LONGEST_LINE] + chunk).split(b"\n")
            yield from map(decoded, whole)
    if rest:
        yield decoded(rest)


def decoded(line: bytes) -> str:
    """UTF-8 if it is that. Otherwise the locale's encoding, which older programs write."""
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return line.decode(locale.getencoding(), "replace").strip()
