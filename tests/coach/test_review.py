import json
from dataclasses import replace
from random import Random

import pytest
from click.testing import CliRunner

from bulbous_p2p.bots.evaluation import Estimate
from bulbous_p2p.cli import bulbous
from bulbous_p2p.coach import chances, mistakes, words
from bulbous_p2p.coach.review import Review
from bulbous_p2p.engine.contract import UNKNOWN
from bulbous_p2p.engine.open_game import Conceded, Dealt
from bulbous_p2p.store.progress import PuzzleBook
from tests.audit.games import duel
from tests.coach.conftest import RULE_SETS, game_of, record_of
from tools.simulation.memo import memoised


def run(*arguments, typed=None):
    return CliRunner().invoke(bulbous, list(map(str, arguments)), input=typed)


def saved(tmp_path, record):
    (path := tmp_path / "game.json").write_text(json.dumps(record))
    return path


def test_json_names_the_events_of_the_record_costliest_first(game, tmp_path, every_move):
    record = record_of(game)
    found = json.loads(run("review", saved(tmp_path, record), "--seat", 1, "--json").stdout)
    winners = game.after(len(game.history)).state.need.winners
    assert [bool(it) for it in found["win_chance"][-1]] == [
        seat in winners for seat in range(game.setup.players)
    ]
    costs = [it["cost"] for it in found["mistakes"]]
    assert 1 <= len(costs) <= 3 and costs == sorted(costs, reverse=True) and costs[-1] >= 0
    for it in found["mistakes"]:
        assert f"1 {it['move']}".startswith(record["events"][it["event"]])
        assert it["seat"] == 1 and it["better"] != it["move"] and it["reason"].endswith(".")
    assert PuzzleBook.load() == PuzzleBook()


def test_a_transcript_and_its_record_get_one_review(tmp_path):
    with memoised():
        transcript = duel().save(tmp_path / "game.bulb")
        record = run("export", transcript).stdout
        reviewed = run("review", transcript, "--json").stdout
    assert json.loads(reviewed)["win_chance"]
    assert reviewed == run("review", "-", "--json", typed=record).stdout


def test_a_seat_is_judged_only_on_what_it_knew(every_move):
    game = game_of()
    count = game.decisions[60].count
    held = {card for hand in game.after(count).hands[1:] for card in hand}
    history, last = list(game.history[:count]), {}
    for at, step in enumerate(history):
        last |= dict.fromkeys(step.cards, at) if isinstance(step, Dealt) else {}
    for card in held:
        cards = history[last[card]].cards
        history[last[card]] = Dealt(tuple(UNKNOWN if it == card else it for it in cards))
    shown, hidden = replace(game, history=game.history[:count]), replace(game, history=history)
    one, other = (mistakes.review_seat(it, 0) for it in (shown, hidden))
    assert one.mistakes and one.points_lost == other.points_lost
    assert [it.better for it in one.mistakes] == [it.better for it in other.mistakes]
    assert mistakes.review_seat(hidden, 1).hidden > 0


def test_the_total_lost_is_never_less_than_the_points_listed_above_it():
    review = Review(game_of())
    decision = review.game.decisions[0]
    played, better = (Estimate(decision.move, (1, 1), (lead, lead), (0, 0)) for lead in (0, 2))
    review.seats[0] = mistakes.SeatReview([mistakes.Mistake(decision, played, better)], 0.2, 1, 0)
    assert words.seat_summary(review, 0) == ["Lost over all moves: about 2 points."]


class Luck:
    """An evaluator to which every move is alike, but for the luck of its deals."""

    def candidates(self, view, count):
        return view.moves()[:count]

    def estimate(self, questions, *, deals, seed):
        def noisy(view, move):
            rng = Random(f"{seed} {len(view.state.log)} {move}")
            chances = tuple(rng.random() for _ in range(deals))
            return Estimate(move, chances, (0.0,) * deals, (None,) * deals)

        return [[noisy(view, move) for move in moves] for view, moves in questions]


def test_the_luckiest_of_many_equal_moves_is_not_taken_for_better(monkeypatch):
    monkeypatch.setattr(mistakes, "move_evaluator_for", lambda game: Luck())
    found = {}
    for passes in (1, 2):
        monkeypatch.setattr(
            mistakes, "PASSES", (mistakes.Pass(None, 3, 8), mistakes.Pass(3, 1, 96))[:passes]
        )
        found[passes] = len(Review(game_of()).marks())
    assert found[1] > 3 and found[2] == 0


def test_partners_share_a_line_and_a_resignation_ends_it():
    game = game_of(**RULE_SETS["teams"])
    assert chances.sides(chances.graph(game)) == [(0, 2), (1, 3)]
    resigned = replace(game, history=[*game.history[:40], Conceded((1, 3))])
    assert chances.graph(resigned)[-1].chances == (0, 1, 0, 1)


def test_bakugan_has_its_graph_and_says_that_moves_are_not_judged(tmp_path):
    told = run("review", saved(tmp_path, record_of(game_of("bakugan")))).stdout
    assert "Chance to win" in told and "100%" in told and "cannot judge" in told


@pytest.mark.parametrize(
    ("change", "options", "status", "said"),
    [
        ({}, ["--seat", 4], 2, "count from 0 to 3"),
        ({"events": ["0 pass"]}, [], 1, "Illegal at event 0"),
        ({"events": 7}, [], 4, '"events" must be'),
        ({"events": []}, [], 0, "no move to judge"),
        ({"events": [], "names": ["\x1b[2J", 1, 2, 3]}, [], 0, "Seat 0"),
    ],
)
def test_odd_input_gets_a_plain_answer(tmp_path, change, options, status, said):
    result = run("review", saved(tmp_path, record_of(game_of()) | change), *options)
    assert (result.exit_code, said in result.output) == (status, True)


def test_with_no_game_yet_it_says_how_to_get_one():
    result = run("review")
    assert result.exit_code == 2 and "bulbous play" in result.stderr
