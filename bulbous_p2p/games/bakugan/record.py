"""Open records of Bakugan: a game as a list of events such as `0 throw scorvan 1`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bulbous_p2p.engine.contract import (
    UNKNOWN,
    Decide,
    Illegal,
    Move,
    Open,
    Secret,
    Setup,
    Toss,
    Unreadable,
    View,
)
from bulbous_p2p.engine.game import Game, heading
from bulbous_p2p.engine.open_game import NEVER_OPENED, Decided, OpenGame, Resolution, Tossed
from bulbous_p2p.engine.record import Judgement, Reader, with_steps
from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.pieces import Figure
from bulbous_p2p.games.bakugan.state import Bakugan

_SEAT, _PIECE = "[0-9]{1,3}", "(#[0-9]{1,3}|[a-z]+)"
_SHAPES = {
    "kit": r"( ([a-z]+|\?))*",
    "place": f" {_PIECE}",
    "throw": f" ([a-z]+ {_SEAT}|{_PIECE} {_SEAT} [a-z]+ [a-z]+)",
    "stand": f" {_SEAT}",
    "miss": "",
    "move": f" {_SEAT}",
    "attribute": " [a-z]+",
    "play": f" {_PIECE}",
    "pass": "",
}
_EVENT = re.compile(f"{_SEAT} ({'|'.join(verb + rest for verb, rest in _SHAPES.items())})")


def judge(game: Game, record: Mapping[str, Any]) -> Judgement:
    players, big = record.get("players", 2), record.get("big", False)
    if type(players) is not int or not isinstance(big, bool):
        raise Unreadable('"players" must be a number, and "big" must be true or false.')
    options = {key: str(record[key]) for key in ("season", "first", "catalogue") if key in record}
    if options.get("first") == "tossed":
        raise Unreadable('"first" must be the seat that had the first turn.')
    setup = game.setup_in(record, players, {"first": "0", **options, "big": big})
    return _Reader(Bakugan(setup)).read(record.get("events"))


class _Reader(Reader[Bakugan]):
    example = "0 throw scorvan 1"

    def take(self, index: int, text: str) -> None:
        words = text.lower().replace(",", " ").split()
        if not _EVENT.fullmatch(" ".join(words)):
            raise Unreadable(
                "Event {event} must be a seat, one of these verbs, and what it takes: {verbs}.",
                event=index,
                verbs=", ".join(_SHAPES),
            )
        seat, verb = int(words[0]), words[1]
        match self.need():
            case Open():
                raise Illegal("unknown-piece", "A piece that is shown must be named in its kit.")
            case Toss():
                self._land(seat, verb, words[2:])
            case Decide():
                self.check_turn(seat)
                self.make(_move(self.game.view(seat), verb, words[2:]))

    def _land(self, seat: int, verb: str, words: Sequence[str]) -> None:
        state = self.game.state
        assert state.throw is not None
        if seat != state.turn or verb not in ("stand", "miss"):
            raise Illegal("wrong-move", "Seat {seat}'s figure must stand or miss.", seat=state.turn)
        landing = int(words[0]) if words else None
        for toss in range(state.throw.bound):
            if state.throw.landing(toss) == landing:
                self.serve(Tossed(toss))
                return
        raise Illegal("impossible-throw", "No toss gives that result for this throw.")


def _move(view: View[Bakugan], verb: str, words: Sequence[str]) -> Move:
    """The move that an event tells, checked as far as its pieces are known."""
    if verb == "kit":
        move = Move(verb, secrets=tuple(Secret((word,)) for word in words))
        view.state.check_act(view.seat, move.act)
        known = {slot: s for slot, s in enumerate(move.secrets) if s != NEVER_OPENED}
        view.state.check_opening(view.seat, known)
        return move
    if verb in ("place", "throw", "play"):
        piece, *rest = words
        if verb == "throw" and len(rest) == 1 and isinstance(figure := kits.named(piece), Figure):
            rest += figure.attribute, figure.accuracy
        words = [
            piece[1:] if piece[0] == "#" else str(moves.slot_of(view, kits.named(piece))),
            *rest,
        ]
    move = Move(verb, tuple(words))
    view.check(move)
    return move


def write(setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
    game = OpenGame(Bakugan(setup))
    state = game.state
    events: list[str] = []
    for resolution, step in with_steps(history):
        match resolution:
            case _ if step:
                events.append(step)
            case Decided(made):
                events += [_line(game.view(seat), made[seat]) for seat in sorted(made)]
            case Tossed(value) if state.throw:
                place = state.throw.landing(value)
                events.append(f"{state.turn} " + ("miss" if place is None else f"stand {place}"))
        game.resolve(resolution)
    return {
        **heading(setup),
        "players": setup.players,
        "season": state.rules.season,
        "big": setup.option("big") == "yes",
        "catalogue": setup.option("catalogue"),
        "first": state.first,
        "events": events,
    }


def _line(view: View[Bakugan], move: Move) -> str:
    words = list(move.words)
    if move.verb == "kit":
        names = (" ".join(secret.words) for secret in move.secrets)
        words = [name if name in PIECES else UNKNOWN for name in names]
    elif move.verb in ("place", "throw", "play"):
        slot = int(words[0])
        piece = moves.kit_in(view).get(slot)
        # Of two cards alike, a name means the first that is unused.
        named = piece and moves.slot_of(view, piece) == slot
        words[0] = piece.name if piece and named else f"#{slot}"
        if isinstance(piece, Figure) and words[2:] == [piece.attribute, piece.accuracy]:
            del words[2:]
    return " ".join((str(view.seat), move.verb, *words))
