"""The phase in which the game is played, or watched."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from bulbous_p2p.engine.contract import Decide, Illegal, Move
from bulbous_p2p.engine.registry import prepared_move
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.net import access
from bulbous_p2p.net.addresses import only_ipv4
from bulbous_p2p.net.lobby import let_in
from bulbous_p2p.net.messages import Join, Message, Refuse, Start, Watch
from bulbous_p2p.net.network import Advert
from bulbous_p2p.session.commands import Answer, AskRematch, Command
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.deciders import Deciders
from bulbous_p2p.session.peer_tracker import PeerTracker
from bulbous_p2p.session.phase import Agreed, Outcome, Phase
from bulbous_p2p.session.rematch import Rematch
from bulbous_p2p.session.updates import AtTable, Prompt, Said
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Code, Copy, Ended, Keys, Record
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.notes import BYE, CHAT, Note
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.text import without_joiners
from bulbous_p2p.table.words import table_words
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
        self._referee, self.charter = journal.referee, journal.referee.charter
        self._seat = seat = journal.seats[0] if journal.seats else None
        self.identity = journal.keys.seats[0].identity if journal.keys else None
        is_behind = addresses is None or seat is None
        talk = self._network.send, self._changed, self._noted
        self.peer = Peer(self._referee, journal.seats, journal, *talk, is_behind)
        self.rematch = Rematch(context, self.peer, journal)
        if seat and journal.keys:
            context.me = replace(context.me, name=self.charter.names[seat.number])
            if journal.keys.access_key and not context.access_key:
                context.access_key = access.AccessKey(*journal.keys.access_key)
                context.code = next((it.code for it in journal.records if type(it) is Code), None)
        me = context.me
        levels = {**journal.levels, **({seat.number: me.auto} if seat and me.auto else {})}
        self._deciders = Deciders(context, self.peer, levels, self._prepared())
        for own in journal.seats:
            own.clock = int(context.wall_clock())
        self._now = 0.0
        self._shown: object = None
        self._transcript = journal.path
        self._begun = self._met = self._finished = self._holding_back = False
        self._explain_at: float | None = None
        self._over_since: float | None = None
        self._leave_by: float | None = None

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
            key, out = context.access_key, context.me.out
            access_key = (key.salt, key.secret) if key else None
            keys = Keys(agreed.charter.raw, tuple(agreed.own), tuple(agreed.levels), access_key)
            hints: list[Record] = [Copy.at(out)] if out else []
            hints += [Code(context.code)] if context.code else []
            journal = Journal.create(context.disk, games_folder(), keys, hints)
        else:
            tag = f"watched-{context.network.key.hex()[:6]}"
            journal = Journal.for_spectator(context.disk, games_folder(), agreed.charter, tag)
        return cls(context, journal, agreed.start.addresses)

    def begin(self, now: float) -> None:
        """Again, if a rematch came to nothing."""
        charter, self._now, self._shown = self.charter, now, None
        terms = charter.name, charter.setup, len(charter.players), self._context.salt
        self._network.advertise(Advert(*terms, charter.table_id, charter.protocol))
        if not self._begun:
            self._begun, self._explain_at = True, now + STARTING
            self._tracker = PeerTracker(self._context, self.peer, self.journal, now)
            self._tracker.dial(dict(enumerate(self._first_addresses or ())))
            self._holding_back = True
            self.peer.adopt_file(self._extra_entries)
            self._keep_copy()
        self._holding_back = False
        self._beat(now, searching=self._first_addresses is None)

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
            case Entries(entries, more) if seat is not None:
                self._holding_back = len(entries) > 1  # a client has no use for each step of it
                before = self._referee.step
                self.peer.receive(key, message, now)
                self._holding_back = more and self._referee.step > before
            case Status() | Note():
                self.peer.receive(key, message, now)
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
            if isinstance(message, Status) and not message.answer and self.peer.knows(key):
                self._network.send(key, self.peer.status(answer=True))  # in place of a heartbeat
            return True
        return False

    def _answer_visitor(self, key: bytes, seat: int | None, message: Message) -> bool:
        send = self._network.send
        admitted = let_in(self._context.access_key, self._network.key, key, message, send)
        match message:
            case Watch() if admitted and seat is None:
                send(
                    key, self._start() if self.peer.admit(key, self._now) else Refuse("spectators")
                )
            case Join() if admitted and seat is None:
                send(key, Refuse("full"))
            case Join(nonce=nonce) if seat and nonce == self.charter.players[seat].nonce:
                send(key, self._start())  # it missed the start
            case _:
                return False
        return True

    def _start(self) -> Start:
        known, seats = self._tracker.addresses, range(len(self.charter.players))
        return Start(self.charter.raw, tuple(only_ipv4(known.get(seat, ())) for seat in seats))

    def _noted(self, note: Note) -> None:
        if note.topic == CHAT:
            self._context.publish(Said(self.charter.names[note.seat], note.text))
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
        if self._referee.offence or self._referee.result:
            return
        if self._seat and not self.peer.caught_up:
            text = _(
                "Nobody from this game answers yet. If they finished it without you, ask one of "
                "them for the transcript, and run: bulbous resume FILE"
            )
            self._context.tell(text)
        elif self._referee.step == 0:  # one who died before storing the charter cannot resume
            text = _(
                "The game has not begun: nothing has come from {names}. If bulbous resume finds "
                "no game there, leave and open a new table."
            )
            missing = [self.charter.names[seat] for seat in self._referee.waiting_for]
            self._context.tell(text.format(names=listed(missing)))

    def _beat(self, now: float, searching: bool) -> None:
        self._now, network = now, self._network
        if self._seat is None:
            heard = () if self._finished else self.peer.status().hears  # or a rematch may answer
            for key, seat in self.charter.peers.items():
                if seat not in heard:
                    proof = access.proof(self._context.access_key, "visitor", network.key, key)
                    network.send(key, Watch(proof))
        if self._leave_by is None:
            self._tracker.refresh(searching)
        self.peer.tick(now)

    def proceed(self, now: float) -> None:
        self._now, referee = now, self._referee
        self.due = self._leave_by or self._deciders.proceed(now)
        if self._seat and referee.step and not self._met:  # now that each has signed
            self._met, people = True, [it for it in self.charter.players if it.runner is None]
            self._context.known.remember((it.name, it.identity.raw) for it in people)
        if referee.result and self._over_since is None:
            self._over_since = now
        if self._has_ended():
            self._finish()
        self._changed()

    def _has_ended(self) -> bool:
        referee = self._referee
        if self._over_since is None:
            return referee.offence is not None
        nobody_to_wait_for = all(map(self.peer.notes.has_left, referee.waiting_for))
        return bool(referee.offence) or nobody_to_wait_for or self._now - self._over_since > CLOSING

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
        return Prompt(self._referee.step, (need.lapse and self.charter.timer) or None)

    def _changed(self) -> None:
        """Publish the table, if it looks any different. A spectator first gets up to date."""
        if self._holding_back or not (self._seat or self.peer.caught_up):
            return
        referee, state, finished = self._referee, self._referee.state, self._finished
        wanting = self.rematch.wanting if finished else ()
        seats = tuple(
            replace(it, wants_rematch=True) if seat in wanting else it
            for seat, it in enumerate(self._tracker.seats(self._now, finished))
        )
        prompt = self._prompt()
        news = len(state.game.log), referee.waiting_for, prompt, seats, referee.offence, finished
        if news == self._shown:
            return
        self._shown, charter = news, self.charter
        game, toss = state.game.copy(), state.opening_toss
        self._context.publish(
            AtTable(
                table_name=charter.name,
                state=game,
                view=self._seat.view(game) if self._seat else None,
                seats=seats,
                waiting_for=referee.waiting_for,
                prompt=prompt,
                words=table_words(charter.domain, charter.table_id, toss) if toss else (),
                checked=referee.checked,
                offence=referee.offence,
                transcript=self._transcript if finished else self.journal.live_path,
                finished=finished,
                offline=not self._network.is_online,
            )
        )

    # What the client asks

    def obey(self, command: Command, now: float) -> Outcome | None:
        match command:
            case Answer(prompt, move) if prompt == self._prompt():
                self._play(move)
            case AskRematch() if self._finished:
                return self.rematch.ask(now)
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
        self._leave_by = now + (CLOSING if self._finished else PARTING)

    def is_done(self, now: float) -> bool:
        return self._seat is None or self.peer.all_served() or now >= (self._leave_by or now)

    def abandon(self) -> None:
        self.journal.close()
        self.journal.abandon()

    def close(self) -> None:
        self.journal.close()
