"""Printing for commands whose exit status is an answer, and a progress bar beside it."""

import errno
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from typing import Self

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of

WRONG_USAGE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
_BAR = 30


@contextmanager
def answering() -> Iterator[None]:
    """Ends every mishap with a status of its own. Left to click each is 1, which accuses."""
    try:
        yield
        print(end="", flush=True)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Problem as problem:
        complain(str(problem))
        sys.exit(getattr(problem, "status", WRONG_USAGE))
    except OSError as error:
        give_up_on_output()
        if is_closed_pipe(error):
            sys.exit(PIPE_CLOSED)
        complain(_("The output cannot be written: {cause}.").format(cause=cause_of(error)))
        sys.exit(WRONG_USAGE)


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def give_up_on_output() -> None:
    """Or Python would try a failed write again on its way out, and report that."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_wrapped(lines: Iterable[str]) -> None:
    """On a terminal, folded at spaces. A pipe gets whole lines.

    Later rows of a line of chat are marked, so that none can pass for another speaker's.
    """
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None
    for line in (part for text in lines for part in text.split("\n")):
        if width and len(line) > width:
            is_chat = line.startswith("<")
            indent = "... " if is_chat else " " * (len(line) - len(line.lstrip(" -")))
            line = textwrap.fill(
                line,
                width,
                subsequent_indent=indent,
                break_long_words=is_chat,
                break_on_hyphens=False,
            )
        print(line)
    sys.stdout.flush()


def complain(text: str) -> None:
    print(text, file=sys.stderr)


def named_or_piped(paths: tuple[str, ...], example: str) -> tuple[str, ...]:
    """With no path, standard input, if something is piped into it."""
    if not paths and not _is_piped():
        raise Problem(_("No file was given.\nFor example: {example}").format(example=example))
    return paths or ("-",)


def _is_piped() -> bool:
    if not sys.stdin or sys.stdin.isatty():
        return False
    with suppress(OSError):  # nohup leaves an input that cannot be read
        source = sys.stdin.buffer
        return not isinstance(source, BufferedReader) or bool(source.peek(1))
    return False


class Progress:
    """Drawn on standard error if that is a terminal. `clear` it before printing anything."""

    def __init__(self, total: int) -> None:
        self._total, self._done, self._width = total, 0, 0
        self._seen = total > 1 and bool(sys.stderr) and sys.stderr.isatty()

    def __enter__(self) -> Self:
        self.advance(0)
        return self

    def __exit__(self, *_error: object) -> None:
        self.clear()

    def advance(self, count: int = 1) -> None:
        self._done += count
        if self._seen:
            filled = "#" * min(_BAR, _BAR * self._done // self._total)
            bar = f"[{filled:-<{_BAR}}] {self._done}/{self._total}"
            self._width = len(bar)
            print(f"\r{bar}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._seen:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
