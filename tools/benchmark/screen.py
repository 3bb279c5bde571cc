"""The full-screen client's rows, taken from outside through a pseudo-terminal (not on Windows)."""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from tempfile import TemporaryDirectory

from tools.benchmark.footprint import start_up
from tools.benchmark.unit import Row

KEYS = 200

# Bots with no pause have all four seats, so the table's thread never rests from the protocol.
BUSY_TABLE = """
from bulbous_p2p.engine import registry
from bulbous_p2p.session.start import SeatOptions, play
from bulbous_p2p.ui.screen.app import run
from bulbous_p2p.ui.screen.session_page import SessionPage

class UntilTheEnd(SessionPage):
    def receive(self, update):
        super().receive(update)
        if self.last and self.last.finished:
            self.stage.close(self)

me = SeatOptions("Ana", auto="steady", pace=0)
run(UntilTheEnd(play(registry.find("bulbous").setup(4), me)))
"""
TABLE_FOOTER, TRACKER_FOOTER = b" leave", b" back"
"""Each is on the last row of one page alone, so it arrives when all of that page has."""


class Window:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def press(self, key: bytes) -> None:
        os.write(self._descriptor, key)

    def shows(self, text: bytes, seconds: float = 60) -> bool:
        """Read until the text comes. Raises `EOFError` once the program has ended."""
        seen, deadline = b"", time.perf_counter() + seconds
        while text not in seen:
            left = max(0, deadline - time.perf_counter())
            if not select.select([self._descriptor], [], [], left)[0]:
                return False
            try:
                more = os.read(self._descriptor, 1 << 16)
            except OSError:
                more = b""
            if not more:
                raise EOFError
            seen = seen[-len(text) :] + more
        return True

    def expect(self, text: bytes) -> None:
        if not self.shows(text):
            raise TimeoutError(f"the screen never showed {text!r}")


@contextmanager
def running(*arguments: str, size: tuple[int, int] = (80, 24)) -> Iterator[Window]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    with TemporaryDirectory() as home:
        settings = {"BULBOUS_HOME": home, "BULBOUS_INTERFACE": "127.0.0.1", "LANGUAGE": "en"}
        settings |= {"TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
        command, environment = [sys.executable, *arguments], {**os.environ, **settings}
        process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        os.close(theirs)
        try:
            yield Window(ours)
        finally:
            process.kill()
            process.wait()
            os.close(ours)


def seconds_until(text: bytes, *arguments: str) -> float:
    began = time.perf_counter()
    with running(*arguments) as window:
        window.expect(text)
        return time.perf_counter() - began


def key_delays(size: tuple[int, int]) -> Iterator[float]:
    """Through one game, T opens and closes the tracker, which repaints the whole window."""
    rng = Random(0)
    with running("-c", BUSY_TABLE, size=size) as window:
        window.expect(b" tracker")
        try:
            while True:
                for footer in (TRACKER_FOOTER, TABLE_FOOTER):
                    window.shows(b"\0", rng.uniform(0.03, 0.09))  # a fast typist's gap
                    began = time.perf_counter()
                    window.press(b"t")
                    window.expect(footer)
                    yield time.perf_counter() - began
        except EOFError:
            return


def rows() -> Iterator[Row]:
    yield start_up("The first screen", 40, lambda: seconds_until(b" quit", "-m", "bulbous_p2p"))
    for size in ((80, 24), (160, 48)):
        delays: list[float] = []
        while len(delays) < KEYS:
            more = list(key_delays(size))
            assert more, "the game ended before any key was answered"
            delays += more
        name = f"A key during proofs, {size[0]}x{size[1]}, 95th percentile of {len(delays)}"
        yield Row(name, 1000 * statistics.quantiles(delays, n=20)[-1], 50, "ms")
