"""The score, and who wins, in each rule set."""

import pytest

from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.ruleset import rule_set
from bulbous_p2p.games.bulbous.scoring import winners
from tests.games.bulbous.staging import Stage


def score(bulbs, players=4, **options):
    """Each part of the score by seat, given each creature's bulbs as a text of seats."""
    stage = Stage(players, **options)
    for creature, seats in bulbs.items():
        stage.put(creature, *map(int, seats))
    seats = GAME.scores(stage.state)
    return {part: [own[part] for own in seats] for part in seats[0]}


def test_every_bulb_scores_but_only_a_complete_creature_has_a_majority():
    assert score({"red-4": "001", "blue-3": "221"}) == {
        "bulbs": [2, 2, 2, 0],
        "majority": [0, 0, 3, 0],
        "collection": [0, 0, 0, 0],
        "total": [2, 2, 5, 0],
    }


@pytest.mark.parametrize(
    ("bulbs", "majority"), [("0012", [3, 0, 0, 0]), ("1313", [0, 1, 0, 1]), ("0123", [1, 1, 1, 1])]
)
def test_the_most_bulbs_score_3_or_1_each_if_tied(bulbs, majority):
    assert score({"red-4": bulbs})["majority"] == majority


@pytest.mark.parametrize(
    ("bulbs", "collection"),
    [
        ({"red-1": "0", "yellow-1": "0"}, [0, 0, 0, 0]),
        ({"red-1": "3", "blue-1": "3"}, [0, 0, 0, 5]),
        ({"red-2": "01", "blue-2": "12"}, [0, 5, 0, 0]),
        ({"red-3": "001", "blue-1": "1"}, [0, 0, 0, 0]),
        ({"red-3": "00", "blue-1": "0"}, [0, 0, 0, 0]),
        ({"red-1": "0", "blue-1": "0", "green-1": "0"}, [5, 0, 0, 0]),
        ({"red-1": "0", "blue-1": "0", "green-1": "0", "yellow-2": "01"}, [10, 0, 0, 0]),
    ],
)
def test_collections_need_control_of_complete_creatures_whoever_owns_them(bulbs, collection):
    assert score(bulbs)["collection"] == collection


@pytest.mark.parametrize(
    ("bulbs", "classic", "revised"),
    [
        ({"red-1": "0", "blue-1": "0"}, 5, 0),
        ({"red-1": "0", "red-2": "01", "red-3": "001", "yellow-4": "0123"}, 0, 10),
        ({"red-1": "0", "red-2": "00", "red-3": "001", "yellow-3": "000"}, 0, 0),
        ({"red-1": "0", "blue-2": "00", "green-3": "000", "yellow-4": "0000"}, 10, 15),
    ],
)
def test_revised_rules_reward_the_four_sizes_in_place_of_the_symbols(bulbs, classic, revised):
    assert score(bulbs)["collection"][0] == classic
    assert score(bulbs, rules="revised")["collection"][0] == revised


@pytest.mark.parametrize(("players", "collection"), [(4, 5), (3, 10)])
def test_with_three_players_three_colours_earn_the_colour_bonus(players, collection):
    bulbs = {"red-1": "0", "blue-1": "0", "green-1": "0"}
    assert score(bulbs, players)["collection"][0] == collection


def test_partners_score_alone():
    bulbs = {"red-4": "0211", "blue-1": "0", "yellow-1": "2"}
    assert score(bulbs, teams="yes") == score(bulbs)


@pytest.mark.parametrize(
    ("totals", "alone", "in_teams"),
    [
        ((20, 15, 3, 14), (0,), (1, 3)),
        ((20, 20, 3, 2), (0, 1), (0, 2)),
        ((20, 12, 3, 11), (0,), (0, 1, 2, 3)),
    ],
)
def test_the_highest_total_or_team_sum_wins_and_a_tie_is_shared(totals, alone, in_teams):
    assert winners(rule_set(GAME.setup(4)), totals) == alone
    assert winners(rule_set(GAME.setup(4, teams="yes")), totals) == in_teams
