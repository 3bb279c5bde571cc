"""The room as a client sees it: what our own sheets prove, and what the organiser reports."""

from collections.abc import Iterator

from bulbous_p2p.net.room_messages import Progress, Room
from bulbous_p2p.session.room import InRoom, RoomTable
from bulbous_p2p.tournament.archive import Archive
from bulbous_p2p.tournament.games import result_of
from bulbous_p2p.tournament.remarks import remarks


def room_of(archive: Archive, room: Room | None) -> InRoom:
    """All that is the same for every member."""
    ledger, terms = archive.ledger, archive.ledger.announcement
    count = len(ledger.sheets)
    bye = ledger.sheets[-1].bye if count else None
    return InRoom(
        terms.name,
        terms.setup,
        terms.rounds,
        terms.final,
        terms.organiser,
        round=count - ledger.is_over,
        over=ledger.is_over,
        present=tuple(it.name for it in room.members) if room else (),
        standings=ledger.standings,
        tables=tuple(_tables(archive, room if room and room.round == count else None)),
        bye=None if bye is None else ledger.entrants[bye].name,
        remarks=tuple(remarks(ledger, count)) if count else (),
        starts_at=room.starts_at if room else None,
        refusal=str(archive.refusal) if archive.refusal else None,
    )


def _tables(archive: Archive, room: Room | None) -> Iterator[RoomTable]:
    ledger, told = archive.ledger, dict(enumerate(room.tables if room else ()))
    for number, table in enumerate(ledger.tables):
        names = tuple(ledger.entrants[it].name for it in table)
        progress = told.get(number) or Progress(table, 0, None, False)
        if record := progress.record:
            cited = ledger.cite(number, record, archive.games.get(record))
            points = result_of(table, [cited], ()).points if cited else ()
            yield RoomTable(names, "finished", progress.step, points)
        elif progress.over:
            yield RoomTable(names, "closed", progress.step)
        else:
            yield RoomTable(names, "playing" if progress.step else "gathering", progress.step)
