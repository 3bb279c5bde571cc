"""What a session asks of the network, so that a simulated one can stand in."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bulbous_p2p.crypto.signing import transport_key
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net.messages import Message
from bulbous_p2p.net.room_messages import TournamentInfo


@dataclass(frozen=True, slots=True)
class Advert:
    """What we tell whoever asks about our table. The network adds how to reach us."""

    name: str
    setup: Setup
    players: int
    salt: bytes | None
    table_id: bytes | None = None
    protocol: int = 1
    vacant: int = 0
    tournament: TournamentInfo | None = None


class Network:
    """This one reaches nobody, which suits a game against bots. `SocketNetwork` is the real one."""

    is_online = False

    def __init__(self, secret: bytes) -> None:
        self.secret, self.key = secret, transport_key(secret)

    def send(self, key: bytes, message: Message) -> None:
        """Never blocks, and may lose the message."""

    def be_reachable(self) -> None:
        """Listen from now on, as a spectator must once it asks for a seat."""

    def dial(self, key: bytes, claimed: Iterable[str]) -> None:
        """Trust a key as a seat's, and try to reach it at these addresses."""

    def dial_only(self, keys: Collection[bytes]) -> None:
        """Stop trying to reach anyone else who is silent. They may still dial us."""

    def look_for(self, table_id: bytes, keys: Iterable[bytes]) -> None:
        """Call it each second. It searches for those of the keys that cannot be reached."""

    def advertise(self, advert: Advert | None) -> None:
        """Announce this from now on, or nothing."""

    def info_addresses(self) -> tuple[str, ...]:
        """What a friend types."""
        return ()

    def link_addresses(self) -> tuple[str, ...]:
        """What a peer dials, as `join` and `start` can carry it: IPv4 alone."""
        return ()

    def all_link_addresses(self) -> tuple[str, ...]:
        """The same with IPv6 too, for a `here` note."""
        return self.link_addresses()
