"""One process's place at a table: a referee, the seats that it plays, and talk with the others."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from bulbous_p2p.engine.contract import Illegal, Move
from bulbous_p2p.table import catch_up
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.entry import Entry, Unsigned, step_of
from bulbous_p2p.table.limits import SPECTATORS
from bulbous_p2p.table.notes import Note, Notes
from bulbous_p2p.table.offences import Forbidden
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat, Signed

HEARTBEAT = 1.0
SILENCE = 4.0
"""Seconds without a word, after which a peer counts as away."""
CLAIM = 3.0
"""Seconds that a resuming seat waits for entries which a peer claims to hold, and does not send."""

Message = Status | Entries | Note

log = logging.getLogger(__name__)


class Journal(Protocol):
    """A seat's durable memory. If a method raises, the peer must not be used again."""

    def append(self, entry: bytes) -> None:
        """Add to the transcript. It need not be durable yet."""

    def commit(self, signed: Signed) -> None:
        """Return only when this entry, and all that was appended before, will survive a crash."""


@dataclass(slots=True)
class _Other:
    """What we know of another peer or a spectator."""

    heard: float | None = None
    status: Status | None = None
    asked_at: int | None = None  # our step when we last told it of a gap


class Peer:
    """Has no socket, clock or thread: the caller passes in messages and the time.

    `send` must not block, and may lose messages. `changed` is called after each entry that is
    kept, and `noted` with each new note. A spectator is a peer with no seats.
    """

    def __init__(
        self,
        referee: Referee,
        seats: Sequence[Seat],
        journal: Journal,
        send: Callable[[bytes, Message], None],
        changed: Callable[[], None] = lambda: None,
        noted: Callable[[Note], None] = lambda note: None,
        is_behind: bool = False,
    ) -> None:
        self.referee = referee
        self.seats = seats
        self.notes = Notes(referee.charter)
        self._journal, self._send, self._changed, self._noted = journal, send, changed, noted
        self._local = {seat.number for seat in seats}
        peers = referee.charter.peers
        self._peers = {key: _Other() for key, seat in peers.items() if seat not in self._local}
        self._spectators: dict[bytes, _Other] = {}
        self._now = 0.0
        self._next_heartbeat: float | None = None
        # Others may hold entries of ours that this copy of our files lacks.
        self.caught_up = not (is_behind and self._peers)
        self._claims_until: float | None = None

    # Playing

    def deciders(self) -> list[Seat]:
        """Our seats that owe a decision."""
        return [seat for seat in self.seats if self.caught_up and seat.must_decide()]

    def play(self, seat: Seat, move: Move) -> None:
        """Make the decision of one of `deciders`. Raises `Illegal`."""
        if seat not in self.deciders():
            raise Illegal("out-of-turn", "It is not this player's turn.")
        self._publish(seat, seat.play(move))
        self.work()

    def work(self) -> None:
        """Make every entry that we owe and that needs no decision."""
        while self._take_ready() or any(self._speak(seat) for seat in self.seats):
            pass

    def _speak(self, seat: Seat) -> bool:
        if stored := seat.stored_entry():
            return self._take(stored)
        # A closing is the same whenever it is made, so nobody can hold another of ours.
        is_safe = self.caught_up or self.referee.result is not None
        if is_safe and seat.may_sign() and self.referee.state.kind is not Play:
            self._publish(seat, seat.sign(seat.forced_body()))
            return True
        return False

    def _publish(self, seat: Seat, signed: Signed) -> None:
        """Check, store, and only then send: a step signed twice would frame the player."""
        entry = self.referee.parse(signed.entry)
        try:
            checked = self.referee.check(entry)
        except (Forbidden, Illegal) as error:
            raise RuntimeError(f"our own entry was refused: {error.code}") from None
        self._journal.commit(signed)
        seat.remember(signed)
        self._journal.append(entry.raw)
        self._spread(Entries((entry.raw,)), entry.seat)
        self.referee.accept(entry, checked)
        self._after_keeping()

    def note(self, topic: str, text: str, at_least: int) -> Note:
        """Say something outside the chain, as the first of our seats."""
        seat = self.seats[0]
        note = self.notes.write(seat.signer, seat.number, topic, text, at_least)
        self._spread(note, seat.number)
        return note

    # Listening

    def admit(self, key: bytes, now: float) -> bool:
        """Let a spectator in, if there is room."""
        if key not in self._spectators and len(self._spectators) >= SPECTATORS:
            return False
        self._spectators.setdefault(key, _Other()).heard = now
        return True

    def knows(self, key: bytes) -> bool:
        return key in self._peers or key in self._spectators

    def receive(self, key: bytes, message: Message, now: float) -> None:
        """Handle a message from the holder of a transport key. A stranger's is dropped."""
        other = self._peers.get(key) or self._spectators.get(key)
        if other is None:
            log.debug("dropped %s from %s, who is not at this table", message.kind, key[:2].hex())
            return
        self._now = now
        returned = not self._is_near(other) or other.status is None
        other.heard = now
        match message:
            case Status():
                self._on_status(key, other, message, returned)
            case Entries() if key in self._peers:
                self._on_entries(key, other, message)
            case Note() if key in self._peers and self.notes.take(message, now):
                self._spread(message, message.seat, source=key)
                self._noted(message)
        self.work()

    def adopt(self, entries: Iterable[bytes], source: bytes | None = None) -> bool:
        """Take in entries, as a peer sends them. Returns whether any lacked its parent."""
        gap = False
        for raw in entries:
            try:
                entry = self.referee.parse(raw)
                self._take(entry, source)
            except Unsigned:
                log.debug("dropped an unsigned entry")
                break  # an honest peer passes on only what it has checked
            gap |= not self.referee.fits(entry)
            while self._take_ready():
                pass
        return gap

    def adopt_file(self, entries: Iterable[bytes]) -> None:
        """Take in a transcript's entries, which may be in any order, with junk among them."""
        for raw in sorted(entries, key=step_of):
            self.adopt([raw])

    def is_about_us(self, message: Message) -> bool:
        """Whether a message belongs to this table, and not to another between the same keys."""
        match message:
            case Status(heads=heads):
                return not set(heads).isdisjoint(self.referee.heads)
            case Entries(entries):
                return all(raw.startswith(self.referee.charter.table_id) for raw in entries)
            case Note():
                return self.notes.is_genuine(message)

    def _on_status(self, key: bytes, other: _Other, status: Status, returned: bool) -> None:
        other.status = status
        if batch := catch_up.batch_for(self.referee, status):
            self._send(key, batch)
        # A status names one offence, and one counter for each seat. Those may hide the others.
        for offence in self.referee.offences[1:] if returned else ():
            self._send(key, Entries(offence.evidence))
        for note in self.notes.after(status.notes, all_whereabouts=returned):
            self._send(key, note)
        behind = key in self._peers and catch_up.has_more(self.referee, status)
        if not status.answer and (returned or behind):
            self._send(key, self.status(answer=True))
        self._check_caught_up()

    def _on_entries(self, key: bytes, other: _Other, message: Entries) -> None:
        before = self.referee.step
        gap = self.adopt(message.entries, key)
        step = self.referee.step
        if step > before:
            self._claims_until = None
        if (message.more and step > before) or (gap and other.asked_at != step):
            other.asked_at = step
            self._send(key, self.status(answer=True))
        self._check_caught_up()

    def _check_caught_up(self) -> None:
        if self.caught_up or not (claims := [it.status for it in self._near_peers() if it.status]):
            return
        self._claims_until = self._claims_until or self._now + CLAIM
        behind = any(catch_up.has_more(self.referee, status) for status in claims)
        self.caught_up = not behind or self._now >= self._claims_until

    def _take_ready(self) -> bool:
        ready = self.referee.ready()
        for entry in ready:
            self._take(entry)
        return bool(ready)

    def _take(self, entry: Entry, source: bytes | None = None) -> bool:
        known = self.referee.offences
        kept = self.referee.receive(entry)
        for new in kept:
            self._journal.append(new.raw)
            if self.referee.holds(new):
                self._spread(Entries((new.raw,)), new.seat, source)
        for offence in self.referee.offences:
            if offence not in known:
                self._tell_all(Entries(offence.evidence))
        if kept:
            self._after_keeping()
        return bool(kept)

    def _after_keeping(self) -> None:
        log.debug("step %d waits for seats %s", self.referee.step, self.referee.waiting_for)
        if self.referee.offence or self.is_closed():
            self._tell_all(self.status(answer=True))  # so that nobody lingers for our sake
        self._changed()

    # Talking

    def tick(self, now: float) -> float:
        """Send the heartbeat if it is due. Returns when to call again."""
        self._now = now
        if self._next_heartbeat is None or now >= self._next_heartbeat:
            self._next_heartbeat = now + HEARTBEAT
            self._spectators = {k: it for k, it in self._spectators.items() if self._is_near(it)}
            self._tell_all(self.status())
            self.work()
        return self._next_heartbeat

    def status(self, answer: bool = False) -> Status:
        referee = self.referee
        return Status(
            referee.step,
            tuple(referee.heads[step] for step in catch_up.rungs(referee.step)),
            tuple(entry.digest for entry in referee.log[-1].values()),
            referee.offence.rank if referee.offence else None,
            self._heard_seats(),
            tuple(self.notes.counters),
            answer,
        )

    def _tell_all(self, message: Message) -> None:
        for key in (*self._peers, *self._spectators):
            if self.seats or isinstance(message, Status):
                self._send(key, message)

    def _spread(self, message: Entries | Note, seat: int, source: bytes | None = None) -> None:
        """Push our own news to everyone, and another seat's to those who cannot hear it."""
        for key, other in (*self._peers.items(), *self._spectators.items()):
            deaf = other.status is not None and seat not in other.status.hears
            if self.seats and key != source and (seat in self._local or deaf):
                self._send(key, message)

    # Who is there

    def _is_near(self, other: _Other) -> bool:
        return other.heard is not None and self._now - other.heard < SILENCE

    def _near_peers(self) -> list[_Other]:
        return [other for other in self._peers.values() if self._is_near(other)]

    def _heard_seats(self) -> tuple[int, ...]:
        charter = self.referee.charter
        near = {charter.peers[key] for key, other in self._peers.items() if self._is_near(other)}
        seats = range(len(charter.players))
        return tuple(seat for seat in seats if charter.peer_of(seat) in near | self._local)

    def reachable(self) -> set[int]:
        """The seats that we hear, or that someone whom we hear does."""
        lists = (other.status.hears for other in self._near_peers() if other.status)
        return set(self._heard_seats()).union(*lists) & set(self.referee.state.everyone)

    def is_closed(self) -> bool:
        """Whether the game is over and every seat has revealed its seed."""
        return self.referee.result is not None and not self.referee.waiting_for

    def all_served(self) -> bool:
        """Whether everyone who is still listening has reported all that we hold."""
        seats = self.referee.charter.peers
        staying = [it for key, it in self._peers.items() if not self.notes.has_left(seats[key])]
        return all(
            other.status is not None and catch_up.batch_for(self.referee, other.status) is None
            for other in (*staying, *self._spectators.values())
        )
