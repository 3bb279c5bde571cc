"""Asking for a seat in a running game, and hearing those who ask."""

from collections.abc import Collection
from dataclasses import replace

from bulbous_p2p.crypto.signing import is_signed, is_transport_key
from bulbous_p2p.net import access
from bulbous_p2p.net.messages import Join, join_frame
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.phase import Seated
from bulbous_p2p.table.charter import Credentials, Player
from bulbous_p2p.table.limits import NAME_CHARACTERS, SEATS
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.text import likeness, without_joiners

_KEPT = 4.0  # seconds; whoever still wants a seat asks again each second


class Applications:
    def __init__(self, context: SessionContext, peer: Peer) -> None:
        self._context, self._peer, self._network = context, peer, context.network
        self._heard: dict[bytes, tuple[Player, tuple[str, ...], float]] = {}
        self._own: Credentials | None = None

    # For a seat

    def hear(self, key: bytes, join: Join, now: float) -> None:
        frame = join_frame(key, self._network.key, join.nonce)
        self._heard = {other: it for other, it in self._heard.items() if now - it[2] < _KEPT}
        has_room = key in self._heard or len(self._heard) < SEATS
        if has_room and is_transport_key(key) and is_signed(join.identity, join.signature, frame):
            player = Player(join.name, join.identity, key, join.nonce, 0 if join.bot else None)
            self._heard[key] = player, join.addresses, now

    def players(self, now: float) -> list[Player]:
        """Who is asking, the first to ask first."""
        seated = {player.nonce for player in self._peer.referee.charter.players}
        heard = (player for player, _addresses, then in self._heard.values() if now - then < _KEPT)
        return [player for player in heard if player.nonce not in seated]

    def choose(self, vacant: Collection[int], now: float) -> Player | None:
        """The first who could sit beside the stayers. Next time, it is the turn of the others."""
        players = enumerate(self._peer.referee.charter.players)
        stayers = [player for seat, player in players if seat not in vacant]
        for player in self.players(now):
            if not any(_clashes(player, it) for it in stayers):
                self._network.dial(player.transport, self._heard.pop(player.transport)[1])
                return replace(player, runner=None if player.runner is None else min(vacant))
        return None

    # For a spectator

    def ask(self, vacant: Collection[int]) -> None:
        """Call it each second."""
        context, charter = self._context, self._peer.referee.charter
        stayers = [player for seat, player in enumerate(charter.players) if seat not in vacant]
        base = without_joiners(context.me.name)
        numbered = (f"{base[: NAME_CHARACTERS - 2].strip()} {n}" for n in range(2, SEATS + 2))
        taken = {likeness(player.name) for player in stayers}
        name = next(it for it in (base, *numbered) if likeness(it) not in taken)
        own = self._own = self._own or context.credentials(context.identity.secret)
        if any(player.identity == own.signer.public for player in stayers):
            # Its signatures in the log show that our data folder has another player here.
            own = self._own = replace(own, identity=context.identity.for_another(name))
        about = name, own.signer.public, own.nonce, context.me.auto is not None
        addresses = self._network.link_addresses()
        for key in charter.peers:
            proof = access.proof(context.access_key, "visitor", self._network.key, key)
            signature = own.signer.sign(join_frame(self._network.key, key, own.nonce))
            self._network.send(key, Join(proof, *about, signature, addresses, 0))

    def granted(self) -> Seated | None:
        """The table to which every stayer has consented with us in it, once there is one."""
        for referee in self._peer.tables.referees.values() if self._own else ():
            charter, own = referee.charter, self._own
            seat = own.seat_in(charter) if own and not referee.step else None
            if own and seat is not None and referee.waiting_for == (seat,):
                return Seated(charter, own) if charter.peer_of(seat) == seat else None
        return None


def _clashes(one: Player, other: Player) -> bool:
    same_key = one.identity == other.identity or one.transport == other.transport
    return same_key or one.nonce == other.nonce or likeness(one.name) == likeness(other.name)
