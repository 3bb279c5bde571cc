"""A tournament in words, for every client and for the reports."""

from collections.abc import Iterator, Sequence

from bulbous_p2p.i18n import _, ngettext, pgettext
from bulbous_p2p.net.room_messages import TournamentInfo
from bulbous_p2p.session.room import InRoom, RoomTable, Standing
from bulbous_p2p.wording.table import listed


def round_name(number: int, rounds: int) -> str:
    if number > rounds:
        return pgettext("tournament", "The final")
    return pgettext("tournament", "Round {number} of {rounds}").format(number=number, rounds=rounds)


def listing_text(info: TournamentInfo, entrants: int) -> str:
    count = ngettext(
        "a tournament with {count} entrant", "a tournament with {count} entrants", entrants
    )
    return ", ".join(
        [count.format(count=entrants), *[round_name(info.round, info.rounds)] * bool(info.round)]
    )


def table_name(number: int) -> str:
    """They count from 0, and are shown from 1."""
    return _("Table {number}").format(number=number + 1)


def plan_text(room: InRoom) -> str:
    rounds = ngettext("{count} round", "{count} rounds", room.rounds).format(count=room.rounds)
    return _("{rounds} and a final").format(rounds=rounds) if room.final else rounds


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=points)


def state_text(table: RoomTable) -> str:
    return {
        "gathering": pgettext("a table", "sitting down"),
        "playing": pgettext("a table", "playing, event {step}").format(step=table.step),
        "finished": pgettext("a table", "finished"),
        "closed": pgettext("a table", "closed"),
    }[table.state]


def players_text(table: RoomTable) -> str:
    scored = (f"{name} {points}" for name, points in zip(table.players, table.points, strict=False))
    return ", ".join(scored if table.points else table.players)


def winners_text(standings: Sequence[Standing]) -> str:
    names = [it.name for it in standings if it.rank == 1]
    text = (
        _("{names} wins the tournament!")
        if len(names) == 1
        else _("First place is shared: {names}.")
    )
    return text.format(names=listed(names))


def podium(standings: Sequence[Standing]) -> list[tuple[int, str, str]]:
    """The rank, names and points of each of its steps. Those who share a rank share a step."""
    steps = ([it for it in standings if it.rank == rank] for rank in (1, 2, 3))
    return [
        (step[0].rank, ", ".join(it.name for it in step), points_text(step[0].points))
        for step in steps
        if step
    ]


def status_text(room: InRoom) -> str:
    """What everyone is waiting for."""
    running = sum(it.state in ("gathering", "playing") for it in room.tables)
    if room.refusal:
        return room.refusal
    if room.over:
        final = [_("The final orders those who played in it.")] * room.is_final
        return " ".join([winners_text(room.standings), *final])
    if not room.organiser_here:
        return _("No signal from the organiser. Tables play on, and the standings so far hold.")
    if not room.round and room.starts_at:
        text = _("It starts by itself with {count} entrants. So far: {present}.")
        return text.format(count=room.starts_at, present=len(room.present))
    if running:
        text = ngettext(
            "{count} table is still playing.", "{count} tables are still playing.", running
        )
        return text.format(count=running)
    if len(room.present) < 2:
        return _("Waiting for entrants.")
    if room.starts_at or room.is_last_round:
        return _("The results are in. The tournament goes on in a moment.")
    if room.organising:
        return _("Start the round when everyone is ready.")
    return _("Waiting for {name} to start the round.").format(name=room.organiser)


def standings_cells(standings: Sequence[Standing]) -> list[list[str]]:
    """With the headings first."""
    headings = [pgettext("league", "Player"), pgettext("league", "Key")]
    headings += [pgettext("tournament", "Points"), pgettext("tournament", "Opponents")]
    rows = [["", *headings, pgettext("league", "Games")]]
    for it in standings:
        name = _("{name} (bot)").format(name=it.name) if it.bot else it.name
        counts = it.points, it.opponents_points, it.games
        rows.append([str(it.rank), name, it.key[:8], *map(str, counts)])
    return rows


def standings_lines(standings: Sequence[Standing]) -> Iterator[str]:
    from bulbous_p2p.league.text import aligned  # slow to import, and no table needs it

    return aligned(standings_cells(standings), left=(1, 2))
