"""The phase in which the game is played, or watched."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from bulbous_p2p.engine.contract import Decide, Illegal, Move
from bulbous_p2p.engine.registry import prepared_move
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.net import access
from bulbous_p2p.net.addresses import only_ipv4
from bulbous_p2p.net.lobby import let_in
from bulbous_p2p.net.messages import Join, Message, Refuse, Start, Watch
from bulbous_p2p.net.network import Advert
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
from bulbous_p2p.session.deciders import Deciders
from bulbous_p2p.session.peer_tracker import PeerTracker
from bulbous_p2p.session.phase import Agreed, Outcome, Phase, Seated
from bulbous_p2p.session.playing_on import PlayingOn
from bulbous_p2p.session.rematch import Rematch
from bulbous_p2p.session.snapshot import snapshot, steps_so_far
from bulbous_p2p.session.turn_clock import TurnClock, harmless_move
from bulbous_p2p.session.updates import Nudged, Prompt, Said
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Code, Copy, Dismissed, Ended, Keys, Origin, Record
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.contacts import Contact
from bulbous_p2p.table.limits import Rate
from bulbous_p2p.table.notes import BYE, CHAT, NUDGE, Note
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat
from bulbous_p2p.table.text import without_joiners
from bulbous_p2p.wording.game_text import explain
from bulbous_p2p.wording.table import listed

STARTING = 10.0
"""Seconds after which we explain a game that has not begun, or whose peers do not answer."""
CLOSING = 5.0
"""Seconds that we wait after the end: for missing seeds, and then for peers that are behind."""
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
        if seat and journal.keys:
            context.me = replace(context.me, name=seat.player.name)
            if journal.keys.access_key and not context.access_key:
                context.access_key = access.AccessKey(*journal.keys.access_key)
                context.code = next((it.code for it in journal.records if type(it) is Code), None)
        me = context.me
        levels = {**journal.levels, **({seat.number: me.auto} if seat and me.auto else {})}
        self._deciders = Deciders(context, self.peer, levels, self._prepared())
        for own in self.peer.seats:
            own.clock = int(context.wall_clock())
        self._clock = TurnClock(self.charter.clock)
        self._nudges = Rate(per_second=0.2, burst=1), Rate(per_second=0.2, burst=1)  # sent, heard
        self._advert: Advert | None = None
        self._now = 0.0
        self._shown: object = None
        self._transcript = journal.path
        self._met: Charter | None = None
        self._stopped_since: float | None = None
        self._begun = self._finished = self._holding_back = False
        self._explain_at: float | None = None
        self._over_since: float | None = None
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

    def _prepared(self) -> Move | None:
        """It may not suit the revision that the lobby came to. The player is then asked."""
        name = self._context.me.prepared
        try:
            return prepared_move(name, self.charter.setup) if name else None
        except Problem as problem:
            self._context.tell(str(problem).partition("\n")[0])
            return None

    @classmethod
    def new(cls, context: SessionContext, agreed: Agreed) -> Self:
        if agreed.own:
            journal = _new_journal(context, agreed.charter, agreed.own, agreed.levels, [])
        else:
            tag = f"watched-{context.network.key.hex()[:6]}"
            journal = Journal.for_spectator(context.disk, games_folder(), agreed.charter, tag)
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
        journal = _new_journal(context, seated.charter, [seated.own], (), [origin])
        return Playing(context, journal, self._start().addresses, tables.kept())

    def begin(self, now: float) -> None:
        """Again, if a rematch came to nothing."""
        self._now, self._shown, self._advert = now, None, None
        if not self._begun:
            self._begun, self._explain_at = True, now + STARTING
            self._tracker = PeerTracker(self._context, self.peer, self.journal, now)
            self._playing_on = PlayingOn(self._context, self.peer, self._tracker)
            self._holding_back = True
            self.peer.adopt_file(self._extra_entries)
            self._tracker.follow(now)
            self._tracker.dial(dict(enumerate(self._first_addresses or ())))
            self._keep_copy()
        self._holding_back = False
        self._advertise()
        self._beat(now, searching=self._first_addresses is None)

    def _advertise(self) -> None:
        charter, advert = self.charter, None
        if self._seat:
            terms = charter.name, charter.setup, len(charter.players), self._context.salt
            advert = Advert(*terms, charter.game_id, charter.protocol, int(self._has_open_seat()))
        if advert != self._advert or advert is None:
            self._advert = advert
            self._network.advertise(advert)

    def _keep_copy(self) -> None:
        def failed(path: Path, error: OSError) -> None:
            text = _("Cannot write the copy {path}: {cause}. The transcript is safe in {main}.")
            tell(text.format(path=path, cause=cause_of(error), main=journal.path))

        journal, tell = self.journal, self._context.tell
        journal.copy_failed = failed
        if path := self._context.me.out or journal.copy_path:
            self.peer.adopt_file(journal.entries_in(path))
            if moved := journal.copy_to(path):
                text = _("{path} held something else, now in {moved}.")
                tell(text.format(path=path, moved=moved))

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
                if self._seat and self._answer_visitor(key, seat, message):
                    return None
                if seat is not None:
                    return self.rematch.hear(seat, message, self._finished, now)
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

    def _answer_visitor(self, key: bytes, seat: int | None, message: Message) -> bool:
        send = self._network.send
        admitted = let_in(self._context.access_key, self._network.key, key, message, send)
        match message:
            case Watch() if admitted and seat is None:
                send(
                    key,
                    self._start()
                    if self.peer.contacts.admit(key, self._now)
                    else Refuse("spectators"),
                )
            case Join() if admitted and seat is None:
                if self._has_a_seat_to_give():
                    self._playing_on.applications.hear(key, message, self._now)
                else:
                    send(key, Refuse("full"))
            case Join(nonce=nonce) if seat and nonce == self.charter.players[seat].nonce:
                send(key, self._start())  # it missed the start
            case _:
                return False
        return True

    def _has_a_seat_to_give(self) -> bool:
        is_running = not (self._finished or self._referee.result)
        return is_running and bool(self._playing_on.poll or self.peer.stand_ins())

    def _has_open_seat(self) -> bool:
        """One that the vote has opened, or in which a bot only stands in."""
        poll = self._playing_on.poll
        return self._has_a_seat_to_give() and (poll is None or poll.is_open)

    def _start(self) -> Start:
        known, seats = self._tracker.addresses, range(len(self.charter.players))
        addresses = tuple(only_ipv4(known.get(seat, ())) for seat in seats)
        return Start(self.peer.tables.first.charter.raw, addresses)

    def _noted(self, note: Note) -> None:
        if note.topic == CHAT:
            self._context.publish(Said(self.charter.names[note.seat], note.text))
        elif note.topic == NUDGE:
            if self._prompt() and self._nudges[1].allows(self._now):
                self._context.publish(Nudged(self.charter.names[note.seat]))
        else:
            self._tracker.noted(note, self._now)

    # Time passing

    def each_second(self, now: float) -> None:
        self._holding_back = False
        self.journal.restore_deleted()
        self._beat(now, searching=not self._finished)
        if self._explain_at is not None and now >= self._explain_at:
            self._explain_at = None
            self._explain_silence()

    def _explain_silence(self) -> None:
        if self.peer.tables.offences or self._referee.result:
            return
        if self._seat and not self.peer.caught_up:
            text = _(
                "Nobody from this game answers yet. If they finished it without you, ask one of "
                "them for the transcript, and run: bulbous resume FILE"
            )
            self._context.tell(text)
        elif (
            self.peer.tables.first.step == 0
        ):  # one who died before storing the charter cannot resume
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
            if self._finished or not contacts.is_near(contact):  # at the end, a rematch may answer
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
        self._now, peer = now, self.peer
        if self._leave_by is None and not self._finished:
            waited = now - self._clock.started
            self._playing_on.proceed(self._tracker.seats(now, False), waited, now)
        self._advertise()
        self.due = self._leave_by or self._decide(now)
        if self._seat and self._referee.step and self._met is not self.charter:  # each has signed
            self._met, people = (
                self.charter,
                [it for it in self.charter.players if it.runner is None],
            )
            self._context.known.remember((it.name, it.identity.raw) for it in people)
        if self._referee.result and self._over_since is None:
            self._over_since = now
        if self._has_ended():
            self._finish()
        elif peer.own and not self._seat:
            self.journal.record(Dismissed(True))  # so that `resume` takes a game that we are in
        self._changed()
        return self._playing_on.applications.granted() if self._context.wants_seat else None

    def _decide(self, now: float) -> float | None:
        """Make the moves that no person makes. Returns when the next is due."""
        due, clock, state = self._deciders.proceed(now), self._clock, self._referee.state
        clock.follow((state.head, self.peer.caught_up), now)
        if self._seat is None or self._prompt() is None or clock.ends is None:
            return due
        if now >= clock.ends:
            self._context.tell(_("Your time ran out, so a harmless move was made for you."))
            self.peer.play(self._seat, harmless_move(self._seat.view()))
            return now
        if clock.warns(now):
            text = _("You have {count} s left for this move.")
            self._context.tell(text.format(count=round(clock.ends - now)))
        return min(it for it in (due, clock.due) if it is not None)

    def _has_ended(self) -> bool:
        peer, tables, charter = self.peer, self.peer.tables, self.charter
        resigned, convicted = tables.resigned(charter), tables.convicted(charter)
        if self._over_since is not None:
            silent = (it in resigned or peer.notes.has_left(it) for it in self._referee.waiting_for)
            return bool(convicted) or all(silent) or self._now - self._over_since > CLOSING
        if not convicted:
            self._stopped_since = None
            return resigned.issuperset(charter.peers.values())
        self._stopped_since = self._stopped_since or self._now
        if self._playing_on.poll is None and self._leave_by is None:
            return True  # this game cannot go on without them
        return self._now - self._stopped_since > CLOSING and not self._playing_on.is_wanted()

    def _finish(self) -> None:
        """An offence may finish a game before its result arrives, so that is noted afresh."""
        if not self._finished:
            self._finished, self._transcript = True, self.journal.whole_file()
        result = self._referee.result
        self.journal.record(Ended(result.totals, result.winners) if result else Ended((), ()))

    # Telling the client

    def _prompt(self) -> Prompt | None:
        seat, need = self._seat, self._referee.state.game.need
        if seat is None or seat not in self.peer.deciders() or self._deciders.is_automatic(seat):
            return None
        assert isinstance(need, Decide)
        return Prompt(steps_so_far(self.peer), (need.lapse and self.charter.timer) or None)

    def _changed(self) -> None:
        """Publish the table, if it looks any different. A spectator first gets up to date."""
        if self._holding_back or not (self.peer.seats or self.peer.caught_up):
            return
        peer, referee, finished = self.peer, self._referee, self._finished
        wanting = self.rematch.wanting if finished else ()
        seats = tuple(
            replace(it, wants_rematch=True) if seat in wanting else it
            for seat, it in enumerate(self._tracker.seats(self._now, finished))
        )
        offences = peer.tables.offences_on(referee) if finished or referee.result else ()
        is_current = self._playing_on.polled is referee  # a newcomer must not seem to be away
        poll = self._playing_on.poll if is_current and not (finished or referee.result) else None
        may_sit = self._is_free_to_sit() and not finished
        is_timed = referee.state.kind is Play and (not poll or self._prompt() is not None)
        live: dict[str, Any] = {
            "prompt": self._prompt(),
            "offence": offences[0] if offences else None,
            "transcript": self._transcript if finished else self.journal.live_path,
            "finished": finished,
            "poll": poll,
            "clock_ends": self._clock.ends if is_timed else None,
            "can_take_seat": may_sit and self._has_open_seat(),
            "asking_for_seat": may_sit and self._context.wants_seat,
            "bot_plays": self._seat is not None and self._deciders.has_bot(self._seat),
        }
        told = referee, len(referee.state.game.log), len(peer.tables.resignations)
        if (news := (told, referee.waiting_for, seats, live)) != self._shown:
            self._shown = news
            self._context.publish(replace(snapshot(peer, seats), **live))

    # What the client asks

    def obey(self, command: Command, now: float) -> Outcome | None:
        self._now, seat, context = now, self._seat, self._context
        match command:
            case Answer(prompt, move) if prompt == self._prompt():
                self._play(move)
            case AskRematch() if self._finished:
                return self.rematch.ask(now)
            case HandToBot(level) if seat:
                self._deciders.hand_over(seat.number, level)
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
            case TakeSeat() if seat is None:
                context.wants_seat = True
                self._beat(now, searching=True)
        return None

    def _play(self, move: Move) -> None:
        assert self._seat
        try:
            self.peer.play(self._seat, move)
        except Illegal as illegal:
            self._context.tell(explain(illegal))
            self._shown = None  # so that the prompt is made again

    def why_no_chat(self) -> str | None:
        return None if self._seat else _("Not sent: spectators only listen.")

    def say(self, line: str) -> None:
        carried = line if self.charter.version.plays_on else without_joiners(line)
        self._noted(self._tracker.note(CHAT, carried))

    def leave(self, now: float) -> None:
        if self._seat:
            self._tracker.note(BYE, "")
            self.rematch.decline()
        has_news = self._finished or any(seat.has_resigned for seat in self.peer.seats)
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


def _new_journal(
    context: SessionContext,
    charter: Charter,
    own: Sequence[Credentials],
    levels: Sequence[str],
    records: list[Record],
) -> Journal:
    key, out = context.access_key, context.me.out
    keys = Keys(charter.raw, tuple(own), tuple(levels), (key.salt, key.secret) if key else None)
    records += [Copy.at(out)] if out else []
    records += [Code(context.code)] if context.code else []
    return Journal.create(context.disk, games_folder(), keys, records)
