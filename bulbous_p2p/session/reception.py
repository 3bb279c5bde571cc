"""What a seat of a running game tells those outside it: its public card, and its answers."""

from bulbous_p2p.net.addresses import only_ipv4
from bulbous_p2p.net.lobby import let_in
from bulbous_p2p.net.messages import Join, Message, Refuse, Start, Watch
from bulbous_p2p.net.network import Advert
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.game_end import GameEnd
from bulbous_p2p.session.peer_tracker import PeerTracker
from bulbous_p2p.session.playing_on import PlayingOn
from bulbous_p2p.table.peer import Peer


class Reception:
    def __init__(
        self,
        context: SessionContext,
        peer: Peer,
        tracker: PeerTracker,
        playing_on: PlayingOn,
        end: GameEnd,
    ) -> None:
        self._context, self._network, self._peer = context, context.network, peer
        self._tracker, self._playing_on, self._end = tracker, playing_on, end
        self._advert: Advert | None = None

    def advertise(self, afresh: bool = False) -> None:
        charter, advert = self._peer.referee.charter, None
        if self._peer.is_seated:
            terms = charter.name, charter.setup, len(charter.players), self._context.salt
            advert = Advert(*terms, charter.game_id, charter.protocol, int(self.has_open_seat()))
        if afresh or advert != self._advert:
            self._advert = advert
            self._network.advertise(advert)

    def answer(self, key: bytes, message: Message, now: float) -> bool:
        """Returns whether the message was a visitor's."""
        charter, send = self._peer.referee.charter, self._network.send
        seat = charter.peers.get(key)
        admitted = let_in(self._context.access_key, self._network.key, key, message, send)
        match message:
            case Watch() if admitted and seat is None:
                has_room = self._peer.contacts.admit(key, now)
                send(key, self.start() if has_room else Refuse("spectators"))
            case Join() if admitted and seat is None:
                if self._has_a_seat_to_give():
                    self._playing_on.applications.hear(key, message, now)
                else:
                    send(key, Refuse("full"))
            case Join(nonce=nonce) if seat and nonce == charter.players[seat].nonce:
                send(key, self.start())  # it missed the start
            case _:
                return False
        return True

    def _has_a_seat_to_give(self) -> bool:
        is_running = not (self._end.finished or self._peer.referee.result)
        return is_running and bool(self._playing_on.poll or self._peer.stand_ins())

    def has_open_seat(self) -> bool:
        """One that the vote has opened, or in which a bot only stands in."""
        poll = self._playing_on.poll
        return self._has_a_seat_to_give() and (poll is None or poll.is_open)

    def start(self) -> Start:
        known, seats = self._tracker.addresses, range(len(self._peer.referee.charter.players))
        addresses = tuple(only_ipv4(known.get(seat, ())) for seat in seats)
        return Start(self._peer.tables.first.charter.raw, addresses)
