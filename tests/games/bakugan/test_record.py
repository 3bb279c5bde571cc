"""Open records of Bakugan."""

import json
from dataclasses import replace

import pytest

from bulbous_p2p.engine.contract import Open, Over, Unreadable
from bulbous_p2p.engine.open_game import NEVER_OPENED, Decided
from bulbous_p2p.games.bakugan.game import GAME
from tests.games.bakugan.playing import played
from tests.games.bakugan.scenario import FILLERS, battle
from tests.games.bakugan.test_properties import games

KIT = " ".join(FILLERS[:11])
OPENING = [f"0 kit {KIT}", f"1 kit {KIT}", "0 place planura", "1 place planura"]


def judged(*events, **heading):
    return GAME.judge({"game": "bakugan", "events": [*OPENING, *events], **heading})


def test_a_record_names_pieces_and_tells_where_each_throw_landed():
    game = battle("sootle", "rillo").play("vigora").passes(2)
    assert GAME.record(game.setup, game.history)["events"] == [
        *OPENING,
        "0 throw sootle 0",
        "0 stand 0",
        "1 throw rillo 0",
        "1 stand 0",
        "1 play vigora",
        "0 pass",
        "1 pass",
    ]


@games(40)
def test_a_written_game_is_judged_to_the_same_end_even_if_a_loser_never_opens(setup, seed):
    game, history = played(setup, seed)
    withheld = {
        seat: replace(
            move,
            secrets=tuple(
                NEVER_OPENED if slot in game.seals[seat] else secret
                for slot, secret in enumerate(move.secrets)
            ),
        )
        for seat, move in history[0].moves.items()
    }
    for told in (history, [Decided(withheld), *history[1:]]):
        judgement = GAME.judge(json.loads(json.dumps(GAME.record(setup, told))))
        assert judgement.broken is None
        assert judgement.state.summary() == game.state.summary()
        assert isinstance(judgement.state.need, Over)


def test_nothing_may_follow_the_end():
    setup = GAME.setup()
    record = GAME.record(setup, played(setup, 1)[1])
    record["events"].append("0 pass")
    assert GAME.judge(record).broken.code == "after-the-end"


@pytest.mark.parametrize(
    ("events", "code"),
    [
        (["1 throw sootle 0"], "out-of-turn"),
        (["0 throw kindrel 0"], "piece-not-sealed"),
        (["0 throw dragon 0"], "unknown-piece"),
        (["0 throw certa 0"], "wrong-move"),
        (["0 throw sootle 0 water sure"], "false-declaration"),
        (["0 throw sootle 0", "0 stand 2"], "impossible-throw"),
        (["0 throw sootle 0", "0 pass"], "wrong-move"),
        (["0 play certa", "0 throw sootle 0", "0 miss"], "impossible-throw"),
        (["0 play certa", "0 play certa"], "ability-twice"),
        (["0 play vigora"], "out-of-time"),
        (["0 stand 0"], "wrong-move"),
    ],
)
def test_the_first_event_that_breaks_a_rule_is_named(events, code):
    judgement = judged(*events, "0 pass")
    assert (judgement.event, judgement.broken.code) == (len(OPENING) + len(events) - 1, code)


def test_an_illegal_kit_is_an_illegal_event():
    judgement = judged(season=1)
    assert (judgement.event, judgement.broken.code) == (0, "kit-count")


def test_a_record_stops_at_a_piece_that_should_be_shown_and_is_not_named():
    events = [
        OPENING[0].replace("sootle", "?"),
        *OPENING[1:],
        "0 throw #0 1 fire sure",
        "0 stand 1",
    ]
    assert isinstance(GAME.judge({"events": events}).state.need, Open)
    assert GAME.judge({"events": [*events, "1 throw rillo 0"]}).event == len(events)


def test_case_and_spacing_do_not_matter():
    assert judged(" 0  Throw  Sootle, 1", "0 STAND 1").state.field[1].stand.figure.name == "sootle"


@pytest.mark.parametrize("event", ["", "0", "0 dance", "0 throw sootle", "0 throw #0 1", 7, None])
def test_an_event_that_makes_no_sense_is_unreadable(event):
    with pytest.raises(Unreadable, match="Event 4"):
        judged(event)


@pytest.mark.parametrize(
    "heading",
    [{"players": "2"}, {"big": "no"}, {"season": 9}, {"first": "tossed"}, {"catalogue": "00"}],
)
def test_a_heading_that_makes_no_sense_is_unreadable(heading):
    with pytest.raises(Unreadable):
        judged(**heading)
