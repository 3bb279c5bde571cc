"""Open records of Bulbous: a game as a list of events such as `0 bet R7 Rx2`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from bulbous_p2p.engine.contract import (
    UNKNOWN,
    Card,
    Deal,
    Illegal,
    Move,
    Setup,
    Unreadable,
)
from bulbous_p2p.engine.game import Game, heading
from bulbous_p2p.engine.open_game import Dealt, Decided, OpenGame, Resolution, Tossed
from bulbous_p2p.engine.record import Judgement, Reader, sealed_event, until_sealed, with_steps
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, DECK
from bulbous_p2p.games.bulbous.state import Bulbous

_CARD_MOVES = {
    "bet": moves.bet,
    "swap": moves.swap,
    "discard": moves.discard,
    "tiebreak": moves.tiebreak,
}
_CARDS = {card.lower(): card for card in (*DECK, UNKNOWN)}
_CREATURES = {name: name for name in CREATURES}
_ARGUMENTS: dict[str, Mapping[str, str]] = {
    **dict.fromkeys((*_CARD_MOVES, "draw"), _CARDS),
    "activate": _CREATURES,
    "target": _CREATURES,
    "pass": {},
}

_SIGNS = str.maketrans(dict.fromkeys("×✕*х", "x") | dict.fromkeys("‐‑‒–—_", "-"))
_APART = re.compile(
    rf"\b(?:(?P<colour>{'|'.join(COLOURS)})[ -]*([1-4])"
    r"|([rbgy]) ?(?:([3-9])|(x) ?(2))|(j) ([ct])|(tie)[ -](break))\b"
)


@dataclass(frozen=True, slots=True)
class _Line:
    seat: int
    verb: str
    arguments: tuple[str, ...]


def judge(game: Game, record: Mapping[str, Any]) -> Judgement:
    events = record.get("events")
    if events == [] and "colours" not in record:  # as `write` leaves it before the first toss
        return Judgement(game.start(game.setup_in(record, None, {})))
    return _opening(game, record).read(events)


def _opening(game: Game, record: Mapping[str, Any]) -> "_Reader":
    """A reader just after the toss that the record's heading describes."""
    colours, governor = record.get("colours"), record.get("governor")
    teams = record.get("teams", False)
    if not isinstance(colours, list) or not all(isinstance(own, list) for own in colours):
        raise Unreadable('"colours" must list each seat\'s colours, such as [["red"], ["blue"]].')
    if not isinstance(teams, bool):
        raise Unreadable('"teams" must be true or false.')
    rules = str(record.get("rules", "classic")).strip().lower()
    state = Bulbous(game.setup_in(record, len(colours), {"rules": rules, "teams": teams}))
    seating = tuple(tuple(sorted(str(c).strip().lower() for c in own)) for own in colours)
    if seating not in state.rules.seatings:
        raise Unreadable('"colours" is not a way to share out the colours under these rules.')
    if type(governor) is not int or not 0 <= governor < state.players:
        raise Unreadable('"governor" must be a seat, from 0 to {last}.', last=state.players - 1)
    reader = _Reader(state)
    reader.serve(Tossed(state.rules.seatings.index(seating) * state.players + governor))
    return reader


def _words(text: str) -> list[str]:
    """An event's words, with the spaces and signs that people add taken out."""
    plain = " ".join(re.sub("[,;:]", " ", text).lower().translate(_SIGNS).split())
    return _APART.sub(_together, plain).split()


def _together(found: re.Match[str]) -> str:
    return ("-" if found["colour"] else "").join(part for part in found.groups() if part)


def _parse(index: int, text: str) -> _Line:
    words = _words(text)
    if len(words) < 2 or not re.fullmatch(r"[0-9]{1,3}", words[0]) or words[1] not in _ARGUMENTS:
        raise Unreadable(
            "Event {event} must be a seat and then one of: {verbs}.",
            event=index,
            verbs=", ".join(_ARGUMENTS),
        )
    seat, verb, *arguments = words
    if len(arguments) > len(DECK):
        raise Unreadable("Event {event} is longer than any move.", event=index)
    for word in arguments:
        if word not in _ARGUMENTS[verb]:
            raise Unreadable(
                "Event {event} has {word}, which cannot follow {verb}. "
                "Cards look like R7, Gx2 or JT, and creatures like red-2.",
                event=index,
                word=ascii(word[:24]),
                verb=verb,
            )
    return _Line(int(seat), verb, tuple(_ARGUMENTS[verb][word] for word in arguments))


