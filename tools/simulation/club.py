"""A club's simulated computers in one tournament, and the promises that their files must keep."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from random import Random
from typing import Any
from unittest.mock import patch

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.messages import Message
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.room import InRoom
from bulbous_p2p.session.updates import Closed, Update
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.tournament import archive, entering, records
from bulbous_p2p.tournament.attending import Attending
from bulbous_p2p.tournament.folder import Folder
from bulbous_p2p.tournament.ledger import Ledger
from bulbous_p2p.tournament.records import Announcement
from tools.simulation.computer import Computer
from tools.simulation.lan import Lan, Port
from tools.simulation.memo import memoised


@contextmanager
def audited_once() -> Iterator[None]:
    """Every entrant audits the same bytes, so the simulation does that for the first alone."""
    with (
        memoised(),
        patch.object(archive, "examine", cache(archive.examine)),
        patch.object(records, "is_signed", cache(records.is_signed)),
    ):
        yield


class Member(Computer):
    def __init__(self, club: "Club", name: str, **options: Any) -> None:
        super().__init__(club.lan, name, **club.options | options)
        self.club, self.watcher = club, self._watch
        self.room: InRoom | None = None
        self.updates: list[Update] = []

    def _watch(self, update: Update) -> None:
        if isinstance(update, InRoom):
            self.room = update
        elif self.club.keeps_updates:
            self.updates.append(update)
        if isinstance(update, Closed) and "does not answer" in (update.problem or ""):
            self.lan.after(5, self.come_back)  # the organiser died before it welcomed us

    @property
    def folder(self) -> Folder:
        return Folder.of(self.disk, self.club.announcement.id, self.identity.secret)

    @property
    def attending(self) -> Attending:
        assert self.machine and isinstance(self.machine.phase, Attending)
        return self.machine.phase

    def enter(self, plays: bool = True, code: str | None = None) -> "Member":
        def first(context: SessionContext) -> Attending:
            self.club.unlock(context, code or self.club.code)
            terms = self.club.announcement
            return entering.enter(context, self.folder, terms, self.identity.secret, plays=plays)

        self.start(first)
        return self

    def come_back(self) -> None:
        """As `bulbous resume`, or for one who died before anything was stored, `bulbous join`."""
        if self.machine:
            return
        if not self.disk.exists(self.folder.secret_path):
            self.enter()
            return
        membership = entering.reopen(self.disk, self.folder.secret_path)
        self.start(partial(entering.come_back, membership=membership), membership.entry.transport)

    def proven(self) -> Ledger:
        """What a stranger derives from this computer's public folder."""
        stored = self.folder.sheets()
        assert stored
        ledger = Ledger(stored.announcement)
        for sheet in stored.accepted:
            held = {at: self.folder.record(at) for at in sheet.records}
            assert all(held.values()), f"{self.name} lacks a transcript of sheet {sheet.number}"
            assert sheet.is_of(stored.announcement)
            ledger.accept(sheet, {at: archive.examine(data or b"") for at, data in held.items()})
        return ledger


class Club:
    announcement: Announcement

    def __init__(
        self, seed: int = 0, code: str | None = None, keeps_updates: bool = True, **options: Any
    ) -> None:
        self.lan, self.code, self.keeps_updates = Lan(Random(seed)), code, keeps_updates
        self.options = {"auto": "random", **options}
        """Of every member's seat."""
        self.members: list[Member] = []
        self._signed: dict[tuple[bytes, bytes], bytes] = {}
        self.lan.overhear = self._overhear

    def member(self, name: str = "", **options: Any) -> Member:
        self.members.append(Member(self, name or f"Player {len(self.members) + 1}", **options))
        return self.members[-1]

    def unlock(self, context: SessionContext, code: str | None) -> None:
        if code:
            context.code, context.access_key = code, AccessKey.with_code(code, bytes(32))

    def organise(
        self,
        organiser: Member,
        setup: Setup,
        rounds: int,
        starts_at: int | None = None,
        final: bool = False,
        plays: bool = True,
    ) -> Member:
        def first(context: SessionContext) -> Attending:
            self.unlock(context, self.code)
            self.announcement = terms = entering.announce(context, "Club", setup, rounds, final)
            own = organiser.folder, terms, organiser.identity.secret
            return entering.enter(context, *own, plays=plays, starts_at=starts_at)

        organiser.start(first)
        return organiser

    def open(self, setup: Setup, entrants: int, rounds: int, **options: Any) -> list[Member]:
        """It runs by itself, unless `starts_at` is None. The organiser is first."""
        self.organise(self.member(), setup, rounds, **{"starts_at": entrants, **options})
        return [self.members[0], *(self.member().enter() for _ in range(entrants - 1))]

    def play_until(self, done: Any, seconds: float = 3000) -> None:
        for _ in range(int(seconds * 10)):
            if done():
                return
            self.lan.wait(0.1)
        raise AssertionError(f"stuck at {self.members[0].room}")

    def finish(self, *members: Member) -> Ledger:
        """Play to the podium. Each folder must then prove the standings on every screen."""
        staying = members or self.members
        self.play_until(lambda: all(it.machine and it.room and it.room.over for it in staying))
        ledger = staying[0].proven()
        for member in staying:
            assert member.room and member.room.standings == ledger.standings
            assert member.proven().sheets == ledger.sheets
        return ledger

    def _overhear(self, source: Port, message: Message) -> None:
        """No seat signs two entries for one step, however often it dies."""
        for raw in message.entries if isinstance(message, Entries) else ():
            turn = raw[:36], raw[68:69]  # table and step, and seat
            assert self._signed.setdefault(turn, raw) == raw, f"{source.name} passed on a fork"
