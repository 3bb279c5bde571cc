"""Bakugan in words: card texts, the story, the questions, and what can be typed."""

import re
from random import Random
from typing import get_args

import pytest

from bulbous_p2p import i18n
from bulbous_p2p.engine.contract import Decide, Event
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bakugan import events, kits, moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.effects import Boost, Effect, Knack, Rule, Situation
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.pieces import Ability, Figure
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.games.bakugan.text import TEXT, cards
from bulbous_p2p.wording.game_text import NotUnderstood
from tests.games.bakugan.playing import TABLES, decisions, every_table, played, twin
from tests.games.bakugan.scenario import Scenario, battle
from tests.table.harness import NAMES


@pytest.fixture(params=i18n.LANGUAGES)
def language(request):
    i18n.speak(request.param)
    yield request.param
    i18n.speak("en")


def typed(scenario, text):
    return TEXT.parse(text, scenario.game.view(scenario.asked))


def choosing_a_kit():
    return OpenGame(GAME.start(GAME.setup())).view(0)


# Cards


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("glazik", "Stands where it is aimed 80% of the time. It takes its opponent's attribute."),
        (
            "forgia",
            "Sootle gains 160 G here. "
            "Bonuses: fire +100, water +70, earth +40, light +80, darkness +60, wind +50.",
        ),
        (
            "ardora",
            "Play during a battle. Only if your attribute is fire or wind. You gain 150 G.",
        ),
        ("turbula", "Play before your throw. Each opponent's next throw loses 30% accuracy."),
        ("quenchik", "Your attribute becomes water."),
    ],
)
def test_a_cards_text(name, text):
    assert cards.card_text(PIECES[name]) == text


def test_a_cards_text_follows_its_effect():
    card = Ability("new", "blue", "after", (Boost(5), Knack.RECALL), Situation.LOST)
    assert cards.card_text(card) == (
        "Play after a battle. Only if you lost. You gain 5 G. "
        "Take back your used figures and supports."
    )


def test_every_kind_of_effect_and_condition_is_on_a_card_with_a_sentence_of_its_own(language):
    effects = {effect for piece in PIECES.values() for effect in getattr(piece, "effects", ())}
    conditions = {piece.only for piece in PIECES.values() if getattr(piece, "only", None)}
    assert set(map(type, effects)) == set(get_args(Effect))
    assert {*Knack, *Rule} <= effects and set(Situation) <= conditions
    sentences = [*map(cards.effect_text, effects), *map(cards.condition_text, conditions)]
    assert len(set(sentences)) == len(sentences)
    assert all(re.fullmatch(r"[^{}.]+\.", it) and not it[0].islower() for it in sentences)


def test_every_g_on_a_card_is_in_its_text(language):
    for piece in PIECES.values():
        amounts = [effect.g for effect in getattr(piece, "effects", ()) if hasattr(effect, "g")]
        amounts += [piece.g] if isinstance(piece, Figure) else getattr(piece, "bonuses", ())
        assert set(amounts) <= set(
            map(int, re.findall(r"\d+", cards.priced(piece, rule_set(GAME.setup()))))
        ), piece.name


# The story


def test_a_battle_is_told_with_its_sum_line_by_line():
    game = battle("rillo forgia sifona", "sootle").play("rivetto").play("sifona").passes(2)
    assert [line for event in game.state.log[-2:] for line in TEXT.event(event, NAMES)] == [
        "Rui, with Sootle (fire):",
        "    340  Sootle (figure)",
        "   +100  Forgia (gate)",
        "   +160  Forgia (favour)",
        "   -100  Sifona (ability)",
        "    +20  Rivetto (support)",
        "  = 520 G",
        "Ana, with Rillo (water):",
        "    350  Rillo (figure)",
        "    +70  Forgia (gate)",
        "  = 420 G",
        "Rui wins the battle.",
        "Rui takes gate 1, and now holds 1 gate.",
    ]


@pytest.fixture(scope="module")
def all_events():
    logs = (played(setup, seed)[0].state.log for setup in TABLES.values() for seed in range(6))
    rare = events.TurnsRanOut(), events.PickedUp(0, "sootle", 1)
    return {*rare, *(event for log in logs for event in log)}


def test_every_event_is_told(language, all_events):
    kinds = {it for it in vars(events).values() if isinstance(it, type) and issubclass(it, Event)}
    assert set(map(type, all_events)) == kinds - {Event}
    for event in all_events:
        text = "\n".join(TEXT.event(event, NAMES))
        assert text and not re.search("[{}]|None", text), event


def test_names_are_only_text():
    names = ("{name}", "%s {0}")
    told = (line for it in played(TABLES["2"], 0)[0].state.log for line in TEXT.event(it, names))
    assert {"Turn 1: {name}.", "Turn 1: %s {0}."} & set(told)


# Positions


def said(view):
    state = view.state
    history = [line for event in state.log for line in TEXT.event(event, NAMES)]
    board = TEXT.board(state, NAMES[: len(state.seats)])
    return [
        *history,
        *board,
        *TEXT.hand(view),
        *TEXT.question(view),
        *TEXT.tracker(state, view, NAMES),
    ]


