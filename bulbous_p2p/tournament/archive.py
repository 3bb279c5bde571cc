"""Keeps our copy of a tournament whole: fetches each sheet and transcript, checks and stores it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from bulbous_p2p.net.messages import Message
from bulbous_p2p.net.room_messages import PART_BYTES, Holding, Part, Want
from bulbous_p2p.session.context import Worker
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.contacts import SILENCE
from bulbous_p2p.table.limits import Rate
from bulbous_p2p.tournament.downloads import AT_ONCE, Downloads
from bulbous_p2p.tournament.folder import Folder, Sheets
from bulbous_p2p.tournament.games import Game, examine
from bulbous_p2p.tournament.ledger import BadSheet, Ledger, two_sheets
from bulbous_p2p.tournament.records import SHEET_BYTES, Sheet, address_of, read_sheet

OFFERS_EACH = 3
"""Transcripts that are audited for one seat in one round, before any sheet cites them."""
_MOST_PASSED_OVER = 4096


class Archive:
    """It takes messages only from members of the tournament: the caller sees to that."""

    def __init__(
        self, folder: Folder, stored: Sheets, send: Callable[[bytes, Message], None], worker: Worker
    ) -> None:
        self.ledger = Ledger.of_own(stored.announcement, stored.accepted)
        self.refusal: BadSheet | None = None
        self.games: dict[bytes, Game | None] = {}  # what each audited record proves
        self.edition = 0
        """Rises with each sheet and each audit."""
        self._folder, self._send, self._worker = folder, send, worker
        self._downloads = Downloads(send)
        self._holdings: dict[bytes, tuple[Holding, float]] = {}
        self._wishes: Mapping[bytes, Sequence[bytes]] = {}
        self._wished: set[bytes] = set()  # in this round, so that nobody can fill our disk
        self._sought: Mapping[bytes, Sequence[bytes]] = {}  # the transcripts being fetched
        self._rates: dict[bytes, Rate] = {}
        self._offer = b"", b""
        self._next: Sheet | None = None  # waits for the records that it cites
        self._refused: tuple[Sheet, ...] = ()
        self._passed_over: set[bytes] = set()  # named as sheets, but of no use
        self._audits: dict[bytes, tuple[bytes, Future[Game | None]]] = {}
        self._is_due = True
        cited = (record for sheet in stored.accepted for record in sheet.records)
        self._missing = {record for record in cited if folder.record(record) is None}
        for sheet in stored.refused:
            self._take_sheet(sheet)

    # What the rest of the room asks

    def offer(self, data: bytes) -> bytes:
        """Serve our own table's transcript, in place of the last. Returns its hash."""
        self._offer = address_of(data), data
        return self._offer[0]

    def wish(self, records: Mapping[bytes, Sequence[bytes]]) -> None:
        """Fetch and audit these of the running round too, each from its sources."""
        room = OFFERS_EACH * len(self.ledger.entrants) - len(self._wished)
        self._wished.update([it for it in records if it not in self._wished][:room])
        records = {at: sources for at, sources in records.items() if at in self._wished}
        self._is_due |= records != self._wishes
        self._wishes = records

    def take_own(self, data: bytes) -> bytes:
        """Audit a transcript of the running round that we have at hand. Returns its hash."""
        if (address := address_of(data)) not in self._audits:
            self._take_record(address, data)
        return address

    def is_auditing(self, address: bytes) -> bool:
        return address in self._audits

    def publish(self, sheet: Sheet) -> None:
        """The organiser's own, which it checks as anyone does. It is stored before it is told."""
        self.ledger.accept(sheet, self.games)
        self._changed()

    def beat(self, partners: Iterable[bytes]) -> None:
        """Call it each second."""
        self._is_due = True
        self._rates = {key: it for key, it in self._rates.items() if key in self._holdings}
        for key in partners:
            self._send(key, self._holding(answer=False))

    def is_lacked(self, now: float) -> bool:
        """Whether someone whom we hear has yet to come as far as we have."""
        return any(
            not it.refused and (bool(self._refused) or len(it.sheets) < len(self.ledger.sheets))
            for it, heard in self._holdings.values()
            if now - heard < SILENCE
        )

    # Talking

    def receive(self, key: bytes, message: Holding | Want | Part, now: float) -> None:
        match message:
            case Holding(answer=answer):
                before = self._holdings.get(key)
                self._is_due |= before is None or before[0].sheets != message.sheets
                self._holdings[key] = message, now
                if not answer:
                    self._send(key, self._holding(answer=True))
            case Want(address, offset) if key in self._holdings:
                rate = self._rates.setdefault(key, Rate(per_second=60, burst=120))
                if rate.allows(now) and (data := self.record(address)):
                    self._send(key, Part(address, offset, data[offset : offset + PART_BYTES]))
            case Part(address, data=data) if (
                len(data) > SHEET_BYTES and address not in self._sought
            ):
                pass  # only a transcript is this long
            case Part(address) if data := self._downloads.take(key, message, now):
                self._is_due = True
                self._take(address, data)

    def _holding(self, answer: bool) -> Holding:
        accepted = tuple(it.address for it in self.ledger.sheets)
        return Holding(accepted, tuple(it.address for it in self._refused), answer)

    def record(self, address: bytes) -> bytes | None:
        for sheet in (*self.ledger.sheets, *self._refused):
            if sheet.address == address:
                return sheet.raw
        return self._offer[1] if address == self._offer[0] else self._folder.record(address)

    # Fetching and checking

    def proceed(self, now: float) -> None:
        for address, (data, audit) in list(self._audits.items()):
            if audit.done():
                del self._audits[address]
                self._audited(address, data, audit.result())
        while self._is_due:
            self._is_due = False
            self._holdings = {k: it for k, it in self._holdings.items() if now - it[1] < SILENCE}
            records = self._wanted_records()
            for address in list(records):
                if address in self._audits or self._take_local(address):
                    del records[address]
            is_full = len(self._audits) >= AT_ONCE  # each is held in memory until its turn
            self._sought = {} if is_full else records
            self._downloads.fetch({**self._wanted_sheets(), **self._sought}, now)
            self._check_next()

    def _wanted_sheets(self) -> dict[bytes, list[bytes]]:
        """Of each member, the first that is not ours, and those that it refused."""
        ours = {it.address for it in (*self.ledger.sheets, self._next) if it}
        wanted: dict[bytes, list[bytes]] = {}
        for key, (holding, _heard) in () if self._refused else self._holdings.items():
            within_reach = holding.sheets[: len(self.ledger.sheets) + 1]
            for address in (*[it for it in within_reach if it not in ours][:1], *holding.refused):
                if address not in ours and address not in self._passed_over:
                    wanted.setdefault(address, []).append(key)
        return wanted

    def _wanted_records(self) -> dict[bytes, Sequence[bytes]]:
        wanted = {at: sources for at, sources in self._wishes.items() if at not in self.games}
        for sheet in filter(None, (*self.ledger.sheets, self._next)):
            if lacking := [it for it in sheet.records if self._lacks(it, sheet)]:
                holdings = ((key, it) for key, (it, _heard) in self._holdings.items())
                holders = [k for k, it in holdings if sheet.address in (*it.sheets, *it.refused)]
                wanted |= dict.fromkeys(lacking, holders)
        return wanted

    def _lacks(self, record: bytes, sheet: Sheet) -> bool:
        return record in self._missing or (sheet is self._next and record not in self.games)

    def _take_local(self, address: bytes) -> bool:
        if data := self.record(address):
            self._take_record(address, data)
        return bool(data)

    def _take(self, address: bytes, data: bytes) -> None:
        if address in self._wanted_sheets() and len(self._passed_over) < _MOST_PASSED_OVER:
            self._passed_over.add(address)
        with suppress(Malformed):
            if (sheet := read_sheet(data)).is_of(self.ledger.announcement):
                self._take_sheet(sheet)
        if address in self._wanted_records():
            self._take_record(address, data)

    def _take_record(self, address: bytes, data: bytes) -> None:
        if address in self._missing:
            self._folder.save_record(data)
            self._missing.remove(address)
        if address not in self.games:
            self._audits[address] = data, self._worker(partial(examine, data))

    def _audited(self, address: bytes, data: bytes, game: Game | None) -> None:
        sheets = self.ledger.sheets
        if game and sheets and game.charter.sheet == sheets[-1].address:
            self._folder.save_record(data)
        self.games[address] = game
        self.edition += 1
        self._is_due = True

    def _take_sheet(self, sheet: Sheet) -> None:
        known = [*self.ledger.sheets, self._next]
        if self._refused or sheet.number > len(known):
            return
        if (rival := known[sheet.number - 1]) is None:
            self._next = sheet
            self._missing |= {it for it in sheet.records if self._folder.record(it) is None}
        elif rival != sheet:
            proof = (rival, sheet) if rival is self._next else (sheet,)
            self._refuse(two_sheets(sheet.number), *proof)

    def _check_next(self) -> None:
        sheet = self._next
        if sheet is None or any(self._lacks(record, sheet) for record in sheet.records):
            return
        try:
            self.ledger.accept(sheet, self.games)
        except BadSheet as refusal:
            self._refuse(refusal, sheet)
        else:
            self._changed()

    def _refuse(self, refusal: BadSheet, *proof: Sheet) -> None:
        self.refusal, self._refused = refusal, proof
        self._changed()

    def _changed(self) -> None:
        ledger = self.ledger
        self._folder.save_sheets(Sheets(ledger.announcement, tuple(ledger.sheets), self._refused))
        self._next, self._wishes, self._is_due = None, {}, True
        self._passed_over.clear()
        self._wished.clear()
        self.edition += 1
        for key in self._holdings:
            self._send(key, self._holding(answer=True))
