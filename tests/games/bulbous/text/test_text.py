"""Bulbous in words: every position can be told, and moves are read as people type them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bulbous_p2p import api, i18n
from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Decide, Illegal, View
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import CREATURES
from bulbous_p2p.games.bulbous.text import TEXT
from bulbous_p2p.wording.game_text import NotUnderstood
from tests.games.bulbous.staging import Stage

NAMES = ["Ana", "Rui", "Olha", "Tom"]
HAND = ("R4", "R7", "Rx2", "B7", "G4", "Y3", "JT")
SETUPS = [
    GAME.setup(players, rules=rules, teams=teams)
    for rules in ("classic", "revised")
    for players, teams in ((2, "no"), (3, "no"), (4, "no"), (4, "yes"))
]


def facing(phase):
    state = GAME.start(GAME.setup(4))
    state.tossed(0)
    state.phase, state.need = phase, Decide((0,), phase)
    state.hand_sizes[0] = len(HAND)
    state.reserves[0] = state.reserves[0][1:]
    if phase != "activate":
        state.centre = [CREATURES[name] for name in ("red-2", "blue-1", "green-4", "yellow-3")]
        state.waiting, state.target = list(state.centre), state.centre[0]
    return View(state, 0, HAND, {})


@pytest.mark.parametrize(
    ("phase", "texts", "move"),
    [
        (
            "action",
            ["bet r7 rx2", "b 7 x2", "b r7,r×2", " BET  Rx2 + R7 ", "bet red 7 double", "b r7rx2"],
            moves.bet("R7", "Rx2"),
        ),
        ("action", ["P", "pass", "pass."], moves.PASS),
        ("action", ["s g4 y3", "swap G4, 3"], moves.swap("G4", "Y3")),
        ("action", ["b j", "bet joker", "bet jt"], moves.bet("JT")),
        ("action", ["bet all"], moves.bet("R4", "R7", "Rx2", "JT")),
        ("action", ["bet b7", "b b7"], moves.bet("B7")),
        ("target", ["red 2", "r2", "1", "Red-2", "red", "pick Red Adult"], moves.target("red-2")),
        ("target", ["b1", "b 1", "blue", "2", "juvenile"], moves.target("blue-1")),
        ("activate", ["2", "r2", "activate red 2", "Adult"], moves.activate("red-2")),
        ("discard", ["b7", "B 7", "d b7", "discard blue 7"], moves.discard("B7")),
        ("discard", ["j"], moves.discard("JT")),
        ("tiebreak", ["7", "r7", "add 7", "bet r7"], moves.tiebreak("R7")),
        ("tiebreak", ["no", "N", "pass", "decline"], moves.tiebreak()),
    ],
)
def test_moves_are_read_as_people_type_them(phase, texts, move):
    assert [TEXT.parse(text, facing(phase)) for text in texts] == [move] * len(texts)


@pytest.mark.parametrize(
    ("phase", "text", "reason"),
    [
        ("action", "", "Start with"),
        ("action", "r7", "Start with"),
        ("target", "", "Pick the creature"),
        ("discard", "?!", "Discard one card"),
        ("action", "bet", "Name the cards"),
        ("action", "bet r10", '"r10" is not understood'),
        ("action", "bet 77", '"77" is not understood'),
        ("action", "pass r7", '"r7" is not understood'),
        ("action", "swap 7", "B7 R7"),
        ("target", "9", "no 9 in the list. Type one of: 1, 2, 3, 4$"),
        ("activate", "red", "Which creature"),
        ("activate", "juvenile", "one of: Red Adult, Red Bailiff, Red Leader$"),
    ],
)
def test_what_is_unclear_is_never_guessed(phase, text, reason):
    with pytest.raises(NotUnderstood, match=reason):
        TEXT.parse(text, facing(phase))


def test_an_illegal_move_is_explained_with_the_creatures_name():
    view = facing("action")
    with pytest.raises(Illegal) as refused:
        view.check(TEXT.parse("bet g4", view))
    assert TEXT.refusal(refused.value).startswith("G4 does not play on Red Adult.")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from(["activate", "target", "action", "discard", "tiebreak"]),
    st.text("betswapdnorgyjx×0123479 ,-²٣ß\n", max_size=12) | st.text(max_size=8),
)
def test_any_text_is_a_move_or_is_refused_in_words(phase, text):
    view = facing(phase)
    try:
        move = TEXT.parse(text, view)
        view.check(move)
    except (NotUnderstood, Illegal) as refusal:
        assert str(refusal)
    else:
        assert move in view.moves()


@pytest.fixture(params=i18n.LANGUAGES)
def language(request):
    i18n.speak(request.param)
    yield request.param
    i18n.speak("en")


@pytest.mark.parametrize("setup", SETUPS)
def test_a_whole_game_is_told_and_every_move_spelt_reads_back(setup, language):
    chance, names = random.Random(4), NAMES[: setup.players]

    def player(view):
        told = [*TEXT.board(view.state, names), *TEXT.hand(view), *TEXT.question(view)]
        assert "{" not in "".join([*told, *TEXT.tracker(view.state, view, names)])
        move = chance.choice(view.moves())
        assert TEXT.parse(TEXT.spell(move, view), view) == move
        return move

    game = OpenGame(GAME.start(setup))
    game.play_out([player] * setup.players, chance)
    untold = [event for event in game.state.log if not TEXT.event(event, names)]
    assert untold == game.state.log[-1:]


def test_only_teams_have_sums():
    stage = Stage(teams="yes")
    stage.put("red-4", 0, 2, 2, 1)
    sums = ["Team Triangle (Ana, Olha): 6", "Team Circle (Rui, Tom): 1"]
    assert TEXT.sides(stage.state, NAMES) == sums
    assert set(sums) < set(TEXT.board(stage.state, NAMES))
    assert TEXT.sides(Stage().state, NAMES) == []
    assert TEXT.sides(GAME.start(stage.state.setup), NAMES) == []


def page(players, **options):
    sections = TEXT.rules(GAME.setup(players, **options))
    return " ".join(text for section in sections for text in section.paragraphs)


def test_the_rules_page_follows_the_rule_set():
    classic, revised = page(4), page(4, rules="revised")
    assert "both symbols" in classic and "both symbols" not in revised
    assert "10 for controlling all four sizes" in revised and "four sizes" not in classic
    assert "Three players is a house rule" in page(3) and "Three players" not in classic
    assert "David Marques" in classic
    assert "partner" in page(4, teams="yes") and "partner" not in classic
    assert "limit is 9" in page(2) and "limit is 7" in classic
    assert "house rule" in TEXT.title(GAME.setup(3))


@pytest.mark.parametrize(("seed", "winners", "is_said"), [(95, 2, False), (0, 1, True)])
def test_drawing_level_is_not_taking_the_lead(seed, winners, is_said):
    game, bot = api.Game(players=2, seed=seed), make_bot("steady", "bulbous", random.Random(seed))
    while game.waiting_for:
        seat = game.waiting_for[0]
        game.play(seat, bot.choose(game.view(seat)))
    assert len(game.winners) == winners
    assert ("takes the lead" in TEXT.best_moment(game.view(0).state, NAMES)) == is_said
