"""The club's file."""

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.league import data
from bulbous_p2p.league.club import FILE_NAME, LARGEST, club_in
from bulbous_p2p.league.page import as_html
from bulbous_p2p.league.tables import League
from tests.league.results import evenings, key

GAMES = evenings(["Ana", "Rui"], ["Aninha", "Rui"], ["Rui", "Ana"], ["Rui", "Olha"])
OLD, NEW, RUI = (key(name)[:8] for name in ("Ana", "Aninha", "Rui"))
PRACTICE = GAMES[3].table[:8]
PLAIN = f"format 1\ntitle Serão\njoin {OLD} {NEW}  # new laptop\nexclude {PRACTICE}\n"


def league(folder, content, games=GAMES):
    (folder / FILE_NAME).write_bytes(content if isinstance(content, bytes) else content.encode())
    return League(games, club_in([str(folder)]))


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        *(PLAIN.replace("\n", "\r\n").encode(it) for it in ("utf-8-sig", "utf-16", "cp1252")),
        f"```\nTitle: “Serão”\n\n- JOIN = {OLD.upper()},\u00a0{key('Aninha')}\n"
        f"\texclude {GAMES[3].table[:16]}-0.bulb.\n```",
    ],
)
def test_it_joins_keys_and_excludes_a_game_however_it_is_typed(tmp_path, content):
    club = league(tmp_path, content)
    players = data.as_json(club)["players"]
    assert [(it["name"], it["wins"], it["rated_games"]) for it in players] == [
        ("Ana", 2, 3),
        ("Rui", 1, 3),
    ]
    assert (club.club.title, players[0]["keys"]) == ("Serão", [key("Ana"), key("Aninha")])


def test_the_page_says_what_it_changed(tmp_path):
    page = as_html(league(tmp_path, PLAIN + "exclude 0123456789"), bots=False)
    assert f"Ana ({OLD}) and Aninha ({NEW}) count as one player. (new laptop)" in page
    assert f"The game {PRACTICE} of Rui and Olha is excluded." in page
    assert "Line 5 names 0123456789, which matches nothing here." in page


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"\nmerge {OLD} {NEW}", "line 2: A line starts with"),
        ("join Ana Aninha", "ana is not a key"),
        (f"join {OLD}", "two keys or more"),
        (f"join {OLD} {RUI}", "both sat in the game"),
        (f"join {OLD} {NEW}\njoin {NEW} {RUI}", "line 2: Two of these keys"),
        ("format 2", "format that this version does not know"),
        (b"#" * (LARGEST + 1), "too large"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named(tmp_path, content, cause):
    with pytest.raises(Problem, match=cause):
        league(tmp_path, content)


def test_an_id_that_fits_two_games_is_not_guessed(tmp_path):
    twin = type(GAMES[3])(PRACTICE + "0" * 56, "bulbous", None, True, GAMES[3].seats)
    with pytest.raises(Problem, match="more than one id"):
        league(tmp_path, PLAIN, [*GAMES, twin])
