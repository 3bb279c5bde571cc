"""Tournaments on a LAN. Nobody types an address or copies a file."""

import json
import time
from itertools import pairwise
from typing import TYPE_CHECKING

from tools.lab.processes import Player, require

if TYPE_CHECKING:
    from tools.lab.scenarios import Lab

PATIENCE = 900
SEAT = ("--auto", "steady", "--json")


def _play(lab: "Lab", count: int, game: str, rounds: int, kills: bool) -> str:
    players = [lab.player(f"Player{number}") for number in range(1, count + 1)]
    organiser = players[0]
    options = "--game", game, "--players", 4, "--rounds", rounds, "--entrants", count
    organiser.run("tournament", *options, "--name", organiser.name, *SEAT).expect('"room"')
    for player in players[1:]:
        player.run("join", "--name", player.name, *SEAT).expect('"room"')
    seen: dict[tuple[str, str], list[float]] = {}
    deadline = time.monotonic() + PATIENCE
    while not all(player.latest.has_ended() for player in players):
        require(time.monotonic() < deadline, "the tournament did not end")
        for player in players:
            _note_times(player, seen)
        if kills and len(seen[organiser.name, "start"]) == 2:
            kills = False
            organiser.latest.kill()
            time.sleep(5)
            organiser.run("resume", *SEAT)
        time.sleep(0.2)
    for player in players:
        player.latest.ends()
    told = [json.loads(player.run("standings", "--json").ends()) for player in players]
    require(all(it == told[0] for it in told), "the standings differ")
    require(told[0]["finished"] and told[0]["rounds"] == rounds, "it ended early")
    require(all(it["games"] == rounds for it in told[0]["players"]), "someone missed a game")
    waits = [
        max(seen[it.name, "start"][later] for it in players)
        - max(seen[it.name, "end"][earlier] for it in players)
        for earlier, later in pairwise(range(rounds))
    ]
    between = ", ".join(f"{wait:.1f}" for wait in waits)
    return f"{count} equal standings; from the last game's end until all sat again: {between} s"


def _note_times(player: Player, seen: dict[tuple[str, str], list[float]]) -> None:
    """When each game was first seen to start and to end. A resumed one starts again."""
    outputs = [process.output for process in player.processes]
    for kind in ("start", "end"):
        count = sum(output.count(f'{{"type": "{kind}"') for output in outputs)
        count -= kind == "start" and len(outputs) > 1
        times = seen.setdefault((player.name, kind), [])
        times += [time.monotonic()] * (count - len(times))


def club_night(lab: "Lab") -> str:
    """Seven machines play three rounds of Bulbous. The organiser is killed, and resumes."""
    return _play(lab, 7, "bulbous", 3, kills=True)


def big_club(lab: "Lab") -> str:
    """Sixteen machines play three rounds of Bakugan."""
    return _play(lab, 16, "bakugan", 3, kills=False)
