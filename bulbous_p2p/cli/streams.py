"""The standard streams and signals, in whatever state a script has left them."""

import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast


def prepare() -> None:
    """A closed stream becomes a silent one, or the next file that we open would take its number."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            nowhere = os.open(os.devnull, os.O_RDWR)
            if name != "stdin":
                setattr(sys, name, os.fdopen(nowhere, "w", encoding="utf-8", errors="replace"))
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must never crash an old console
            if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
                stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe would get cp1252


def shows_colour() -> bool:
    """Whether standard output is a terminal that takes escape codes, and the user wants them."""
    if os.environ.get("NO_COLOR") or not sys.stdout.isatty():
        return False
    if sys.platform == "win32":
        from bulbous_p2p.cli import windows_console

        return windows_console.enable_colours(sys.stdout.fileno())
    return True


def takes_patterns(args: list[str]) -> bool:
    """Windows's shells leave `*.bulb` and `~` to the program, which must not expand a name."""
    after_flag = (it.startswith("--") and "=" not in it for it in ["", *args])
    words = (word for word, skip in zip(args, after_flag, strict=False) if not skip)
    command = next((word for word in words if not word.startswith("-")), None)
    return command in ("audit", "export", "league", "replay", "score")


def leave_on_signals() -> None:
    """Being told to stop, or losing the terminal, is taken as Ctrl+C.

    `nohup` is honoured, but not while we write to a terminal: a screen cannot outlive its window.
    """
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (signal.getsignal(number) == signal.SIG_DFL or sys.stdout.isatty()):
            signal.signal(number, _interrupt)
    if sys.platform == "win32":
        from bulbous_p2p.cli import windows_console

        windows_console.take_closing_as_sigterm()


def _interrupt(number: int, _frame: object) -> None:
    loop = None
    with suppress(KeyError, AttributeError, RuntimeError):  # only the full screen runs one
        loop = sys.modules["asyncio"].get_running_loop()
    if loop is None:
        _raise_interrupt()
    elif number == signal.SIGTERM:
        loop.call_soon_threadsafe(_raise_interrupt)  # between two tasks, which then tidy up
    else:
        # With its terminal gone, Textual would wait for ever to restore it. All is on disk.
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _raise_interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def output_kept_for_this_thread() -> Iterator[None]:
    """What a user's bot prints on a table's thread goes to standard error."""
    with redirect_stdout(cast(TextIO, _Reserved(sys.stdout))):
        yield


class _Reserved:
    def __init__(self, output: TextIO) -> None:
        self._output, self._owner = output, threading.current_thread()

    def __getattr__(self, name: str) -> Any:
        is_owner = threading.current_thread() is self._owner
        return getattr(self._output if is_owner else sys.stderr, name)


@contextmanager
def output_withheld() -> Iterator[None]:
    """All that is printed goes to standard error, also by the processes that we start."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)
