"""A league written out: as a table, as JSON, and as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len

from bulbous_p2p.audit.league import League
from bulbous_p2p.i18n import _, ngettext, pgettext

_COUNTS = ("games", "wins", "losses", "cheated", "stopped", "unfinished")
_COLUMNS = ("rank", "name", "key", "bot", *_COUNTS)


def rows(league: League) -> list[dict[str, Any]]:
    """The fields of `league --json`. Scripts rely on each, for ever."""
    return [
        {
            "rank": rank,
            "name": member.known_as[0],
            "names": member.known_as,
            "key": member.key,
            "bot": member.bot,
            "games": member.wins + member.losses,
            "wins": member.wins,
            "losses": member.losses,
            "cheated": member.outcomes["cheated"],
            "stopped": member.outcomes["stopped"],
            "unfinished": member.outcomes["unfinished"],
        }
        for rank, member in league.ranked()
    ]


def as_csv(league: League) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for row in rows(league):
        writer.writerow(row | {"name": _as_text(row["name"]), "bot": "yes" if row["bot"] else "no"})
    # Without the mark, Excel takes anything but ASCII for the local code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet reads no formula, number or date after an apostrophe.

    Where the list separator is a semicolon, what follows one becomes a cell of its own.
    """
    return re.sub(r"(^|;)(?![^\W\d]|$)", r"\1'", name)


def as_table(league: League) -> Iterator[str]:
    members = rows(league)
    headings = {
        "games": pgettext("league", "Games"),
        "wins": pgettext("league", "Won"),
        "losses": pgettext("league", "Lost"),
        "unfinished": pgettext("league", "Unfinished"),
        "stopped": pgettext("league", "Stopped"),
        "cheated": pgettext("league", "Cheated"),
    }
    rare = [part for part in ("stopped", "cheated") if not any(row[part] for row in members)]
    parts = [part for part in headings if part not in rare]
    table = [["", pgettext("league", "Player"), pgettext("league", "Key")]]
    table[0] += [headings[part] for part in parts]
    for row in members:
        name = _("{name} (bot)").format(name=row["name"]) if row["bot"] else row["name"]
        table.append([str(row["rank"]), name, row["key"][:8], *(str(row[part]) for part in parts)])
    yield from _aligned(table, left=(1, 2))
    yield ""
    yield ngettext(
        "{count} table, ranked by most wins and then fewest losses.",
        "{count} tables, ranked by most wins and then fewest losses.",
        league.tables,
    ).format(count=league.tables)
    for row in members:
        if others := row["names"][1:]:
            text = _("{name} ({key}) has also played as: {names}.")
            yield text.format(name=row["name"], key=row["key"][:8], names=", ".join(others))
    if "cheated" not in rare:
        yield _("A cheat takes a loss. A game that a cheat stopped counts for nobody else.")
    if any(row["unfinished"] for row in members):
        yield _("An unfinished game blames nobody, and does not count.")


def _aligned(table: Sequence[Sequence[str]], left: Sequence[int]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        pads = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = enumerate(zip(row, pads, strict=True))
        yield "  ".join(cell + pad if at in left else pad + cell for at, (cell, pad) in cells)
