"""protocol/bulbous.md says what the engine does."""

import re
from dataclasses import astuple, replace
from itertools import cycle
from pathlib import Path

from bulbous_p2p.engine.contract import Decide, Open
from bulbous_p2p.engine.open_game import Decided, Tossed
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.table.codec import encode
from tests.games.bulbous.specified import Specified
from tests.games.bulbous.stories import every_setup, steps

PAGE = (Path(__file__).parents[3] / "protocol" / "bulbous.md").read_text(encoding="utf-8")


@every_setup
def test_a_referee_written_from_the_page_has_the_same_needs_and_result(setup):
    for seed, revision in zip(range(40, 48), cycle(GAME.revisions)):
        second, opened = Specified(revision, setup.players, **dict(setup.options)).game(), None
        for game, history in steps(replace(setup, revision=revision), seed):
            match history[-1:]:
                case [Tossed(answer) | Decided(answer)]:
                    pass
                case _:
                    answer = opened
            need = game.state.need
            fields = (need.seats, need.topic) if isinstance(need, Decide) else astuple(need)
            assert second.send(answer) == (type(need).__name__, *fields)
            if isinstance(need, Open):
                opened = {seat: game.seals[seat][slot] for seat, slot in need.slots}


def test_the_encodings_on_the_page():
    digits = "".join(PAGE.split())
    assert encode(GAME.setup_at(1, 4, {})).hex() in digits
    assert encode(moves.bet("R7", "Rx2").secrets[0]).hex() in digits


def test_the_card_numbers_on_the_page():
    rows = re.findall(r"^\| \w+ \| (\d+)(?: to|,) (\d+) \| (`.*) \|$", PAGE, re.MULTILINE)
    assert len(rows) == 5
    for first, last, cards in rows:
        assert tuple(re.findall(r"`(\w+)`", cards)) == GAME.deck[int(first) - 1 : int(last)]


def test_the_tosses_on_the_page():
    rows = re.findall(
        r"^\| (\d) players(, teams)? \| (\d+) \| (.*) \| (\d) \|$", PAGE, re.MULTILINE
    )
    assert len(rows) == 5
    for players, teams, toss, colours, governor in rows:
        state = GAME.start(GAME.setup(int(players), teams="yes" if teams else "no"))
        state.tossed(int(toss))
        assert ", ".join(colour for (colour,) in state.colours) == colours
        assert state.governor == int(governor)


def test_the_page_names_every_offence_against_the_rules():
    raised = re.findall(r'Illegal\(\s*"([a-z-]+)"', Path(moves.__file__).read_text("utf-8"))
    listed = re.findall(r"^\| \d \|.*\| `([a-z-]+)` \|$", PAGE, re.MULTILINE)
    assert set(listed) == set(raised)
