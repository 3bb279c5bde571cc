"""What the organiser gathers from one table of the running round, and what it will cite."""

from collections import Counter
from collections.abc import Mapping

from bulbous_p2p.net.room_messages import Progress
from bulbous_p2p.tournament.archive import OFFERS_EACH, Archive
from bulbous_p2p.tournament.folder import Collected
from bulbous_p2p.tournament.games import Cited, in_citing_order, joined

LAG = 2.0
"""Seconds that a seat gets to see the end that another has shown, before its copy is fetched."""
EVERY_COPY = 15.0
"""Seconds that a game with a result waits for the copies of its other seats."""

Members = tuple[int, ...]


class Collection:
    """It joins every seat's copy of the game, since one seat's may leave out what harms it."""

    def __init__(self, archive: Archive, number: int, kept: Collected, now: float) -> None:
        self._archive, self._number = archive, number
        self.progress = Progress(archive.ledger.tables[number], 0, None, False)
        """As most of its seats report it."""
        self.moved, self.closed = now, kept.closed
        self.cited: list[Cited] = []
        self.is_settled = False
        """Its game has a result, and every seat has had the chance to add to it."""
        self.is_pending = bool(kept.records)
        """A copy is being audited, or has shown a result. Closing the table must not lose that."""
        self._kept = kept.records
        self._steps = Counter[bytes]()
        self._offers: dict[bytes, bytes] = {}  # who first offered each record
        self._joined: dict[frozenset[bytes], bytes] = {}
        self._scored: float | None = None
        self._local = [archive.take_own(data) for data in map(archive.record, kept.records) if data]

    @property
    def kept(self) -> Collected:
        """What to store, so that a crash loses no game whose players have gone home."""
        return Collected(tuple(it.address for it in self.cited) or self._kept, self.closed)

    @property
    def scores(self) -> bool:
        return bool(self.cited and self.cited[0].game.places)

    def follow(self, reports: Mapping[bytes, Progress], now: float) -> dict[bytes, list[bytes]]:
        """Take each seat's report, by its key. Returns the records to fetch, with their sources."""
        self._note_steps(reports, now)
        self._weigh()
        self._scored = (self._scored or now) if self.scores else None
        waited = now - (self._scored or now)
        weighed = {it for it in self._offers if it in self._archive.games}
        lacking = {
            key: it.record
            for key, it in reports.items()
            if it.record and it.record not in weighed and (it.over or it.step)
        }
        known = *self._offers, *self._local, *self._joined.values()
        is_busy = any(map(self._archive.is_auditing, known))
        is_whole = not is_busy and (not lacking or waited > EVERY_COPY)
        self.is_settled = self.scores and (self.is_settled or is_whole)
        self.is_pending = is_busy or self.scores
        wishes: dict[bytes, list[bytes]] = {}
        for key, record in lacking.items():
            may_offer = list(self._offers.values()).count(key) < OFFERS_EACH
            if may_offer and (reports[key].over or waited > LAG):
                self._offers.setdefault(record, key)
            if record in self._offers:
                wishes.setdefault(record, []).append(key)
        return wishes

    def _note_steps(self, reports: Mapping[bytes, Progress], now: float) -> None:
        """Each seat's count is its own, so that a false one cannot hide the others' moves."""
        for key, report in reports.items():
            if report.step > self._steps[key]:
                self._steps[key], self.moved = report.step, now
        tables = Counter(it.members for it in reports.values())
        if tables:
            members = max(tables, key=lambda it: (tables[it], it == self.progress.members))
            steps = sorted(it.step for it in reports.values() if it.members == members)
            self.progress = Progress(members, steps[len(steps) // 2], None, False)

    def _weigh(self) -> None:
        copies: dict[Members, set[bytes]] = {}
        for cited in filter(None, map(self._cite, (*self._offers, *self._local))):
            copies.setdefault(cited.members, set()).add(cited.address)
        wholes = [self._join(frozenset(it)) for it in copies.values()]
        if all(it in self._archive.games for it in wholes):
            self.cited = in_citing_order(list(filter(None, map(self._cite, wholes))))

    def _cite(self, address: bytes) -> Cited | None:
        return self._archive.ledger.cite(self._number, address, self._archive.games.get(address))

    def _join(self, copies: frozenset[bytes]) -> bytes:
        """Honest seats offer the same bytes for the same entries, so this seldom makes new ones."""
        if copies not in self._joined:
            held = list(filter(None, map(self._archive.record, copies)))
            whole = self._archive.take_own(joined(held)) if len(held) > 1 else min(copies)
            self._joined[copies] = whole
        return self._joined[copies]
