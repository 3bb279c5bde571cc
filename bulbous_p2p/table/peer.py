"""One process's place in a game: its tables, the seats that it plays, and talk with the others."""

import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from bulbous_p2p.crypto.parallel import beside
from bulbous_p2p.engine.contract import Illegal, Move
from bulbous_p2p.table import catch_up, continuation, lines
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.catch_up import Entries, Report, Status
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.contacts import Contact, Contacts
from bulbous_p2p.table.entry import RESIGNATION, Entry, Unsigned
from bulbous_p2p.table.notes import Note, Notes
from bulbous_p2p.table.offences import Forbidden
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat, Signed
from bulbous_p2p.table.tables import Tables, UnknownTable

HEARTBEAT = 1.0
CLAIM = 3.0
"""Seconds that a resuming seat waits for entries which a peer claims to hold, and does not send."""

Message = Status | Entries | Note

log = logging.getLogger(__name__)


class Journal(Protocol):
    """A seat's durable memory. If a method raises, the peer must not be used again."""

    def append(self, entry: bytes) -> None:
        """Add to the transcript. It need not be durable yet."""

    def commit(self, signed: Signed, seat: Seat) -> None:
        """Return only when this entry, and all that was appended before, will survive a crash."""


class Peer:
    """Has no socket, clock or thread: the caller passes in messages and the time.

    `send` must not block, and may lose messages. `changed` is called after each entry that is
    kept, and `noted` with each new note. A spectator is a peer with no seats.
    """

    def __init__(
        self,
        tables: Tables,
        seats: Sequence[Seat],
        journal: Journal,
        send: Callable[[bytes, Message], None],
        changed: Callable[[], None] = lambda: None,
        noted: Callable[[Note], None] = lambda note: None,
        is_behind: bool = False,
    ) -> None:
        self.tables, self.seats = tables, list(seats)
        self.referee = tables.first
        """Of the table that we play at or watch, or of how its line has ended."""
        self.own: Referee | None = None
        """The latest table that has started with us in it."""
        self.notes = Notes(tables.first.charter)
        self._journal, self._send, self._changed, self._noted = journal, send, changed, noted
        self.contacts = Contacts({seat.player.transport for seat in seats})
        self._next_heartbeat: float | None = None
        self._resignations = 0
        self._follow()
        # Others may hold entries of ours that this copy of our files lacks.
        self.caught_up = not (is_behind and self._has_company())
        self._claims_until: float | None = None

    # Where we are

    @property
    def is_seated(self) -> bool:
        return bool(self.seats) and self.seats[0].sits_at(self.referee.charter)

    def _has_company(self) -> bool:
        """Whether another computer stays with us. Those whom we voted out may never answer."""
        last = self.tables.referees.get(self.seats[0].consents[-1]) if self.seats else None
        ours = [self.referee, last] if last and not last.step else [self.referee]
        return all(self.contacts.peers.keys() & it.charter.peers.keys() for it in ours)

    def _follow(self) -> None:
        tables = self.tables
        for referee in tables.referees.values():
            self.contacts.add_peers(referee.charter)
        if self.seats:
            started = {it.charter.table_id: it for it in lines.started(tables)}
            ours = [started[it] for it in self.seats[0].consents if it in started]
            self.own = ours[-1] if ours else None
        if self.own is None:
            self.referee = lines.best(tables)
        elif end := lines.ending(tables, self.own):
            self.referee = end
        else:
            self.referee = lines.best(tables, self.own) if self._is_replaced(self.own) else self.own
        if self.notes.charter is not self.referee.charter:
            self.notes = Notes(self.referee.charter)
        for seat in self.seats:
            seat.referee = self._signs_at(seat)

    def _is_replaced(self, own: Referee) -> bool:
        """Fewer who leave us than stay with us have only left their seats vacant."""
        computers = set(own.charter.peers.values())
        here = computers & self.contacts.reachable(own.charter)
        without_us = (
            lines.leavers(self.tables, own, child)
            for child in lines.children(self.tables, own)
            if not self.seats[0].sits_at(child.charter)
        )
        return any(len(leavers) >= len(here - leavers) for leavers in without_us)

    def _signs_at(self, seat: Seat) -> Referee:
        """A seat that was voted out still makes its last entries, which may prove a win."""
        if self.referee.result and seat.sits_at(self.referee.charter):
            return self.referee
        last = self.tables.referees.get(seat.consents[-1])
        if last and not last.step and len(seat.consents) == 1:
            return last  # to give its key
        return self.own or self.referee

    def _steps(self) -> int:
        return sum(referee.step for referee in self.tables.referees.values())

    # Playing

    def stand_ins(self) -> list[int]:
        """The seats that a bot took over."""
        charter = self.referee.charter
        bots = (seat for seat in range(len(charter.players)) if charter.peer_of(seat) != seat)
        return [seat for seat in bots if self.tables.occupant(charter, seat)[0] != charter.game_id]

    def deciders(self) -> list[Seat]:
        """Our seats that owe a decision."""
        seats = self.seats if self.caught_up and self.is_seated else ()
        return [seat for seat in seats if seat.must_decide() and self._may_play(seat)]

    def _may_play(self, seat: Seat) -> bool:
        """Not beside a cheat, nor on a line that has ended or that a resigner must still leave."""
        referee, tables = seat.referee, self.tables
        if referee.result or referee.step == 0:
            return True
        has_ended = self.own is not None and lines.ending(tables, self.own) is not None
        return not (has_ended or self.seats[0].has_resigned or tables.convicted(referee.charter))

    def play(self, seat: Seat, move: Move) -> None:
        """Make the decision of one of `deciders`. Raises `Illegal`."""
        if seat not in self.deciders():
            raise Illegal("out-of-turn", "It is not this player's turn.")
        self._publish(seat, seat.play(move), seat.referee)
        self.work()

    def consent(self, charter: Charter) -> bool:
        """Agree to a continuation, or propose one, if the rules of consent let us."""
        agreed = self._consent(self.seats[0], charter)
        self.work()
        return agreed

    def _consent(self, seat: Seat, charter: Charter) -> bool:
        if not seat.may_consent(self.tables, charter):
            return False
        signed = seat.consent(charter)
        referee = self.tables.place(self.referee.parse(signed.entry))
        if referee is None or seat.number not in referee.waiting_for:
            return False
        self.caught_up = True  # nobody can hold an entry of ours at a table that is new to us
        if seat is self.seats[0]:
            self.seats += self.seats[0].stand_ins(charter)
        self._publish(seat, signed, referee)
        return True

    def resign(self) -> None:
        seat = self.seats[0]
        if not seat.has_resigned:
            self._journal.commit(signed := seat.resignation(), seat)
            seat.remember(signed)
            self.work()

    def has_passed_on_resignation(self) -> bool:
        """Whether another computer has said that it holds ours, or there is no other."""
        ours = self.tables.resignations.get((self.seats[0].joined.table_id, self.seats[0].number))
        told = (it.status for it in self.contacts.peers.values() if isinstance(it.status, Report))
        heard = (digest for status in told for digest in status.loose)
        return not self.contacts.peers or any(ours and ours.digest.startswith(it) for it in heard)

    def work(self) -> None:
        """Make every entry that we owe and that needs no decision."""
        while self._take_ready() or any(self._speak(seat) for seat in self.seats):
            pass

    def _speak(self, seat: Seat) -> bool:
        if any(self._take(entry) for entry in seat.stored_entries(self.tables)):
            return True
        last = self.tables.referees.get(self.seats[0].consents[-1])
        if last and not last.step and self._consent(seat, last.charter):
            return True  # our bots go where we go
        # A closing is the same whenever it is made, so nobody can hold another of ours.
        is_safe = self.caught_up or seat.referee.result is not None
        if not (is_safe and seat.may_sign() and self._may_play(seat)):
            return False
        if seat.referee.state.kind is not Play:
            self._publish(seat, seat.sign(seat.forced_body()), seat.referee)
        elif move := seat.interrupted_move():
            self._publish(seat, seat.play(move), seat.referee)
        else:
            return False
        return True

    def _publish(self, seat: Seat, signed: Signed, referee: Referee) -> None:
        """Check, store, and only then send: a step signed twice would frame the player."""
        entry = referee.parse(signed.entry)
        try:
            with beside(self._early_shuffle(entry)):
                checked = referee.check(entry)
        except (Forbidden, Illegal) as error:
            raise RuntimeError(f"our own entry was refused: {error.code}") from None
        self._journal.commit(signed, seat)
        seat.remember(signed)
        self._journal.append(entry.raw)
        self._spread(Entries((entry.raw,)), None)
        self.tables.accept(referee, entry, checked)
        self._after_keeping()

    def _early_shuffle(self, entry: Entry) -> Callable[[], None] | None:
        jobs = (seat.early_shuffle(entry) for seat in self.seats if self.caught_up)
        return next(filter(None, jobs), None)

    def note(self, topic: str, text: str, at_least: int) -> Note:
        """Say something outside the chain, as the first of our seats, which `is_seated`."""
        seat = self.seats[0]
        note = self.notes.write(seat.signer, seat.number, topic, text, at_least)
        self._spread(note, None)
        return note

    # Listening

    def receive(self, key: bytes, message: Message, now: float) -> None:
        """Handle a message from the holder of a transport key. A stranger's is dropped."""
        contacts = self.contacts
        if (other := contacts.get(key)) is None:
            log.debug("dropped %s from %s, who is not at this table", message.kind, key[:2].hex())
            return
        contacts.now = now
        returned = not contacts.is_near(other) or other.status is None
        other.heard = now
        match message:
            case Status():
                self._on_status(key, other, message, returned)
            case Entries() if key in contacts.peers:
                self._on_entries(key, other, message)
            case Note() if key in contacts.peers and self.notes.take(message, now):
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
            except UnknownTable:
                gap = True
                continue
            except Unsigned:
                log.debug("dropped an unsigned entry")
                break  # an honest peer passes on only what it has checked
            referee = self.tables.referees[entry.table_id]
            gap |= entry.step < RESIGNATION and not referee.fits(entry)
            while self._take_ready():
                pass
        return gap

    def adopt_file(self, entries: Iterable[bytes]) -> None:
        """Take in a transcript's entries, which may be in any order, with junk among them."""
        for entry in continuation.in_order(self.referee.charter.version, entries):
            try:
                self._take(entry, stored=True)
            except Unsigned:
                log.debug("dropped an unsigned entry")
            while self._take_ready():
                pass

    def is_about_us(self, message: Message) -> bool:
        """Whether a message belongs to this game, and not to another between the same keys."""
        match message:
            case Status(heads=heads):
                return not set(heads).isdisjoint(self.tables.first.heads)
            case Entries(entries):
                return all(raw[:32] in self.tables.referees for raw in entries)
            case Note():
                return self.notes.is_genuine(message)

    def _on_status(self, key: bytes, other: Contact, status: Status, returned: bool) -> None:
        was_here = other.hears(self.referee.charter) != ()
        other.status = status
        is_peer = key in self.contacts.peers
        for batch in self._batches_for(status):
            self._send(key, batch)
        # A status names one offence, and one counter for each seat. Those may hide the others.
        for offence in self.tables.offences[1:] if returned and self.seats else ():
            self._send(key, Entries(offence.evidence))
        if not isinstance(status, Report) or status.table_id == self.referee.charter.table_id:
            for note in self.notes.after(status.notes, all_whereabouts=returned or not was_here):
                self._send(key, note)
        behind = is_peer and catch_up.has_more(self.tables, status)
        if not status.answer and (returned or behind):
            self._send(key, self.status(answer=True))
        self._check_caught_up()

    def _batches_for(self, status: Status) -> list[Entries]:
        if not self.seats:
            return []
        return catch_up.batches_for(self.tables, self.referee, status, self.seats[0].consents)

    def _on_entries(self, key: bytes, other: Contact, message: Entries) -> None:
        before = self._steps()
        gap = self.adopt(message.entries, key)
        steps = self._steps()
        if steps > before:
            self._claims_until = None
        if (message.more and steps > before) or (gap and other.asked_at != steps):
            other.asked_at = steps
            self._send(key, self.status(answer=True))
        self._check_caught_up()

    def _check_caught_up(self) -> None:
        contacts = self.contacts
        claims = [] if self.caught_up else [it.status for it in contacts.near_peers() if it.status]
        if claims:
            self._claims_until = self._claims_until or contacts.now + CLAIM
            behind = any(catch_up.has_more(self.tables, status) for status in claims)
            self.caught_up = not behind or contacts.now >= self._claims_until

    def _take_ready(self) -> bool:
        ready = self.tables.ready()
        for entry in ready:
            self._take(entry, stored=True)
        return bool(ready)

    def _take(self, entry: Entry, source: bytes | None = None, stored: bool = False) -> bool:
        known = self.tables.offences
        with beside(self._early_shuffle(entry)):
            kept = self.tables.receive(entry, stored)
        for new in kept:
            self._journal.append(new.raw)
            referee = self.tables.referees[new.table_id]
            if new.step >= RESIGNATION or referee.holds(new):
                ours = (it.number for it in self.seats if it.sits_at(referee.charter))
                is_for_all = new.step >= RESIGNATION or new.seat in ours
                self._spread(Entries((new.raw,)), None if is_for_all else new.seat, source)
        for offence in self.tables.offences:
            if offence not in known:
                self._tell_all(Entries(offence.evidence))
        if kept:
            self._after_keeping()
        return bool(kept)

    def _after_keeping(self) -> None:
        before, resigned = self.referee, len(self.tables.resignations) > self._resignations
        self._resignations = len(self.tables.resignations)
        self._follow()
        log.debug("step %d waits for seats %s", self.referee.step, self.referee.waiting_for)
        if self.referee.offence or self.is_closed() or self.referee is not before or resigned:
            self._tell_all(self.status(answer=True))  # so that nobody lingers for our sake
        self._changed()

    # Talking

    def tick(self, now: float) -> float:
        """Send the heartbeat if it is due. Returns when to call again."""
        self.contacts.now = now
        if self._next_heartbeat is None or now >= self._next_heartbeat:
            self._next_heartbeat = now + HEARTBEAT
            self.contacts.forget_spectators_who_left()
            self._follow()
            self.caught_up |= not self._has_company()
            self._tell_all(self.status())
            self.work()
        return self._next_heartbeat

    def status(self, answer: bool = False) -> Status:
        charter = self.referee.charter
        hears = self.contacts.heard_seats(charter)
        return catch_up.status_of(self.tables, charter.table_id, hears, self.notes.counters, answer)

    def _tell_all(self, message: Message) -> None:
        for key, _contact in self.contacts.everyone():
            if self.seats or isinstance(message, Status):
                self._send(key, message)

    def _spread(
        self, message: Entries | Note, seat: int | None, source: bytes | None = None
    ) -> None:
        """Push our own news to everyone, and another `seat`'s to those who cannot hear it."""
        for key, other in self.contacts.everyone() if self.seats else ():
            hears = other.hears(self.referee.charter)
            if key != source and (seat is None or (hears is not None and seat not in hears)):
                self._send(key, message)

    def reachable(self) -> set[int]:
        return self.contacts.reachable(self.referee.charter)

    def is_closed(self) -> bool:
        """Whether the game is over, and every seat that can has revealed its seed."""
        referee = self.referee
        silent = self.tables.resigned(referee.charter)
        return referee.result is not None and silent.issuperset(referee.waiting_for)

    def all_served(self) -> bool:
        """Whether everyone who is still listening has reported all that we hold."""
        charter, contacts = self.referee.charter, self.contacts
        keys = (key for key, seat in charter.peers.items() if not self.notes.has_left(seat))
        staying = (contacts.peers[key] for key in keys if key in contacts.peers)
        return all(
            other.status and not self._batches_for(other.status)
            for other in (*staying, *contacts.spectators.values())
        )
