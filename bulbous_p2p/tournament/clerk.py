"""The organiser's part: it admits entrants, collects each table's game, and signs the sheets."""

from collections.abc import Callable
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
from bulbous_p2p.tournament.archive import Archive
from bulbous_p2p.tournament.collecting import Collection
from bulbous_p2p.tournament.folder import Collected, Membership
from bulbous_p2p.tournament.games import result_of
from bulbous_p2p.tournament.records import PROTOCOL, Signup

GONE = 15.0
"""Seconds of silence after which an entrant is left out of the next round."""
DEAD = 180.0
"""Seconds without a move, after which a tournament that runs by itself closes a deserted table."""
PAUSE = 10.0
"""Seconds between the rounds of one that runs by itself, if any entrant is a person."""
SHORT_PAUSE = 0.5
ROOM_CHAT = 20
"""Lines a second, from everyone together."""


@dataclass(slots=True)
class _Visitor:
    signup: Signup | None
    attend: Attend
    heard: float
    chat: Rate = field(default_factory=lambda: Rate(per_second=2, burst=10))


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
        self._tables: list[Collection] = []
        self._ready_since: float | None = None
        self._is_news = True
        self._edition = -1
        self._told: Room | None = None
        self._news, self._chat = Rate(per_second=10, burst=20), Rate(ROOM_CHAT, 5 * ROOM_CHAT)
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
            self._is_news |= _ending(message) != _ending(visitor.attend)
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
        if signup:  # it may have taken another name while the sheet that enters it was on its way
            same = (it for it in self._ledger.entrants if it.identity == signup.identity)
            signup = next((it for it in same if it.transport == key), signup)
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
            if not self._chat.allows(now):
                return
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
            entry, numbers = self._membership.entry, range(len(self._ledger.tables))
            kept = dict(enumerate(entry.collected if entry.signed == self._round else ()))
            self._tables = [
                Collection(self._archive, it, kept.get(it, Collected()), now) for it in numbers
            ]
            self._store()

    def _store(self) -> None:
        if self._round >= self._membership.entry.signed:
            kept = tuple(it.kept for it in self._tables)
            self._membership.change(signed=self._round, collected=kept)

    def _reports(self, number: int) -> dict[int, Progress]:
        """What each seat of a table says, if it is here."""
        reports = {}
        for entrant in self._ledger.tables[number]:
            visitor = self._visitors.get(self._ledger.entrants[entrant].transport)
            progress = visitor and visitor.attend.round == self._round and visitor.attend.progress
            if progress and self._ledger.may_play(number, progress.members):
                reports[entrant] = progress
        return reports

    def _collect(self, now: float) -> None:
        wishes: dict[bytes, list[bytes]] = {}
        for number, table in enumerate(self._tables):
            reports = self._reports(number).items()
            by_key = {self._ledger.entrants[entrant].transport: it for entrant, it in reports}
            for record, sources in table.follow(by_key, now).items():
                wishes.setdefault(record, []).extend(sources)
        self._archive.wish(wishes)
        self._store()

    def _is_dead(self, number: int, now: float) -> bool:
        table, reports = self._tables[number], self._reports(number).values()
        seated = len(table.progress.members)
        is_deserted = sum(it.members == table.progress.members for it in reports) < seated
        has_stopped = bool(table.cited) and all(it.over for it in reports)
        patience = GONE if has_stopped and self._pause() < PAUSE else DEAD
        is_stuck = is_deserted or has_stopped or not table.progress.step
        return is_stuck and not table.scores and now - table.moved > patience

    # The sheets

    def can_move_on(self, now: float) -> bool:
        """After a restart, the entrants get a while to come back, and to show any later sheet."""
        ledger = self._ledger
        bye = [it.bye for it in ledger.sheets[-1:] if it.bye is not None]
        seated = {ledger.entrants[it].transport for table in (*ledger.tables, bye) for it in table}
        is_whole = seated <= self._visitors.keys() | self._left or now - self._started > GONE
        is_behind = any(it.attend.round > self._round for it in self._visitors.values())
        return (
            not (ledger.is_over or self._archive.refusal)
            and self._round >= self._membership.entry.signed
            and is_whole
            and not (is_behind and now - self._started <= GONE)
            and all(it.is_settled or (it.closed and not it.is_pending) for it in self._tables)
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
            result_of(seated, table.cited, self._reports(number))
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
        self._is_news, self._told = True, None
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
            room = self._room()
            is_due = self._told is None or self._told.round != room.round
            if is_due or (room != self._told and self._news.allows(now)):
                self._told = room
                self._tell_all(room)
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


def _ending(attend: Attend) -> Progress | None:
    return attend.progress if attend.progress and attend.progress.over else None
