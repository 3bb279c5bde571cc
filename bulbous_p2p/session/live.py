"""The thread that runs a session. It owns every socket and file, so clients never wait on them."""

import socket
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import (
    AddBot,
    Answer,
    AskRematch,
    Command,
    RemoveSeat,
    Say,
    SetTimer,
    SwapSeats,
)
from bulbous_p2p.session.hosting import Hosting
from bulbous_p2p.session.phase import Phase, SessionContext
from bulbous_p2p.session.updates import Closed, Notice
from bulbous_p2p.store import home
from bulbous_p2p.table.limits import CHAT_CHARACTERS, TIMER_SECONDS
from bulbous_p2p.table.seat import ForgottenSeal
from bulbous_p2p.table.text import clean

SECOND = 1.0
"""The only timer, for heartbeats and repairs. A healthy table never waits for it."""


class LiveSession:
    """A `Session` over the real protocol."""

    def __init__(self, context: SessionContext, phase: Phase) -> None:
        self.updates = context.updates
        self._context, self._phase = context, phase
        self._commands = SimpleQueue[Callable[[Phase], None]]()
        self._leaving = False
        self._cleanup = ExitStack()
        self._wake: socket.socket | None = None
        if network := context.network:
            self._cleanup.callback(network.close)
            woken, self._wake = map(self._cleanup.enter_context, socket.socketpair())
            self._wake.setblocking(False)
            network.links.watch(woken, lambda: woken.recv(4096))
            network.mdns_failed = self._mdns_failed
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._thread.start()

    # For the client

    def send(self, command: Command) -> None:
        match command:
            case Answer(prompt, move):
                self._post(lambda phase: phase.play(prompt, move))
            case Say(text) if len(line := clean(text)) > CHAT_CHARACTERS:
                too_long = _("Not sent: a chat line holds {limit} characters. Say it in parts.")
                self.updates.put(Notice(too_long.format(limit=CHAT_CHARACTERS)))
            case Say(text) if line := clean(text):
                self._post(lambda phase: phase.say(line))
            case AddBot(level):
                self._as_host(lambda hosting: hosting.add_bot(level))
            case RemoveSeat(seat):
                self._as_host(lambda hosting: hosting.lobby.remove(seat))
            case SwapSeats(one, other):
                self._as_host(lambda hosting: hosting.lobby.swap(one, other))
            case SetTimer(seconds):
                seconds = max(0, min(seconds, TIMER_SECONDS))
                self._as_host(lambda hosting: hosting.lobby.set_timer(seconds))
            case AskRematch():
                self._post(lambda phase: phase.rematch())

    def leave(self) -> None:
        self._post(self._start_leaving)
        self._thread.join()

    def _as_host(self, command: Callable[[Hosting], None]) -> None:
        self._post(lambda phase: command(phase) if isinstance(phase, Hosting) else None)

    def _post(self, command: Callable[[Phase], None]) -> None:
        self._commands.put(command)
        if self._wake:
            with suppress(OSError):  # it is awake already, or has ended
                self._wake.send(b"!")

    def _mdns_failed(self, cause: str) -> None:
        text = _("Discovery is not working ({cause}). Friends can still join by address.")
        self.updates.put(Notice(text.format(cause=cause)))

    # On the thread

    def _run(self) -> None:
        problem = None
        try:
            with self._cleanup:
                self._cleanup.callback(lambda: self._phase.close())
                self._loop()
        except Exception as error:
            problem = _explained(error)
        self.updates.put(Closed(problem))

    def _loop(self) -> None:
        network = self._context.network
        self._phase.begin(time.monotonic())
        next_second = time.monotonic() + SECOND
        while True:
            now = time.monotonic()
            due = self._proceed()
            if self._leaving and self._phase.is_done(now):
                return
            timeout = max(0.0, min(next_second, due or next_second) - time.monotonic())
            if network:
                for key, message in network.receive(timeout):
                    self._phase.receive(key, message, time.monotonic())
                    self._move_on()
            self._obey(0 if network else timeout)
            # After listening, so that our own pause is not taken for the others' silence.
            if (now := time.monotonic()) >= next_second:
                next_second = now + SECOND
                if network:
                    network.links.maintain()
                self._phase.each_second(now)

    def _obey(self, timeout: float) -> None:
        while True:
            try:
                command = self._commands.get(timeout=timeout)
            except Empty:
                return
            command(self._phase)
            self._move_on()
            timeout = 0

    def _proceed(self) -> float | None:
        while True:
            due = self._phase.proceed(time.monotonic())
            if not self._move_on():
                return due

    def _move_on(self) -> bool:
        make, self._context.next_phase = self._context.next_phase, None
        if make is None or self._leaving:
            return False
        self._phase.close()
        self._phase = make()
        self._phase.begin(time.monotonic())
        return True

    def _start_leaving(self, phase: Phase) -> None:
        if not self._leaving:
            self._leaving = True
            phase.leave(time.monotonic())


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
