"""Games that an independent engine dealt, judged and scored."""

import json
from pathlib import Path

import pytest

from bulbous_p2p.games.bulbous.game import GAME

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "records"

pytestmark = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="the reference records are not at ../shared/records"
)


def records(name):
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    assert lines
    return enumerate(map(json.loads, lines), start=1)


@pytest.mark.parametrize("name", ["finished.jsonl", "short-last-round.jsonl"])
def test_a_finished_game_gets_the_same_scores_and_winners(name):
    for line, record in records(name):
        judged = GAME.judge(record)
        assert judged.broken is None, line
        assert GAME.scores(judged.state) == record["expect"]["scores"], line
        assert list(judged.state.need.winners) == record["expect"]["winners"], line


def test_an_illegal_game_is_stopped_at_the_same_event():
    for line, record in records("illegal.jsonl"):
        assert GAME.judge(record).event == record["expect"]["event"], line
