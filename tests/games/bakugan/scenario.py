"""Sets up a position of Bakugan in a few words, with the tosses chosen by the test."""

from contextlib import contextmanager

import pytest

from bulbous_p2p.engine.contract import Illegal, Open
from bulbous_p2p.engine.open_game import Decided, Opened, OpenGame, Tossed
from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.ruleset import rule_set

# Cheap pieces. Planura gives every attribute 80, so it changes no result.
_FIRST = "sootle rillo pebbix ashgard planura barrenor certa vigora nullia quenchik rivetto"
_SECOND = "glimmet murkin wispa forgia planura barrenor certa vigora nullia quenchik rivetto"
FILLERS = f"{_FIRST} {_SECOND}".split()


def sort_of(piece):
    return piece.kind, getattr(piece, "metal", None), getattr(piece, "colour", None)


def kit(wanted="", setup=None):
    """A kit that holds these pieces, each in the place of a filler of its sort."""
    rules = rule_set(setup or GAME.setup())
    size = len(rules.kinds) // rules.scale
    names = (FILLERS[:size] + FILLERS[11 : 11 + size])[: len(rules.kinds)]
    pieces = [PIECES[name] for name in names]
    free = list(range(len(pieces)))
    for piece in sorted(map(PIECES.get, wanted.split()), key=lambda piece: piece not in pieces):
        fitting = [slot for slot in free if sort_of(pieces[slot]) == sort_of(piece)]
        free.remove(slot := min(fitting, key=lambda slot: pieces[slot] != piece))
        pieces[slot] = piece
    return kits.kit_of(pieces)


@contextmanager
def refused(code):
    with pytest.raises(Illegal) as caught:
        yield
    assert caught.value.code == code


class Scenario:
    """Seat 0 starts. Each seat has placed the first gate that it asked for, or else Planura."""

    def __init__(self, *wanted, place=True, **options):
        self.setup = GAME.setup(len(wanted), **{"first": "0", **options})
        self.game = OpenGame(GAME.start(self.setup))
        self.state, self.history = self.game.state, []
        self.decide({seat: kit(own, self.setup) for seat, own in enumerate(wanted)})
        if place:
            gates = ([n for n in own.split() if PIECES[n].kind == "gates"] for own in wanted)
            self.place(*(own[0] if own else "planura" for own in gates))

    @property
    def asked(self):
        return self.state.need.seats[0]

    def decide(self, made):
        self.game.decide(made)
        self.history.append(Decided(made))
        return self._open()

    def _open(self):
        while isinstance(self.state.need, Open):
            self.game.open()
            self.history.append(Opened())
        return self

    def make(self, move):
        return self.decide({self.asked: move})

    def slot(self, seat, name):
        return moves.slot_of(self.game.view(seat), PIECES[name])

    def place(self, *names):
        return self.decide({s: moves.place(self.slot(s, name)) for s, name in enumerate(names)})

    def aim(self, name, at):
        return self.make(moves.throw(self.slot(self.asked, name), PIECES[name], at))

    def toss(self, value):
        self.state.tossed(value)
        self.history.append(Tossed(value))
        return self._open()

    def stand(self, name, at):
        return self.aim(name, at).toss(0)

    def miss(self, name=None):
        kit_now = moves.kit_in(self.game.view(self.asked))
        name = name or kit_now[self.state.throwable(self.asked)[-1]].name
        return self.aim(name, min(self.state.field)).toss(19)

    def play(self, name):
        return self.make(moves.play(self.slot(self.asked, name)))

    def passes(self, count=1):
        for _ in range(count):
            self.make(moves.PASS)
        return self

    def settle(self):
        while self.state.phase in ("battle", "after"):
            self.passes()
        return self

    def totals(self):
        """By seat."""
        return tuple(side.total for side in sorted(self.state.fight.sums, key=lambda s: s.seat))

    def names(self, seat, slots):
        own = moves.kit_in(self.game.view(seat))
        return {own[slot].name for slot in slots}

    def used(self, seat):
        return self.names(seat, self.state.players[seat].used)

    def on(self, place):
        stand = self.state.field[place].stand
        return stand and (stand.seat, stand.figure.name)


def battle(defender, thrower, at=0, **options):
    """Seat 0 stands with the first piece that it names, and seat 1 throws its own at it."""
    scenario = Scenario(defender, thrower, **options)
    return scenario.stand(defender.split()[0], at).stand(thrower.split()[0], at)
