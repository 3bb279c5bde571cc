"""Points, standings, and what a dishonest organiser cannot put in a sheet."""

from dataclasses import replace

import pytest

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.engine import registry
from bulbous_p2p.tournament.games import in_citing_order, result_of
from bulbous_p2p.tournament.ledger import BadSheet
from bulbous_p2p.tournament.remarks import remarks
from tests.tournament.paper import Paper


def seated(entrants, **options):
    paper = Paper(**options)
    paper.next(paper.signups(entrants))
    return paper


def refusal(paper, sheet):
    before = list(paper.ledger.sheets)
    with pytest.raises(BadSheet) as refused:
        paper.accept(sheet)
    assert paper.ledger.sheets == before
    return refused.value


@pytest.mark.parametrize(
    ("places", "marks", "points"),
    [
        ((1, 2, 3, 4), None, (12, 8, 4, 0)),
        ((3, 1, 2), None, (0, 12, 6)),
        ((1, 1, 3, 4), None, (10, 10, 4, 0)),
        ((1, 1), None, (6, 6)),
        ((1, 2, 3, 4), ("resigned", "played", "played", "cheated"), (2, 12, 8, 2)),
        ((1, 0, 2, 3), ("played", "replaced", "played", "played"), (12, 0, 6, 0)),
    ],
)
def test_a_game_gives_twelve_times_the_share_of_opponents_beaten(places, marks, points):
    paper = seated(len(places))
    assert result_of(paper.ledger.tables[0], [paper.game(0, places, marks)], ()).points == points


def test_equal_points_are_split_by_opponents_and_then_shared():
    paper = seated(4, largest=2, rounds=2)
    for places in ((1, 2), (1, 1)), ((1, 1), (1, 1)):
        tables = enumerate(paper.ledger.tables)
        paper.next(results=[result_of(it, [paper.game(n, places[n])], ()) for n, it in tables])
    rows = [(it.rank, it.points, it.opponents_points) for it in paper.ledger.standings]
    assert rows == [(1, 18, 18), (2, 12, 30), (3, 12, 18), (4, 6, 30)]
    level = seated(2, rounds=1)
    level.next(results=[result_of(level.ledger.tables[0], [level.game(0, (1, 1))], ())])
    assert [it.rank for it in level.ledger.standings] == [1, 1]


def test_the_best_play_a_final_which_orders_them():
    paper = seated(7, rounds=1, final=True)
    [table] = paper.next().tables
    names = [paper.ledger.entrants[it].name for it in table]
    assert set(names) == {it.name for it in paper.ledger.standings[:4]}
    paper.next(results=[result_of(table, [paper.game(0, (4, 3, 2, 1))], ())])
    assert paper.ledger.is_over
    assert [it.name for it in paper.ledger.standings[:4]] == names[::-1]


def test_a_closed_table_gives_a_bye_to_those_who_stayed_but_not_to_a_cheat():
    paper = seated(4)
    [table] = paper.ledger.tables
    stopped = paper.game(0, marks=("cheated", "played", "played", "played"), scores=False)
    [result] = paper.next(results=[result_of(table, [stopped], table[:3])]).results
    assert (result.marks, result.points) == (
        ("cheated", "stayed", "stayed", "absent"),
        (0, 6, 6, 0),
    )
    assert "Round 1: the organiser closed table 1." in remarks(paper.ledger, 2)


def test_only_a_majority_can_play_without_the_rest():
    paper = seated(4)
    [table] = paper.ledger.tables
    assert paper.game(0, members=table[:2]) is None
    result = result_of(table, [paper.game(0, (1, 2, 3), members=table[1:])], ())
    assert (result.marks[0], result.points) == ("absent", (0, 12, 6, 0))


def test_those_who_play_a_seating_twice_place_last():
    paper = seated(4)
    [table] = paper.ledger.tables
    games = [paper.game(0, (1, 2, 3, 4)), paper.game(0, members=table[:3])]
    [result] = paper.next(results=[result_of(table, games, ())]).results
    assert (result.marks, result.points) == ((*["cheated"] * 3, "played"), (4, 4, 4, 12))


def test_whoever_is_left_at_a_game_that_the_others_played_again_gets_a_bye():
    paper = seated(4)
    [table] = paper.ledger.tables
    games = [paper.game(0, members=table[:3]), paper.game(0, scores=False)]
    [result] = paper.next(results=[result_of(table, in_citing_order(games), table)]).results
    assert (result.marks, result.points) == ((*["cheated"] * 3, "stayed"), (0, 0, 0, 6))


@pytest.mark.parametrize(
    "change",
    [
        lambda it: replace(it, points=it.points[::-1]),
        lambda it: replace(it, marks=("resigned", *it.marks[1:])),
        lambda it: replace(it, closed=True, marks=("stayed",) * 4, points=(6,) * 4),
        lambda it: replace(it, records=()),
        lambda it: replace(it, game_id=bytes(32)),
    ],
)
def test_a_changed_or_invented_result_is_refused(change):
    paper = seated(4)
    sheet = paper.draft()
    refused = refusal(paper, paper.draft(results=[change(sheet.results[0])]))
    assert refused.code == "result"
    assert "result for table 1 is not what the transcript proves" in str(refused)


def test_a_game_of_another_table_or_round_is_refused():
    paper = seated(8)
    first, second = paper.draft().results
    assert refusal(paper, paper.draft(results=[second, first])).code == "record"
    match = seated(2)
    old = match.next().results
    assert refusal(match, match.draft(results=old)).code == "record"


def test_a_chosen_seating_or_bye_is_refused():
    paper = seated(5, largest=2)
    sheet = paper.draft()
    (a, b), (c, d) = sheet.tables
    for chosen in (
        replace(sheet, tables=((a, c), (b, d))),
        replace(sheet, tables=((b, a), (c, d))),
        replace(sheet, tables=((sheet.bye, b), (c, d)), bye=a),
        replace(sheet, tables=((a, b),)),
        replace(sheet, absent=(99,)),
    ):
        refused = refusal(paper, chosen)
        assert refused.code == "seating" and "follows from the standings" in str(refused)


def test_an_entrant_who_did_not_sign_up_is_refused():
    paper = seated(3)
    [real], [elsewhere] = paper.signups(1), Paper(seed=1).signups(1, "Rui")
    for invented in replace(real, identity=Signer(bytes(32)).public), elsewhere:
        refused = refusal(paper, paper.draft([invented]))
        assert refused.code == "entrant" and f"{invented.name}, who did not sign up" in str(refused)
    for twice in paper.ledger.entrants[:1], paper.signups(1, "Player 1"), paper.signups(62):
        assert refusal(paper, paper.draft(twice)).code == "entrant"


def test_a_sheet_must_follow_the_last_and_none_follows_the_end():
    paper = seated(2, rounds=1)
    assert refusal(paper, replace(paper.draft(), previous=bytes(32))).code == "chain"
    assert refusal(paper, replace(paper.draft(), tables=((0, 1),))).code == "seating"
    paper.next()
    assert refusal(paper, paper.draft()).code == "chain"


def test_there_are_no_teams():
    terms, bulbous = Paper().terms, registry.find("bulbous")
    assert replace(terms, setup=bulbous.setup(4)).is_playable()
    assert not replace(terms, setup=bulbous.setup(4, teams="yes")).is_playable()
