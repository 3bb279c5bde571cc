"""The host's side of the lobby, without I/O: it gathers players, and proposes the charter."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from bulbous_p2p.crypto.signing import is_signed, is_transport_key
from bulbous_p2p.net import access
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.messages import (
    Join,
    KeptSeat,
    Knock,
    Leave,
    Message,
    Offer,
    Refuse,
    Roster,
    Start,
    Talk,
    Versions,
    Watch,
    Welcome,
    join_frame,
)
from bulbous_p2p.net.running_score import RunningScore
from bulbous_p2p.net.terms import RELEASE_1, Terms
from bulbous_p2p.table.charter import Charter, Player, version_in
from bulbous_p2p.table.limits import SPECTATORS, Rate
from bulbous_p2p.table.text import likeness, without_joiners
from bulbous_p2p.table.versions import V1, version_of

GONE = 6.0
"""Seconds of silence after which a guest's seat is free again."""

_UPGRADE = "This game needs Bulbous 2.0. Upgrade to watch it."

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
    charter = Charter(V1.number, roster.name, roster.setup, roster.timer, players)
    if isinstance(roster, Offer):
        return replace(charter, protocol=roster.protocol, clock=roster.clock)
    return charter


@dataclass(slots=True)
class _Occupant:
    player: Player
    addresses: tuple[str, ...] = ()
    heard: float | None = None  # None for the host and its bots
    edition: int = 0
    bot: bool = False


@dataclass(slots=True)
class _Kept:
    seat: int
    name: str
    heard: float
    is_queued: bool = False


