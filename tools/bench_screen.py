"""How fast the full-screen client starts, and answers a key while proofs are running.

    python -m tools.bench_screen

Both are taken from outside, through a pseudo-terminal, so this needs Linux or macOS. The exit
status is 1 if either misses its target.
"""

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

import click

START_TARGET, KEY_TARGET = 40, 0.050

# Bots with no pause have all four seats, so the table's thread never rests from the protocol.
BUSY_TABLE = """
from bulbous_p2p.games import registry
from bulbous_p2p.session.start import Me, play
from bulbous_p2p.ui.screen.app import run
from bulbous_p2p.ui.screen.sitting import Sitting

class UntilTheEnd(Sitting):
    def receive(self, update):
        super().receive(update)
        if self.last and self.last.finished:
            self.stage.close(self)

run(UntilTheEnd(play(registry.find("bulbous").setup(4), Me("Ana", auto="steady", pace=0))))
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
            raise click.ClickException(f"The screen never showed {text!r}.")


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


def bare_start() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "pass"], check=True)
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


@click.command(help=__doc__)
@click.option("--starts", type=click.IntRange(1), default=11, show_default=True)
@click.option("--keys", type=click.IntRange(20), default=200, show_default=True)
def main(starts: int, keys: int) -> None:
    # An installed package has its bytecode. Here a first run, which is not counted, makes it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    home = "-m", "bulbous_p2p"
    pairs = [(bare_start(), seconds_until(b" quit", *home)) for _ in range(starts + 1)][1:]
    bare, first = (statistics.median(times) for times in zip(*pairs, strict=True))
    met = [first / bare <= START_TARGET]
    click.echo(
        f"First screen: {first * 1000:.0f} ms, {first / bare:.1f} times a bare Python's "
        f"{bare * 1000:.1f} ms (medians of {starts}; target {START_TARGET})"
    )
    for size in ((80, 24), (160, 48)):
        delays: list[float] = []
        while len(delays) < keys:
            if not (more := list(key_delays(size))):
                raise click.ClickException("The game ended before any key was answered.")
            delays += more
        slow = statistics.quantiles(delays, n=20)[-1]
        met.append(slow <= KEY_TARGET)
        click.echo(
            f"A key during proofs, {size[0]}x{size[1]}: median "
            f"{statistics.median(delays) * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms, "
            f"slowest {max(delays) * 1000:.0f} ms ({len(delays)} keys; target "
            f"{KEY_TARGET * 1000:.0f} ms)"
        )
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
