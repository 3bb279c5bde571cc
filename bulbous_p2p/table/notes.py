"""What seats say outside the chain: chat, where they are, votes and nudges."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from bulbous_p2p.crypto.signing import Signer, is_signed
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Line, Signature
from bulbous_p2p.table.limits import Rate

CHAT, HERE, BYE, VOTE, NUDGE = TOPICS = "chat", "here", "bye", "vote", "nudge"
"""The last two are protocol 2's."""
KEPT_LINES = 16


@dataclass(frozen=True, slots=True)
class Note:
    """The text of `HERE` lists the seat's addresses, with spaces between."""

    kind: ClassVar = "note"
    seat: int
    counter: Annotated[int, lambda counter: counter < 2**63]
    topic: Annotated[str, TOPICS.__contains__]
    text: Line
    signature: Signature


class Notes:
    """The latest notes of each seat, kept for peers that missed them."""

    def __init__(self, charter: Charter) -> None:
        self.charter = charter
        self.counters = [0 for _ in charter.players]
        self.whereabouts: dict[int, Note] = {}
        self.votes: dict[int, Note] = {}
        self._chat = [deque[Note](maxlen=KEPT_LINES) for _ in charter.players]
        self._rates = [Rate(per_second=2, burst=2 * KEPT_LINES) for _ in charter.players]

    def write(self, signer: Signer, seat: int, topic: str, text: str, at_least: int) -> Note:
        """`at_least` should grow with the clock, so that counters rise across a restart."""
        content = seat, max(self.counters[seat] + 1, at_least), topic, text
        note = Note(*content, signer.sign(self._frame(*content)))
        self._keep(note)
        return note

    def take(self, note: Note, now: float) -> bool:
        """Keep a note if it is new and genuine, and its seat is not flooding us."""
        if note.seat >= len(self.counters) or note.counter <= self._last_like(note):
            return False
        if not (self.is_genuine(note) and self._rates[note.seat].allows(now)):
            return False
        self._keep(note)
        return True

    def is_genuine(self, note: Note) -> bool:
        frame = self._frame(note.seat, note.counter, note.topic, note.text)
        players = self.charter.players
        return note.seat < len(players) and is_signed(
            players[note.seat].identity, note.signature, frame
        )

    def _frame(self, seat: int, counter: int, topic: str, text: str) -> bytes:
        charter = self.charter
        return charter.domain.frame("note", charter.table_id, seat, counter, topic, text)

    def _last_like(self, note: Note) -> int:
        """A later chat line does not outdate `HERE`, or a go-between could make a seat absent."""
        latest = self._latest(note.topic)
        if latest is None:
            return self.counters[note.seat]
        return latest[note.seat].counter if note.seat in latest else 0

    def _latest(self, topic: str) -> dict[int, Note] | None:
        """Where a note is kept until the next on its subject, if it is of such a kind."""
        return {HERE: self.whereabouts, BYE: self.whereabouts, VOTE: self.votes}.get(topic)

    def after(self, counters: Sequence[int], all_whereabouts: bool) -> list[Note]:
        latest = *self.whereabouts.values(), *self.votes.values()
        kept = [*latest, *(note for chat in self._chat for note in chat)]
        seen = dict(enumerate(counters))
        missed = (
            note
            for note in kept
            if note.counter > seen.get(note.seat, 0) or (all_whereabouts and note.topic != CHAT)
        )
        return sorted(missed, key=lambda note: note.counter)

    def has_left(self, seat: int) -> bool:
        note = self.whereabouts.get(self.charter.peer_of(seat))
        return note is not None and note.topic == BYE

    def _keep(self, note: Note) -> None:
        self.counters[note.seat] = max(self.counters[note.seat], note.counter)
        if note.topic == CHAT:
            self._chat[note.seat].append(note)
        elif (latest := self._latest(note.topic)) is not None:
            latest[note.seat] = note
