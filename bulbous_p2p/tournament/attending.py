"""The one phase of a tournament's session, for an entrant, a spectator and the organiser alike.

It has no socket, thread or clock, and never ends in an outcome: its tables come and go inside it.
"""

from collections.abc import Iterable
from dataclasses import replace

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.net import access
from bulbous_p2p.net.lobby import let_in
from bulbous_p2p.net.messages import (
    Join,
    Knock,
    Leave,
    Message,
    Refuse,
    Roster,
    Start,
    Welcome,
)
from bulbous_p2p.net.network import Advert
from bulbous_p2p.net.room_messages import Attend, Holding, Part, Remark, Room, TournamentInfo, Want
from bulbous_p2p.net.visit import UNANSWERED
from bulbous_p2p.session.commands import AskRematch, CastVote, Command, Say, TakeSeat
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.phase import Phase
from bulbous_p2p.session.room import CloseTable, InRoom, MoveOn, RemoveEntrant, WatchTable
from bulbous_p2p.session.updates import AtTable, Said, Update
from bulbous_p2p.session.visiting import refusal
from bulbous_p2p.table import codec
from bulbous_p2p.table.contacts import SILENCE
from bulbous_p2p.table.limits import ENTRANTS, NAME_CHARACTERS, Rate
from bulbous_p2p.tournament.archive import Archive
from bulbous_p2p.tournament.clerk import ROOM_CHAT, Clerk
from bulbous_p2p.tournament.folder import Membership, Sheets
from bulbous_p2p.tournament.own_table import OwnTable
from bulbous_p2p.tournament.records import PROTOCOL
from bulbous_p2p.tournament.view import room_of

SHARING = 60.0
"""Seconds that we stay after the end, at most, for those who are still fetching it."""
_REFUSALS = {
    "full": N_("The tournament is full.\nYou can follow it with: bulbous watch"),
    "late": N_("The last round has begun.\nYou can follow it with: bulbous watch"),
    "removed": N_("The organiser removed you from the tournament.\nYour games so far still count."),
    "identity": N_(
        "Your key has entered this tournament already, from another data folder.\n"
        "Go back to that one, and run: bulbous resume"
    ),
}


