"""Line editing for `--plain`. A POSIX terminal offers only Backspace; Windows's console has all.

Letters typed at the end of the line are merely echoed, so a screen reader hears each once.
"""

import os
import select
import shutil
import signal
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from rich.cells import cell_len, split_graphemes

from bulbous_p2p.ui.keys import ESCAPE_DELAY, Input, KeyReader, Pasted, Press, Typed

LINE_CHARACTERS = 2000
HISTORY_LINES = 100


def can_edit() -> bool:
    terminal = all(it and it.isatty() for it in (sys.stdin, sys.stdout))
    return terminal and sys.platform != "win32" and os.environ.get("TERM") != "dumb"


@contextmanager
def keys_one_by_one() -> Iterator[None]:
    """Ctrl+C and Ctrl+Z stay with the terminal. Call it on the main thread, if `can_edit`."""
    assert sys.platform != "win32"
    import termios

    usual, ours = termios.tcgetattr(0), termios.tcgetattr(0)
    ours[3] &= ~(termios.ICANON | termios.ECHO)
    ours[6][termios.VMIN], ours[6][termios.VTIME] = 1, 0

    def use(mode: list[Any]) -> None:
        with suppress(termios.error):  # the window has gone
            termios.tcsetattr(0, termios.TCSANOW, mode)

    def stop(*_: object) -> None:
        use(usual)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, stop)
        use(ours)

    handler = signal.signal(signal.SIGTSTP, stop)
    use(ours)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, handler)
        use(usual)


def read_keys(size: int = 4096, wanted: Callable[[], bool] = lambda: True) -> Iterator[Input]:
    """Until standard input ends, or the keys are no longer `wanted`."""
    reader = KeyReader(sys.stdin.encoding)
    with suppress(OSError):
        while True:
            ready = select.select([0], [], [], ESCAPE_DELAY)[0]
            if not wanted():
                return
            data = os.read(0, size) if ready else b""
            if ready and not data:
                return
            yield from reader.feed(data, time.monotonic())


def ask(question: str) -> str:
    """One line, before a client runs. Raises `KeyboardInterrupt` if input ends."""
    print(question, end=" ", flush=True)
    with suppress(EOFError):
        if not can_edit():
            return input().strip()
        editor = LineEditor()
        editor.show(cell_len(question) + 1)
        with keys_one_by_one():
            for key in read_keys(1):  # what follows the line is not ours to read
                if (line := editor.take(key)) is not None:
                    return line
    raise KeyboardInterrupt


def _write(text: str) -> None:
    print(text, end="", flush=True)


def _columns() -> int:
    return shutil.get_terminal_size().columns


class LineEditor:
    """Others may print between `hide` and `show`, and the half-typed line then follows."""

    def __init__(
        self, write: Callable[[str], object] = _write, columns: Callable[[], int] = _columns
    ) -> None:
        self._write, self._columns = write, columns
        self._before = self._after = ""
        """The line, on each side of the cursor."""
        self._margin = 0
        self._history: list[str] = []
        self._newer: list[str] = []
        """The lines that ↑ has gone past, starting with the one that was being typed."""

    def hide(self) -> None:
        if self._before or self._after:
            self._write(self._move(self._before, "") + "\x1b[J")

    def show(self, margin: int) -> None:
        """`margin` is the width of the prompt, after which the terminal's cursor stands."""
        self._margin, line = margin, self._before + self._after
        if line:
            self._write(line + self._wrap(line) + self._move(line, self._before))

    def take(self, key: Input) -> str | None:
        """Returns the line at Enter. Raises `EOFError` at Ctrl+D on an empty one."""
        match key:
            case Press("ctrl+c"):  # as a sequence, which the terminal does not turn into a signal
                raise KeyboardInterrupt
            case Press("ctrl+d") if not (self._before or self._after):
                raise EOFError
            case Press("enter"):
                return self._enter()
            case Press(name):
                self._change(*self._edited(name))
            case Typed(text) | Pasted(text):
                room = LINE_CHARACTERS - len(self._before + self._after)
                safe = (" " if unicodedata.category(it) == "Cc" else it for it in text[:room])
                self._change(self._before + "".join(safe), self._after)
        return None

    def _enter(self) -> str:
        line = self._before + self._after
        self._write(self._move(self._before, line) + "\n")
        kept = [*self._history, *reversed(self._newer[1:]), line]
        self._history, self._newer = [it for it in kept if it.strip()][-HISTORY_LINES:], []
        self._before, self._after, self._margin = "", "", 0
        return line.strip()

    def _edited(self, key: str) -> tuple[str, str]:
        before, after = self._before, self._after
        line, here = before + after, len(before)
        edges = [0, *(end for _start, end, _width in split_graphemes(line)[0])]
        left = max((it for it in edges if it < here), default=0)
        right = min((it for it in edges if it > here), default=here)
        word = before.rstrip(" ").rfind(" ") + 1
        next_word = len(line) - len(after.lstrip(" ").partition(" ")[2])
        moves = {"left": left, "right": right, "ctrl+left": word, "ctrl+right": next_word}
        moves |= {"home": 0, "ctrl+a": 0, "end": len(line), "ctrl+e": len(line)}
        cuts = {"backspace": left, "ctrl+w": word, "ctrl+u": 0}
        cuts |= {"delete": right, "ctrl+d": right, "ctrl+k": len(line)}
        if key in moves:
            return line[: moves[key]], line[moves[key] :]
        if key in cuts:
            return line[: min(here, cuts[key])], line[max(here, cuts[key]) :]
        if key == "up" and self._history:
            self._newer.append(line)
            return self._history.pop(), ""
        if key == "down" and self._newer:
            self._history.append(line)
            return self._newer.pop(), ""
        return before, after

    def _change(self, before: str, after: str) -> None:
        if before + after == self._before + self._after:
            self._write(self._move(self._before, before))
        elif before.startswith(self._before) and not (after or self._after):
            grew = self._place(before) != self._place(self._before)
            self._write(before[len(self._before) :] + self._wrap(before) * grew)
        else:
            self.hide()
            self._before, self._after = before, after
            self.show(self._margin)
        self._before, self._after = before, after

    def _place(self, text: str) -> tuple[int, int]:
        """The row and the column after a text. A wide letter never straddles two rows."""
        columns = max(2, self._columns())
        row, column = divmod(self._margin, columns)
        for _start, _end, width in split_graphemes(text)[0]:
            row, column = (row + 1, width) if column + width > columns else (row, column + width)
        return (row + 1, 0) if column == columns else (row, column)

    def _wrap(self, text: str) -> str:
        """A terminal leaves its cursor on a full row, until one more letter comes."""
        row, column = self._place(text)
        return " \r" if row and not column else ""

    def _move(self, start: str, end: str) -> str:
        (row, column), (to_row, to_column) = self._place(start), self._place(end)
        steps = [(row - to_row, "A"), (to_row - row, "B")]
        steps += [(to_column - column, "C"), (column - to_column, "D")]
        return "".join(f"\x1b[{count}{way}" for count, way in steps if count > 0)
