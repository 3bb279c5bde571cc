"""Textual's drivers, with our own reader of keys.

Textual's reader ends the program at a byte that is not UTF-8, types the parts of a sequence that
it does not know, and waits for ever for the end of a paste.
"""

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.message import Message

from bulbous_p2p.ui.keys import ESCAPE_DELAY, KeyReader, ModeReport, Mouse, Pasted, Press, Typed

_SYNCHRONIZED_OUTPUT = 2026
_LARGEST = 9999
"""A click beyond this column or row is noise."""
_KITTY_FLAGS = "\x1b[=5u"
"""Text comes as text, so dead keys work. Ctrl comes with the key's place on a US keyboard."""


class Parser:
    """Gives Textual's events, through the two methods that its drivers call."""

    def __init__(self, encoding: str | None = None, debug: bool = False) -> None:
        self._reader, self._mouse = KeyReader(encoding), XTermParser()

    def feed(self, data: bytes | str) -> Iterator[Message]:
        data = data.encode("utf-8", "ignore") if isinstance(data, str) else data
        for heard in self._reader.feed(data, time.monotonic()):
            match heard:
                case Press(name):
                    yield events.Key(name, None)
                case Typed(letter):
                    yield events.Key("space" if letter == " " else letter, letter)
                case Pasted(text):
                    yield events.Paste(text)
                case Mouse(button, x, y, released) if max(x, y) <= _LARGEST:
                    report = f"\x1b[<{button};{x};{y}{'m' if released else 'M'}"
                    if event := self._mouse.parse_mouse_code(report):
                        yield event
                case ModeReport(mode) if mode == _SYNCHRONIZED_OUTPUT:
                    yield messages.TerminalSupportsSynchronizedOutput()

    def tick(self) -> Iterator[Message]:
        return self.feed(b"")


if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    def driver_class() -> type[Driver]:
        win32.XTermParser = Parser  # its thread makes the parser by this name
        return WindowsDriver

    def go_to_shell(suspended: Callable[[], Any]) -> None:
        """Windows has no job control."""

else:
    from textual.drivers.linux_driver import LinuxDriver

    class _PosixDriver(LinuxDriver):
        def _sigtstp_application(self, *_: object) -> None:
            self.send_message(events.Key("ctrl+z", None))

        def _sigcont_application(self, *_: object) -> None:
            """`go_to_shell` brings the screen back. After a SIGSTOP it never left."""

        def run_input_thread(self) -> None:
            self.write(_KITTY_FLAGS)
            parser = Parser(getattr(sys.__stdin__, "encoding", None))
            with suppress(OSError):  # the window has gone, which `app.run` watches for
                while not self.exit_event.is_set():
                    ready = select.select([self.fileno], [], [], ESCAPE_DELAY)[0]
                    data = os.read(self.fileno, 4096) if ready else b""
                    if ready and not data:
                        return
                    for event in parser.feed(data):
                        self.process_message(event)

    def driver_class() -> type[Driver]:
        return _PosixDriver

    def go_to_shell(suspended: Callable[[], Any]) -> None:
        """Stop the whole job as a terminal would, and return when it is in the foreground again.

        Textual would send SIGSTOP, which also stops a program that has no shell to wake it.
        """
        if not _in_foreground():
            return
        with suspended():
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            while _in_foreground() is False:  # after `bg`, the table's threads run meanwhile
                time.sleep(0.1)
            signal.signal(signal.SIGTSTP, handler)

    def _in_foreground() -> bool | None:
        """None if we have no controlling terminal."""
        with suppress(OSError):
            return os.tcgetpgrp(0) == os.getpgrp()
        return None
