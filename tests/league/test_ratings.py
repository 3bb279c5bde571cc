"""Places, ratings, seasons and records."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest
from openskill.models import PlackettLuce

from bulbous_p2p.audit.results import places, result_of
from bulbous_p2p.audit.verdict import Replacement
from bulbous_p2p.league import data, text
from bulbous_p2p.league.stats import Stats
from bulbous_p2p.league.tables import League, Season
from bulbous_p2p.table.offences import EQUIVOCATION, Offence
from tests.audit.games import RULE_SETS, bakugan, played
from tests.league.results import evenings, key, result


def rows(results, **choices):
    return {it["name"]: it for it in data.as_json(League(results, **choices))["players"]}


def ratings(results, **choices):
    return {name: row["rating"] for name, row in rows(results, **choices).items()}


FORK = Offence(0, 9, EQUIVOCATION, ())


def four(**changes):
    """Ana, Rui, Olha and Taras, who finish in that order."""
    verdict = played(game="bakugan", players=4).verdict
    return replace(verdict, **{"totals": (3, 2, 1, 0), "winners": (0,), **changes})


def replaced(seat, why="away"):
    return (Replacement(seat, 9, "Steady Fern", why),)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, (1, 2, 3, 4)),
        ({"totals": (3, 1, 1, 0)}, (1, 2, 2, 4)),
        ({"resigned": (0,), "replaced": replaced(0, "resigned")}, (4, 1, 2, 3)),
        ({"resigned": (1,), "equivocators": (0,), "offence": FORK}, (3, 3, 1, 2)),
        ({"resigned": (1,), "equivocators": (0,)}, (1, 4, 2, 3)),  # with entries that are ignored
        ({"replaced": replaced(1)}, (1, None, 2, 3)),
        ({"totals": None, "winners": None}, (None,) * 4),
        ({"totals": None, "winners": None, "resigned": (2,)}, (1, 1, 4, 1)),
    ],
)
def test_places(changes, expected):
    assert places(four(**changes)) == expected


def test_partners_share_a_place_and_are_not_opponents():
    teams = replace(played(**RULE_SETS["teams"]).verdict, totals=(1, 9, 20, 8), winners=(0, 2))
    assert places(teams) == (1, 3, 1, 3)
    table = rows([result_of(teams)])
    assert table["Ana"]["rating"] == table["Olha"]["rating"] > table["Rui"]["rating"]
    met = table["Ana"]["by_game"]["bulbous"]["head_to_head"]
    assert {it["name"] for it in met} == {"Rui", "Taras"}


def test_ratings_are_those_of_the_package_and_second_place_beats_last():
    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _seat in range(4)], ranks=[1, 2, 3, 4])
    expected = [round(1000 + 40 * it.ordinal()) for [it] in teams]
    assert ratings([result("A", "B", "C", "D")]) == dict(zip("ABCD", expected, strict=True))
    assert expected == [
        1120,
        1081,
        1017,
        868,
    ]  # on every computer, and with every release that we allow


def test_the_order_is_by_date_and_then_by_id_with_undated_games_first():
    games = [result("A", "B"), result("B", "A"), *evenings("AB", "BA", "AB")]
    games[:2] = sorted(games[:2], key=lambda it: it.table)
    assert League(Random(0).sample(games, 5)).results == games


def test_the_two_games_are_rated_apart():
    bulbous, other = result("A", "B"), result("B", "A", game="bakugan")
    assert ratings([bulbous, other]) == ratings([bulbous])
    both = rows([bulbous, other])["B"]
    assert (both["games"], both["rated_games"]) == (2, 1)
    assert both["by_game"]["bakugan"]["rating"] == ratings([other])["B"] > both["rating"]


def test_a_game_at_one_computer_is_not_rated_and_a_hosted_bot_never_is():
    alone = result_of(played(game="bakugan", bots=(1,)).verdict)
    assert ratings([alone]) == {"Ana": None, "Rui": None}
    with_bot = ratings([result("A", "Bot", "B", hosted=["Bot"])])
    assert with_bot == ratings([result("A", "B")]) | {"Bot": None}


def test_a_bot_with_its_own_computer_is_rated_and_shown():
    league = League([result_of(played(game="bakugan", bots=(0,)).verdict)])
    assert [it.rank for it in league.rankings[0].shown(bots=False)] == [1, 2]


def test_nobody_gains_against_a_replaced_seat_and_a_resigner_loses():
    table = rows([result_of(four(replaced=replaced(3)))])
    assert [table["Taras"][it] for it in ("replaced", "losses", "rating")] == [1, 0, None]
    assert table["Olha"]["rating"] == ratings([result("Ana", "Rui", "Olha")])["Olha"]
    table = rows([result_of(four(resigned=(0,), replaced=replaced(0, "resigned")))])
    assert [table["Ana"][it] for it in ("resigned", "replaced", "wins", "losses")] == [1, 0, 0, 1]
    assert table["Ana"]["rating_rank"] == 4


def test_nobody_answers_for_the_offence_of_the_newcomer_in_their_seat():
    offences = bakugan().audit(bakugan().cheat(seat=1)).offences
    for convicted, outcome in (((), "replaced"), ((1,), "cheated")):
        verdict = four(offences=offences, convicted=convicted, replaced=replaced(1))
        assert result_of(verdict).seats[1].outcome == outcome


def test_an_unrated_line_moves_no_rating():
    assert set(ratings([result_of(four(rated=False))]).values()) == {None}


def test_a_cheat_who_stops_a_game_loses_rating_and_hands_out_none():
    table = ratings([result_of(bakugan().audit(bakugan().cheat(seat=1)))])
    assert table["Ana"] is None and table["Rui"] < 1000


def test_under_five_games_is_provisional_and_none_is_unranked():
    unfinished = result_of(bakugan().audit(bakugan().half))
    table = rows([*evenings("AB", "AB", "AB", "AB", "AC"), unfinished])
    assert [table[name]["provisional"] for name in "ABC"] == [False, True, True]
    assert table["Ana"]["rating_rank"] is None and table["A"]["rating_rank"] == 1


def test_a_season_has_both_its_days_and_starts_afresh():
    games = [result("B", "A"), *evenings("BA", "AB", "AB", "BA")]
    games[3] = replace(games[3], date=games[3].date.replace(hour=23, minute=59))
    season = Season(date(2026, 3, 2), date(2026, 3, 3))
    assert ratings(games, season=season) == ratings(evenings("AB", "AB"))
    assert "no date are left out of this season: 1" in "".join(
        text.notes(League(games, season=season), bots=False)
    )
    assert len(League(games, season=Season(until=date(2026, 3, 1))).results) == 2


def test_a_record_has_streaks_best_score_friends_and_bots_by_level():
    games = evenings("AB", "AB", "ACB", "BCA")
    for bot in ("Steady Fern", "Steady Moss"):
        games.append(result("A", bot, day="2026-04-01", hosted=[bot], rated=False))
    mine = Stats(League(games), [key("nobody"), key("A")]).as_json()
    counts = [mine[it] for it in ("games", "wins", "win_rate", "best_score")]
    assert counts == [6, 5, 5 / 6, 30]
    assert (mine["streak"], mine["best_streak"]) == (2, 3)
    friends = [(it["name"], it["ahead"], it["behind"]) for it in mine["friends"]]
    assert friends == [("B", 3, 1), ("C", 1, 1)]
    assert mine["bots"] == [{"name": "Steady", "games": 2, "ahead": 2, "level": 0, "behind": 0}]