class Attending(Phase):
    def __init__(
        self, context: SessionContext, membership: Membership, stored: Sheets, is_new: bool = False
    ) -> None:
        self._context, self._network, self._membership = context, context.network, membership
        self._organiser = stored.announcement.transport
        self.archive = Archive(membership.folder, stored, self._network.send, context.worker)
        self.ledger = self.archive.ledger
        self.table = OwnTable(context, membership, self.archive, self._from_table)
        self.clerk: Clerk | None = None
        self._keys = self._network.key, self._organiser
        self._proof = access.proof(context.access_key, "visitor", *self._keys)
        self._is_welcome = bool(stored.accepted) or self._organiser == self._network.key
        self._addresses = dict(membership.entry.addresses)
        self._room: Room | None = None
        self._now = self._heard = self._began = 0.0
        self._ticks = self._tries = self._round = 0
        self._reported: object = None
        self._drawn: object = None
        self._shown: InRoom | None = None
        self._ended: float | None = None
        self._leaving, self._was_over, self._is_new = False, self.ledger.is_over, is_new
        self._chat = Rate(ROOM_CHAT, 10 * ROOM_CHAT)

    def begin(self, now: float) -> None:
        self._now = self._heard = self._began = now
        if self._organiser == self._network.key:
            self.clerk = Clerk(self._context, self._membership, self.archive, self._send, now)
            self._dial(self._addresses)  # we may have moved
        self.each_second(now)

    def _send(self, key: bytes, message: Message) -> None:
        """The organiser is its own first visitor."""
        if key == self._network.key:
            self.receive(key, message, self._now)
        else:
            self._network.send(key, message)

    # Listening

    def receive(self, key: bytes, message: Message, now: float) -> None:
        self._now, clerk, is_organiser = now, self.clerk, key == self._organiser
        match message:
            case Knock() if clerk:
                let_in(self._context.access_key, self._network.key, key, message, self._send)
            case Welcome(proof) if is_organiser and not self._is_welcome:
                if not access.is_proved(self._context.access_key, proof, "table", *self._keys):
                    self._refused("impostor")
                self._is_welcome, self._heard = True, now
                self._attend()
            case Attend() if clerk:
                clerk.attend(key, message, now)
            case Remark(text=text) if clerk and not is_organiser:
                clerk.remark(key, text, now)
            case Remark(name, text) if is_organiser and not self.table.is_playing:
                if self._chat.allows(now):
                    self._context.publish(Said(name, text))
            case Room() if is_organiser:
                if self._room and message.round > len(self.ledger.sheets):
                    # Its sheet is on the way, and the old tables still show.
                    message = replace(message, round=self._room.round, tables=self._room.tables)
                self._room, self._heard = message, now
            case Refuse(reason) if is_organiser:
                self._refused(reason)
            case Holding() | Want() | Part() if self._is_member(key):
                self.archive.receive(key, message, now)
            case Holding() | Want() | Part() | Attend() | Room() | Remark():
                pass
            case Join() | Roster() | Start() | Leave() | Refuse() | Welcome():
                pass  # a tournament's table has no lobby, and no rematch
            case _:
                self.table.receive(key, message, now)

    def _is_member(self, key: bytes) -> bool:
        is_visitor = self.clerk is not None and self.clerk.knows(key)
        return is_visitor or key == self._organiser or self.ledger.number_of(key) is not None

    def _refused(self, reason: str) -> None:
        """A game in progress needs no organiser, so it is played to its end first."""
        me, name = self._context.me, self._membership.entry.name
        if self.table.is_playing or self.ledger.is_over or (reason == "spectators" and self._room):
            return
        is_entered = self.ledger.number_of(self._network.key) is not None
        if reason == "name" and me.any_name and self._tries < ENTRANTS and not is_entered:
            self._tries += 1
            self._membership.change(
                name=f"{me.name[: NAME_CHARACTERS - 3].strip()} {self._tries + 1}"
            )
            return
        may_be_entered = reason == "unanswered" and not self._is_new  # in a sheet that we missed
        if not (is_entered or may_be_entered or self._membership.entry.seated):
            self._membership.forget()
        raise Problem(_(_REFUSALS[reason])) if reason in _REFUSALS else refusal(reason, name)

    # Time passing

    def each_second(self, now: float) -> None:
        self._now, self._ticks = now, self._ticks + 1
        if self._leaving:
            return
        if not self._is_welcome and self._ticks > 2 * UNANSWERED:
            self._refused("unanswered")
        self._keep_addresses()
        self.table.each_second(now)
        if self._room and self._room.round == len(self.ledger.sheets):
            self.table.heed(self._room.tables)
        partners = self._partners(now)
        self._dial(partners)
        seated = [it for table in self.ledger.tables for it in table] if self.clerk else []
        awaited = (self.ledger.entrants[it].transport for it in seated)
        self._network.dial_only({*partners, *self.table.peers, *awaited})
        self.archive.beat(partners)
        self._attend()
        if self.clerk:
            self.clerk.each_second(now)
            self._advertise()
        else:
            self._network.look_for(self.ledger.announcement.id, [self._organiser])

    def _partners(self, now: float) -> list[bytes]:
        """With whom we compare sheets. Without the organiser, that is everyone in turn."""
        ledger = self.ledger
        keys, me = [self._organiser], ledger.number_of(self._network.key)
        if me is not None:
            others = [me + 1, *next((table for table in ledger.tables if me in table), ())]
            others += [me + self._ticks // 2] * (now - self._heard > UNANSWERED)
            keys += [ledger.entrants[it % len(ledger.entrants)].transport for it in others]
        return [key for key in dict.fromkeys(keys) if key != self._network.key]

    def _dial(self, keys: Iterable[bytes]) -> None:
        for key in keys:
            if key != self._network.key:
                self._network.dial(key, self._addresses.get(key, ()))

    def _keep_addresses(self) -> None:
        """Of the organiser, the entrants and ourselves, so that we find them after a crash."""
        told = {it.transport: it.addresses for it in self._room.members} if self._room else {}
        told.pop(self._organiser, None)  # the one by which we came is known to work
        known = {**self._addresses, **told, self._network.key: self._network.all_link_addresses()}
        keys = self._organiser, self._network.key, *(it.transport for it in self.ledger.entrants)
        self._addresses = {key: known[key] for key in keys if key in known}
        self._membership.change(addresses=tuple(self._addresses.items()))

    def _follow_sheet(self, now: float) -> None:
        """Any entrant may hold a transcript that we lack, so each one's long messages may pass."""
        for it in self.ledger.entrants:
            if it.transport != self._network.key:
                self._network.dial(it.transport, ())
            elif (own := self._membership.signup) and own.identity == it.identity:
                self._membership.change(name=it.name)  # we may have tried another since
        self._keep_addresses()
        self._dial(self._partners(now))

    def _attend(self) -> None:
        """We tell nothing about ourselves until a private room has proved its code."""
        if not self._is_welcome:
            self._send(self._organiser, Knock(self._proof))
            return
        signup = self._membership.signup
        raw = codec.encode(signup, PROTOCOL) if signup else None
        about = self._network.all_link_addresses(), len(self.ledger.sheets), self.table.progress
        self._send(self._organiser, Attend(self._proof, raw, *about, self._leaving))

    def _advertise(self) -> None:
        terms, present = self.ledger.announcement, len(self._room.members) if self._room else 0
        info = TournamentInfo(terms.raw, terms.rounds + terms.final, len(self.ledger.sheets))
        about = terms.name, terms.setup, present, self._context.salt
        advert = Advert(*about, protocol=PROTOCOL, tournament=info)
        self._network.advertise(None if self.ledger.is_over else advert)

    def proceed(self, now: float) -> None:
        self._now, ledger, due = now, self.ledger, None
        if not self._leaving:
            self.archive.proceed(now)
            if len(ledger.sheets) != self._round:
                self._round = len(ledger.sheets)
                self._follow_sheet(now)
        table_due = self.table.advance(now)
        report = len(ledger.sheets), self.table.is_playing, self._membership.entry.name
        if report != self._reported and not self._leaving:
            self._reported = report
            self._attend()
        if self.clerk and not self._leaving:
            before = len(ledger.sheets)
            due = self.clerk.proceed(now)
            self.archive.proceed(now)
            due = now if len(ledger.sheets) > before else due
        self.due = min((it for it in (due, table_due) if it is not None), default=None)
        self._show()

    # The client

    def _from_table(self, update: Update) -> None:
        self._show()
        if isinstance(update, AtTable):
            update = replace(update, in_tournament=True, can_take_seat=False)
        self._context.publish(update)

    def _show(self) -> None:
        archive, table, now = self.archive, self.table, self._now
        sharing = self._is_sharing(now)
        state = self._room, archive.edition, table.at, table.is_playing, sharing, self._ticks
        if state == self._drawn or not (self._room or self.ledger.sheets):
            return
        self._drawn = state
        room = self._room if self._room and self._room.round == len(self.ledger.sheets) else None
        if room and not self.clerk:
            archive.wish({it.record: [self._organiser] for it in room.tables if it.record})
        entry = self._membership.entry
        shown = replace(
            room_of(archive, self._room),
            me=entry.name if entry.plays else None,
            at=table.at,
            playing=table.is_playing,
            organiser_here=now - self._heard < SILENCE,
            sharing=sharing,
            folder=self._membership.folder.path,
        )
        if self.clerk:
            shown = replace(
                shown,
                organising=True,
                can_move_on=self.clerk.can_move_on(now),
                addresses=self._network.info_addresses(),
                code=self._context.code,
            )
        if shown != self._shown:
            self._shown = shown
            self._context.publish(shown)

    def _is_sharing(self, now: float) -> bool:
        """If we came back after the end, the others get a moment to find us."""
        if not (self.ledger.is_over or self.archive.refusal):
            return False
        self._ended = self._ended or now
        is_awaited = self._was_over and now - self._began < 2 * SILENCE
        return now - self._ended < SHARING and (is_awaited or self.archive.is_lacked(now))

    def obey(self, command: Command, now: float) -> None:
        self._now = now
        match command:
            case WatchTable(number):
                self._watch(number, now)
            case MoveOn() | CloseTable() | RemoveEntrant():
                if self.clerk:
                    self.clerk.obey(command, now)
            case AskRematch():
                pass
            case TakeSeat() | CastVote("person"):
                self._context.tell(_("In a tournament, only a bot can take a vacant seat."))
            case _:
                self.table.obey(command, now)

    def _watch(self, number: int | None, now: float) -> None:
        members: tuple[int, ...] = ()
        if number is not None and 0 <= number < len(self.ledger.tables):
            told = self._room.tables[number : number + 1] if self._room else ()
            playing = (it.members for it in told if self.ledger.may_play(number, it.members))
            members = next(playing, self.ledger.tables[number])
        self.table.watch(members, self._addresses, now)

    def why_no_chat(self) -> str | None:
        if self.clerk or self.table.is_playing:
            return None
        if not self._membership.entry.plays:
            return _("Not sent: spectators only listen.")
        is_away = self._now - self._heard >= SILENCE
        return _("Not sent: the room's chat needs the organiser, who is away.") if is_away else None

    def say(self, line: str) -> None:
        if self.table.is_playing:
            self.table.obey(Say(line), self._now)
        elif self.clerk:
            self.clerk.remark(self._network.key, line, self._now)
        else:
            self._send(self._organiser, Remark(self._membership.entry.name, line))

    def leave(self, now: float) -> None:
        self._leaving = True
        self._attend()
        self.table.leave(now)

    def is_done(self, now: float) -> bool:
        return self.table.is_done(now)

    def close(self) -> None:
        self.table.close()
        self._membership.release()
