"""One check's folder and network, in which players run either version."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tools.compatibility.comparison import require_kept
from tools.lab.processes import BULBOUS, PATIENCE, Player, Process, require
from tools.versions import TODAY, Version

AUTO = "--auto", "steady", "--pace", "0"
BAKUGAN = "--game", "bakugan"
BULBOUS_FOR_TWO = "--players", "2"


class Sandbox:
    def __init__(self, old: Version, folder: Path, enter: Sequence[str]) -> None:
        self.old, self.folder, self._enter = old, folder, enter
        self._players: dict[str, Player] = {}

    def player(self, name: str, version: Version) -> Player:
        """A name keeps its data folder when it changes version, as after an upgrade."""
        player = self._players.setdefault(name, Player(name, self.folder))
        player.enter = (*self._enter, *version.enter)
        return player

    def execute(
        self, version: Version, *command: object, name: str = "Ana", status: int | None = 0
    ) -> subprocess.CompletedProcess[str]:
        """Run a command to its end, in the folder, with no input."""
        player = self.player(name, version)
        done = subprocess.run(
            [*player.enter, *map(str, command)],
            env=player.environment,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        require(
            status in (None, done.returncode) and "Traceback" not in done.stderr,
            f"{version.name}: {' '.join(map(str, command))} ended with status {done.returncode}:\n"
            f"{done.stdout[-1000:]}{done.stderr[-1000:]}",
        )
        return done

    def output(self, version: Version, *arguments: object, name: str = "Ana") -> str:
        return self.execute(version, *BULBOUS, *arguments, name=name).stdout

    def same_json(self, *arguments: object, today: tuple[object, ...] = ()) -> list[Any]:
        """Today must exit as 1.0 does, and print every field that it does. Returns 1.0's lines.

        The arguments in `today` are given to today's version alone.
        """
        old = self.execute(self.old, *BULBOUS, *arguments, status=None)
        new = self.execute(TODAY, *BULBOUS, *arguments, *today, status=old.returncode)
        require_kept(str(arguments[0]), json_lines(old.stdout), json_lines(new.stdout))
        return json_lines(old.stdout)

    def close(self) -> None:
        for player in self._players.values():
            player.close()


def json_lines(output: str) -> list[Any]:
    return [json.loads(line) for line in output.splitlines() if line.startswith(("{", "["))]


def json_seat(player: Player, *arguments: object) -> Process:
    return player.run(*arguments, "--json", "--name", player.name, "--out", player.out)


def address_of(host: Process) -> str:
    return host.expect(r'127\.0\.0\.1:\d+(?=[\s"])')[0]


def make_moves(seat: Process, count: int) -> None:
    """Take the first move on offer so many times, and stop at the next prompt."""
    seat.type(*["0"] * count)
    for _prompt in range(count + 1):
        seat.expect(r'"type": "prompt".*\n')
