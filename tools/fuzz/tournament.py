"""A tournament's messages and files. The first byte says how the rest is used."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.net.messages import MESSAGES
from bulbous_p2p.net.room_messages import Attend, Holding, Part, Remark, Room, RoomMessage, Want
from bulbous_p2p.table import codec
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.tournament import folder, records
from bulbous_p2p.tournament.ledger import BadSheet, Ledger
from bulbous_p2p.tournament.remarks import remarks
from tools.simulation.club import Club

TO_ORGANISER, TO_ENTRANT, SHEET, ANNOUNCEMENT, SHEETS_FILE, ENTRY_FILE = range(6)


@cache
def _club() -> tuple[Club, dict[str, bytes]]:
    """Three entrants between two rounds, and the last message of each kind that they sent."""
    club, sent = Club(), {}
    club.lan.overhear = lambda _source, it: sent.update({it.kind: MESSAGES.encode(it)})
    club.open(registry.find("bakugan").setup(2), 3, 2)
    club.play_until(lambda: all(it.room and it.room.round == 2 for it in club.members))
    return club, sent


def run(data: bytes) -> None:
    club, (use, raw) = _club()[0], (data[0] % 6 if data else 0, data[1:])
    organiser, entrant = club.members[:2]
    with suppress(Malformed, BadSheet):
        if use in (TO_ORGANISER, TO_ENTRANT):
            source, target = (entrant, organiser) if use == TO_ORGANISER else (organiser, entrant)
            if isinstance(message := MESSAGES.decode(raw), RoomMessage):
                attending, now = target.attending, club.lan.now
                before = list(attending.ledger.sheets)
                attending.receive(source.attending._network.key, message, now)
                attending.each_second(now)
                attending.proceed(now)
                assert attending.ledger.sheets == before and not attending.archive.refusal
        elif use == SHEET:  # as if the organiser had signed it
            sheet = records.read_sheet(raw).signed_by(Signer(organiser.identity.secret))
            first, honest = entrant.attending.ledger.sheets
            ledger, games = (
                Ledger.of_own(club.announcement, [first]),
                entrant.attending.archive.games,
            )
            ledger.accept(sheet, {it: games.get(it) for it in sheet.records})
            list(remarks(ledger, 2))
            assert sheet.results[0].closed or sheet.results[0].points == honest.results[0].points
        elif use == ANNOUNCEMENT:
            records.read_announcement(raw).is_playable()
        else:
            shape = folder.Sheets if use == SHEETS_FILE else folder.Entry
            with suppress(Problem):
                folder.from_bytes(shape, raw, Path("fuzzed"))
            stored = codec.decode(shape, raw, records.PROTOCOL)  # as if its checksum were mended
            assert folder.from_bytes(shape, folder.to_bytes(stored), Path("fuzzed")) == stored


def examples() -> list[bytes]:
    club, sent = _club()
    own = club.members[1].folder
    messages = [sent[it.kind] for it in (Attend, Room, Holding, Want)]
    part = MESSAGES.decode(sent[Part.kind])
    messages += map(MESSAGES.encode, (replace(part, data=part.data[:2000]), Remark("Ana", "olá")))
    files = zip((SHEETS_FILE, ENTRY_FILE), (own.sheets(), own.entry()), strict=True)
    return [
        *(bytes([use]) + raw for raw in messages for use in (TO_ORGANISER, TO_ENTRANT)),
        *[bytes([SHEET]) + club.members[1].attending.ledger.sheets[1].raw] * 4,
        bytes([ANNOUNCEMENT]) + club.announcement.raw,
        *(bytes([use]) + codec.encode(it, records.PROTOCOL) for use, it in files),
    ]
