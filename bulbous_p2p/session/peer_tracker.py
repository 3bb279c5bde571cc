"""Where the other seats are: their addresses, and whether they are here, gone or out of reach."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bulbous_p2p.net.addresses import claimed
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.updates import Presence, SeatInfo
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Addresses
from bulbous_p2p.table.notes import HERE, Note
from bulbous_p2p.table.peer import SILENCE, Peer


def remembered_addresses(journal: Journal) -> dict[int, tuple[str, ...]]:
    return {it.seat: it.addresses for it in journal.records if isinstance(it, Addresses)}


class PeerTracker:
    def __init__(self, context: SessionContext, peer: Peer, journal: Journal, now: float) -> None:
        self._context, self._peer, self._journal = context, peer, journal
        self._charter = charter = peer.referee.charter
        self._me = peer.seats[0].number if peer.seats else None
        self._expected = [now for _ in charter.players]  # a link gets a while to come up
        self._seen = [now for _ in charter.players]
        self._seat_infos = [
            context.seat_info(it, seat == self._me) for seat, it in enumerate(charter.players)
        ]
        self._announced: Note | None = None
        self.addresses = remembered_addresses(journal)

    def dial(self, known: Mapping[int, Sequence[str]]) -> None:
        for seat in self._charter.peers.values():
            self._found(seat, known.get(seat) or self.addresses.get(seat, ()))

    def noted(self, note: Note, now: float) -> None:
        if note.topic == HERE and note.seat in self._charter.peers.values():
            self._expected[note.seat] = now
            self._found(note.seat, note.text.split())

    def _found(self, seat: int, texts: Sequence[str]) -> None:
        addresses = tuple(map(str, claimed(texts)))  # we store them, and pass them on
        if seat != self._me:
            self._context.network.dial(self._charter.players[seat].transport, addresses)
        if addresses != self.addresses.get(seat, ()):
            self.addresses[seat] = addresses
            self._journal.record(Addresses(seat, addresses))

    def refresh(self, searching: bool) -> None:
        """Say where we are if that is news, and look for those whom we cannot hear."""
        network = self._context.network
        if self._me is not None and network.is_online:
            own = network.all_link_addresses()
            outdated = self._peer.notes.whereabouts.get(self._me) is not self._announced
            if outdated or self._announced is None or self._announced.text != " ".join(own):
                self._announced = self.note(HERE, " ".join(own))
                self._found(self._me, own)
        others = [key for key, seat in self._charter.peers.items() if seat != self._me]
        network.look_for(self._charter.table_id, others if searching else ())

    def note(self, topic: str, text: str) -> Note:
        """The counter follows the clock, so that it rises across a restart."""
        return self._peer.note(topic, text, int(self._context.wall_clock() * 1000))

    def seats(self, now: float, finished: bool) -> list[SeatInfo]:
        reachable = self._peer.reachable()
        seats = []
        for seat, occupant in enumerate(self._seat_infos):
            presence: Presence = "here"
            expected = self._expected[self._charter.peer_of(seat)]
            if self._charter.peer_of(seat) != self._me and self._peer.notes.has_left(seat):
                presence = "left"
            elif seat in reachable or finished:
                self._seen[seat] = now
            elif now - expected > SILENCE:
                presence = "no signal"
            noticed_after = SILENCE if presence == "no signal" else 0
            since = max(expected, self._seen[seat] - noticed_after)
            away_since = None if presence == "here" else since
            seats.append(replace(occupant, presence=presence, away_since=away_since))
        return seats
