"""A table for one person to practise at: the real rules, with no cryptography and no record."""

from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import Lock
from typing import Any

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide, Move, Over, Setup, State, View
from bulbous_p2p.engine.open_game import Chance, OpenGame
from bulbous_p2p.session.commands import (
    Answer,
    AskRematch,
    Command,
    Say,
)
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Prompt, Said, SeatInfo, Update


class Practice:
    """A `Session` for one seat. `opponent` plays the other seats, in the caller's thread."""

    def __init__(
        self,
        setup: Setup,
        names: Sequence[str],
        opponent: Callable[[View[Any]], Move],
        chance: Chance,
        timer: int = 0,
        seat: int = 0,
    ) -> None:
        self.updates: SimpleQueue[Update] = SimpleQueue()
        self._setup, self._opponent, self._chance, self._timer = setup, opponent, chance, timer
        self._names, self._seat = names, seat
        self._lock = Lock()
        self._step = 0
        self._prompt: Prompt | None = None
        self._begin()

    @property
    def _seat_infos(self) -> tuple[SeatInfo, ...]:
        me, names = self._seat, self._names[: self._setup.players]
        return tuple(SeatInfo(it, None if seat == me else me) for seat, it in enumerate(names))

    def opening(self) -> OpenGame[State]:
        """Where play starts, and starts again after a rematch."""
        return OpenGame(registry.start(self._setup))

    def _begin(self) -> None:
        self.game = self.opening()
        self._run()

    def _run(self, mine: Move | None = None) -> None:
        """Play on until our seat has a choice to make, or the game is over."""
        self._prompt, game, me = None, self.game, self._seat
        while isinstance(need := game.advance(self._chance), Decide):
            if me in need.seats and not (mine := mine or game.state.forced(me)):
                self.ask(need)
                return
            self._publish(need.seats)
            moves = {seat: mine if seat == me else self._answer(seat) for seat in need.seats}
            game.decide({s: need.mixed(m, self._chance.shuffle) for s, m in moves.items() if m})
            self._publish(())
            mine = None
        self._publish(())

    def _answer(self, seat: int) -> Move:
        return self.game.state.forced(seat) or self._opponent(self.game.view(seat))

    def ask(self, need: Decide) -> None:
        """Put the open decision to our seat, under a new prompt."""
        self._step += 1
        self._prompt = Prompt(self._step, self._timer if need.lapse and self._timer else None)
        self._publish(need.seats)

    def _publish(self, waiting_for: tuple[int, ...]) -> None:
        state, me = self.game.state.copy(), self._seat
        view = View(state, me, tuple(self.game.hands[me]), dict(self.game.seals[me]))
        over = isinstance(state.need, Over)
        self.updates.put(
            AtTable("", state, view, self._seat_infos, waiting_for, self._prompt, finished=over)
        )

    def send(self, command: Command) -> None:
        with self._lock:
            match command:
                case Answer(prompt, move) if prompt == self._prompt:
                    self._run(move)
                case Say(text):
                    self.updates.put(Said(self._names[self._seat], text))
                case AskRematch() if isinstance(self.game.state.need, Over):
                    seats = self._seat_infos
                    self.updates.put(
                        InLobby("", self._setup, self._timer, seats, self._seat, False)
                    )
                    self._begin()

    def leave(self) -> None:
        self.updates.put(Closed())
