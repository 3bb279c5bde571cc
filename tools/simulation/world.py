"""One run: play through the faults, heal, play a little more, and compare every transcript."""

import errno
import heapq
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import inf
from random import Random

from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.store import transcript
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.codec import Family
from bulbous_p2p.table.entry import Entry, Unsigned
from bulbous_p2p.table.peer import HEARTBEAT, Message, Peer
from bulbous_p2p.table.versions import V1
from tests.v1 import parse
from tools.simulation.cheat import Cheat
from tools.simulation.computer import Computer, Died
from tools.simulation.memo import memoised
from tools.simulation.plan import Plan

WIRE: Family[Message] = Family(Message)
STEPS_AFTER_HEALING = 12
PATIENCE = 600
"""Simulated seconds with no step closed, after which the table counts as stuck."""


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    steps: int
    head: bytes
    finished: bool
    convicted: tuple[int, ...]
    stalled: bool
    faults: Counter[str]


def run(seed: int) -> Outcome:
    """Raises `AssertionError` if a promise is broken, or whatever the product raised."""
    with memoised():
        return World(seed).run()


class World:
    def __init__(self, seed: int) -> None:
        self.rng = rng = Random(seed)
        self.plan = plan = Plan.drawn(rng)
        self.faults = Counter[str]()
        self.bot = make_bot(plan.bot, plan.setup.game, rng)
        self.now = 0.0
        self.step = 0  # the furthest that anyone has come
        self.healed = self.resting = self.stalled = False
        self.sent: dict[tuple[int, int], bytes] = {}  # the digest seen for each step and seat
        self._events: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._cheats_until = inf  # they go on for a while after the first of them is caught
        self._cut_until: dict[tuple[bytes, bytes], float] = {}

        secrets = [Credentials(*(rng.randbytes(32) for _ in range(4))) for _ in plan.runners]
        players = tuple(
            own.player(f"Seat {seat}", None if runner == seat else runner)
            for seat, (own, runner) in enumerate(zip(secrets, plan.runners, strict=True))
        )
        charter = Charter(V1.number, "Simulation", plan.setup, 20, players)
        groups = {
            key: [own for own, runner in zip(secrets, plan.runners, strict=True) if runner == seat]
            for key, seat in charter.peers.items()
        }
        if plan.spectator:
            groups[rng.randbytes(32)] = []
        self.computers = {
            key: Computer(key, charter, group, rng, self.faults, self._send)
            for key, group in groups.items()
        }
        self.charter = charter
        self.dishonest = {seat for seat, it in enumerate(plan.runners) if it in plan.cheats}
        for seat in plan.cheats:
            self.computers[players[seat].transport].cheat = Cheat(rng)
        self.honest = [it for it in self.computers.values() if not it.cheat]
        self._strangers = set(list(groups)[:2]) if plan.through_a_third else set()
        for computer in self.computers.values():
            self._after(rng.uniform(0, 1 if computer.plays else 20), self._start, computer)
            self._after(rng.random(), self._heartbeat, computer)

    def run(self) -> Outcome:
        self._run_to(self.plan.steps)
        self.healed = True
        for computer in self.computers.values():
            computer.fuse = computer.disk.room = None
        self._run_to(self.step + STEPS_AFTER_HEALING)
        self.resting = True
        self._run_until(self._at_rest)
        if self.dishonest:  # what they proved must outlast a power cut and a resume
            for computer in self.honest:
                computer.stop(power_cut=True)
                computer.start()
            self._run_until(self._at_rest)
        return self._compare()

    # Time

    def _after(self, delay: float, action: Callable[..., None], *arguments: object) -> None:
        event = self.now + delay, next(self._order), partial(action, *arguments)
        heapq.heappush(self._events, event)

    def _run_to(self, step: int | None) -> None:
        self._run_until(
            lambda: (
                (step is not None and self.step >= step)
                or any(it.peer and it.peer.is_closed() for it in self.computers.values())
                or self.now >= self._cheats_until
            )
        )

    def _run_until(self, done: Callable[[], bool]) -> None:
        step, since = self.step, self.now
        while not done():
            self.now, _, action = heapq.heappop(self._events)
            action()
            if self.step > step:
                step, since = self.step, self.now
            if self.now - since >= PATIENCE:
                # A cheat can always stop a game. A fork does, if spoiled files lost its proof.
                self.stalled = bool(self.faults["forks"]) and not self._convicted()
                assert self.stalled, f"stuck at step {step}"
                return

    def _at_rest(self) -> bool:
        """Everyone holds the same, and nothing is owed but a decision."""
        peers = [it.peer for it in self.computers.values()]
        if self._convicted():  # a fork stays, and a cheat that has hit its budget stays ahead
            return all(it.peer and it.peer.referee.offence for it in self.honest)
        if not all(it and (it.is_closed() or it.referee.state.kind is Play) for it in peers):
            return False
        held = {(it.referee.state.head, it.referee.waiting_for) for it in peers if it}
        return len(held) == 1

    def _convicted(self) -> bool:
        """A spectator's proof does not count, since spectators pass nothing on."""
        players = (it.peer for it in self.computers.values() if it.plays)
        return any(it and it.referee.offence for it in players)

    # Processes

    def _attempt(self, computer: Computer, action: Callable[[], object]) -> None:
        try:
            action()
        except Died:
            self._kill(computer)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            self.faults["full disks"] += 1
            computer.fuse = None
            computer.journal.close()
            self._kill(computer)
            self._after(self.rng.uniform(0, 5), setattr, computer.disk, "room", None)
        if peer := computer.peer:
            for offence in peer.referee.offences:
                assert offence.seat in self.dishonest, f"{offence.seat} blamed: {offence.code}"
                if self._cheats_until == inf:
                    self._cheats_until = self.now + 10
                    for _ in range(4):
                        self._after(self.rng.uniform(0, 8), self._offend)
                        self._after(self.rng.uniform(0, 8), self._make_trouble, computer)
            computer.proofs.note(peer.referee)
            self.step = max(self.step, peer.referee.step)
            if peer.deciders():
                self._after(self.rng.uniform(0, 0.05), self._decide, computer, peer)

    def _start(self, computer: Computer) -> None:
        if not self.healed and self.rng.random() < 0.15:
            computer.fuse = self.rng.randrange(12)  # it may die again while it recovers
        self._attempt(computer, computer.start)

    def _kill(self, computer: Computer) -> None:
        power_cut = self.rng.random() < 0.7
        self.faults["power cuts" if power_cut else "kills"] += 1
        computer.stop(power_cut)
        if computer.plays and self.rng.random() < 0.3:
            computer.spoil_transcript()
        self._after(self.rng.choice((0.001, 0.1, 1, 8)), self._start, computer)

    def _heartbeat(self, computer: Computer) -> None:
        if computer.peer:
            self._attempt(computer, partial(computer.peer.tick, self.now))
        self._after(HEARTBEAT + 0.001, self._heartbeat, computer)

    def _decide(self, computer: Computer, peer: Peer) -> None:
        """A seat asked again after a crash may well choose another move."""
        if computer.peer is peer and peer.deciders() and not self.resting:
            if self.rng.random() < self.plan.trouble:
                self._make_trouble(computer)
            if self.rng.random() < self.plan.offending:
                self._offend()
            seat = self.rng.choice(peer.deciders())
            self._attempt(computer, partial(peer.play, seat, self.bot.choose(seat.view())))

    def _offend(self) -> None:
        cheats = [it for it in self.computers.values() if it.cheat and it.peer]
        if cheats and not self.healed:
            cheat = self.rng.choice(cheats)
            name, messages = cheat.cheat.offence(cheat.peer)
            self.faults[name] += 1
            for message in messages:
                for key in self.computers:
                    if key != cheat.key and self.rng.random() < 0.6:
                        self._send(cheat, key, message)

    def _make_trouble(self, decider: Computer) -> None:
        if self.healed:
            return
        rng, anyone = self.rng, self.rng.choice(list(self.computers.values()))
        match rng.randrange(10):
            case 0 | 1 | 2 | 3:
                decider.fuse = rng.randrange(14)  # somewhere between choosing and having sent
            case 4 | 5:
                anyone.fuse = rng.randrange(100)
            case 6:
                self._after(rng.uniform(0, self.plan.delay), self._kill_all)
            case 7 if anyone.plays:
                anyone.disk.room = rng.randrange(2000)
                if decider.peer and decider.plays:
                    decider.start_a_second_process()
            case _:
                self._partition()

    def _kill_all(self) -> None:
        if not self.healed:
            self.faults["crashes of all at once"] += 1
            for computer in self.computers.values():
                if computer.peer:
                    self._kill(computer)

    # The network

    def _partition(self) -> None:
        """Cut some computers off from the rest for up to a minute, perhaps in one direction."""
        self.faults["partitions"] += 1
        keys = list(self.computers)
        side = self.rng.sample(keys, self.rng.randrange(1, len(keys)))
        until, both_ways = self.now + self.rng.choice((2, 6, 60)), self.rng.random() < 0.6
        for inside in side:
            for outside in (key for key in keys if key not in side):
                self._cut_until[inside, outside] = until
                if both_ways:
                    self._cut_until[outside, inside] = until

    def _send(self, source: Computer, target: bytes, message: Message) -> None:
        for entry in map(parse, message.entries if isinstance(message, Entries) else ()):
            if entry.seat in self.dishonest or not self._is_signed(entry):
                continue
            first = self.sent.setdefault((entry.step, entry.seat), entry.digest)
            assert first == entry.digest, f"seat {entry.seat} signed step {entry.step} twice"
        if {source.key, target} == self._strangers:
            return
        copies = 1
        if not self.healed:
            if self.now < self._cut_until.get((source.key, target), 0):
                return
            lost, doubled = self.rng.random() < self.plan.loss, self.rng.random()
            copies = 0 if lost else 2 if doubled < self.plan.duplication else 1
            self.faults["lost messages"] += copies == 0
            self.faults["duplicated messages"] += copies == 2
        for _ in range(copies):
            delay = self.rng.uniform(0, 0.002 if self.healed else self.plan.delay)
            self._after(delay, self._deliver, source, self.computers[target], WIRE.encode(message))

    def _is_signed(self, entry: Entry) -> bool:
        try:
            entry.authenticate(self.charter)
        except Unsigned:
            return False
        return True

    def _deliver(self, source: Computer, target: Computer, raw: bytes) -> None:
        if peer := target.peer:
            if not source.plays:
                peer.admit(source.key, self.now)
            self._attempt(target, partial(peer.receive, source.key, WIRE.decode(raw), self.now))

    # The promises

    def _compare(self) -> Outcome:
        referee = self.honest[0].journal.referee
        finished, convicted = referee.result is not None, set[int]()
        for computer in self.honest:
            file = computer.disk.read(computer.journal.path)
            self.faults["proofs checked again from the files"] += computer.proofs.check(file)
            verdict = audit(transcript.parse(file))
            convicted.update(offence.seat for offence in verdict.offences)
            if computer.journal.referee.offence:
                assert verdict.verdict == "cheated", "a conviction is lost"
            elif not self.stalled:
                assert verdict.verdict == ("valid" if finished else "unfinished"), verdict.reason
                assert verdict.head == referee.state.head, "the heads differ"
        assert convicted <= self.dishonest, "an audit blamed an honest seat"
        kept = {entry.digest for entries in referee.log for entry in entries.values()}
        lost = set(self.sent.values()) - kept
        assert convicted or self.stalled or not lost, "a move that was sent is lost"
        self.faults["runs stalled by a fork that no seat can prove"] += self.stalled
        head, seats = referee.state.head, tuple(sorted(convicted))
        return Outcome(self.plan, referee.step, head, finished, seats, self.stalled, self.faults)
