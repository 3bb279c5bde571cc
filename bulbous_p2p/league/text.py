"""A league in words and columns, for the terminal and for the page."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from bulbous_p2p.audit.results import Outcome
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, ngettext, pgettext
from bulbous_p2p.league.club import FILE_NAME, SHORT_ID
from bulbous_p2p.league.members import HeadToHead, Member
from bulbous_p2p.league.tables import PROVISIONAL_GAMES, Entry, League, Season
from bulbous_p2p.table.text import clean, likeness

NONE = "-"


def name_of(member: Member) -> str:
    return _("{name} (bot)").format(name=member.name) if member.bot else member.name


def rating_text(entry: Entry) -> str:
    return NONE if entry.rating is None else f"{entry.rating}{'?' * entry.provisional}"


def season_text(season: Season) -> str:
    if season.since and season.until:
        text = _("From {since} to {until}")
    elif season.since or season.until:
        text = _("Since {since}") if season.since else _("Until {until}")
    else:
        text = _("All time")
    return text.format(since=season.since, until=season.until)


def games_text(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def rare_outcomes() -> dict[Outcome, str]:
    """The heading of each column that is shown only if someone has a count in it."""
    return {
        "resigned": pgettext("league", "Resigned"),
        "replaced": pgettext("league", "Replaced"),
        "unfinished": pgettext("league", "Unfinished"),
        "stopped": pgettext("league", "Stopped"),
        "cheated": pgettext("league", "Cheated"),
    }


def ranking_cells(entries: Sequence[Entry], rare: bool = True) -> list[list[str]]:
    """The headings, and then a row for each player. Columns 1 and 2 are text."""
    headings = rare_outcomes()
    parts = [it for it in headings if rare and any(e.member.outcomes[it] for e in entries)]
    table = [["", pgettext("league", "Player"), pgettext("league", "Key")]]
    table[0] += [pgettext("league", "Rating"), pgettext("league", "Games")]
    table[0] += [
        pgettext("league", "Won"),
        pgettext("league", "Lost"),
        *map(headings.__getitem__, parts),
    ]
    for entry in entries:
        member = entry.member
        counts = member.games, member.wins, member.losses, *(member.outcomes[it] for it in parts)
        who = str(entry.rank or NONE), name_of(member), member.key[:SHORT_ID]
        table.append([*who, rating_text(entry), *map(str, counts)])
    return table


def opponent_cells(heading: str, opponents: Sequence[tuple[str, HeadToHead]]) -> list[list[str]]:
    table = [[heading, pgettext("league", "Games"), pgettext("head to head", "Ahead")]]
    table[0] += [pgettext("head to head", "Level"), pgettext("head to head", "Behind")]
    for name, it in opponents:
        table.append([name, *map(str, (it.games, it.ahead, it.level, it.behind))])
    return table


def notes(league: League, bots: bool) -> Iterator[str]:
    """What a reader needs to know about these tables in particular."""
    entries = [entry for ranking in league.rankings for entry in ranking.shown(bots)]
    outcomes = {outcome for entry in entries for outcome in entry.member.outcomes}
    if any(entry.provisional for entry in entries):
        text = _("A rating with ? is provisional: it comes from fewer than {count} rated games.")
        yield text.format(count=PROVISIONAL_GAMES)
    if any(entry.rating is None for entry in entries):
        yield _("A rating needs a finished game against a player on another computer.")
    for member in league.members.values():
        if (others := member.known_as[1:]) and (bots or not member.hosted):
            text = _("{name} ({key}) has also played as: {names}.")
            yield text.format(name=member.name, key=member.key[:SHORT_ID], names=", ".join(others))
    if "cheated" in outcomes:
        yield _("A cheat takes a loss. A game that a cheat stopped counts for nobody else.")
    if "replaced" in outcomes:
        yield _("A player who was replaced without resigning takes no loss.")
    if "unfinished" in outcomes:
        yield _("An unfinished game blames nobody, and does not count.")
    if league.undated_left_out:
        text = _("Games that have no date are left out of this season: {count}.")
        yield text.format(count=league.undated_left_out)


def changes_heading() -> str:
    return _("What {file} changed").format(file=FILE_NAME)


def as_text(league: League, bots: bool) -> Iterator[str]:
    if league.club.title:
        yield from (league.club.title, "")
    for ranking in league.rankings:
        yield f"{ranking.title}. {season_text(league.season)}, {games_text(len(ranking.results))}."
        yield from aligned(ranking_cells(ranking.shown(bots)), left=(1, 2))
        yield ""
    if not league.results and league.season != Season():
        yield _("No games were found in this season.")
    elif not league.results:
        yield _("No games were found. Play one, or name a folder: bulbous league FOLDER")
    yield from notes(league, bots)
    if not bots and any(member.hosted for member in league.members.values()):
        yield _("Bots that another seat ran are left off. To show them, add --bots.")
    if league.changes.notes:
        yield f"{changes_heading()}:"
        yield from (f"- {note}" for note in league.changes.notes)


def head_to_head(league: League, player: str, bots: bool) -> Iterator[str]:
    """Of each player with that name, or whose key starts so. Raises `Problem` if there is none."""
    wanted = likeness(clean(player))
    keys = [
        key
        for key, member in league.members.items()
        if wanted in map(likeness, member.names)
        or (len(wanted) >= SHORT_ID and key.startswith(wanted))
    ]
    if not keys:
        text = _("Nobody in this league is called {name}.\nLeave out --player to see who is.")
        raise Problem(text.format(name=clean(player)))
    for ranking in league.rankings:
        for entry in (ranking.entries[key] for key in keys if key in ranking.entries):
            member = entry.member
            rating = f"{pgettext('league', 'Rating')}: {rating_text(entry)}"
            yield f"{name_of(member)} ({member.key[:SHORT_ID]}), {ranking.title}. {rating}"
            met = [(name_of(it), record) for it, record in ranking.opponents(member, bots)]
            yield from aligned(opponent_cells(pgettext("league", "Against"), met), left=(0,))
            yield ""


def aligned(table: Sequence[Sequence[str]], left: Sequence[int], widest: int = 36) -> Iterator[str]:
    """A cell is shortened to `widest` columns, since a name in wide letters can take 48."""
    table = [
        [it if cell_len(it) <= widest else set_cell_size(it, widest - 1) + "…" for it in row]
        for row in table
    ]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        pads = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = enumerate(zip(row, pads, strict=True))
        yield "  ".join(cell + pad if at in left else pad + cell for at, (cell, pad) in cells)
