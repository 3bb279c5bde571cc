"""One run in which people go, return and resign, and crash in the middle of a replacement."""

from collections import Counter
from math import inf
from random import Random

from bulbous_p2p.audit.copies import audit_together
from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.engine import registry
from bulbous_p2p.session.commands import Resign, TakeSeat
from bulbous_p2p.store import transcript
from tools.simulation import high_card
from tools.simulation.computer import Computer
from tools.simulation.lan import Lan
from tools.simulation.memo import memoised
from tools.simulation.plan import NAMES
from tools.simulation.promises import Promises

PATIENCE = 900
"""Simulated seconds in which a healed table must finish."""


def run(seed: int, small: bool = False) -> Counter[str]:
    """What happened. Raises `AssertionError` if a promise is broken, or what the product raised."""
    with memoised():
        return Departures(seed, small).run()


class Departures:
    """Every seat is honest, is played by a bot, and votes to replace whoever is away."""

    def __init__(self, seed: int, small: bool) -> None:
        self.rng = rng = Random(seed)
        self.lan, self.promises = Lan(rng), Promises(())
        game = "bulbous" if rng.random() < 0.15 else "bakugan"
        self.setup = registry.find(high_card.NAME if small else game).setup(
            rng.choice((2, 3, 3, 4))
        )
        self.computers = [
            Computer(self.lan, name, auto="steady", pace=0.5, replace_after=rng.choice((2, 8)))
            for name in NAMES[: self.setup.players]
        ]
        self._longest_calm = 1.5 if small else 12
        self.gone: set[Computer] = set()
        self.count, self.healed = self.lan.faults, False
        self._voting: set[Computer] = set()
        self.lan.overhear = self.promises.overhear
        for it in self.computers:
            it.after_each_call = lambda it=it: self._inspect(it)
            it.died = lambda it=it: self._switch_off(it, "crashes in a replacement", 0.1)

    def run(self) -> Counter[str]:
        rng, lan, (host, *guests) = self.rng, self.lan, self.computers
        host.host(self.setup)
        for guest in guests:
            guest.visit(host.port)
        assert lan.run_until(
            lambda: all(it.game and it.game.peer.referee.step for it in self.computers), 60
        )
        lan.loss, lan.jitter = rng.choice((0, 0.05, 0.2)), rng.choice((0.002, 0.05, 0.5))
        for turn in range(rng.randint(1, 4)):
            lan.run_until(self._is_over, rng.uniform(0, 12 if turn else self._longest_calm))
            self._make_trouble()
        lan.run_until(self._is_over, rng.uniform(0, 30))
        lan.loss, lan.jitter, lan.cut_until, self.healed = 0, 0.002, {}, True
        for computer in self.computers:
            computer.fuse = None
            self._return(computer)
        assert lan.run_until(self._is_over, PATIENCE), "the game is stuck"
        lan.wait(3)
        self._check_files()
        return self.count

    def _present(self) -> list[Computer]:
        return [it for it in self.computers if it not in self.gone]

    def _make_trouble(self) -> None:
        rng, present = self.rng, self._present()
        someone = rng.choice(present)
        match rng.randrange(6):
            case 0 | 1 if len(present) > 1:
                self.gone.add(someone)
                self._switch_off(someone, "departures for good", inf)
            case 2:
                self.count["resignations"] += 1
                someone.send(Resign())
            case 3:
                self.count["partitions"] += 1
                side = rng.sample(self.computers, rng.randrange(1, len(self.computers)))
                until = self.lan.now + rng.choice((6, 15, 60))
                for one in side:
                    for other in set(self.computers) - set(side):
                        self.lan.cut_until[one.name, other.name] = until
                        self.lan.cut_until[other.name, one.name] = until
            case _:
                self._switch_off(someone, "departures with a return", rng.uniform(2, 20))

    def _switch_off(self, computer: Computer, why: str, seconds: float) -> None:
        self.count[why] += 1
        computer.stop(power_cut=self.rng.random() < 0.7)
        if seconds < inf:
            self.lan.after(seconds, self._return, computer)

    def _return(self, computer: Computer) -> None:
        if computer.machine is None and computer not in self.gone:
            computer.resume()

    def _inspect(self, computer: Computer) -> None:
        if not (game := computer.game):
            return
        tables = game.peer.tables
        self.promises.charters |= {key: it.charter for key, it in tables.referees.items()}
        assert not tables.offences, f"an honest seat is blamed for {tables.offences[0].code}"
        table = computer.table
        if not (table and table.poll):
            self._voting.discard(computer)
        elif computer not in self._voting and not self.healed:
            self._voting.add(computer)
            if self.rng.random() < 0.4:
                computer.fuse = self.rng.randrange(self.rng.choice((20, 150)))
        if table and table.can_take_seat and not self.healed and self.rng.random() < 0.02:
            self.lan.after(0, computer.send, TakeSeat())

    def _is_over(self) -> bool:
        """For everyone who could still play. Nobody else can get a game going."""
        playing = [it for it in self._present() if not (it.table and it.table.finished)]
        return all(
            it.game and (not it.game.peer.is_seated or it.game.peer.seats[0].has_resigned)
            for it in playing
        )

    def _check_files(self) -> None:
        copies = [
            transcript.parse(computer.disk.read(path))
            for computer in self.computers
            if computer.game
            for path in [computer.game.journal.path]
        ]
        distinct = {frozenset(it.entries): it for it in copies}
        verdicts, together = [audit(it) for it in distinct.values()], audit_together(copies)
        assert {it.verdict for it in (*verdicts, together)} <= {"valid", "unfinished"}
        rated = {it.winners for it in verdicts if it.rated and it.winners is not None}
        assert len(rated) <= 1 and not together.has_rival, "two results are rated"
        self.count.update(
            {
                "runs with a result": int(together.winners is not None),
                "runs with an unrated result": int(bool(together.winners) and not together.rated),
                "runs won by resignation": int(together.won_by_resignation),
                "seats replaced": len(together.replaced),
                f"runs of {self.setup.game} with departures": 1,
            }
        )
