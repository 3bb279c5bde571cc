"""Open records: a game as a list of events in text, which can be played through its rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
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
    can_replace,
)
from bulbous_p2p.engine.open_game import (
    NEVER_OPENED,
    Conceded,
    Dealt,
    Decided,
    Opened,
    OpenGame,
    Replaced,
    Resolution,
    S,
    Shuffled,
    Tossed,
)

_SEAT = "[0-9]{1,3}"
_STEP = re.compile(
    rf"shuffle|open|deal .+|replace( {_SEAT}( \+\S+)*)+|resigned-to( {_SEAT})+|{_SEAT} sealed .+"
)
"""The events that any game's record may hold, where a seat is replaced or resigns."""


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
    for resolution, step in with_steps(until_sealed(history)):
        match resolution:
            case _ if step:
                yield step
            case Tossed(value):
                yield f"toss {value}"
            case Dealt():
                yield _step(resolution)
            case Decided(moves):
                for seat, move in sorted(moves.items()):
                    yield sealed_event(seat, move) or f"{seat} {notation(move)}"


def until_sealed(history: Sequence[Resolution]) -> Sequence[Resolution]:
    """Up to the first choice that is still sealed, and that its player did not leave behind."""
    for index, resolution in enumerate(history):
        for seat, move in resolution.moves.items() if isinstance(resolution, Decided) else ():
            if NEVER_OPENED in move.secrets and not any(
                isinstance(it, Conceded) or (isinstance(it, Replaced) and seat in it.hands)
                for it in history[index:]
            ):
                return history[:index]
    return history


def sealed_event(seat: int, move: Move) -> str | None:
    """The event for a choice that was never opened."""
    return f"{seat} sealed {notation(move)}" if NEVER_OPENED in move.secrets else None


def with_steps(history: Sequence[Resolution]) -> Iterator[tuple[Resolution, str | None]]:
    """Each resolution, and its event where a game's own notation could not tell it.

    A seat can go in the middle of a draw, or just before a shuffle or an opening that a record
    leaves out. So between the two decisions around a departure, each of those is an event.
    """
    for _is_told, group in groupby(history, lambda it: isinstance(it, Decided | Tossed)):
        run = list(group)
        is_interrupted = any(isinstance(it, Replaced | Conceded) for it in run)
        yield from ((it, _step(it) if is_interrupted else None) for it in run)


def _step(resolution: Resolution) -> str:
    match resolution:
        case Dealt(cards):
            return " ".join(("deal", *cards))
        case Replaced(hands):
            seats = (" +".join((str(seat), *cards)) for seat, cards in sorted(hands.items()))
            return " ".join(("replace", *seats))
        case Conceded(winners):
            return " ".join(("resigned-to", *map(str, winners)))
    return "shuffle" if isinstance(resolution, Shuffled) else "open"


def _is_departure(step: re.Match[str] | None) -> bool:
    return step is not None and step[0].startswith(("replace", "resigned-to"))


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
        texts = [text if isinstance(text, str) else "" for text in events]
        steps = [_STEP.fullmatch(" ".join(text.split())) for text in (*texts, "")]
        self._settle_before(steps[0])
        for index, text in enumerate(texts):
            if isinstance(self.game.state.need, Decide) and not _is_departure(steps[index]):
                self._move_events.setdefault((len(self._history), self.turn), index)
            try:
                if step := steps[index]:
                    self._take_step(step[0])
                else:
                    self.take(index, text)
                self._settle_before(steps[index + 1])
            except Illegal as broken:
                return Judgement(self.game.state, index, broken)
        starts = tuple(self._move_events.values())
        return Judgement(self.game.state, history=self._history, move_events=starts)

    def _settle_before(self, step: re.Match[str] | None) -> None:
        if not (_is_departure(step) or (step and step[0] in ("shuffle", "open"))):
            self.settle()

    def _take_step(self, text: str) -> None:
        verb, *words = text.split()
        state, seats = self.game.state, range(self.game.state.setup.players)
        named = [int(word) for word in words if word.isdecimal() and len(word) < 4]
        are_seats = len(set(named) & set(seats)) == len(named)
        match self.need():
            case Shuffle() if verb == "shuffle":
                self.serve(Shuffled())
            case Open(slots) if verb == "open" and self._are_known(slots):
                self.serve(Opened())
            case Deal(to) if verb == "deal" and len(words) == len(to):
                self.serve(Dealt(tuple(words)))
            case Decide() if verb.isdigit():
                self.check_turn(int(verb))
                move = move_from(" ".join(words[1:]))
                if move.cards or set(move.secrets) != {NEVER_OPENED}:
                    raise Illegal("wrong-move", "A sealed choice is written as [?].")
                state.check_act(int(verb), move.act)
                self.make(move)
            case _ if verb == "replace" and are_seats and can_replace(state):
                self._replace(words)
            case _ if verb == "resigned-to" and are_seats:
                self._moves = {}
                self.serve(Conceded(tuple(named)))
            case need:
                raise Illegal("wrong-move", "The game needs this next: {need}.", need=need)

    def _replace(self, words: Sequence[str]) -> None:
        hands: dict[int, tuple[str, ...]] = {}
        for word in words:
            if word.isdigit():
                hands[seat := int(word)] = ()
            else:
                hands[seat] += (word[1:],)
        for seat, cards in hands.items():
            sealed = (card for it in self.game.seals[seat].values() for card in it.cards)
            if len(cards) != (count := len([*self.game.hands[seat], *sealed])):
                raise Illegal(
                    "wrong-draw",
                    "The newcomer in seat {seat} is dealt as many cards as it held: {count}.",
                    seat=seat,
                    count=count,
                )
        self._moves = {}
        self.serve(Replaced(hands))

    def _are_known(self, slots: Sequence[tuple[int, int]]) -> bool:
        return all(self.game.seals[seat][slot] != NEVER_OPENED for seat, slot in slots)

    def take(self, index: int, text: str) -> None:
        found = re.fullmatch(r"(toss) ([0-9]{1,20})|([0-9]{1,3}) (.+)", " ".join(text.split()))
        if not found:
            raise Unreadable(
                "Event {event} must be toss and a number, deal and cards, or a seat and its move.",
                event=index,
            )
        kind, rest = filter(None, found.groups())
        match self.need():
            case Toss(bound) if kind == "toss" and int(rest) < bound:
                self.serve(Tossed(int(rest)))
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
                case Open(slots) if self._are_known(slots):
                    self.serve(Opened())
                case _:
                    return
