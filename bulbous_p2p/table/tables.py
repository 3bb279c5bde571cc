"""All the tables of one game: the first, its continuations, and what is signed across them.

Under protocol 1 there is only the first.
"""

from collections import Counter
from dataclasses import replace

from bulbous_p2p.table import continuation
from bulbous_p2p.table.bodies import Body
from bulbous_p2p.table.charter import AWAY, CONVICTED, RESIGNED, Charter
from bulbous_p2p.table.entry import CONCESSION, RESIGNATION, Entry, Unsigned
from bulbous_p2p.table.limits import NEWCOMER_PROPOSALS, PROPOSALS
from bulbous_p2p.table.offences import EQUIVOCATION, Offence
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.state import CheckedBody

Occupant = tuple[bytes, int]
"""One holder of a seat: the table at which their keys were new, and the seat."""


class UnknownTable(Unsigned):
    """The entry names a table that we cannot place, perhaps because we are behind."""


class Tables:
    """Gives each entry to its table's referee, and judges what no single table can."""

    def __init__(self, first: Referee) -> None:
        self.first = first
        self.referees = {first.charter.table_id: first}
        """By table id, each after its parent. A proposal is here from its first consent."""
        self.resignations: dict[Occupant, Entry] = {}
        self.concessions: dict[Occupant, tuple[Entry, Referee]] = {}
        """The closing of each winner by resignation, and the referee that judged it."""
        self._consents: dict[Occupant, dict[bytes, Entry]] = {}  # by the table that each leaves
        self._played: dict[Occupant, dict[bytes, tuple[Entry, Entry]]] = {}  # first and last
        self._sponsors: dict[bytes, Occupant] = {}  # whose budget each table came from
        self._proposals = Counter[tuple[Occupant, bool]]()  # its own, and its newcomers'
        self._stored: list[Entry] = []  # from our own files, and not yet to be placed
        self._unplaced: dict[bytes, Charter] = {}
        self._conceded: dict[tuple[bytes, tuple[int, ...]], Referee] = {}

    # Who is who

    def parent(self, referee: Referee) -> Referee | None:
        continues = referee.charter.continues
        return self.referees[continues.parent] if continues else None

    def line(self, referee: Referee) -> list[Referee]:
        """From the first table to this one."""
        parent = self.parent(referee)
        return [*(self.line(parent) if parent else ()), self.referees[referee.charter.table_id]]

    def occupant(self, charter: Charter, seat: int) -> Occupant:
        while charter.continues and seat not in charter.newcomers:
            charter = self.referees[charter.continues.parent].charter
        return charter.table_id, seat

    def last_consent(self, charter: Charter, seat: int) -> bytes:
        """The table that this seat's occupant last consented to, as far as we know."""
        occupant = self.occupant(charter, seat)
        table_id, left = occupant[0], dict(self._consents.get(occupant, {}))
        while table_id in left:
            table_id = left.pop(table_id).table_id
        return table_id

    def resigned(self, charter: Charter) -> set[int]:
        seats = range(len(charter.players) if self.resignations else 0)
        return {seat for seat in seats if self.occupant(charter, seat) in self.resignations}

    def reasons(self, charter: Charter) -> tuple[str | None, ...]:
        """Why a continuation replaces each seat. A claim that has no proof counts as `AWAY`."""
        if charter.continues is None:
            return (None,) * len(charter.players)
        parent = self.referees[charter.continues.parent].charter
        proved = {RESIGNED: self.resigned(parent), CONVICTED: self.convicted(parent)}
        cited = enumerate(charter.continues.reasons)
        return tuple(why if seat in proved.get(why or "", [seat]) else AWAY for seat, why in cited)

    def convicted(self, charter: Charter) -> set[int]:
        return {
            it.seat for it in self.offences if self._guilty(it) == self.occupant(charter, it.seat)
        }

    @property
    def offences(self) -> tuple[Offence, ...]:
        """The earliest of each convicted occupant: by its table's depth and id, then by rank."""
        if not (judges := [it for it in self._judges() if it.offences]):
            return ()
        judges.sort(key=lambda it: (len(self.line(it)), it.charter.table_id, it.first_step))
        earliest: dict[Occupant, Offence] = {}
        for offence in (it for judge in judges for it in judge.offences):
            earliest.setdefault(self._guilty(offence), offence)
        return tuple(earliest.values())

    def offences_on(self, referee: Referee) -> tuple[Offence, ...]:
        """Of those who sat on the line to a table. Anyone can invent a newcomer elsewhere."""
        line = [it.charter.table_id for it in self.line(referee)] if self.offences else []
        joined = ((it, self._guilty(it)[0]) for it in self.offences)
        return tuple(replace(it, by_newcomer=at != line[0]) for it, at in joined if at in line)

    def _guilty(self, offence: Offence) -> Occupant:
        return self.occupant(self.referees[offence.entries[-1].table_id].charter, offence.seat)

    def _judges(self) -> list[Referee]:
        return [*self.referees.values(), *self._conceded.values()]

    def is_on_line(self, charter: Charter, entry: Entry) -> bool:
        """Whether an entry's parent head lies on the way to a continuation."""
        while continues := charter.continues:
            parent = self.referees[continues.parent]
            if parent.fits(entry) and entry.step <= continues.step:
                return True
            charter = parent.charter
        return False

    def winners_by_resignation(self, referee: Referee) -> tuple[int, ...]:
        """The one side that is left, if the others have resigned. Its resigners do not win."""
        gone = self.resigned(referee.charter)
        if not gone or referee.result or not referee.step:
            return ()
        left = [side for side in referee.state.game.sides() if not gone.issuperset(side)]
        return tuple(seat for seat in left[0] if seat not in gone) if len(left) == 1 else ()

    def conceded(self, referee: Referee, step: int) -> Referee:
        """A referee for the closings on the parent head of a step, where there are such winners."""
        key = referee.heads[step], self.winners_by_resignation(referee)
        if key not in self._conceded:
            state = referee.state_at(step).conceded(key[1])
            self._conceded[key] = Referee(referee.charter, state, referee.checked)
        return self._conceded[key]

    def loose(self) -> list[Entry]:
        """What stands in no chain: resignations, closings after them, and evidence."""
        closings = (closing for closing, _referee in self.concessions.values())
        evidence = (entry for offence in self.offences for entry in offence.entries)
        return [*self.resignations.values(), *closings, *evidence]

    def kept(self) -> list[bytes]:
        """All that a transcript needs."""
        chains = (raw for referee in self.referees.values() for raw in referee.kept())
        return list(dict.fromkeys((*chains, *(entry.raw for entry in self.loose()))))

    # Judging

    def receive(self, entry: Entry, stored: bool = False) -> list[Entry]:
        """As `Referee.receive`. It raises `UnknownTable` too, unless the entry is `stored`."""
        if not self.first.charter.version.plays_on:
            return self.first.receive(entry, stored)
        if (referee := self.place(entry)) is None:
            if not stored:
                raise UnknownTable
            self._keep_for_later(entry)
            return []
        if entry.step == CONCESSION:
            return self._take_concession(referee, entry)
        if entry.step == RESIGNATION and self._is_resignation(referee.charter, entry):
            occupant = entry.table_id, entry.seat
            is_new = occupant not in self.resignations
            self.resignations.setdefault(occupant, entry)
            return [entry] if is_new else []
        kept = referee.receive(entry, stored)
        if entry in kept and referee.holds(entry):
            kept += self._compare(entry)
        return kept

    def _keep_for_later(self, entry: Entry) -> None:
        """Its signature can be checked if the file has held a consent to its table."""
        if proposed := continuation.proposed_in(entry, self.first.charter.version):
            self._unplaced[entry.table_id] = proposed
        known = self.referees.get(entry.table_id)
        if (charter := known.charter if known else self._unplaced.get(entry.table_id)) is None:
            raise UnknownTable
        entry.authenticate(charter)
        self._stored.append(entry)

    def ready(self) -> list[Entry]:
        """Hand back the early entries that can now be judged."""
        entries = [entry for referee in self.referees.values() for entry in referee.ready()]
        for entry in [it for it in self._stored if self.place(it)] if not entries else ():
            self._stored.remove(entry)
            referee = self.referees[entry.table_id]
            if entry.step >= RESIGNATION or referee.fits(entry):
                entries.append(entry)
            else:
                referee.receive(entry, stored=True)
        return entries

    def place(self, entry: Entry) -> Referee | None:
        """The referee of an entry's table. A sound consent to a new table opens one."""
        referee = self.referees.get(entry.table_id)
        if referee and entry.step == CONCESSION:
            if entry.parent not in referee.heads[1:] or not self.winners_by_resignation(referee):
                return None
            later = referee.log[referee.heads.index(entry.parent) + 1 :]
            return None if any(entry.seat in step for step in later) else referee
        return referee or self._open(entry)

    def _open(self, entry: Entry) -> Referee | None:
        """A stayer's consent carries its table's charter, so nothing unsigned is ever kept."""
        charter = continuation.proposed_in(entry, self.first.charter.version)
        continues = charter.continues if charter else None
        parent = self.referees.get(continues.parent) if continues else None
        if not (charter and continues and parent and continuation.goes_on_from(charter, parent)):
            return None
        entry.authenticate(charter)
        occupant = self.occupant(parent.charter, entry.seat)
        sponsor = self._sponsors.get(occupant[0], occupant)
        budget = sponsor, sponsor == occupant
        if self._proposals[budget] >= (PROPOSALS if sponsor == occupant else NEWCOMER_PROPOSALS):
            return None
        self._proposals[budget] += 1
        state = parent.state_at(continues.step)
        if not state.can_continue(bool(charter.newcomers)):
            return None
        self._sponsors[charter.table_id] = sponsor
        self.referees[charter.table_id] = Referee(charter, state.continued(charter), parent.checked)
        return self.referees[charter.table_id]

    def _is_resignation(self, charter: Charter, entry: Entry) -> bool:
        entry.authenticate(charter)
        is_own = entry.parent == charter.players[entry.seat].identity.raw
        return is_own and entry.seat in charter.newcomers and not entry.body

    def _take_concession(self, referee: Referee, entry: Entry) -> list[Entry]:
        entry.authenticate(referee.charter)
        occupant = self.occupant(referee.charter, entry.seat)
        if earlier := self.concessions.get(occupant):
            closing, judge = earlier
            is_rival = closing.table_id == entry.table_id and closing.digest != entry.digest
            return judge.blame(EQUIVOCATION, closing, entry) if is_rival else []
        if entry.seat not in self.winners_by_resignation(referee):
            return []  # it may have been a winner when it signed, and have resigned since
        judge = self.conceded(referee, referee.heads.index(entry.parent))
        self.concessions[occupant] = entry, judge
        return judge.receive(entry)

    def accept(self, referee: Referee, entry: Entry, checked: CheckedBody[Body]) -> None:
        """Add an entry of our own, which has just passed the referee's check."""
        referee.accept(entry, checked)
        if entry.step == CONCESSION:
            self.concessions[self.occupant(referee.charter, entry.seat)] = entry, referee
        else:
            self._compare(entry)

    def _compare(self, entry: Entry) -> list[Entry]:
        """Hold an entry that its referee has just accepted against those of other tables."""
        referee = self.referees[entry.table_id]
        occupant, continues = self.occupant(referee.charter, entry.seat), referee.charter.continues
        rivals: list[tuple[Entry, Entry]] = []
        if entry.step == 0 and continues and (leaves := continues.previous[entry.seat]):
            earlier = self._consents.setdefault(occupant, {}).setdefault(leaves, entry)
            rivals = [(earlier, entry)] if earlier is not entry else []
        elif entry.step > 0 and not (referee.result and entry.step == referee.step):
            played = self._played.setdefault(occupant, {})
            own = played[entry.table_id] = played.get(entry.table_id, (entry,))[0], entry
            pairs = (self._on_two_lines(own, it) for it in played.values() if it is not own)
            rivals = [pair for pair in pairs if pair]
        evidence = []
        for pair in rivals:
            one, other = sorted(pair, key=self._depth)
            evidence += self.referees[other.table_id].blame(EQUIVOCATION, one, other)
        return [it for it in evidence if not self.referees[it.table_id].holds(it)]

    def _depth(self, entry: Entry) -> tuple[int, bytes]:
        return len(self.line(self.referees[entry.table_id])), entry.table_id

    def _on_two_lines(self, *spans: tuple[Entry, Entry]) -> tuple[Entry, Entry] | None:
        """Given the first and last entries that an occupant played at each of two tables."""
        (_first, last), (first, _last) = sorted(spans, key=lambda span: self._depth(span[0]))
        deeper = self.referees[first.table_id].charter
        return None if self.is_on_line(deeper, last) else (last, first)
