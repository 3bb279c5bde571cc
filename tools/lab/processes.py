"""Runs the real command as a player would, and reads what it prints. The tests use it too."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

PATIENCE = 200.0
BULBOUS = (sys.executable, "-m", "bulbous_p2p")

T = TypeVar("T")


class Failure(Exception):
    """What was expected did not happen."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def until(condition: Callable[[], T | None], complaint: Callable[[], str]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise Failure(complaint())
        time.sleep(0.02)
    return found


class Process:
    """Both of its output streams go to `log`. Its input stays open until `end_input`."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], log: Path) -> None:
        self._log = log
        self._read_to = 0
        self.megabytes = 0.0
        """Its peak resident memory, once it has ended."""
        if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as in a shell's background job
            signal.signal(signal.SIGINT, signal.default_int_handler)  # or it would ignore Ctrl+C
        with log.open("wb") as file:
            self._popen = subprocess.Popen(
                command, env=environment, stdin=subprocess.PIPE, stdout=file, stderr=file, bufsize=0
            )
        self.pid = self._popen.pid

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def type(self, *lines: str) -> None:
        assert self._popen.stdin
        self._popen.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def end_input(self) -> None:
        assert self._popen.stdin
        self._popen.stdin.close()

    def expect(self, pattern: str) -> re.Match[str]:
        """Wait for output that matches, after whatever matched last."""

        def look() -> re.Match[str] | None:
            ended = self.has_ended()
            match = re.compile(pattern).search(self.output, self._read_to)
            if ended and not match:
                raise Failure(self._report(f"ended without saying {pattern!r}"))
            return match

        match = until(look, lambda: self._report(f"never said {pattern!r}"))
        self._read_to = match.end()
        return match

    def has_ended(self) -> bool:
        if sys.platform == "win32":
            if self._popen.poll() is not None:
                self.end_input()
        elif self._popen.returncode is None:
            pid, status, usage = os.wait4(self.pid, os.WNOHANG)
            if pid:
                self._popen.returncode = os.waitstatus_to_exitcode(status)
                self.megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
                self.end_input()
        return self._popen.returncode is not None

    def ends(self, status: int = 0) -> str:
        """Wait for it to exit with this status, and no traceback. Returns its output."""
        until(self.has_ended, lambda: self._report("did not end"))
        if self._popen.returncode != status or "Traceback" in self.output:
            raise Failure(self._report(f"ended with status {self._popen.returncode}"))
        return self.output

    def signal(self, number: int) -> None:
        if not self.has_ended():
            with suppress(ProcessLookupError, PermissionError):
                os.kill(self.pid, number)

    def kill(self) -> None:
        self.signal(getattr(signal, "SIGKILL", signal.SIGTERM))  # on Windows, any signal kills
        until(self.has_ended, lambda: self._report("survived being killed"))

    def _report(self, what: str) -> str:
        return f"{self._log.stem} {what}. Its last words:\n{self.output[-1500:]}"


class Player:
    """A name, a data folder and a copy of the transcript. `enter` goes before each command."""

    def __init__(
        self, name: str, folder: Path, enter: Sequence[str] = (), interface: str = "127.0.0.1"
    ) -> None:
        self.name, self.home, self.out = name, folder / name, folder / f"{name}.bulb"
        self.enter = enter
        self.processes: list[Process] = []
        own = {"BULBOUS_HOME": str(self.home), "BULBOUS_INTERFACE": interface}
        self.environment = os.environ | own | {"LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}
        self._logs = (folder / f"{name}-{number}.log" for number in count(1))

    @property
    def latest(self) -> Process:
        return self.processes[-1]

    def launch(self, *command: object) -> Process:
        words = [*self.enter, *map(str, command)]
        self.processes.append(Process(words, self.environment, next(self._logs)))
        return self.latest

    def run(self, *arguments: object) -> Process:
        return self.launch(*BULBOUS, *arguments)

    def sit(self, *arguments: object) -> Process:
        return self.run(*arguments, "--name", self.name, "--out", self.out, "--plain")

    def close(self) -> None:
        for process in self.processes:
            process.kill()


def agreed_audit(*players: Player) -> dict[str, Any]:
    """Wait for their games to end. All their copies must then be valid, and of the same game."""
    for player in players:
        player.latest.ends()
    audit = players[0].run("audit", "--json", *(player.out for player in players))
    verdicts: list[dict[str, Any]] = [json.loads(line) for line in audit.ends().splitlines()]
    players[0].processes.remove(audit)
    found = {(it["verdict"], it["table"], it["head"], tuple(it["totals"])) for it in verdicts}
    require(len(verdicts) == len(players) and len(found) == 1, f"audits differ: {found}")
    return verdicts[0]
