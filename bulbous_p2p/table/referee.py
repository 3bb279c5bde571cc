"""The one judge of entries, for players, spectators, resuming and audits. It holds no secret."""

from collections import Counter, deque
from dataclasses import asdict
from typing import cast

from bulbous_p2p.engine.contract import Illegal, Over
from bulbous_p2p.table.bodies import Body, Closing, Nonce, Play, Shares, Shuffling
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.entry import Entry, next_head
from bulbous_p2p.table.evidence import Evidence
from bulbous_p2p.table.offences import EQUIVOCATION, CheckCounts, Forbidden, Offence
from bulbous_p2p.table.state import CheckedBody, Step, TableState

STRAYS_EACH = 8


class Referee:
    """Keeps one chain, which it never rewinds, and the evidence against each seat.

    An offence does not stop the referee, so a complete chain always yields its result. It is the
    seats that stop playing.
    """

    def __init__(
        self, charter: Charter, state: TableState | None = None, counts: CheckCounts | None = None
    ) -> None:
        """A table that goes on from another starts with its `state`, and its `counts`."""
        self.charter = charter
        self.state = state or TableState(charter)
        self._start = state and state.copy(), counts
        self.first_step = self.state.step
        self.heads = [self.state.head]  # the parent of each step, the open one included
        self._said: list[Step[Body]] = []  # of each closed step
        self.log: list[dict[int, Entry]] = [{}]  # the accepted entries, by step and seat
        self.checked_bodies: dict[int, CheckedBody[Body]] = {}  # of the open step
        self._evidence = Evidence()
        self._accused: dict[int, Entry] = {}  # by seat, its earliest forbidden entry
        # Signed, but on a parent that we do not hold: early, or from the other side of a fork.
        self._strays = [deque[Entry](maxlen=STRAYS_EACH) for _ in charter.players]
        self._stored: dict[int, list[Entry]] = {}  # likewise, by step, but from our own files
        self._counts = Counter[str](asdict(counts) if counts else {})

    @property
    def step(self) -> int:
        return self.state.step

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.state.owed if seat not in self.checked_bodies)

    @property
    def result(self) -> Over | None:
        need = self.state.game.need
        return need if isinstance(need, Over) else None

    @property
    def closings(self) -> dict[int, CheckedBody[Closing]]:
        return cast(dict[int, CheckedBody[Closing]], self.checked_bodies if self.result else {})

    @property
    def offences(self) -> tuple[Offence, ...]:
        """The earliest of each seat that is convicted, by rank."""
        return self._evidence.earliest

    @property
    def offence(self) -> Offence | None:
        """The one that is named."""
        return self.offences[0] if self.offences else None

    @property
    def checked(self) -> CheckCounts:
        return CheckCounts(**self._counts)

    def kept(self) -> list[bytes]:
        """The chain in order, and then the evidence: all that a transcript needs."""
        chain = [entry.raw for entries in self.log for entry in entries.values()]
        evidence = (raw for offence in self._evidence.taken for raw in offence.evidence)
        return list(dict.fromkeys((*chain, *evidence)))

    def restarted(self) -> "Referee":
        """One that is back at our first step, and shares our evidence."""
        state, counts = self._start
        referee = Referee(self.charter, state and state.copy(), counts)
        referee._evidence = self._evidence
        return referee

    def state_at(self, step: int) -> TableState:
        """A copy of the state when that step was open. No proof is checked again."""
        if step == self.step:
            return self.state.copy()
        state = self.restarted().state
        for said, head in zip(self._said[:step], self.heads[1:], strict=False):
            state.close(said, head)
        return state

    def parse(self, raw: bytes) -> Entry:
        """Raises `Unsigned`."""
        return Entry.parse(self.charter.domain, raw)

    def holds(self, entry: Entry) -> bool:
        accepted = self._accepted(entry)
        return accepted is not None and accepted.digest == entry.digest

    def fits(self, entry: Entry) -> bool:
        """Whether the entry's parent is the head that we verified for its step."""
        index = self._index(entry)
        return index is not None and entry.parent == self.heads[index]

    def receive(self, entry: Entry, stored: bool = False) -> list[Entry]:
        """Judge an entry from anywhere. Returns what is new to keep: itself, or evidence.

        Raises `Unsigned`. After a step closes, offer what `ready` returns. Any number of `stored`
        entries may wait for their parent, since no peer chose how many there are.
        """
        if entry in (self._accepted(entry), self._accused.get(entry.seat)):
            return []
        entry.authenticate(self.charter)
        if self.holds(entry):
            return []
        evidence: list[Entry] = []
        if rival := self._rival(entry):
            evidence = self.blame(EQUIVOCATION, rival, entry)
        if not self.fits(entry):
            if stored:
                self._stored.setdefault(entry.step, []).append(entry)
            elif entry not in self._strays[entry.seat]:
                self._strays[entry.seat].append(entry)
            return evidence
        if self._accepted(entry):
            return evidence
        try:
            self.accept(entry, self.check(entry))
        except Forbidden as forbidden:
            return evidence or self.blame(forbidden.code, entry)
        except Illegal as illegal:
            return evidence or self.blame(illegal.code, entry, rule=illegal)
        return [entry, *(other for other in evidence if other is not entry)]

    def ready(self) -> list[Entry]:
        """Hand back the early entries whose parent has since been verified."""
        entries = [entry for strays in self._strays for entry in strays if self.fits(entry)]
        for entry in entries:
            self._strays[entry.seat].remove(entry)
        return [*filter(self.fits, self._stored.pop(self.step, ())), *entries]

    def check(self, entry: Entry) -> CheckedBody[Body]:
        """Check an entry that `fits`, changing nothing. Raises `Forbidden` or `Illegal`."""
        if entry.step != self.step or entry.seat not in self.waiting_for:
            raise Forbidden("out-of-turn")
        return self.state.check(entry.seat, entry.body)

    def accept(self, entry: Entry, checked: CheckedBody[Body]) -> None:
        """Add an entry that has just passed `check`."""
        self.log[-1][entry.seat] = entry
        self.checked_bodies[entry.seat] = checked
        self._count(checked)
        if self.waiting_for or self.result:
            return
        head = next_head(self.charter.domain, self.state.head, self.log[-1].values())
        self._said.append(dict(sorted(self.checked_bodies.items())))
        try:
            self.state.close(self._said[-1], head)
        except (Forbidden, Illegal) as error:
            raise RuntimeError("the rules refused a step that they had allowed") from error
        self.heads.append(head)
        self.log.append({})
        self.checked_bodies = {}

    def _accepted(self, entry: Entry) -> Entry | None:
        index = self._index(entry)
        return None if index is None else self.log[index].get(entry.seat)

    def _index(self, entry: Entry) -> int | None:
        index = entry.step - self.first_step
        return (
            index
            if entry.table_id == self.charter.table_id and 0 <= index < len(self.log)
            else None
        )

    def _rival(self, entry: Entry) -> Entry | None:
        """Something else that the same seat signed for the same step."""
        waiting = *self._stored.get(entry.step, ()), *self._strays[entry.seat]
        for other in (self._accepted(entry), self._accused.get(entry.seat), *waiting):
            same_turn = other and (other.step, other.seat) == (entry.step, entry.seat)
            if other and same_turn and other.digest != entry.digest:
                return other
        return None

    def blame(self, code: str, *entries: Entry, rule: Illegal | None = None) -> list[Entry]:
        """Note an offence at the last of these entries. Returns the evidence that is new."""
        last = entries[-1]
        offence = Offence(last.seat, last.step, code, entries, rule, self.charter.names[last.seat])
        if not self._evidence.take(offence):
            return []
        if code != EQUIVOCATION:
            self._accused[last.seat] = last
        return [entry for entry in entries if not self.holds(entry)]

    def _count(self, checked: CheckedBody[Body]) -> None:
        counts, closes = self._counts, not self.waiting_for
        counts["signatures"] += 1
        counts["shown"] += len(checked.cards)
        counts["seals"] += len(checked.secrets)
        match checked.body:
            case Shuffling():
                counts["shuffles"] += 1
            case Shares() if closes:
                counts["deals"] += len(self.state.receivers)
            case Nonce() if closes:
                counts["tosses"] += 1
            case Play():
                counts["moves"] += 1
            case Closing():
                counts["seeds"] += 1
