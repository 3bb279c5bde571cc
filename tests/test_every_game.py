"""What the rest of the program counts on from each game in the registry. A new one starts here."""

import json
from dataclasses import asdict
from functools import cache
from itertools import product
from random import Random

import pytest

from bulbous_p2p.audit.replay import Replay
from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide, Illegal, Move, Secret, View
from bulbous_p2p.engine.open_game import Decided, OpenGame
from bulbous_p2p.ui.screen.board import Scene, board_of
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.frame import BOARD_HEIGHT, BOARD_WIDTH
from bulbous_p2p.ui.screen.look import Look
from bulbous_p2p.wording.game_text import text_of
from tests.audit.games import objects, played, run
from tests.table.harness import NAMES

pytestmark = pytest.mark.parametrize("name", registry.NAMES)


def whole_game(name):
    return played(name, registry.find(name).setup().players)


@cache
def decisions(name):
    """Each view in which a seat had to decide, with the move that it made."""
    replay, found = Replay(whole_game(name).verdict), []
    game = replay.after(0)
    for resolution in replay.history:
        for seat, move in resolution.moves.items() if isinstance(resolution, Decided) else ():
            view = game.view(seat)
            found.append((View(view.state.copy(), seat, view.hand, dict(view.seals)), move))
        game.resolve(resolution)
    return found


def test_it_is_audited_reported_exported_and_scored(name, tmp_path):
    game, page = whole_game(name), tmp_path / "report.html"
    path = game.save(tmp_path / "game.bulb")
    [audited] = objects(run("audit", path, "--json", "--html", page))
    assert (audited["verdict"], audited["game"]) == ("valid", name)
    assert 'class="story"' in page.read_text("utf-8")
    [scored] = objects(run("score", "--json", stdin=run("export", path).stdout))
    assert [score["total"] for score in scored["scores"]] == audited["totals"]
    assert scored["winners"] == audited["winners"]


def test_a_game_that_stops_anywhere_has_a_legal_record(name):
    game, whole = registry.find(name), whole_game(name)
    for step in (0, 4, 8, 12):
        history = Replay(whole.audit(whole.before(step))).history
        assert game.judge(game.record(whole.charter.setup, history)).broken is None


def test_a_record_with_anything_in_it_gets_an_answer(name):
    for events in (None, "0", [None], ["nonsense"]):
        [scored] = objects(
            run("score", "--json", stdin=json.dumps({"game": name, "events": events}))
        )
        assert scored["status"] in ("unreadable", "illegal")


def test_a_check_refuses_nonsense_and_changes_nothing(name):
    for view, move in decisions(name):
        before = json.dumps(view.state.summary())
        for nonsense in (
            Move("nonsense"),
            Move(move.verb, ("-1", "²", "", "x", "y")),
            Move(move.verb, move.words, move.cards, (Secret(("nonsense",)),)),
        ):
            with pytest.raises(Illegal):
                view.check(nonsense)
        assert json.dumps(view.state.summary()) == before


def test_a_copy_stays_as_it_was_while_the_game_goes_on(name):
    game, rng = OpenGame(registry.start(registry.find(name).setup())), Random(0)
    bot, kept = make_bot("steady", name, rng), []
    while isinstance(need := game.advance(rng), Decide):
        kept.append((game.state.copy(), len(game.state.log), json.dumps(game.state.summary())))
        game.decide({seat: bot.choose(game.view(seat)) for seat in need.seats})
    assert all((len(it.log), json.dumps(it.summary())) == (told, was) for it, told, was in kept)


def test_each_level_of_bot_picks_a_legal_move(name):
    for level, (view, _move) in product(LEVELS, decisions(name)[::9]):
        assert view.check(make_bot(level, name, Random(0)).choose(view)) is None


def test_its_voice_asks_for_each_move_and_reads_back_what_it_spells(name):
    game_text = text_of(whole_game(name).charter.setup)
    for view, _move in decisions(name):
        assert game_text.question(view)
        for move in view.moves()[:3]:
            assert game_text.parse(game_text.spell(move, view), view) == move


def test_its_events_are_json_values(name):
    log = whole_game(name).referee.state.game.log
    assert all(json.dumps(asdict(event)) for event in log)


def test_its_forms_offer_only_setups_that_its_rules_take(name):
    game, board = registry.find(name), board_of(name)
    assert board.player_counts[0] == game.setup().players
    for players in board.player_counts:
        for option in board.options(players):
            assert next(iter(option.values)) == game.setup(players).option(option.name)
            for value in option.values:
                assert game.setup(players, **{option.name: value}).option(option.name) == value


def test_its_board_draws_the_start_and_each_decision_in_the_smallest_window(name):
    opening = registry.start(registry.find(name).setup())
    board, names = board_of(name), NAMES[: opening.setup.players]
    views = [view for view, _move in decisions(name)[::5]]
    scenes = [Scene(it.state, it.state.log, names, it, asking=True) for it in views]
    for scene in [Scene(opening, [], names), *scenes]:
        board.draw(canvas := Canvas(BOARD_WIDTH, BOARD_HEIGHT, Look()), scene)
        assert not canvas.cut
        assert not scene.asking or (canvas.text().strip() and board.prompt(scene))
