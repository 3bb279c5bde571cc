"""Open records: a game as a list of events in text, which can be played through its rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from bulbous_p2p.engine.contract import (
    Deal,
    Decide,
    Illegal,
    Move,
    Open,
    Over,
    Secret,
    Shuffle,
    State,
    Toss,
    Unreadable,
)
from bulbous_p2p.engine.open_game import (
    NEVER_OPENED,
    Dealt,
    Decided,
    Opened,
    OpenGame,
    Resolution,
    S,
    Shuffled,
    Tossed,
)


@dataclass(frozen=True, slots=True)
class Judgement:
    """How far an open record got. `event` is the first that breaks a rule, counted from 0."""

    state: State
    event: int | None = None
    broken: Illegal | None = None
    history: Sequence[Resolution] = ()
    move_events: Sequence[int] = ()
    """For each move of the history in turn, the event at which it begins."""


def notation(move: Move) -> str:
    """Any move as text, such as `bid high +R7 [+G3]`: a card has a +, and a seal has brackets."""

    def parts(it: Move | Secret) -> list[str]:
        return [*it.words, *(f"+{card}" for card in it.cards)]

    return " ".join([move.verb, *parts(move), *(f"[{' '.join(parts(s))}]" for s in move.secrets)])


def move_from(text: str) -> Move:
    """The move that `notation` wrote, legal or not."""

    def parts(run: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        words = tuple(it for it in run.split() if it[0] != "+")
        return words, tuple(it[1:] for it in run.split() if it[0] == "+")

    shown, *sealed = text.replace("]", " ").split("[")
    verb, _space, rest = shown.strip().partition(" ")
    return Move(verb, *parts(rest), tuple(Secret(*parts(run)) for run in sealed))


def events_of(history: Sequence[Resolution]) -> Iterator[str]:
    """What `Reader` reads, up to the first choice that is still sealed."""
    for resolution in history:
        match resolution:
            case Tossed(value):
                yield f"toss {value}"
            case Dealt(cards):
                yield " ".join(("deal", *cards))
            case Decided(moves):
                if any(NEVER_OPENED in move.secrets for move in moves.values()):
                    return
                yield from (f"{seat} {notation(moves[seat])}" for seat in sorted(moves))


class Reader(Generic[S]):
    """Feeds events to a game. A game that has a notation of its own overrides `take`."""

    example = "0 pass"

    def __init__(self, state: S) -> None:
        self.game = OpenGame(state)
        self._moves: dict[int, Move] = {}
        self._history: list[Resolution] = []
        self._move_events: dict[tuple[int, int], int] = {}

    def serve(self, resolution: Resolution) -> None:
        """Every step goes through here, so that the judgement has the game's history."""
        self.game.resolve(resolution)
        self._history.append(resolution)

    def read(self, events: object) -> Judgement:
        if not isinstance(events, list):
            raise Unreadable('"events" must be a list of texts such as "{it}".', it=self.example)
        self.settle()
        for index, text in enumerate(events):
            if isinstance(self.game.state.need, Decide):
                self._move_events.setdefault((len(self._history), self.turn), index)
            try:
                self.take(index, text if isinstance(text, str) else "")
                self.settle()
            except Illegal as broken:
                return Judgement(self.game.state, index, broken)
        starts = tuple(self._move_events.values())
        return Judgement(self.game.state, history=self._history, move_events=starts)

    def take(self, index: int, text: str) -> None:
        found = re.fullmatch(r"(toss) ([0-9]{1,20})|(deal|[0-9]{1,3}) (.+)", " ".join(text.split()))
        if not found:
            raise Unreadable(
                "Event {event} must be toss and a number, deal and cards, or a seat and its move.",
                event=index,
            )
        kind, rest = filter(None, found.groups())
        match self.need():
            case Toss(bound) if kind == "toss" and int(rest) < bound:
                self.serve(Tossed(int(rest)))
            case Deal(to) if kind == "deal" and len(rest.split()) == len(to):
                self.serve(Dealt(tuple(rest.split())))
            case Decide() if kind.isdigit():
                self.check_turn(int(kind))
                self.game.view(int(kind)).check(move := move_from(rest))
                self.make(move)
            case need:
                raise Illegal("wrong-move", "The game needs this next: {need}.", need=need)

    def need(self) -> Toss | Shuffle | Deal | Decide | Open:
        if isinstance(need := self.game.state.need, Over):
            raise Illegal("after-the-end", "The game is over.")
        return need

    @property
    def turn(self) -> int:
        """Seats that decide together are listed in order."""
        need = self.game.state.need
        assert isinstance(need, Decide)
        return need.seats[len(self._moves)]

    def check_turn(self, seat: int) -> None:
        if seat != self.turn:
            raise Illegal("out-of-turn", "It is seat {seat}'s turn.", seat=self.turn)

    def make(self, move: Move) -> None:
        """Take the checked move of the seat whose turn it is."""
        need = self.game.state.need
        assert isinstance(need, Decide)
        self._moves[self.turn] = move
        if len(self._moves) == len(need.seats):
            self.serve(Decided(self._moves))
            self._moves = {}

    def settle(self) -> None:
        """Serve the needs that a record does not mention, as far as its seals are known."""
        while True:
            match self.game.state.need:
                case Shuffle():
                    self.serve(Shuffled())
                case Open(slots) if all(self.game.seals[s][n] != NEVER_OPENED for s, n in slots):
                    self.serve(Opened())
                case _:
                    return
