"""The host's side of the lobby, without I/O: it gathers players, and proposes the charter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bulbous_p2p.crypto.signing import is_signed, is_transport_key
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net import access
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.messages import (
    Join,
    Knock,
    Leave,
    Message,
    Refuse,
    Roster,
    Start,
    Talk,
    Watch,
    Welcome,
    join_frame,
)
from bulbous_p2p.table.charter import Charter, Player
from bulbous_p2p.table.limits import SPECTATORS, Rate
from bulbous_p2p.table.text import likeness
from bulbous_p2p.table.versions import V1

GONE = 6.0
"""Seconds of silence after which a guest's seat is free again."""

Send = Callable[[bytes, Message], None]


def let_in(
    access_key: AccessKey | None, own_key: bytes, key: bytes, message: Message, send: Send
) -> bool:
    """Answer a knock, and tell whether a `Join` or a `Watch` comes with the table's code."""
    if not isinstance(message, Knock | Join | Watch):
        return False
    while not access.is_proved(access_key, message.proof, "visitor", key, own_key):
        if not (access_key := access_key and access_key.former):
            send(key, Refuse("code"))
            return False
    if isinstance(message, Knock):
        send(key, Welcome(access.proof(access_key, "table", key, own_key)))
        return False
    return True


def charter_of(roster: Roster) -> Charter:
    """Raises `Malformed` unless the roster is full and sound."""
    players = tuple(player for player in roster.players if player)
    return Charter(V1.number, roster.name, roster.setup, roster.timer, players)


@dataclass(slots=True)
class _Occupant:
    player: Player
    addresses: tuple[str, ...] = ()
    heard: float | None = None  # None for the host and its bots
    edition: int = 0
    bot: bool = False


class Lobby:
    """The table starts once it is full and every guest has confirmed the roster as it stands.

    So a guest who vanished a moment ago is never written into a charter.
    """

    def __init__(
        self,
        name: str,
        setup: Setup,
        timer: int,
        host: Player,
        access_key: AccessKey | None,
        send: Send,
        talked: Callable[[Talk], None],
    ) -> None:
        self._name, self._setup, self._timer = name, setup, timer
        self._key, self._access_key = host.transport, access_key
        self._send, self._talked = send, talked
        self._seats: list[_Occupant | None] = [None] * setup.players
        self._seats[0] = _Occupant(host, bot=host.runner is not None)
        self._watchers: dict[bytes, float] = {}
        self._invited: dict[bytes, tuple[int, float]] = {}  # the seat kept, and when last heard
        self._removed: set[bytes] = set()
        self._chat = Rate(per_second=4, burst=20)
        self._edition = 1

    def roster(self) -> Roster:
        players = tuple(
            None if it is None else replace(it.player, runner=seat if it.bot else it.player.runner)
            for seat, it in enumerate(self._seats)
        )
        return Roster(self._edition, self._name, self._setup, self._timer, players)

    def start(self, own_addresses: tuple[str, ...]) -> Start | None:
        """If the game can begin: what to store, and then to `announce`."""
        seats = [it for it in self._seats if it]
        unsure = any(it.heard is not None and it.edition != self._edition for it in seats)
        if unsure or len(seats) < len(self._seats):
            return None
        addresses = (own_addresses, *(it.addresses for it in seats[1:]))
        return Start(charter_of(self.roster()).raw, addresses)

    def announce(self, message: Message) -> None:
        for key in self._guests() | self._watchers | self._invited:
            self._send(key, message)

    # What the host does

    def invite(self, seats: Mapping[bytes, int], now: float) -> None:
        """Keep these seats for these transport keys, for as long as they can be heard."""
        self._invited = {key: (seat, now) for key, seat in seats.items()}

    def add_bot(self, player: Player, seat: int | None = None) -> None:
        """In that seat, or else in the last one free."""
        free = [index for index, it in enumerate(self._seats) if it is None]
        if free:
            self._seats[free[-1] if seat is None else seat] = _Occupant(player)
            self._changed()

    def remove(self, seat: int) -> None:
        if 0 < seat < len(self._seats) and (occupant := self._seats[seat]):
            if occupant.heard is not None:
                self._removed |= {occupant.player.transport, occupant.player.identity.raw}
                self._send(occupant.player.transport, Refuse("removed"))
            self._seats[seat] = None
            self._changed()

    def swap(self, one: int, other: int) -> None:
        if 0 < one < len(self._seats) and 0 < other < len(self._seats):
            self._seats[one], self._seats[other] = self._seats[other], self._seats[one]
            self._changed()

    def set_timer(self, seconds: int) -> None:
        self._timer = seconds
        self._changed()

    def talk(self, talk: Talk) -> None:
        self.announce(talk)
        self._talked(talk)

    # What the others do

    def receive(self, key: bytes, message: Message, now: float) -> None:
        if key in self._invited:
            self._invited[key] = self._invited[key][0], now
        seat = self._guests().get(key)
        occupant = None if seat is None else self._seats[seat]
        admitted = let_in(self._access_key, self._key, key, message, self._send)
        match message:
            case Join() if admitted and occupant:
                occupant.heard, occupant.edition = now, message.edition
                occupant.addresses = message.addresses
            case Join() if admitted:
                self._seat(key, message, now)
            case Watch() if admitted:
                self._let_watch(key, now)
            case Leave() if seat is not None:
                self._seats[seat] = None
                self._changed()
            case Talk(text=text) if occupant and self._chat.allows(now):
                self.talk(Talk(occupant.player.name, text))

    def tick(self, now: float) -> None:
        """Call it each second."""
        self._watchers = {key: then for key, then in self._watchers.items() if now - then < GONE}
        self._invited = {key: it for key, it in self._invited.items() if now - it[1] < GONE}
        for seat, occupant in enumerate(self._seats):
            if occupant and occupant.heard is not None and now - occupant.heard >= GONE:
                self._seats[seat] = None
                self._edition += 1
        self.announce(self.roster())

    def _seat(self, key: bytes, join: Join, now: float) -> None:
        signed = is_signed(join.identity, join.signature, join_frame(key, self._key, join.nonce))
        others = [it.player for it in self._seats if it]
        reused = any(join.nonce == it.nonce or key == it.transport for it in others)
        if reused or not signed or not is_transport_key(key):
            return
        kept = {seat for other, (seat, _) in self._invited.items() if other != key}
        free = [seat for seat, it in enumerate(self._seats) if it is None and seat not in kept]
        if self._removed & {key, join.identity.raw}:
            self._send(key, Refuse("removed"))
        elif not free:
            self._send(key, Refuse("full"))
        elif any(likeness(join.name) == likeness(it.name) for it in others):
            self._send(key, Refuse("name"))
        elif any(join.identity == it.identity for it in others):
            self._send(key, Refuse("identity"))
        else:
            own, _ = self._invited.pop(key, (0, now))
            player = Player(join.name, join.identity, key, join.nonce)
            occupant = _Occupant(player, join.addresses, heard=now, bot=join.bot)
            self._seats[own if own in free else free[0]] = occupant
            self._changed()

    def _let_watch(self, key: bytes, now: float) -> None:
        if key not in self._watchers:
            if len(self._watchers) >= SPECTATORS:
                self._send(key, Refuse("spectators"))
                return
            self._send(key, self.roster())
        self._watchers[key] = now

    def _guests(self) -> dict[bytes, int]:
        seats = enumerate(self._seats)
        return {it.player.transport: seat for seat, it in seats if it and it.heard is not None}

    def _changed(self) -> None:
        self._edition += 1
        self.announce(self.roster())
