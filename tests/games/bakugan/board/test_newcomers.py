"""The board and the text follow a game in which a seat is replaced."""

from copy import deepcopy
from random import Random

import pytest

from bulbous_p2p.engine.contract import Decide
from bulbous_p2p.games.bakugan.board import BakuganBoard
from bulbous_p2p.games.bakugan.board.tableau import tableau
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.text import TEXT
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.look import Look
from tests.games.bakugan.playing import steps

NAMES = "Ana", "Rui", "Olha"


def show(game):
    state = game.state
    for seat in state.seats:
        view, asking = game.view(seat), seat in state.need.seats
        scene = Scene(state, state.log, NAMES, view, asking)
        BakuganBoard().draw(canvas := Canvas(80, 17, Look()), scene)
        assert ("Kits" in canvas.text()) == (asking and state.phase == "kit")
        assert TEXT.board(state, NAMES) and TEXT.tracker(state, view, NAMES)
        assert not asking or TEXT.question(view)


@pytest.mark.parametrize("seat", range(3))
def test_a_seat_is_replaced_in_each_phase(seat):
    seen, rng = {"kit", "first", "over"}, Random(seat)
    for original, _history in steps(GAME.setup(3), seed=1):
        if original.state.phase in seen:
            continue
        seen.add(original.state.phase)
        game = deepcopy(original)
        game.replace({seat: ()})
        assert TEXT.event(game.state.log[len(original.state.log)], NAMES)
        for _ in range(4):
            if not isinstance(need := game.advance(rng), Decide):
                break
            show(game)
            if game.state.phase == "throw":
                drawn = tableau(game.state.log, 3).gates
                field = game.state.field.items()
                stands = {at: [(s.seat, s.figure) for s in [it.stand] if s] for at, it in field}
                assert drawn == stands
            game.decide({it: rng.choice(game.view(it).moves()) for it in need.seats})
    assert {"place", "throw", "roll", "gate", "battle", "after"} <= seen
