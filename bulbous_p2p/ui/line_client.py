"""What the plain and JSON clients share: lines from standard input, merged with a table's news."""

import sys
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from bulbous_p2p.engine.contract import Decide, Event, Move
from bulbous_p2p.errors import Problem
from bulbous_p2p.session.commands import Answer, Command, Resign, Session
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Notice, Prompt, Update
from bulbous_p2p.ui import standard_input
from bulbous_p2p.ui.countdown import Countdown
from bulbous_p2p.ui.evening import is_queued
from bulbous_p2p.ui.keys import Input, ModeReport, Mouse, Pasted, Press, Typed
from bulbous_p2p.ui.line_editor import LineEditor, keys_one_by_one, read_keys

_LINES_AHEAD = 64
_LAST_LOOK = 2.0  # seconds that a finished script waits to see its next prompt


class LineClient(ABC):
    """A person's lines are taken as they come. A script's are kept until they are due.

    Unless it `listens`, the client reads nothing and only tells what happens.
    """

    def __init__(self, session: Session, listens: bool) -> None:
        self.session = session
        self.listens = listens
        self.is_live = listens and sys.stdin is not None and sys.stdin.isatty()
        self.lobby: InLobby | None = None
        self.table: AtTable | None = None
        self.prompt: Prompt | None = None
        self.done = self._resigned = False
        self.ran_out = False
        """It left because its input ended, and not because it was told to."""
        self.editor: LineEditor | None = None
        """If a subclass sets one, input is read key by key."""
        self._inbox = SimpleQueue[Update | Input | str | None]()  # None is the end of input
        self._lines = deque[str]()
        self._room = threading.Semaphore(_LINES_AHEAD)
        self._input_ended: float | None = None
        self._answered: Prompt | None = None
        self._countdown: Countdown | None = None

    @abstractmethod
    def show(self, update: Update, before: AtTable | None) -> None:
        """Tell an update. `before` is the previous view of the same game."""

    @abstractmethod
    def ask(self) -> None:
        """Put the open prompt."""

    @abstractmethod
    def obey(self, line: str) -> None: ...

    @abstractmethod
    def is_aside(self, line: str) -> bool:
        """Whether a script's line can be obeyed with no prompt open."""

    @abstractmethod
    def lapsed(self) -> None:
        """Tell that time ran out."""

    def ended(self) -> None:
        """The game is finished."""
        self.done = True

    @property
    def now(self) -> InLobby | AtTable | None:
        return self.table or self.lobby

    def run(self) -> AtTable | None:
        """Until the game ends or the player leaves. Returns the game as it last stood."""
        threading.Thread(target=self._pass_on_updates, daemon=True).start()
        with ExitStack() as stack:
            stack.callback(self.session.leave)
            if self.editor:
                stack.enter_context(keys_one_by_one())
            if self.listens:
                keys = read_keys(wanted=lambda: not self.done)
                lines = keys if self.editor else standard_input.lines()
                threading.Thread(target=self._pass_on_lines, args=[lines], daemon=True).start()
            while not self.done:
                with suppress(Empty):
                    self._take(self._inbox.get(timeout=0.5))
                self._use_lines()
                self._mind_the_time()
        if self._resigned:
            self._hear_out()
        return self.table

    def send(self, command: Command) -> None:
        self._resigned |= isinstance(command, Resign)
        self.session.send(command)

    def _hear_out(self) -> None:
        """As it closes, the session says if nobody has received our resignation."""
        with suppress(Empty):
            while not isinstance(item := self._inbox.get(timeout=_LAST_LOOK), Closed):
                if isinstance(item, Notice):
                    self.show(item, self.table)
                elif isinstance(item, AtTable):
                    self._sit(replace(item, prompt=None))

    def answer(self, move: Move) -> None:
        assert self.prompt
        self.session.send(Answer(self.prompt, move))
        self._answered, self.prompt, self._countdown = self.prompt, None, None

    def next_line(self) -> str | None:
        return self._lines[0] if self._lines else None

    def _pass_on_updates(self) -> None:
        while not isinstance(update := self.session.updates.get(), Closed):
            self._inbox.put(update)
        self._inbox.put(update)

    def _pass_on_lines(self, lines: Iterator[str | Input]) -> None:
        for line in lines:
            self._room.acquire()
            self._inbox.put(line)
        self._inbox.put(None)

    def _take(self, item: Update | Input | str | None) -> None:
        match item:
            case None:
                self._input_ended = time.monotonic()
            case str():
                self._lines.append(item)
            case Press() | Typed() | Pasted() | Mouse() | ModeReport():
                self._edit(item)
            case Closed(problem):
                self.done, self._resigned = True, False
                if problem:
                    raise Problem(problem)
            case InLobby():
                self.table = self._answered = None
                self.show(item, None)
                self.lobby = item
            case AtTable():
                self._sit(item)
            case _:
                self.show(item, self.table)

    def _edit(self, key: Input) -> None:
        assert self.editor
        try:
            line = self.editor.take(key)
        except EOFError:
            self._take(None)
            return
        if line is None:
            self._room.release()
        else:
            self._lines.append(line)

    def _sit(self, table: AtTable) -> None:
        before = self.table
        if before and before.finished and not table.finished:  # a rematch that needed no lobby
            before = self._answered = None
        self.lobby, self.table = None, table
        self.show(table, before)
        prompt = None if table.prompt == self._answered else table.prompt
        if prompt != self.prompt:
            self.prompt = prompt
            timed = prompt and prompt.seconds
            self._countdown = Countdown(timed, time.time()) if timed else None
            if prompt:
                self.ask()
        if table.finished and not (before and before.finished):
            self.ended()
        elif table.finished and is_queued(before) and not is_queued(table):
            self.done |= not self.is_live

    def _use_lines(self) -> None:
        while self._lines and not self.done:
            if not (self.is_live or self.prompt or self.is_aside(self._lines[0])):
                return
            self._room.release()
            self.obey(self._lines.popleft())
        if self._input_ended is not None and not (self._lines or self.done):
            waited = time.monotonic() - self._input_ended > _LAST_LOOK
            seated = self.table.view if self.table else self.lobby and self.lobby.me is not None
            seated = seated and not (self.table and self.table.bot_plays)
            self.done = self.ran_out = self.is_live or bool(self.prompt or (seated and waited))

    def _mind_the_time(self) -> None:
        if self._countdown and self.table and not self._countdown.left(time.time()):
            need = self.table.state.need
            assert isinstance(need, Decide)
            assert need.lapse
            self.lapsed()
            self.answer(need.lapse)


def new_events(table: AtTable, before: AtTable | None) -> list[tuple[int, Event]]:
    """Each with its index in the log."""
    start = len(before.state.log) if before else 0
    return list(enumerate(table.state.log[start:], start))
