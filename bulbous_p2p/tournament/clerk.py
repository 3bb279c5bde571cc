"""The organiser's part: it admits entrants, collects each table's game, and signs the sheets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.net import access
from bulbous_p2p.net.messages import Message, Refuse
from bulbous_p2p.net.room_messages import Attend, Member, Progress, Remark, Room
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.room import CloseTable, MoveOn, RemoveEntrant, RoomCommand
from bulbous_p2p.table import codec
from bulbous_p2p.table.limits import ENTRANTS, SPECTATORS, Rate
from bulbous_p2p.table.text import likeness
from bulbous_p2p.tournament.archive import OFFERS_EACH, Archive
from bulbous_p2p.tournament.folder import Membership
from bulbous_p2p.tournament.games import Cited, result_of
from bulbous_p2p.tournament.records import PROTOCOL, Signup

GONE = 15.0
"""Seconds of silence after which an entrant is left out of the next round."""
DEAD = 180.0
"""Seconds without a move, after which a tournament that runs by itself closes a deserted table."""
PAUSE = 10.0
"""Seconds between the rounds of one that runs by itself, if any entrant is a person."""
SHORT_PAUSE = 0.5
ONE_AUDIT = 3.0
"""Seconds that one seat's transcript gets to settle its table, before another is fetched."""


@dataclass(slots=True)
class _Visitor:
    signup: Signup | None
    attend: Attend
    heard: float
    chat: Rate = field(default_factory=lambda: Rate(per_second=2, burst=10))


@dataclass(slots=True)
class _Table:
    """What we know of one table of the running round."""

    moved: float
    progress: Progress
    offers: dict[bytes, bytes] = field(default_factory=dict)  # who offered each record
    cited: list[Cited] = field(default_factory=list)
    closed: bool = False
    next_offer: float = 0.0

    @property
    def is_settled(self) -> bool:
        return bool(self.cited and self.cited[0].game.places)


