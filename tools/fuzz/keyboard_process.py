"""Fuzzes a real process through a pseudo-terminal (not on Windows). Its games use no network."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory

from tools.fuzz.keyboard_noise import SIZES, noise

PATIENCE = 60
COMMANDS = {
    "plain": "play --plain --players 2",
    "plain-bakugan": "play --plain --game bakugan",
    "plain-lesson": "learn --plain",
    "screen": "learn",
}
_ENDING = b"\x03\x04\x11\x13\x1a\x1c"
"""The keys that quit, stop or freeze a program on purpose."""


def fuzz(command: str, seed: int, pieces: int) -> int:
    """Returns the pieces sent. Raises `AssertionError` at a crash, or a hang."""
    rng, size, sent, output = Random(seed), SIZES[0], 0, bytearray()
    ours, theirs = pty.openpty()

    def resize() -> None:
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))

    def read(seconds: float) -> None:
        with suppress(OSError):
            if select.select([ours], [], [], seconds)[0]:
                output.extend(os.read(ours, 1 << 16))

    def send(data: bytes) -> None:
        deadline = time.monotonic() + PATIENCE
        while data and process.poll() is None:
            assert time.monotonic() < deadline, "It stopped reading its input."
            with suppress(OSError):
                data = data[os.write(ours, data) :]
            read(0.005)

    resize()
    os.set_blocking(ours, False)
    with TemporaryDirectory() as home:
        settings = {"BULBOUS_HOME": home, "BULBOUS_INTERFACE": "127.0.0.1", "TERM": "xterm"}
        process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "bulbous_p2p",
                *command.split(),
                "--name",
                "Ana",
                "--lang",
                "en",
            ],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            env=os.environ | settings,
            start_new_session=True,
        )
        os.close(theirs)
        try:
            deadline = time.monotonic() + PATIENCE
            while not (b"\n> " in output or b"\x1b[?2004h" in output):
                assert time.monotonic() < deadline and process.poll() is None, output[-2000:]
                read(0.05)
            while sent < pieces and process.poll() is None:
                if rng.random() < 0.03:
                    size = rng.choice(SIZES)
                    resize()
                    process.send_signal(signal.SIGWINCH)
                send(noise(rng, size).translate(None, _ENDING))
                sent += 1
            deadline = time.monotonic() + PATIENCE
            while process.poll() is None:
                assert time.monotonic() < deadline, "Ctrl+C did not end it."
                send(b"\x1b[201~\x1b[99;5u")  # as a key, so it comes after all the noise
                until = time.monotonic() + 2
                while process.poll() is None and time.monotonic() < until:
                    read(0.05)
            read(0)
        finally:
            process.kill()
            process.wait()
            os.close(ours)
    ending = output[-3000:].decode(errors="replace")
    assert process.returncode == 0 and b"Traceback" not in output, ending
    return sent