class _Reader(Reader[Bulbous]):
    example = "0 bet R7"

    def __init__(self, state: Bulbous) -> None:
        super().__init__(state)
        self._creatures: tuple[str, ...] = ()
        self._drawn: list[Card] = []

    def take(self, index: int, text: str) -> None:
        line = _parse(index, text)
        if isinstance(self.need(), Deal):
            self._draw(line)
        else:
            self._decide(self.turn, line)

    def serve(self, resolution: Resolution) -> None:
        """A draw or a choice of creatures that was half told ends with its step."""
        super().serve(resolution)
        self._creatures, self._drawn = (), []

    def _draw(self, line: _Line) -> None:
        state = self.game.state
        seat, count = self._next_draw()
        if (line.seat, line.verb, len(line.arguments)) != (seat, "draw", count):
            raise Illegal(
                "wrong-draw", "Seat {seat} draws next. Cards due: {count}.", seat=seat, count=count
            )
        # Where the pile runs out on the way, its last cards are drawn first.
        for card in sorted(line.arguments, key=lambda c: (c not in self.game.pile, c != UNKNOWN)):
            self.settle()
            assert isinstance(state.need, Deal)
            if card != UNKNOWN and (card not in self.game.pile or card in self._drawn):
                raise Illegal("not-in-pile", "{card} is not in the pile.", card=card)
            self._drawn.append(card)
            if len(self._drawn) == len(state.need.to):
                self.serve(Dealt(tuple(self._drawn)))

    def _next_draw(self) -> tuple[int, int]:
        passed = len(self._drawn)
        for seat, count, due in self.game.state.draws:
            if passed < due:
                return seat, count
            passed -= due
        raise AssertionError("a deal has a next draw")

    def _decide(self, seat: int, line: _Line) -> None:
        state = self.game.state
        if line.seat != seat:
            raise _out_of_turn(state.phase, seat)
        if line.verb == state.phase and _ARGUMENTS[line.verb] is _CREATURES and line.arguments:
            names = self._creatures = self._creatures + line.arguments
            if line.verb == "activate":
                moves.check_activations(state, seat, names)
                move, due = moves.activate(*names), state.vacancies(seat)
            else:
                moves.check_targets(state, names)
                move, due = moves.target(*names), state.targets_due()
            if len(names) < due:
                return
            self._creatures = ()
        elif line.verb in _CARD_MOVES:
            move = _CARD_MOVES[line.verb](*line.arguments)
        else:
            move = Move(line.verb)
        if UNKNOWN in move.spent:
            raise Illegal("card-not-held", "A card that is played must be named.")
        self.game.view(seat).check(move)
        self.make(move)


def _out_of_turn(phase: str, seat: int) -> Illegal:
    code = "out-of-turn"
    match phase:
        case "activate":
            return Illegal(code, "Seat {seat} must activate a creature first.", seat=seat)
        case "target":
            return Illegal(code, "Seat {seat} is the Governor, and picks a creature.", seat=seat)
        case "discard":
            return Illegal(code, "Seat {seat} is over the hand limit, and must discard.", seat=seat)
        case "tiebreak":
            return Illegal(code, "Seat {seat} must add a card to the tie, or decline.", seat=seat)
    return Illegal(code, "It is seat {seat}'s turn.", seat=seat)


def write(setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
    """The record, up to the first choice that is still sealed."""
    game = OpenGame(Bulbous(setup))
    state = game.state
    fields = {**heading(setup), "rules": setup.option("rules")}
    if setup.option("teams") == "yes":
        fields["teams"] = True
    events: list[str] = []
    drawn: list[Card] = []  # of a draw that a reshuffle may interrupt
    begun = list(dropwhile(lambda it: not isinstance(it, Tossed), history))
    for resolution, step in with_steps(until_sealed(begun)):
        match resolution:
            case _ if step:
                events.append(step)
            case Dealt(cards):
                drawn += cards
                for seat, count, _ in state.draws:
                    if len(drawn) < count:
                        break
                    events.append(" ".join((str(seat), "draw", *drawn[:count])))
                    del drawn[:count]
            case Decided(made):
                events += [line for seat in sorted(made) for line in _lines(seat, made[seat])]
        game.resolve(resolution)
        fields.setdefault("colours", [list(own) for own in state.colours])
        fields.setdefault("governor", state.governor)
    return {**fields, "events": events}


def _lines(seat: int, move: Move) -> list[str]:
    if sealed := sealed_event(seat, move):
        return [sealed]
    if _ARGUMENTS[move.verb] is _CREATURES:
        names = move.secrets[0].words if move.secrets else move.words
        return [f"{seat} {move.verb} {name}" for name in names]
    return [" ".join((str(seat), move.verb, *move.spent))]
