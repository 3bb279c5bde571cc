"""The phase in which the game is played, or watched."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from bulbous_p2p.i18n import _
from bulbous_p2p.net import access
from bulbous_p2p.net.messages import Message, Refuse, Watch
from bulbous_p2p.net.visit import LOST
from bulbous_p2p.session.audience import Company
from bulbous_p2p.session.commands import (
    Answer,
    AskRematch,
    CastVote,
    Command,
    HandToBot,
    Nudge,
    Resign,
    TakeSeat,
)
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.game_end import CLOSING, GameEnd
from bulbous_p2p.session.game_files import keep_copy, new_journal, recall_seat
from bulbous_p2p.session.peer_tracker import PeerTracker
from bulbous_p2p.session.phase import Agreed, Outcome, Phase, Seated
from bulbous_p2p.session.playing_on import PlayingOn
from bulbous_p2p.session.reception import Reception
from bulbous_p2p.session.rematch import Rematch
from bulbous_p2p.session.snapshot import snapshot
from bulbous_p2p.session.turns import Turns
from bulbous_p2p.session.updates import Nudged, Said
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Dismissed, Origin
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.contacts import Contact
from bulbous_p2p.table.limits import Rate
from bulbous_p2p.table.notes import BYE, CHAT, NUDGE, Note
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat
from bulbous_p2p.table.text import without_joiners
from bulbous_p2p.wording.table import listed

STARTING = 10.0
"""Seconds after which we explain a game that has not begun, or whose peers do not answer."""
PARTING = 1.2
"""Seconds that we wait, on leaving a game in progress, for peers to report our last entry."""


class Playing(Phase):
    """With no `addresses` we are resuming, and `extra_entries` come from another's transcript."""

    def __init__(
        self,
        context: SessionContext,
        journal: Journal,
        addresses: Sequence[Sequence[str]] | None = None,
        extra_entries: Sequence[bytes] = (),
    ) -> None:
        self._context, self._network, self.journal = context, context.network, journal
        self._first_addresses, self._extra_entries = addresses, extra_entries
        seat = journal.seats[0] if journal.seats else None
        self.identity = journal.keys.seats[0].identity if journal.keys else None
        is_behind = addresses is None or seat is None
        talk = self._network.send, self._changed, self._noted
        self.peer = Peer(journal.tables, journal.seats, journal, *talk, is_behind)
        self.rematch = Rematch(context, self.peer, journal)
        recall_seat(context, journal)
        self._turns = Turns(context, self.peer, journal.levels)
        self._end = GameEnd(context, self.peer, journal)
        for own in self.peer.seats:
            own.clock = int(context.wall_clock())
        self._nudges = Rate(per_second=0.2, burst=1), Rate(per_second=0.2, burst=1)  # sent, heard
        self._now = 0.0
        self._shown: object = None
        self._met: Charter | None = None
        self._begun = self._holding_back = False
        self._explain_at: float | None = None
        self._leave_by: float | None = None

    @property
    def _referee(self) -> Referee:
        return self.peer.referee

    @property
    def charter(self) -> Charter:
        """Of the table that we are at, which may be a continuation."""
        return self.peer.referee.charter

    @property
    def _seat(self) -> Seat | None:
        return self.peer.seats[0] if self.peer.is_seated else None

    @classmethod
    def new(cls, context: SessionContext, agreed: Agreed) -> Self:
        journal = new_journal(context, agreed.charter, agreed.own, agreed.levels)
        game = cls(context, journal, agreed.start.addresses)
        if agreed.source:
            game.peer.contacts.peers.setdefault(agreed.source, Contact())
        return game

    def as_newcomer(self, seated: Seated) -> "Playing":
        """The same game with files of a seat's own, from which it is checked again."""
        context, tables = self._context, self.peer.tables
        context.wants_seat = False
        self.journal.stop_copying()
        self.journal.record(Dismissed(True))  # the seat that we had before, if any
        origin = Origin(tables.first.charter.raw)
        journal = new_journal(context, seated.charter, [seated.own], (), [origin])
        return Playing(context, journal, self._reception.start().addresses, tables.kept())

    def begin(self, now: float) -> None:
        """Again, if a rematch came to nothing."""
        self._now, self._shown = now, None
        if not self._begun:
            self._begun, self._explain_at = True, now + STARTING
            self._tracker = PeerTracker(self._context, self.peer, self.journal, now)
            self._playing_on = PlayingOn(self._context, self.peer, self._tracker)
            parts = self._tracker, self._playing_on, self._end
            self._reception = Reception(self._context, self.peer, *parts)
            self._holding_back = True
            self.peer.adopt_file(self._extra_entries)
            self._tracker.follow(now)
            self._tracker.dial(dict(enumerate(self._first_addresses or ())))
            keep_copy(self._context, self.journal, self.peer)
        self._holding_back = False
        self._context.audience.follow(self.company())
        self._reception.advertise(afresh=True)
        self._beat(now, searching=self._first_addresses is None)

    def company(self) -> Company | None:
        """The host is the lowest seat that is here. Whoever was replaced is a spectator."""
        peer, seats = self.peer, self.charter.peers
        if self.charter.sheet or not self._network.is_online:
            return None
        here = self._tracker.seats(self._now, finished=False) if self._begun else []
        away = {seat for seat, it in enumerate(here) if it.presence != "here"}
        others = [key for key, _contact in peer.contacts.everyone() if key not in seats]
        return Company(sorted(seats, key=lambda key: seats[key] in away), others)

    # Listening

    def receive(self, key: bytes, message: Message, now: float) -> Outcome | None:
        self._now, seat = now, self.charter.peers.get(key)
        match message:
            case Entries(entries, more) if key in self.peer.contacts.peers:
                self._holding_back = len(entries) > 1  # a client has no use for each step of it
                before = self._referee, self._referee.step
                self.peer.receive(key, message, now)
                self._holding_back = more and before != (self._referee, self._referee.step)
            case Status() | Note():
                self.peer.receive(key, message, now)
            case Refuse("full") if seat is not None and self._context.wants_seat:
                self._context.wants_seat = False
                self._context.tell(_("No seat is free in this game. You are watching it."))
            case _:
                if self._seat and self._reception.answer(key, message, now):
                    return None
                if seat is not None:
                    return self.rematch.hear(seat, message, self._end.finished, now)
        return None

    def serve(self, key: bytes, message: Message, now: float) -> bool:
        """While a later phase runs, take what is about this table. Returns whether it was."""
        if isinstance(message, Status | Entries | Note) and self.peer.is_about_us(message):
            self._holding_back = True
            self.peer.receive(key, message, now)
            if isinstance(message, Status) and not message.answer and self.peer.contacts.get(key):
                self._network.send(key, self.peer.status(answer=True))  # in place of a heartbeat
            return True
        return False

    def _noted(self, note: Note) -> None:
        if note.topic == CHAT:
            self._context.publish(Said(self.charter.names[note.seat], note.text))
        elif note.topic == NUDGE:
            if self._turns.prompt() and self._nudges[1].allows(self._now):
                self._context.publish(Nudged(self.charter.names[note.seat]))
        else:
            self._tracker.noted(note, self._now)

    # Time passing

    def each_second(self, now: float) -> None:
        self._holding_back = False
        self.journal.restore_deleted()
        self._beat(now, searching=not self._end.finished)
        if self._explain_at is not None and now >= self._explain_at:
            self._explain_at = None
            self._explain_silence()
        if self._end.finished and self._context.audience.queued_as:
            self._mind_the_queue(now)

    def _mind_the_queue(self, now: float) -> None:
        peer = self.peer
        staying = {key for key, seat in self.charter.peers.items() if not peer.notes.has_left(seat)}
        heard = (it.heard or 0 for key, it in peer.contacts.peers.items() if key in staying)
        if all(now - then > LOST for then in heard):
            self._context.audience.queue_as(None)
            self._context.tell(_("The players have gone, so there will be no next game."))

    def _explain_silence(self) -> None:
        if self.peer.tables.offences or self._referee.result:
            return
        if self._seat and not self.peer.caught_up:
            text = _(
                "Nobody from this game answers yet. If they finished it without you, ask one of "
                "them for the transcript, and run: bulbous resume FILE"
            )
            self._context.tell(text)
        elif self.peer.tables.first.step == 0:
            # One who died before storing the charter cannot resume.
            text = _(
                "The game has not begun: nothing has come from {names}. If bulbous resume finds "
                "no game there, leave and open a new table."
            )
            missing = [self.charter.names[seat] for seat in self._referee.waiting_for]
            self._context.tell(text.format(names=listed(missing)))

    def _beat(self, now: float, searching: bool) -> None:
        self._now, network = now, self._network
        contacts, poll = self.peer.contacts, self._playing_on.poll
        for key, contact in contacts.peers.items() if self._seat is None else ():
            # At the end, a rematch may answer.
            if self._end.finished or not contacts.is_near(contact):
                proof = access.proof(self._context.access_key, "visitor", network.key, key)
                network.send(key, Watch(proof))
        if self._context.wants_seat and self._is_free_to_sit():
            self._playing_on.applications.ask(poll.vacant if poll else self.peer.stand_ins())
        if self._leave_by is None:
            self._tracker.refresh(searching)
        self.peer.tick(now)

    def _is_free_to_sit(self) -> bool:
        return self._seat is None and self.peer.caught_up and not self._referee.result

    def proceed(self, now: float) -> Seated | None:
        self._now = now
        if self._leave_by is None and not self._end.finished:
            waited = self._turns.waited(now)
            self._playing_on.proceed(self._tracker.seats(now, False), waited, now)
        self._reception.advertise()
        if self._leave_by is None:
            self.due = self._turns.proceed(now)
        else:  # another phase may keep the session for longer
            self.due = self._leave_by if now < self._leave_by else None
        if self._seat and self._referee.step and self._met is not self.charter:  # each has signed
            self._met = self.charter
            people = (it for it in self.charter.players if it.runner is None)
            self._context.known.remember((it.name, it.identity.raw) for it in people)
        self._end.proceed(self._playing_on, self._leave_by is not None, now)
        self._changed()
        return self._playing_on.applications.granted() if self._context.wants_seat else None

    # Telling the client

    def _changed(self) -> None:
        """Publish the table, if it looks any different. A spectator first gets up to date."""
        if self._holding_back or not (self.peer.seats or self.peer.caught_up):
            return
        peer, referee, finished = self.peer, self._referee, self._end.finished
        wanting = self.rematch.wanting if finished else ()
        seats = tuple(
            replace(it, wants_rematch=True) if seat in wanting else it
            for seat, it in enumerate(self._tracker.seats(self._now, finished))
        )
        offences = peer.tables.offences_on(referee) if finished or referee.result else ()
        is_current = self._playing_on.polled is referee  # a newcomer must not seem to be away
        poll = self._playing_on.poll if is_current and not (finished or referee.result) else None
        may_sit = self._is_free_to_sit() and not finished
        is_timed = referee.state.kind is Play and (not poll or self._turns.prompt() is not None)
        self._turns.waited(self._now)  # a new step must not be shown with the last one's clock
        live: dict[str, Any] = {
            "prompt": self._turns.prompt(),
            "offence": offences[0] if offences else None,
            "transcript": self._end.transcript,
            "finished": finished,
            "poll": poll,
            "clock_ends": self._turns.clock.ends if is_timed else None,
            "can_take_seat": may_sit and self._reception.has_open_seat(),
            "asking_for_seat": may_sit and self._context.wants_seat,
            "bot_plays": self._seat is not None and self._turns.deciders.has_bot(self._seat),
            "score": self._context.score,
            "audience": self._context.audience.info(),
        }
        told = (
            referee,
            referee.state.kind is Play,
            len(referee.state.game.log),
            len(peer.tables.resignations),
        )
        if (news := (told, referee.waiting_for, seats, live)) != self._shown:
            self._shown = news
            self._context.publish(replace(snapshot(peer, seats), **live))

    # What the client asks

    def obey(self, command: Command, now: float) -> Outcome | None:
        self._now, seat, context = now, self._seat, self._context
        match command:
            case Answer(prompt, move) if prompt == self._turns.prompt():
                if not self._turns.play(move):
                    self._shown = None  # so that the prompt is made again
            case AskRematch() if self._end.finished:
                return self.rematch.ask(now)
            case HandToBot(level) if seat:
                self._turns.deciders.hand_over(seat.number, level)
                self._playing_on.is_attended = not (level or context.me.is_program)
            case Resign() | Nudge() if not self.charter.version.plays_on:
                context.tell(_("This table plays protocol 1, which cannot do that."))
            case Resign() if seat and not self._referee.result:
                self.peer.resign()
                self.journal.record(Dismissed(True))
            case Nudge() if seat and self._nudges[0].allows(now):
                self._tracker.note(NUDGE, "")
            case CastVote(choice):
                self._playing_on.choose(choice)
            case TakeSeat(False):
                context.wants_seat = False
            case TakeSeat() if seat is None:
                context.wants_seat = True
                self._network.be_reachable()
                self._beat(now, searching=True)
        return None

    def why_no_chat(self) -> str | None:
        return None if self._seat else self._context.audience.why_no_chat()

    def say(self, line: str) -> None:
        if self._seat is None:
            self._context.audience.say(self._context.me.name, line)
            return
        carried = line if self.charter.version.plays_on else without_joiners(line)
        self._noted(self._tracker.note(CHAT, carried))

    def leave(self, now: float) -> None:
        if self._seat:
            self._tracker.note(BYE, "")
            self.rematch.decline()
        has_news = self._end.finished or any(seat.has_resigned for seat in self.peer.seats)
        self._leave_by = now + (CLOSING if has_news else PARTING)

    def is_done(self, now: float) -> bool:
        return self._seat is None or self.peer.all_served() or now >= (self._leave_by or now)

    def abandon(self) -> None:
        self.journal.close()
        self.journal.abandon()

    def close(self) -> None:
        if self._seat and self._seat.has_resigned and not self.peer.has_passed_on_resignation():
            text = _(
                "Your resignation is saved, but nobody at the table has received it.\n"
                "To send it again: bulbous resign {path}"
            )
            self._context.tell(text.format(path=self.journal.path))
        self.journal.close()
