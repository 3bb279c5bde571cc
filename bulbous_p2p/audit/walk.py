"""One pass of the referees over a file's entries, in an order that owes nothing to the file's."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby, islice

from bulbous_p2p.audit.forks import Ending, Forks
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.continuation import proposed_in
from bulbous_p2p.table.entry import CONCESSION, RESIGNATION, Entry, Unsigned
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.tables import Tables, UnknownTable


class Walk:
    """Table by table, each after its parent."""

    def __init__(self, charter: Charter, records: Iterable[bytes]) -> None:
        self.tables = Tables(Referee(charter))
        self.unsigned = False
        self.told: dict[tuple[bytes, int], int] = {}
        """How many resolutions precede each step, by table id and step."""
        self.forks: dict[bytes, Forks] = {}
        self._endings: dict[bytes, tuple[list[Ending], bool]] = {}  # and whether one counts
        self._charters = {charter.table_id: charter}
        self._signed = defaultdict[bytes, dict[bytes, Entry]](dict)  # by table id and digest
        self._sort(charter, records)
        self.speakers = tuple(sorted({it.seat for it in self._signed[charter.table_id].values()}))
        due = [charter.table_id]
        for table_id in due:
            if self._walk(table_id):
                due += sorted(it.table_id for it in self._children(table_id))
        for table_id in self.forks:
            self._settle(table_id)
        for table_id in self.forks if charter.version.plays_on else ():
            self._judge(it for it in self._in_order(table_id, set()) if it.step == CONCESSION)

    def endings(self, referee: Referee) -> list[Ending]:
        return self._endings.get(referee.charter.table_id, ([], True))[0]

    def is_unsettled(self, referee: Referee) -> bool:
        endings, is_settled = self._endings.get(referee.charter.table_id, ([], True))
        return bool(endings) and not is_settled

    def _sort(self, first: Charter, records: Iterable[bytes]) -> None:
        """Keep what is signed for a table of which the file holds a stayer's consent."""
        entries = []
        for record in sorted(records):
            try:
                entries.append(Entry.parse(first.domain, record))
            except Unsigned:
                self.unsigned = True
        for entry in entries:
            if entry.table_id not in self._charters and (it := proposed_in(entry, first.version)):
                with suppress(Unsigned):
                    entry.authenticate(it)
                    self._charters[entry.table_id] = it
        for entry in entries:
            try:
                entry.authenticate(self._charters.get(entry.table_id, first))
            except Unsigned:
                self.unsigned = True
            else:
                self._signed[entry.table_id].setdefault(entry.digest, entry)

    def _children(self, table_id: bytes) -> list[Charter]:
        return [
            it for it in self._charters.values() if it.continues and it.continues.parent == table_id
        ]

    def _walk(self, table_id: bytes) -> bool:
        """Returns whether the table could be placed."""
        signed = self._signed[table_id].values()
        for entry in self._in_order(table_id, set()):
            if entry.step == 0:
                self.tables.place(entry)
        if (referee := self.tables.referees.get(table_id)) is None:
            return False
        self.forks[table_id] = forks = Forks(referee, signed)
        entries = self._in_order(
            table_id, self._anchored(table_id) if forks.equivocators else set()
        )
        plays_on = referee.charter.version.plays_on
        self.told[table_id, 0] = len(referee.state.served)
        for turn, rivals in groupby(entries, key=lambda entry: (entry.step, entry.seat)):
            # Two contents prove an equivocation, so the referee is spared the proofs of any more.
            most = {RESIGNATION: None, CONCESSION: 0}.get(turn[0], 2) if plays_on else 2
            self._judge(islice(rivals, most))
            self.told.setdefault((table_id, referee.step), len(referee.state.served))
        return True

    def _in_order(self, table_id: bytes, first: set[bytes]) -> list[Entry]:
        entries = self._signed[table_id].values()
        is_later = bool(self._charters[table_id].continues)
        newcomers = self._charters[table_id].newcomers if is_later else ()
        return sorted(
            entries,
            key=lambda it: (it.step, it.seat in newcomers, it.seat, it.digest not in first, it.raw),
        )

    def _anchored(self, table_id: bytes) -> set[bytes]:
        """Past a fork, the branch that most seats which did not equivocate went on from."""
        forks = self.forks[table_id]
        anchors = defaultdict[tuple[int, bytes], tuple[bool, int]](lambda: (False, 0))
        for child in self._children(table_id):
            seats = {it.seat for it in self._signed[child.table_id].values() if it.step == 0}
            assert child.continues
            anchor = child.continues.step, child.continues.anchor
            same = enumerate(zip(child.players, self._charters[table_id].players, strict=False))
            stayers = {seat for seat, (now, before) in same if now == before} & seats
            support = len(stayers - forks.equivocators)
            has_started = support > 0 and len(seats) == len(child.players)
            anchors[anchor] = max(anchors[anchor], (has_started, support))
        best = max(anchors, key=lambda it: (anchors[it], it), default=None)
        return forks.leading_to(*best) if best else set()

    def _judge(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            with suppress(UnknownTable):  # a winner's closing, with no resignation to go with it
                self.tables.receive(entry)

    def _settle(self, table_id: bytes) -> None:
        """Past an equivocation, the walk may have taken a dead branch, or a false ending."""
        if self.forks[table_id].equivocators:
            endings, settled = self.forks[table_id].settle()
            self._endings[table_id] = endings, settled is not None
            self.tables.referees[table_id] = settled or self.tables.referees[table_id]
            self.tables.first = self.tables.referees[self.tables.first.charter.table_id]
