"""One simulated computer: a disk that lasts, and a session that may die at any moment."""

import errno
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.messages import Message
from bulbous_p2p.net.terms import Terms
from bulbous_p2p.session.commands import Command
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.hosting import Hosting
from bulbous_p2p.session.machine import SessionMachine
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.phase import Phase
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Notice, Update
from bulbous_p2p.session.visiting import Visiting
from bulbous_p2p.store import seat_file
from bulbous_p2p.store.home import Identity, games_folder
from bulbous_p2p.store.journal import Journal, read_seat
from bulbous_p2p.table.seat import ForgottenSeal
from tools.simulation.disk import SimulatedDisk
from tools.simulation.lan import Lan, Port

EPOCH = 1_800_000_000
"""The wall clock at the start of every run."""


class Died(BaseException):
    """Not an `Exception`, so that nothing in the product can catch it and carry on."""


class Computer:
    """It does for a `SessionMachine` what `LiveSession` does. `watcher` hears every update."""

    def __init__(self, lan: Lan, name: str, **options: Any) -> None:
        self.lan, self.name = lan, name
        self.options = SeatOptions(name, **{"pace": 0.0, **options})
        self.identity = Identity(lan.rng.randbytes(32))
        self.disk = SimulatedDisk(lan.rng, self._moment)
        self.machine: SessionMachine | None = None
        self.port: Port | None = None
        self.fuse: int | None = None  # how many moments the process has left to live
        self.frozen_until = 0.0
        self.is_honest = True
        self.thinking: Callable[[], float] = lambda: 0.001
        self.rewrite: Callable[[Message], Sequence[Message]] = lambda message: [message]
        self.watcher: Callable[[Update], None] = lambda update: None
        self.died: Callable[[], None] = lambda: self.stop(power_cut=False)
        self.after_each_call: Callable[[], None] = lambda: None
        self.notices: list[str] = []
        self.table: AtTable | None = None
        self.lobby: InLobby | None = None
        self._due = 0.0

    # The ways in

    def host(
        self, setup: Setup, bots: int = 0, code: str | None = None, **terms: Any
    ) -> "Computer":
        def first(context: SessionContext) -> Phase:
            context.code = code
            context.access_key = AccessKey.with_code(code, bytes(32)) if code else None
            seats = dict.fromkeys(range(setup.players - bots, setup.players), "random")
            return Hosting(context, Terms("Simulation", setup, 20, **terms), seats)

        return self.start(first)

    def visit(self, port: Port, code: str | None = None, to_sit: bool = True) -> "Computer":
        def first(context: SessionContext) -> Phase:
            if code and advert.salt:
                context.code, context.access_key = code, AccessKey.with_code(code, advert.salt)
            return Visiting(
                context, port.key, advert.setup, (to_sit and self.identity.secret) or None
            )

        advert = port.advert
        assert advert
        return self.start(first)

    def resume(self, path: Path | None = None, extra_entries: Sequence[bytes] = ()) -> "Computer":
        seat = path or self.seat_files()[-1]
        secret = read_seat(self.disk, seat)[0].seats[0].transport
        return self.start(
            lambda it: Playing(it, Journal.reopen(self.disk, seat), None, extra_entries), secret
        )

    def start(self, first: Callable[[SessionContext], Phase], secret: bytes = b"") -> "Computer":
        assert self.machine is None
        lan = self.lan
        self.port = port = Port(self.name, secret or lan.rng.randbytes(32), self._post, self._hear)
        lan.ports[port.key] = port
        system = port, self.disk, lan.rng, lambda: EPOCH + lan.now, self._work
        context = SessionContext(self.options, self.identity, *system, self._published)

        def begin() -> None:
            self.machine = SessionMachine(context, first(context), lan.now)
            self.machine.begin(lan.now)

        self._call(begin)
        return self

    def seat_files(self) -> list[Path]:
        """The oldest first."""
        seats = (path for path in self.disk.files if path.suffix == seat_file.SUFFIX)
        return [path for path in seats if path.parent == games_folder()]

    # While it runs

    @property
    def game(self) -> Playing | None:
        phase = self.machine and self.machine.phase
        return phase if isinstance(phase, Playing) else None

    def send(self, command: Command) -> None:
        if machine := self.machine:
            self._call(lambda: machine.obey(command, self.lan.now))

    def leave(self) -> None:
        if machine := self.machine:
            self._call(lambda: machine.leave(self.lan.now))

    def stop(self, power_cut: bool) -> None:
        """A killed process leaves its unsynced writes in the cache; a power cut does not."""
        if self.port:
            del self.lan.ports[self.port.key]
        self.machine = self.port = self.fuse = self.table = self.lobby = None
        self._due = 0.0
        self.disk.locks.clear()
        if power_cut:
            self.disk.lose_power()

    def _call(self, action: Callable[[], object]) -> None:
        try:
            action()
            self._advance()
        except Died:
            self.died()
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            self.lan.faults["full disks"] += 1
            self._end(str(error))
        except ForgottenSeal:
            if self.is_honest:
                raise
            self._end("it was sent its own fork, which it cannot open")
        except Problem as problem:
            self._end(str(problem))

    def _advance(self) -> None:
        assert self.machine
        machine, lan = self.machine, self.lan
        due = machine.advance(lan.now)
        assert due >= lan.now or machine.is_done(lan.now), "the session spins"
        self.after_each_call()
        if machine.is_done(lan.now):
            self._end(None)
        elif due < self._due or self._due <= lan.now:
            self._due = due
            lan.after(max(due - lan.now, 0) + 1e-6, self._wake, machine, due)

    def _wake(self, machine: SessionMachine, due: float | None = None) -> None:
        if self.machine is machine and due in (None, self._due):
            if self.lan.now < self.frozen_until:
                self.lan.after(self.frozen_until - self.lan.now + 1e-6, self._wake, machine, due)
            else:
                self._call(lambda: None)

    def _end(self, problem: str | None) -> None:
        self.fuse = None
        if self.machine:
            self.machine.close()
        self.stop(power_cut=False)
        self._published(Closed(problem))

    def _hear(self, key: bytes, message: Message) -> None:
        if (machine := self.machine) and self.lan.now >= self.frozen_until:
            self._call(lambda: machine.receive(key, message, self.lan.now))

    def _work(self, job: Callable[[], Any]) -> Future[Any]:
        def finish(machine: SessionMachine) -> None:
            future.set_result(job())
            self._wake(machine)

        future = Future[Any]()
        self.lan.after(self.thinking(), finish, self.machine)
        return future

    def _published(self, update: Update) -> None:
        match update:
            case AtTable():
                self.table, self.lobby = update, None
            case InLobby():
                self.table, self.lobby = None, update
            case Notice(text) | Closed(str(text)):
                self.notices.append(text)
        self.watcher(update)

    def _post(self, port: Port, key: bytes, message: Message) -> None:
        self._moment()
        for sent in self.rewrite(message):
            self.lan.carry(port, key, sent)
        self._moment()

    def _moment(self) -> None:
        """Once the fuse is spent every moment raises, so no clean-up reaches the disk."""
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise Died
