"""What gives Bakugan its character: the pictures, the sayings, the calls and the rolling ball."""

from itertools import combinations

import pytest

from bulbous_p2p import i18n
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.games.bakugan.board import BakuganBoard
from bulbous_p2p.games.bakugan.board.art import SIZE, draw_figure
from bulbous_p2p.games.bakugan.catalogue import FIGURES, read_data
from bulbous_p2p.games.bakugan.text.calls import call
from bulbous_p2p.games.bakugan.text.sayings import saying
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.look import Look
from tests.games.bakugan.scenario import Scenario, battle
from tests.ui.screen.gallery import speaking


def test_any_two_pictures_differ_in_a_fifth_of_their_dots_whatever_the_colours():
    pictures = read_data("board/pictures.toml")
    assert pictures.keys() == FIGURES.keys()
    for one, other in combinations(pictures, 2):
        differing = sum(a != b for a, b in zip(pictures[one], pictures[other], strict=True))
        assert differing >= 12, (one, other)


def test_no_two_figures_look_alike_in_ascii():
    drawn = set()
    for figure in FIGURES.values():
        draw_figure(canvas := Canvas(*SIZE, Look("mono", ascii=True)), figure)
        drawn.add(canvas.text())
    assert len(drawn) == len(FIGURES)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_each_figure_has_a_saying_of_its_own(language):
    with speaking(language):
        assert len(set(filter(None, map(saying, FIGURES.values())))) == len(FIGURES)


def test_the_calls_come_at_their_moments_and_a_support_has_none():
    log = battle("sootle", "rillo").play("vigora").play("rivetto").state.log
    with speaking("uk"):
        assert list(filter(None, map(call, log))) == [
            "Поле гри, відкрити!",
            "Карта Воріт на полі!",
            *["Бакуган, у бій!"] * 2,
            "Карту Воріт відкрити!",
            "Активувати Карту Здібностей! Vigora!",
        ]


@pytest.mark.parametrize("toss", [0, 16, 19], ids=["hit", "stray", "miss"])
def test_a_throw_rolls_for_some_beats_before_its_outcome_shows(toss):
    state, board = Scenario("", "").aim("sootle", 0).toss(toss).state, BakuganBoard()
    *log, outcome = state.log[:-1]
    frames = []
    for beat in range(board.suspense(outcome), -1, -1):
        scene = Scene(state, [*log, outcome], ("Ana", "Rui"), suspense=beat)
        board.draw(canvas := Canvas(80, 17, Look()), scene)
        frames.append("".join(canvas.text().splitlines()[2:11]))
        assert (board.banner(scene) == "Bakugan, brawl!") == bool(beat)
    word = "Missed!" if isinstance(outcome, events.Missed) else "Sootle"
    assert len(set(frames)) == 4 and [word in it for it in frames] == [False] * 3 + [True]
