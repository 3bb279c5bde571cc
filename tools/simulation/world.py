"""One run: gather, play through the faults, heal, play a little more, and compare the files."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.charter import Charter
from tools.simulation.computer import Computer
from tools.simulation.faults import Faults
from tools.simulation.lan import Lan
from tools.simulation.memo import memoised
from tools.simulation.plan import Plan
from tools.simulation.player import Player
from tools.simulation.promises import Promises

STEPS_AFTER_HEALING = 12
PATIENCE = 600
"""Simulated seconds with no step closed, after which the table counts as stuck."""


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    steps: int
    head: bytes | None
    games_finished: int
    convicted: bool
    stalled: bool
    faults: Counter[str]


def run(seed: int, small: bool = False) -> Outcome:
    """Raises `AssertionError` if a promise is broken, or whatever the product raised."""
    with memoised():
        return World(seed, small).run()


class World:
    def __init__(self, seed: int, small: bool) -> None:
        rng = Random(seed)
        self.plan, self.lan = Plan.drawn(rng, small), Lan(rng)
        self.resting = self.stalled = False
        self.steps: dict[bytes, int] = {}  # the furthest that anyone has come, by table
        self.finished: dict[bytes, list[bytes]] = {}  # the entries, by table
        self._cheats_until = inf  # they go on for a while after the first of them is caught
        bot = make_bot(self.plan.bot, self.plan.setup.game, rng)
        names = (*self.plan.names, *["Watcher"] * self.plan.spectator)
        self.computers = [Computer(self.lan, name) for name in names]
        self.players = [Player(self, it, bot, it.name != "Watcher") for it in self.computers]
        self._seated = self.computers[: len(self.plan.names)]
        self.promises = Promises(self.plan.cheats)
        self.lan.overhear = self.promises.overhear
        for computer in self.computers:
            computer.after_each_call = lambda computer=computer: self._inspect(computer)
        self.faults = Faults(self)
        self.before_decision = self.faults.before_decision

    def run(self) -> Outcome:
        self._run_to(self.plan.steps or inf)
        self.faults.heal()
        self._run_to(self._last_step() + STEPS_AFTER_HEALING)
        self.resting = True
        self._run_until(self._at_rest)
        if self.plan.cheats:  # what was proved must outlast a power cut and a resume
            for computer in self._seated:
                computer.stop(power_cut=True)
            self._run_until(self._at_rest)
        counts, must_agree = self.lan.faults, not (self.stalled or self._convicted())
        counts["proofs checked again from the files"] += self.promises.check_proofs()
        verdicts = self.promises.check_files(self.computers, must_agree)
        convicted = any(verdict.offence for verdict in verdicts)
        steps, head = sum(self.steps.values()), verdicts[0].head if verdicts else None
        return Outcome(self.plan, steps, head, len(self.finished), convicted, self.stalled, counts)

    def _inspect(self, computer: Computer) -> None:
        self.promises.inspect(computer)
        if not (game := computer.game):
            return
        referee, table_id = game.peer.referee, game.charter.table_id
        self.steps[table_id] = max(referee.step, self.steps.get(table_id, 0))
        if referee.result and table_id not in self.finished and computer in self._seated:
            self.finished[table_id] = referee.kept()
        if referee.offence and self._cheats_until == inf:
            self._cheats_until = self.lan.now + 10
            for _ in range(4):
                self.lan.after(self.lan.rng.uniform(0, 8), self.faults.offend)
                self.lan.after(self.lan.rng.uniform(0, 8), self.faults.make_trouble, computer)

    def _last_step(self) -> int:
        """Of the plan's last game, or 0 until that has begun."""
        begun = [step for step in self.steps.values() if step]
        return begun[-1] if len(begun) >= self.plan.games else 0

    def _run_to(self, step: float) -> None:
        self._run_until(
            lambda: (
                self._last_step() >= step
                or len(self.finished) == self.plan.games
                or self.lan.now >= self._cheats_until
            )
        )

    def _run_until(self, done: Callable[[], bool]) -> None:
        steps, since = -1, self.lan.now
        while not (self.stalled or done()):
            self.lan.wait(0.1)
            if sum(self.steps.values()) > steps:
                steps, since = sum(self.steps.values()), self.lan.now
            elif self.lan.now - since > PATIENCE:
                # A cheat can always stop a game. A fork does, if spoiled files lost its proof.
                self.stalled = bool(self.lan.faults["forks"]) and not self._convicted()
                assert self.stalled, f"stuck after {steps} steps"

    def _at_rest(self) -> bool:
        """Everyone holds the same, and nothing is owed but a person's decision."""
        if self._convicted():  # a fork stays, and a cheat that has hit its budget stays ahead
            honest = (it.game for it in self._seated if it.name not in self.plan.cheats)
            return all(game and game.peer.referee.offence for game in honest)
        held = set()
        for game in (it.game for it in self.computers):
            if not game:
                return False
            referee, players = game.peer.referee, game.charter.players
            for_bots = any(players[seat].runner is not None for seat in referee.waiting_for)
            if not game.peer.is_closed() and (for_bots or referee.state.kind is not Play):
                return False
            if any(game.peer.referee.state.game.forced(it.number) for it in game.peer.deciders()):
                return False
            held.add((referee.state.head, referee.waiting_for))
        return len(held) == 1

    def _convicted(self) -> bool:
        """A spectator's proof does not count, since spectators pass nothing on."""
        return any(it.game and it.game.peer.referee.offence for it in self._seated)

    # What the players tell each other

    def wants_another_game(self) -> bool:
        begun = sum(1 for step in self.steps.values() if step)
        return begun < self.plan.games and self._cheats_until == inf and not self.resting

    def is_dead(self, charter: Charter) -> bool:
        stem = charter.table_id.hex()[:16]
        for computer in self._seated:
            has_seat = any(path.name.startswith(stem) for path in computer.seat_files())
            may_get_one = computer.port and computer.port.key in charter.peers
            if not (has_seat or may_get_one):
                return True
        return False

    def whole_game(self, charter: Charter) -> list[bytes]:
        return self.finished.get(charter.table_id, [])
