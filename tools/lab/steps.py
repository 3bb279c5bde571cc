"""The lab's players, and the steps that its scenarios share."""

from pathlib import Path

from tools.lab.namespaces import Lan, Machine, Stack
from tools.lab.processes import Player, agreed_audit, require

NAMES = ("Ana", "Rui", "Olha", "Taras")
AUTO = ("--auto", "steady")
ADDRESS = r'bulbous join "?([0-9.]+:\d+|\[\S+\]:\d+)'


class Lab:
    def __init__(self, lan: Lan, folder: Path) -> None:
        self._lan, self.folder = lan, folder
        self.machines: dict[Player, Machine] = {}

    def player(self, name: str, machine: Machine | None = None, stack: Stack = "dual") -> Player:
        machine = machine or self._lan.machine(stack)
        player = Player(name, self.folder, machine.enter, interface="")
        self._lan.callback(player.close)
        self.machines[player] = machine
        return player

    def players(self, count: int, stack: Stack = "dual") -> list[Player]:
        return [self.player(name, stack=stack) for name in NAMES[:count]]


def begin(host: Player, *guests: Player, bots: int = 0, pace: float = 0) -> str:
    """The guests join with no address. Returns the host's, once everyone has been dealt in."""
    seat = (*AUTO, "--pace", pace)
    host.sit("host", "--players", 1 + len(guests) + bots, "--bots", bots, *seat)
    address = host.latest.expect(ADDRESS)[1]
    for guest in guests:
        guest.sit("join", *seat)
    for player in (host, *guests):
        player.latest.expect(r"Round 1\.")
    return address


def still_playing(*players: Player) -> None:
    for player in players:
        require("Audit:" not in player.latest.output, "the game ended before the trouble began")


def resume(*players: Player) -> None:
    for player in players:
        player.run("resume", *AUTO, "--plain")


def outcome(*players: Player) -> str:
    verdict = agreed_audit(*players)
    return f"{len(players)} valid transcripts with head {verdict['head'][:8]}"


def despite(machine: Machine, result: str) -> str:
    dropped = machine.dropped()
    require(dropped, "the firewall dropped nothing, so nothing was shown")
    return f"{dropped} packets dropped at one machine; {result}"