@every_table
def test_nothing_that_is_said_depends_on_a_piece_that_is_sealed_from_the_reader(setup):
    rng = Random(0)
    for game, history, seat in decisions(setup, seed=2):
        if rng.random() < 0.2:
            assert said(twin(game, history, seat, rng).view(seat)) == said(game.view(seat))


def test_the_tracker_tells_what_an_opponent_may_still_bring():
    game = Scenario("", "").miss().miss("pebbix").stand("sootle", 1).stand("rillo", 1)
    game.play("vigora")
    assert TEXT.tracker(game.state, game.game.view(0), NAMES) == [
        f"{NAMES[1]} has shown 13 of 100 points.",
        "  Abilities left: red, green.",
        "  Gates not seen: gold, copper.",
        "  Figures: sealed, Rillo 350 G [in play], sealed (earth, sure) [used].",
        "  Supports: sealed ×2.",
    ]


def test_a_battles_question_tells_what_each_card_would_do():
    game = battle("sootle topsyra", "rillo rectia")
    assert TEXT.board(game.state, NAMES[:2])[-1] == "The lowest G wins."
    assert TEXT.question(game.game.view(1))[:3] == [
        "You trail by 30 G. Play a card, or pass.",
        "  8. Vigora (ability, blue): You gain 70 G. You would trail by 100 G.",
        "  9. Rectia (ability, green): The highest G wins after all. You gain 40 G. "
        "You would lead by 70 G.",
    ]


def test_a_player_with_no_card_is_told_to_pass():
    game = battle("sootle", "rillo").passes(2)
    assert TEXT.question(game.game.view(1)) == [
        "The battle is over. You have no card to play now, so pass.",
        "Type: pass",
    ]


@every_table
def test_the_rules_page_is_for_the_setup(language, setup):
    text = " ".join(line for section in TEXT.rules(setup) for line in section.paragraphs)
    assert not re.search("[{}]", text) and str(GAME.start(setup).rules.budget) in text
    if language == "en":
        season = int(setup.option("season"))
        assert "unofficial" in text
        assert ("A trap" in text, "Battle gear" in text) == (season > 1, season > 2)


# Typing


@every_table
def test_every_legal_move_is_read_back_as_it_is_spelt(language, setup):
    views = [OpenGame(GAME.start(setup)).view(0), battle("glazik", "vitrel").game.view(0)]
    for view in views:
        assert [TEXT.parse(TEXT.spell(it, view), view) for it in view.moves()] == view.moves()
    for game, _story, seat in decisions(setup, seed=1):
        view = game.view(seat)
        assert isinstance(view.state.need, Decide) and "{" not in " ".join(TEXT.question(view))
        assert [TEXT.parse(TEXT.spell(it, view), view) for it in view.moves()] == view.moves()


@pytest.mark.parametrize(
    "text", ["sootle 2", "Throw Sootle at gate 2.", "SOO,2", "1 2", " sootle2 ", "sóotle -> 2"]
)
def test_a_throw_can_be_typed_in_many_ways(text):
    assert typed(Scenario("", ""), text) == moves.throw(0, PIECES["sootle"], 1)


def test_the_only_gate_needs_no_number():
    game = battle("sootle", "rillo").settle()
    assert typed(game, "rillo") == moves.throw(1, PIECES["rillo"], 1)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("sootle", "gate's number too: 1, 2"),
        ("sootle 3", "gate's number too: 1, 2"),
        ("ri 1", "Type one of: rillo, rivetto"),
        ("dragon 1", 'Which is "dragon"'),
        ("certa vigora", "one card at a time"),
        ("throw", "by its name or its number"),
        ("9" * 5000, "Which is"),
    ],
)
def test_what_is_no_move_gets_advice(text, advice):
    with pytest.raises(NotUnderstood, match=advice):
        typed(Scenario("", ""), text)


def test_a_kit_is_picked_changed_or_listed():
    view = choosing_a_kit()
    pyra = ready_kits(rule_set(view.state.setup))["pyra"]
    names = [piece.name for piece in kits.pieces_of(pyra)]
    assert {TEXT.parse(it, view) for it in ("1", "Pyra", "kit py", ", ".join(names))} == {pyra}
    example = next(line for line in TEXT.question(view) if "+" in line).split(": ")[-1]
    view.check(changed := TEXT.parse(example, view))
    differing = {piece.name for piece in kits.pieces_of(changed)} ^ set(names)
    assert differing == {word[1:] for word in example.split()[1:]}
    with pytest.raises(NotUnderstood, match="Did you mean Magmaul"):
        TEXT.parse("pyra +magmal", view)
    with pytest.raises(NotUnderstood, match="Rillo is not in the kit"):
        TEXT.parse("pyra -rillo", view)


@pytest.mark.parametrize(
    ("text", "lines"),
    [("show scorvan", 1), ("Show PYRA", 11), ("show gates", 25), ("show clear", 9), ("pass", 0)],
)
def test_show_reads_out_pieces(text, lines):
    assert len(TEXT.look_up(text, GAME.setup())) == lines
