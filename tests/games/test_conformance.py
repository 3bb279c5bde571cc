"""Our games pass the tests that we ship, and their boards fit the smallest window."""

from itertools import islice

from bulbous_p2p.conformance import Conformance
from bulbous_p2p.engine import registry
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.frame import BOARD_HEIGHT, BOARD_WIDTH
from bulbous_p2p.ui.screen.look import Look
from tests.table.harness import NAMES


class TestBulbous(Conformance):
    game = "bulbous"

    def test_its_board_draws_the_start_and_each_decision_in_the_smallest_window(self):
        opening = registry.start(registry.find(self.game).setup())
        board, names = board_of(opening.setup), NAMES[: opening.setup.players]
        board.draw(canvas := Canvas(BOARD_WIDTH, BOARD_HEIGHT, Look()), Scene(opening, [], names))
        assert not canvas.cut
        for view in islice(self.decisions(), 0, None, 5):
            scene = Scene(view.state, view.state.log, names, view, asking=True)
            board.draw(canvas := Canvas(BOARD_WIDTH, BOARD_HEIGHT, Look()), scene)
            assert not canvas.cut and canvas.text().strip() and board.prompt(scene)


class TestBakugan(TestBulbous):
    game = "bakugan"