class Clerk:
    def __init__(
        self,
        context: SessionContext,
        membership: Membership,
        archive: Archive,
        send: Callable[[bytes, Message], None],
        now: float,
    ) -> None:
        self._context, self._membership, self._archive = context, membership, archive
        self._ledger, self._send = archive.ledger, send
        self._visitors: dict[bytes, _Visitor] = {}
        self._left: set[bytes] = set()  # entrants who said so, and need not be waited for
        self._started = now
        self._round = -1
        self._tables: list[_Table] = []
        self._ready_since: float | None = None
        self._is_news = True
        self._edition = -1
        self._follow_round(now)

    def knows(self, key: bytes) -> bool:
        return key in self._visitors

    # Who is here

    def attend(self, key: bytes, message: Attend, now: float) -> None:
        own, visitor = self._context.network.key, self._visitors.get(key)
        if not access.is_proved(self._context.access_key, message.proof, "visitor", key, own):
            self._send(key, Refuse("code"))
        elif message.leaving:
            self._is_news |= self._visitors.pop(key, None) is not None
            if self._ledger.number_of(key) is not None:
                self._left.add(key)
        elif visitor and visitor.attend.signup == message.signup:
            self._is_news |= _is_over(message) != _is_over(visitor.attend)
            visitor.attend, visitor.heard = message, now
        else:
            self._admit(key, message, now)

    def _admit(self, key: bytes, message: Attend, now: float) -> None:
        try:
            signup = codec.decode(Signup, message.signup, PROTOCOL) if message.signup else None
        except codec.Malformed:
            return
        if signup and not (signup.transport == key and signup.is_for(self._ledger.announcement.id)):
            return
        if reason := self._why_not(key, signup):
            self._send(key, Refuse(reason))
            return
        self._visitors[key], self._is_news = _Visitor(signup, message, now), True
        self._left.discard(key)

    def _why_not(self, key: bytes, signup: Signup | None) -> str | None:
        visitors = [it.signup for other, it in self._visitors.items() if other != key]
        if signup is None:
            return "spectators" if visitors.count(None) >= SPECTATORS else None
        if signup.identity.raw in self._membership.entry.removed:
            return "removed"
        if signup in self._ledger.entrants:
            return None
        others = {*self._ledger.entrants, *filter(None, visitors)}
        if any(signup.identity == it.identity or key == it.transport for it in others):
            return "identity"
        if any(likeness(signup.name) == likeness(it.name) for it in others):
            return "name"
        is_late = self._ledger.is_over or self._ledger.is_last_round
        return "late" if is_late else "full" if len(others) >= ENTRANTS else None

    def remark(self, key: bytes, text: str, now: float) -> None:
        visitor, is_ours = self._visitors.get(key), key == self._context.network.key
        if visitor and (visitor.signup or is_ours) and visitor.chat.allows(now):
            name = visitor.signup.name if visitor.signup else self._ledger.announcement.organiser
            self._tell_all(Remark(name, text))

    def _tell_all(self, message: Message) -> None:
        for key in list(self._visitors):
            self._send(key, message)

    def _present(self) -> list[Signup]:
        """A latecomer who is still checking the earlier rounds would keep a table waiting."""
        visitors = self._visitors.values()
        return [it.signup for it in visitors if it.signup and it.attend.round >= self._round - 1]

    # The tables

    def _follow_round(self, now: float) -> None:
        if self._round != len(self._ledger.sheets):
            self._round, self._ready_since, self._is_news = len(self._ledger.sheets), None, True
            self._tables = [_Table(now, Progress(it, 0, None, False)) for it in self._ledger.tables]

    def _reports(self, number: int) -> Iterator[tuple[int, bytes, Progress]]:
        """What each seat of a table says, if it is here."""
        for entrant in self._ledger.tables[number]:
            key = self._ledger.entrants[entrant].transport
            attend = self._visitors[key].attend if key in self._visitors else None
            progress = attend.progress if attend and attend.round == self._round else None
            if progress and self._ledger.may_play(number, progress.members):
                yield entrant, key, progress

    def _collect(self, now: float) -> None:
        wishes: dict[bytes, list[bytes]] = {}
        for number, table in enumerate(self._tables):
            self._weigh_offers(number, table)
            for _entrant, key, progress in self._reports(number):
                if progress.step > table.progress.step:
                    table.progress, table.moved = progress, now
                if progress.record and self._is_wanted(table, key, progress):
                    if progress.record not in table.offers and now >= table.next_offer:
                        table.offers[progress.record], table.next_offer = key, now + ONE_AUDIT
                    if progress.record in table.offers:
                        wishes.setdefault(progress.record, []).append(key)
        self._archive.wish(wishes)

    def _is_wanted(self, table: _Table, key: bytes, progress: Progress) -> bool:
        """Until a game is settled, any that has ended. After that, one of a second first table."""
        is_new = progress.record not in table.offers
        if progress.record in self._archive.games and not is_new:
            return False
        if is_new and list(table.offers.values()).count(key) >= OFFERS_EACH:
            return False
        if table.is_settled:
            is_other = progress.members != table.cited[0].members
            return is_other and progress.step > 0 and len(table.cited) < 2
        return progress.over

    def _weigh_offers(self, number: int, table: _Table) -> None:
        audited = [at for at in table.offers if at in self._archive.games]
        for address in audited:
            cited = self._ledger.cite(number, address, self._archive.games[address])
            if cited is None or cited in table.cited:
                continue
            if not table.is_settled and (cited.game.places or not table.cited):
                table.cited = [cited]
            elif table.cited[0].played_twice(cited):
                pair = table.cited[0], cited
                table.cited = sorted(pair, key=lambda it: (not it.game.places, -len(it.members)))

    def _is_dead(self, number: int, now: float) -> bool:
        table, reports = self._tables[number], [it for *_who, it in self._reports(number)]
        seated = len(table.progress.members)
        is_deserted = sum(it.members == table.progress.members for it in reports) < seated
        has_stopped = bool(table.cited) and all(it.over for it in reports)
        patience = GONE if has_stopped and self._pause() < PAUSE else DEAD
        is_stuck = is_deserted or has_stopped or not table.progress.step
        return is_stuck and now - table.moved > patience

    # The sheets

    def can_move_on(self, now: float) -> bool:
        """After a restart, the entrants get a while to come back, and to show any later sheet."""
        ledger = self._ledger
        seated = {ledger.entrants[it].transport for table in ledger.tables for it in table}
        is_whole = seated <= self._visitors.keys() | self._left or now - self._started > GONE
        is_behind = any(it.attend.round > self._round for it in self._visitors.values())
        return (
            not (ledger.is_over or self._archive.refusal)
            and is_whole
            and not (is_behind and now - self._started <= GONE)
            and all(table.is_settled or table.closed for table in self._tables)
            and (bool(self._round) or len(self._present()) >= 2)
        )

    def _pause(self) -> float:
        has_people = not all(it.bot for it in self._present())
        return (
            PAUSE if has_people and self._round and not self._ledger.is_last_round else SHORT_PAUSE
        )

    def _due(self, now: float) -> float | None:
        """When the next sheet follows by itself. The last always does."""
        wanted, present = self._membership.entry.starts_at, len(self._present())
        is_automatic = wanted is not None and (bool(self._round) or present >= wanted)
        if not (self.can_move_on(now) and (is_automatic or self._ledger.is_last_round)):
            self._ready_since = None
            return None
        self._ready_since = self._ready_since or now
        is_alone = present < 2 and not self._ledger.is_last_round
        return self._ready_since + (DEAD if is_alone else self._pause())

    def _sign(self, ending: bool, now: float) -> None:
        ledger, entry, present = self._ledger, self._membership.entry, self._present()
        results = [
            result_of(seated, table.cited, [entrant for entrant, *_rest in self._reports(number)])
            for number, (seated, table) in enumerate(zip(ledger.tables, self._tables, strict=True))
        ]
        numbered = list(enumerate(ledger.entrants))
        goes_on = not (ending or ledger.is_last_round)
        sheet = ledger.draft(
            results,
            entered=[it for it in present if it not in ledger.entrants and goes_on],
            removed=[number for number, it in numbered if it.identity.raw in entry.removed],
            absent=[number for number, it in numbered if it not in present and goes_on],
            ending=ending,
        )
        self._archive.publish(sheet.signed_by(Signer(entry.identity)))
        self._follow_round(now)

    def obey(self, command: RoomCommand, now: float) -> None:
        self._is_news = True
        match command:
            case MoveOn(ending) if self.can_move_on(now):
                is_enough = len(self._present()) >= 2 or self._ledger.is_last_round
                if self._round if ending else is_enough:
                    self._sign(ending, now)
            case CloseTable(number) if 0 <= number < len(self._tables):
                self._tables[number].closed = True
            case RemoveEntrant(name):
                self._remove(name)

    def _remove(self, name: str) -> None:
        signups = (*self._ledger.entrants, *(it.signup for it in self._visitors.values()))
        found = next((it for it in signups if it and it.name == name), None)
        removed = self._membership.entry.removed
        if found and found.transport != self._context.network.key:
            kept = (*(it for it in removed if it != found.identity.raw), found.identity.raw)
            self._membership.change(removed=kept[-2 * ENTRANTS :])
            self._visitors.pop(found.transport, None)
            self._send(found.transport, Refuse("removed"))

    # Time passing

    def each_second(self, now: float) -> None:
        self._visitors = {key: it for key, it in self._visitors.items() if now - it.heard < GONE}
        self._is_news = True
        if self._membership.entry.starts_at is not None:
            for number, table in enumerate(self._tables):
                table.closed = table.closed or self._is_dead(number, now)

    def proceed(self, now: float) -> float | None:
        """Returns when to call again, if that is before anything else happens."""
        self._follow_round(now)
        due = self._due(now) if self._ready_since else None
        if due is not None and now >= due:
            self._sign(False, now)
        if self._is_news or self._edition != self._archive.edition:
            self._is_news, self._edition = False, self._archive.edition
            self._collect(now)
            self._tell_all(self._room())
            due = self._due(now)
        return due

    def _room(self) -> Room:
        visitors = self._visitors.items()
        members = (
            Member(it.signup.name, k, it.attend.addresses) for k, it in visitors if it.signup
        )
        tables = (
            Progress(it.cited[0].members, it.progress.step, it.cited[0].address, True)
            if it.is_settled
            else Progress(it.progress.members, it.progress.step, None, it.closed)
            for it in self._tables
        )
        return Room(tuple(members), self._round, tuple(tables), self._membership.entry.starts_at)


def _is_over(attend: Attend) -> bool:
    return attend.progress is not None and attend.progress.over