class Lobby:
    """The table starts once it is full and every guest has confirmed the roster as it stands.

    So a guest who vanished a moment ago is never written into a charter.
    """

    def __init__(
        self,
        terms: Terms,
        host: Player,
        access_key: AccessKey | None,
        send: Send,
        talked: Callable[[Talk], None],
    ) -> None:
        self.terms = terms
        self.oldest = terms.playable(())[0]
        """The protocol and the setup for the public card."""
        self._versions: dict[bytes, Versions] = {}
        self._key, self._access_key = host.transport, access_key
        self._send, self._talked = send, talked
        self._seats: list[_Occupant | None] = [None] * terms.setup.players
        self._seats[0] = _Occupant(host, bot=host.runner is not None)
        self._watchers: dict[bytes, float] = {}
        self._invited: dict[bytes, _Kept] = {}
        self._made_way: dict[bytes, Player] = {}  # our bots, by the key that each made way for
        self._removed: set[bytes] = set()
        self._chat = Rate(per_second=4, burst=20)
        self._edition = 1
        self.score = RunningScore()
        self._held, self._starts_in = False, 0

    def roster(self) -> Offer:
        """In the newest protocol and revision that every seat knows."""
        terms, known = self.terms, {it: self._known(key) for key, it in self._guests().items()}
        protocol, setup = terms.playable(known.values())[-1]
        best = terms.playable(())[-1]
        behind = tuple(seat for seat, it in known.items() if terms.playable([it])[-1] != best)
        plays_on = version_of(protocol).plays_on
        name, players = self._as_carried(plays_on)
        kept = tuple(KeptSeat(it.seat, it.name, key) for key, it in self._invited.items())
        clock = terms.clock if plays_on else 0
        later = protocol, clock, behind, kept, self.score, self._held, self._starts_in
        return Offer(self._edition, name, setup, terms.timer, players, *later)

    def guests_on_screen(self) -> list[bool]:
        """For each guest, whether a person is at the full screen there."""
        return [self._known(key).on_screen for key in self._guests()]

    def company(self) -> tuple[list[bytes], list[bytes]]:
        """The keys of those who sit or sat here, ours first, and of those who watch or queue."""
        former = [key for key, it in self._invited.items() if not it.is_queued]
        seats = [self._key, *self._guests(), *former]
        return seats, [key for key in self._watchers | self._invited if key not in seats]

    def _as_carried(self, with_joiners: bool) -> tuple[str, tuple[Player | None, ...]]:
        def carried(text: str) -> str:
            return text if with_joiners else without_joiners(text)

        def player(seat: int, it: _Occupant) -> Player:
            runner = seat if it.bot else it.player.runner
            return replace(it.player, name=carried(it.player.name), runner=runner)

        players = (player(seat, it) if it else None for seat, it in enumerate(self._seats))
        return carried(self.terms.name), tuple(players)

    def _known(self, key: bytes) -> Versions:
        return self._versions.get(key, RELEASE_1)

    def _tell(self, key: bytes, message: Message) -> None:
        """Release 1.0 is told only what it can read."""
        match message:
            case _ if key in self._versions:
                self._send(key, message)
            case Offer(edition=edition, timer=timer):
                name, players = self._as_carried(with_joiners=False)
                self._send(key, Roster(edition, name, self.oldest[1], timer, players))
            case Talk(name, text):
                self._send(key, Talk(without_joiners(name), without_joiners(text)))
            case Start(raw) if key in self._watchers and version_in(raw) != V1:
                name, _players = self._as_carried(with_joiners=False)
                self._send(key, Talk(name, _UPGRADE))
                self._send(key, Refuse("closed"))
            case _:
                self._send(key, message)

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
            self._tell(key, message)

    # What the host does

    def invite(self, seats: Iterable[KeptSeat], now: float) -> None:
        """Keep these seats for their former players, for as long as they can be heard."""
        self._invited = {it.transport: _Kept(it.seat, it.name, now) for it in seats}

    def seat_queue(self, queue: Mapping[bytes, str], now: float) -> None:
        """Keep a seat for each who queues, in order: an empty one, or else a bot's."""
        before = self._invited
        self._invited = {key: it for key, it in before.items() if key in queue or not it.is_queued}
        for key, name in queue.items():
            if key in self._invited or key in self._removed or key in self._guests():
                continue
            bots = [seat for seat, it in enumerate(self._seats) if seat and it and it.heard is None]
            if seats := self._unkept() or bots[::-1]:
                if bot := self._seats[seats[0]]:
                    self._made_way[key], self._seats[seats[0]] = bot.player, None
                self._invited[key] = _Kept(seats[0], name, now, is_queued=True)
        if self._invited != before:
            self._changed()

    def bot_to_bring_back(self, queue: Mapping[bytes, str]) -> Player | None:
        """One that made way for someone who has left the queue, if there is still a seat for it."""
        for key in [key for key in self._made_way if key not in queue]:
            bot = self._made_way.pop(key)
            if key not in self._removed and self._unkept():
                return bot
        return None

    def add_bot(self, player: Player, seat: int | None = None) -> None:
        """In that seat, or else in the last one free. A kept seat is the last resort."""
        if free := self._unkept() or [it.seat for it in self._invited.values()]:
            seat = max(free) if seat is None else seat
            self._invited = {key: it for key, it in self._invited.items() if it.seat != seat}
            self._seats[seat] = _Occupant(player)
            self._changed()

    def remove(self, seat: int) -> None:
        """A seat that was only kept is kept no longer."""
        for key in [key for key, it in self._invited.items() if it.seat == seat]:
            if self._invited.pop(key).is_queued:
                self._turn_out(key)
            self._changed()
        if 0 < seat < len(self._seats) and (occupant := self._seats[seat]):
            if occupant.heard is not None:
                self._removed.add(occupant.player.identity.raw)
                self._turn_out(occupant.player.transport)
            self._seats[seat] = None
            self._changed()

    def _turn_out(self, key: bytes) -> None:
        self._removed.add(key)
        self._send(key, Refuse("removed"))

    def swap(self, one: int, other: int) -> None:
        if 0 < one < len(self._seats) and 0 < other < len(self._seats):
            self._seats[one], self._seats[other] = self._seats[other], self._seats[one]
            for kept in self._invited.values():
                kept.seat = {one: other, other: one}.get(kept.seat, kept.seat)
            self._changed()

    def change(self, terms: Terms) -> None:
        self.terms = terms
        self._changed()

    def count_down(self, starts_in: int, held: bool) -> None:
        if (starts_in, held) != (self._starts_in, self._held):
            self._starts_in, self._held = starts_in, held
            self.announce(self.roster())

    def talk(self, talk: Talk) -> None:
        self.announce(talk)
        self._talked(talk)

    # What the others do

    def receive(self, key: bytes, message: Message, now: float) -> None:
        if key in self._invited:
            self._invited[key].heard = now
        seat = self._guests().get(key)
        occupant = None if seat is None else self._seats[seat]
        admitted = let_in(self._access_key, self._key, key, message, self._send)
        match message:
            case Versions():
                self._note_versions(key, message)
            case Join() | Watch() if admitted and not self._can_play(key):
                if key in self._versions:  # if not, they may have been lost on the way
                    self._send(key, Refuse("version"))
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
            case Leave() if self._invited.pop(key, None):
                self.announce(self.roster())
            case Talk(text=text) if occupant and self._chat.allows(now):
                self.talk(Talk(occupant.player.name, text))

    def tick(self, now: float) -> None:
        """Call it each second."""
        self._watchers = {key: then for key, then in self._watchers.items() if now - then < GONE}
        self._invited = {key: it for key, it in self._invited.items() if now - it.heard < GONE}
        for seat, occupant in enumerate(self._seats):
            if occupant and occupant.heard is not None and now - occupant.heard >= GONE:
                self._seats[seat] = None
                self._edition += 1
        self.announce(self.roster())

    def _note_versions(self, key: bytes, versions: Versions) -> None:
        if key not in self._guests():
            self._versions[key] = versions
            kept = self._guests() | self._watchers
            for stranger in [it for it in self._versions if it not in kept][:-SPECTATORS]:
                del self._versions[stranger]
        elif key not in self._versions:  # they were lost before, and come late
            others = (self._known(it) for it in self._guests() if it != key)
            if self.terms.playable([*others, versions]):
                self._versions[key] = versions
                self._changed()

    def _can_play(self, key: bytes) -> bool:
        return bool(self.terms.playable([self._known(it) for it in (key, *self._guests())]))

    def _seat(self, key: bytes, join: Join, now: float) -> None:
        signed = is_signed(join.identity, join.signature, join_frame(key, self._key, join.nonce))
        others = [it.player for it in self._seats if it]
        reused = any(join.nonce == it.nonce or key == it.transport for it in others)
        if reused or not signed or not is_transport_key(key):
            return
        kept = {it.seat for other, it in self._invited.items() if other != key}
        free = [seat for seat, it in enumerate(self._seats) if it is None and seat not in kept]
        awaited = (it for other, it in self._invited.items() if other != key and not it.is_queued)
        names = [it.name for it in others] + [it.name for it in awaited]
        if self._removed & {key, join.identity.raw}:
            self._send(key, Refuse("removed"))
        elif not free:
            self._send(key, Refuse("full"))
        elif any(likeness(join.name) == likeness(it) for it in names):
            self._send(key, Refuse("name"))
        elif any(join.identity == it.identity for it in others):
            self._send(key, Refuse("identity"))
        else:
            own = self._invited.pop(key).seat if key in self._invited else 0
            self._made_way.pop(key, None)
            whole = self._known(key).name or ""
            name = whole if without_joiners(whole) == join.name else join.name
            player = Player(name, join.identity, key, join.nonce)
            occupant = _Occupant(player, join.addresses, heard=now, bot=join.bot)
            self._seats[own if own in free else free[0]] = occupant
            self._changed()

    def _let_watch(self, key: bytes, now: float) -> None:
        if key not in self._watchers:
            if len(self._watchers) >= SPECTATORS:
                self._send(key, Refuse("spectators"))
                return
            self._tell(key, self.roster())
        self._watchers[key] = now

    def _guests(self) -> dict[bytes, int]:
        seats = enumerate(self._seats)
        return {it.player.transport: seat for seat, it in seats if it and it.heard is not None}

    def _unkept(self) -> list[int]:
        kept = {it.seat for it in self._invited.values()}
        return [seat for seat, it in enumerate(self._seats) if it is None and seat not in kept]

    def _changed(self) -> None:
        self._edition += 1
        self.announce(self.roster())
