"""Where the other seats are: their addresses, and whether they are here, gone or out of reach."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bulbous_p2p.net.addresses import claimed
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.updates import Presence, SeatInfo
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Addresses
from bulbous_p2p.table.contacts import SILENCE
from bulbous_p2p.table.notes import HERE, Note
from bulbous_p2p.table.peer import Peer


def remembered_addresses(journal: Journal) -> dict[int, tuple[str, ...]]:
    return {it.seat: it.addresses for it in journal.records if isinstance(it, Addresses)}


class PeerTracker:
    def __init__(self, context: SessionContext, peer: Peer, journal: Journal, now: float) -> None:
        self._context, self._peer, self._journal = context, peer, journal
        self._charter = charter = peer.referee.charter
        self._expected = [now for _ in charter.players]  # a link gets a while to come up
        self._seen = [now for _ in charter.players]
        self._infos = [self._info(seat) for seat in range(len(charter.players))]
        self._announced: Note | None = None
        self.addresses = remembered_addresses(journal)

    @property
    def _me(self) -> int | None:
        return self._peer.seats[0].number if self._peer.is_seated else None

    def _info(self, seat: int) -> SeatInfo:
        return self._context.seat_info(self._charter.players[seat], seat == self._me)

    def follow(self, now: float) -> None:
        """Move on to the peer's table, if that has changed. Its members were all there just now."""
        before, self._charter = self._charter, self._peer.referee.charter
        if self._charter is before:
            return
        for seat, player in enumerate(self._charter.players):
            self._expected[seat] = now
            if player != before.players[seat]:
                self._infos[seat] = self._info(seat)
        self.dial({})
        self._announce()

    def dial(self, known: Mapping[int, Sequence[str]]) -> None:
        for seat in self._charter.peers.values():
            self._found(seat, known.get(seat) or self.addresses.get(seat, ()))

    def noted(self, note: Note, now: float) -> None:
        self.follow(now)
        if note.topic == HERE and note.seat in self._charter.peers.values():
            self._expected[note.seat] = now
            self._found(note.seat, note.text.split())

    def _found(self, seat: int, texts: Sequence[str]) -> None:
        addresses = tuple(map(str, claimed(texts)))  # we store them, and pass them on
        if (key := self._charter.players[seat].transport) != self._context.network.key:
            self._context.network.dial(key, addresses)
        if addresses != self.addresses.get(seat, ()):
            self.addresses[seat] = addresses
            self._journal.record(Addresses(seat, addresses))

    def refresh(self, searching: bool) -> None:
        """Say where we are if that is news, and look for those whom we cannot hear."""
        self._announce()
        network = self._context.network
        others = [key for key in self._charter.peers if key != network.key]
        network.look_for(self._charter.game_id, others if searching else ())

    def _announce(self) -> None:
        network = self._context.network
        if self._me is not None and network.is_online:
            own = network.all_link_addresses()
            outdated = self._peer.notes.whereabouts.get(self._me) is not self._announced
            if outdated or self._announced is None or self._announced.text != " ".join(own):
                self._announced = self.note(HERE, " ".join(own))
                self._found(self._me, own)

    def note(self, topic: str, text: str) -> Note:
        """The counter follows the clock, so that it rises across a restart."""
        return self._peer.note(topic, text, int(self._context.wall_clock() * 1000))

    def seats(self, now: float, finished: bool) -> list[SeatInfo]:
        self.follow(now)
        reachable, me = self._peer.reachable(), self._me
        seats = []
        for seat, info in enumerate(self._infos):
            presence: Presence = "here"
            expected = self._expected[self._charter.peer_of(seat)]
            if self._charter.peer_of(seat) != me and self._peer.notes.has_left(seat):
                presence = "left"
            elif seat in reachable or finished:
                self._seen[seat] = now
            elif now - expected > SILENCE:
                presence = "no signal"
            if presence != "here":
                noticed_after = SILENCE if presence == "no signal" else 0
                since = max(expected, self._seen[seat] - noticed_after)
                info = replace(info, presence=presence, away_since=since)
            seats.append(info)
        return seats
