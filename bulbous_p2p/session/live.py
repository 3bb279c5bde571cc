"""Runs a session's machine for real: on a thread that owns its sockets and files."""

import logging
import socket
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import SystemRandom
from typing import Any, Literal, Self

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net.network import Network
from bulbous_p2p.net.sockets import SocketNetwork
from bulbous_p2p.session.commands import Command
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.machine import SessionMachine
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.phase import Phase
from bulbous_p2p.session.updates import Closed, Update
from bulbous_p2p.store import home
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.table.seat import ForgottenSeal

_TIMER_STEP = 0.001
"""A wait is rounded up to this, so one that ran to a bot's deadline would show when it began."""

log = logging.getLogger(__name__)


class LiveSession:
    """A `Session` over the real protocol. Make the first phase from `context`, and `start` it."""

    def __init__(self, me: SeatOptions, network: Network) -> None:
        self.updates = SimpleQueue[Update]()
        system = network, Disk(), SystemRandom(), time.time, self._submit
        self.context = SessionContext(me, home.Identity.load(), *system, self.updates.put)
        self._inbox = SimpleQueue[Command | Literal["leave", "wake"]]()
        self._jobs = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]()
        self._sockets = network if isinstance(network, SocketNetwork) else None
        self._wake: socket.socket | None = None
        self._cleanup = ExitStack()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def start(self, first: Phase) -> Self:
        self.machine = SessionMachine(self.context, first, time.monotonic())
        if sockets := self._sockets:
            self._cleanup.callback(sockets.close)
            woken, self._wake = map(self._cleanup.enter_context, socket.socketpair())
            self._wake.setblocking(False)
            sockets.links.watch(woken, lambda: woken.recv(4096))
            sockets.mdns_failed = self._mdns_failed
        self._cleanup.callback(self._jobs.put, None)
        self._cleanup.callback(self.machine.close)
        threading.Thread(target=self._work, name="bots", daemon=True).start()
        self._thread.start()
        return self

    def send(self, command: Command | Literal["leave", "wake"]) -> None:
        self._inbox.put(command)
        if self._wake:
            with suppress(OSError):  # it is awake already, or has ended
                self._wake.send(b"!")

    def leave(self) -> None:
        self.send("leave")
        self._thread.join()

    def _mdns_failed(self, cause: str) -> None:
        text = _("Discovery is not working ({cause}). Friends can still join by address.")
        self.context.tell(text.format(cause=cause))

    def _submit(self, job: Callable[[], Any]) -> Future[Any]:
        self._jobs.put((job, future := Future[Any]()))
        return future

    def _work(self) -> None:
        """A daemon, and no executor: the program must be able to end while a bot thinks."""
        for job, future in iter(self._jobs.get, None):
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            self.send("wake")

    def _run(self) -> None:
        problem = None
        try:
            with self._cleanup:
                self._loop(self.machine)
        except Exception as error:
            log.debug("stopped by %s", type(error).__name__)
            problem = _explained(error)
        self.updates.put(Closed(problem))

    def _loop(self, machine: SessionMachine) -> None:
        """It listens before it advances, so that our own pause is not taken for others' silence."""
        machine.begin(time.monotonic())
        while True:
            due = machine.advance(time.monotonic())
            if machine.is_done(time.monotonic()):
                return
            timeout = max(0.0, due - time.monotonic() - _TIMER_STEP)
            if self._sockets:
                for key, message in self._sockets.receive(timeout):
                    machine.receive(key, message, time.monotonic())
                timeout = 0
            with suppress(Empty):
                while command := self._inbox.get(timeout=timeout):
                    timeout = 0
                    if command == "leave":
                        machine.leave(time.monotonic())
                    elif command != "wake":
                        machine.obey(command, time.monotonic())


def _explained(error: Exception) -> str:
    match error:
        case Problem():
            return str(error)
        case ForgottenSeal():
            return _(
                "This copy of your data folder is older than the game, and lacks a choice that "
                "you sealed.\nResume from the folder that you played in."
            )
        case OSError():
            carry_on = _("No move is lost: afterwards, carry on with: bulbous resume")
            return f"{home.cannot_write(error)}\n{carry_on}"
    return internal_error(error)


def internal_error(error: BaseException) -> str:
    """Where it happened, but not its message, which might hold a card or a key."""
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    where = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return _(
        "Bulbous met an error of its own ({kind} at {where}). Nobody is to blame, and every move "
        "is saved.\nPlease report it. To carry on a game: bulbous resume"
    ).format(kind=type(error).__name__, where=where)
