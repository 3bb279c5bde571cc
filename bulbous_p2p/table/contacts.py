"""Whom a peer talks to, when it last heard each, and what they last said that they hold."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bulbous_p2p.table.catch_up import Report, Status
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.limits import SPECTATORS

SILENCE = 4.0
"""Seconds without a word, after which a peer counts as away."""


@dataclass(slots=True)
class Contact:
    heard: float | None = None
    status: Status | None = None
    asked_at: int | None = None  # how far we were when we last told it of a gap

    def hears(self, charter: Charter) -> tuple[int, ...] | None:
        """The seats of this table that reach it directly, if it has said anything yet."""
        if isinstance(self.status, Report) and self.status.table_id != charter.table_id:
            return ()
        return self.status.hears if self.status else None


class Contacts:
    """A key that has sat at any table of the game is a peer, and may send entries and notes."""

    def __init__(self, own: Collection[bytes]) -> None:
        self.peers: dict[bytes, Contact] = {}
        self.spectators: dict[bytes, Contact] = {}
        self.now = 0.0
        self._own = own

    def add_peers(self, charter: Charter) -> None:
        for key in charter.peers:
            if key not in self.peers and key not in self._own:
                self.peers[key] = self.spectators.pop(key, Contact())

    def admit(self, key: bytes, now: float) -> bool:
        """Let a spectator in, if there is room."""
        if key not in self.peers:
            if key not in self.spectators and len(self.spectators) >= SPECTATORS:
                return False
            self.spectators.setdefault(key, Contact()).heard = now
        return True

    def get(self, key: bytes) -> Contact | None:
        return self.peers.get(key) or self.spectators.get(key)

    def everyone(self) -> Iterator[tuple[bytes, Contact]]:
        yield from (*self.peers.items(), *self.spectators.items())

    def is_near(self, contact: Contact) -> bool:
        return contact.heard is not None and self.now - contact.heard < SILENCE

    def near_peers(self) -> list[Contact]:
        return [contact for contact in self.peers.values() if self.is_near(contact)]

    def forget_spectators_who_left(self) -> None:
        self.spectators = {key: it for key, it in self.spectators.items() if self.is_near(it)}

    def heard_seats(self, charter: Charter) -> tuple[int, ...]:
        """Those that we run, or hear directly."""
        near = {
            seat
            for key, seat in charter.peers.items()
            if key in self._own or self.is_near(self.peers[key])
        }
        return tuple(seat for seat in range(len(charter.players)) if charter.peer_of(seat) in near)

    def reachable(self, charter: Charter) -> set[int]:
        """The seats that we hear, or that someone whom we hear does."""
        lists = (contact.hears(charter) or () for contact in self.near_peers())
        return set(self.heard_seats(charter)).union(*lists) & set(range(len(charter.players)))
