"""A league for programs: JSON and CSV. Scripts rely on each field, for ever."""

import csv
import io
import re
from dataclasses import asdict
from typing import Any

from bulbous_p2p.league.members import Member
from bulbous_p2p.league.tables import Entry, League, Ranking, by_wins

_COLUMNS = (
    *("rank", "name", "key", "bot", "games", "wins", "losses", "cheated", "stopped", "unfinished"),
    *("resigned", "replaced", "rating", "rating_rank", "rated_games", "provisional"),
)


def as_json(league: League) -> dict[str, Any]:
    main = _main_ranking(league)
    ranks: dict[tuple[int, int], int] = {}
    players = [
        {"rank": ranks.setdefault((member.wins, member.losses), place)}
        | _counts(league, member)
        | _rating(main.entries.get(member.key) if main else None)
        | {"by_game": dict(_by_game(league, member.key))}
        for place, member in enumerate(by_wins(league.members), 1)
    ]
    return {
        "tables": len(league.results),
        "players": players,
        "rated_game": main.game if main else None,
        "changes": league.changes.notes,
    }


def _main_ranking(league: League) -> Ranking | None:
    """The first in which anyone is rated, which is Bulbous if it can be."""
    rated = (it for it in league.rankings if any(entry.history for entry in it.entries.values()))
    return next(rated, None)


def _counts(league: League, member: Member) -> dict[str, Any]:
    outcomes = member.outcomes
    return {
        "name": member.name,
        "names": member.known_as,
        "key": member.key,
        "keys": league.changes.keys.get(member.key, [member.key]),
        "bot": member.bot,
        "games": member.games,
        "wins": member.wins,
        "losses": member.losses,
        "cheated": outcomes["cheated"],
        "stopped": outcomes["stopped"],
        "unfinished": outcomes["unfinished"],
        "resigned": outcomes["resigned"],
        "replaced": outcomes["replaced"],
    }


def _rating(entry: Entry | None) -> dict[str, Any]:
    return {
        "rating": entry.rating if entry else None,
        "rating_rank": entry.rank if entry else None,
        "rated_games": len(entry.history) if entry else 0,
        "provisional": entry.provisional if entry else False,
    }


def _by_game(league: League, key: str) -> list[tuple[str, dict[str, Any]]]:
    games = []
    for ranking in league.rankings:
        if entry := ranking.entries.get(key):
            met = ranking.opponents(entry.member, bots=True)
            against = [{"key": it.key, "name": it.name, **asdict(record)} for it, record in met]
            counts = {"wins": entry.member.wins, "losses": entry.member.losses}
            games.append((ranking.game, counts | _rating(entry) | {"head_to_head": against}))
    return games


def as_csv(league: League) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for row in as_json(league)["players"]:
        truths = {part: "yes" if row[part] else "no" for part in ("bot", "provisional")}
        writer.writerow(row | truths | {"name": spreadsheet_text(row["name"])})
    return csv_bytes(text.getvalue())


def csv_bytes(text: str) -> bytes:
    """Without the mark, Excel takes anything but ASCII for the local code page."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def spreadsheet_text(name: str) -> str:
    """A spreadsheet reads no formula, number or date after an apostrophe.

    Where the list separator is a semicolon, what follows one becomes a cell of its own.
    """
    return re.sub(r"(^|;)(?![^\W\d]|$)", r"\1'", name)
