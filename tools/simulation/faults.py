"""All that goes wrong in a run, until it is healed."""

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from bulbous_p2p.store.journal import Journal, SeatBusy
from tools.simulation.cheat import Cheat
from tools.simulation.computer import Computer
from tools.simulation.player import Player

if TYPE_CHECKING:
    from tools.simulation.world import World


class Faults:
    def __init__(self, world: "World") -> None:
        self._world, self._lan, self._rng = world, world.lan, world.lan.rng
        self._plan = plan = world.plan
        self._count, self.healed = world.lan.faults, False
        self._players = {it.computer: it for it in world.players}
        self._backups: dict[Computer, dict[Path, bytes]] = {it: {} for it in self._players}
        self._cheats = {it: Cheat(self._rng) for it in self._players if it.name in plan.cheats}
        lan = self._lan
        lan.loss, lan.duplication, lan.jitter = plan.loss, plan.duplication, plan.delay
        for computer, player in self._players.items():
            computer.died = lambda player=player: self._kill(player)
            computer.thinking = lambda: self._rng.choice((0.001,) * 30 + (0.3, 9))
            if self._rng.random() < plan.trouble / 2:
                computer.fuse = self._rng.randrange(40)  # in the lobby, or as the game begins
        for computer, cheat in self._cheats.items():
            computer.rewrite, computer.is_honest = cheat.rewrite, False
        self._keep_strangers_apart()

    def _keep_strangers_apart(self) -> None:
        if self._plan.through_a_third:
            one, other = self._plan.names[1:3]
            self._lan.cut_until[one, other] = self._lan.cut_until[other, one] = inf

    def heal(self) -> None:
        lan, self.healed = self._lan, True
        lan.loss, lan.duplication, lan.jitter, lan.cut_until = 0, 0, 0.002, {}
        self._keep_strangers_apart()
        for computer in self._players:
            computer.fuse = computer.disk.room = None

    def before_decision(self, computer: Computer) -> None:
        if self._rng.random() < self._plan.trouble:
            self.make_trouble(computer)
        if self._rng.random() < self._plan.offending:
            self.offend()

    def offend(self) -> None:
        cheats = [it for it in self._cheats if it.game and it.port]
        if cheats and not self.healed:
            cheat = self._rng.choice(cheats)
            name, messages = self._cheats[cheat].offence(cheat.game.peer)
            self._count[name] += 1
            for message in messages:
                for key in list(self._lan.ports):
                    if key != cheat.port.key and self._rng.random() < 0.6:
                        self._lan.carry(cheat.port, key, message)

    def make_trouble(self, decider: Computer) -> None:
        if self.healed:
            return
        rng, anyone = self._rng, self._rng.choice(list(self._players))
        match rng.randrange(12):
            case 0 | 1 | 2 | 3:
                decider.fuse = rng.randrange(14)  # somewhere between choosing and having sent
            case 4 | 5:
                anyone.fuse = rng.randrange(100)
            case 6:
                self._lan.after(rng.uniform(0, self._plan.delay), self._kill_all)
            case 7:
                anyone.disk.room = rng.randrange(2000)
                self._lan.after(rng.uniform(0, 8), setattr, anyone.disk, "room", None)
                self._start_a_second_process(decider)
            case 8:
                self._count["sleeps"] += 1
                anyone.frozen_until = self._lan.now + rng.choice((2, 25))
            case 9:
                self._count["players who leave and come back"] += 1
                self._lan.after(0, anyone.leave)
            case _:
                self._partition()

    def _kill(self, player: Player) -> None:
        rng, computer = self._rng, player.computer
        power_cut = rng.random() < 0.7
        self._count["power cuts" if power_cut else "kills"] += 1
        computer.stop(power_cut)
        if rng.random() < 0.3 and (path := player.spoil_transcript(self._backups[computer])):
            self._count["stale, cut or altered transcripts"] += 1
            self._world.promises.excuse(computer, path)
        if rng.random() < 0.15:
            computer.fuse = rng.randrange(12)  # it may die again while it recovers
        self._lan.after(rng.choice((0.001, 0.1, 1)), player.come_in)

    def _kill_all(self) -> None:
        if not self.healed:
            self._count["crashes of all at once"] += 1
            for computer, player in self._players.items():
                if computer.machine:
                    self._kill(player)

    def _start_a_second_process(self, computer: Computer) -> None:
        if computer.game and computer.game.journal.keys:
            try:
                Journal.reopen(computer.disk, computer.game.journal.path.with_suffix(".seat"))
            except SeatBusy:
                self._count["second processes"] += 1
            else:
                raise AssertionError("two processes hold one seat")

    def _partition(self) -> None:
        """Cut some computers off from the rest for up to a minute, perhaps in one direction."""
        self._count["partitions"] += 1
        rng, names = self._rng, [it.name for it in self._players]
        side = rng.sample(names, rng.randrange(1, len(names)))
        until, both_ways = self._lan.now + rng.choice((2, 6, 60)), rng.random() < 0.6
        for inside in side:
            for outside in (name for name in names if name not in side):
                self._lan.cut_until[inside, outside] = until
                if both_ways:
                    self._lan.cut_until[outside, inside] = until
        self._keep_strangers_apart()
