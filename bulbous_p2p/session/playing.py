"""The phase in which the game is played, or watched."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from bulbous_p2p.engine.contract import Decide, Illegal, Move
from bulbous_p2p.engine.registry import prepared_move
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.net import access
from bulbous_p2p.net.lobby import let_in
from bulbous_p2p.net.messages import Join, Message, Refuse, Start, Watch
from bulbous_p2p.session.deciders import Deciders
from bulbous_p2p.session.peer_tracker import PeerTracker, note_counter
from bulbous_p2p.session.phase import Phase, SessionContext
from bulbous_p2p.session.rematch import Rematch
from bulbous_p2p.session.updates import AtTable, Prompt, Said
from bulbous_p2p.store import home
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Ended, Keys
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.notes import BYE, CHAT, Note
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.words import table_words
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.table import listed

STARTING = 10.0
"""Seconds after which we explain a game that has not got past its first step."""
CLOSING = 5.0
"""Seconds that we wait after the end: for missing seeds, and then for peers that are behind."""
PARTING = 1.2
"""Seconds that we wait, on leaving a game in progress, for peers to report our last entry."""

Addresses = Sequence[Sequence[str]]


class Playing(Phase):
    def __init__(
        self,
        context: SessionContext,
        journal: Journal,
        addresses: Addresses = (),
        resuming: bool = False,
        extra_entries: Sequence[bytes] = (),
    ) -> None:
        self._context, self._journal, self._resuming = context, journal, resuming
        self._first_addresses, self._extra_entries = dict(enumerate(addresses)), extra_entries
        self._referee, self._charter = journal.referee, journal.referee.charter
        self._seat = journal.seats[0] if journal.seats else None
        self._peer = Peer(
            self._referee, journal.seats, journal, context.send, self._show, self._noted, resuming
        )
        me, keys = context.me, journal.keys
        numbers = [seat.number for seat in journal.seats]
        bots = dict(zip(numbers[1:], keys.bots if keys else (), strict=True))
        self._rematch = Rematch(context, self._peer, journal, bots) if self._seat else None
        levels = {**bots, **({numbers[0]: me.auto} if numbers and me.auto else {})}
        prepared = prepared_move(me.prepared, self._charter.setup) if me.prepared else None
        observed = context.network is not None
        self._deciders = Deciders(
            self._peer, levels, me.bot_pause, prepared, observed, context.tell
        )
        self._now = 0.0
        self._shown: object = None
        self._in_backlog = self._met = False
        self._start_by: float | None = None
        self._over_since: float | None = None
        self._leave_by: float | None = None

    @classmethod
    def new(
        cls,
        context: SessionContext,
        charter: Charter,
        own: Credentials,
        bots: Sequence[tuple[Credentials, str]],
        addresses: Addresses,
    ) -> Self:
        seats = (own, *(credentials for credentials, _level in bots))
        access_key = (
            (context.access_key.salt, context.access_key.secret) if context.access_key else None
        )
        keys = Keys(charter.raw, seats, tuple(level for _keys, level in bots), access_key)
        journal = Journal.create(Disk(), home.games_folder(), keys, context.me.out)
        return cls(context, journal, addresses)

    @classmethod
    def watched(cls, context: SessionContext, charter: Charter, addresses: Addresses) -> Self:
        assert context.network
        tag = f"watched-{context.network.links.key.hex()[:6]}"
        journal = Journal.for_spectator(Disk(), home.games_folder(), charter, tag)
        return cls(context, journal, addresses)

    def begin(self, now: float) -> None:
        context, charter = self._context, self._charter
        self._now, self._start_by = now, now + STARTING
        self._tracker = PeerTracker(context, self._peer, self._journal, now)
        self._tracker.dial(self._first_addresses)
        if context.network:
            seats = len(charter.players)
            context.network.show_info(
                charter.name, charter.setup, seats, context.access_key, charter.table_id
            )
        self._in_backlog = True
        self._peer.adopt(self._extra_entries)
        self._keep_copy()
        self._in_backlog = False
        self._beat(now, searching=self._resuming)

    def _keep_copy(self) -> None:
        def failed(path: Path, error: OSError) -> None:
            text = _("Cannot write the copy {path}: {cause}. The transcript is safe in {main}.")
            self._context.tell(
                text.format(path=path, cause=cause_of(error), main=self._journal.path)
            )

        self._journal.copy_failed = failed
        path = self._context.me.out or self._journal.copy_path
        if path is None:
            return
        self._peer.adopt(self._journal.entries_in(path))
        if moved := self._journal.copy_to(path):
            self._context.tell(
                _("{path} held something else, now in {moved}.").format(path=path, moved=moved)
            )

    # Listening

    def receive(self, key: bytes, message: Message, now: float) -> None:
        self._now = now
        match message:
            case Entries(entries, more) if key in self._charter.peers:
                self._in_backlog = len(entries) > 1  # a client has no use for each step of it
                before = self._referee.step
                self._peer.receive(key, message, now)
                self._in_backlog = more and self._referee.step > before
            case Status() | Note():
                self._peer.receive(key, message, now)
            case _ if self._seat and self._context.network:
                self._at_the_door(self._context.network.links.key, key, message)

    def _at_the_door(self, own_key: bytes, key: bytes, message: Message) -> None:
        context, seat = self._context, self._charter.peers.get(key)
        admitted = let_in(context.access_key, own_key, key, message, context.send)
        match message:
            case Watch() if admitted and seat is None:
                has_room = self._peer.admit(key, self._now)
                context.send(key, self._start() if has_room else Refuse("spectators"))
            case Join() if admitted and seat is None:
                context.send(key, Refuse("full"))
            case _ if seat is None:
                pass
            case Join(nonce=nonce) if nonce == self._charter.players[seat].nonce:
                context.send(key, self._start())  # it missed the start
            case _ if self._rematch:
                self._rematch.hear(seat, message, self._is_finished())

    def _start(self) -> Start:
        known = self._tracker.addresses
        seats = range(len(self._charter.players))
        return Start(self._charter.raw, tuple(known.get(seat, ()) for seat in seats))

    def _noted(self, note: Note) -> None:
        if note.topic == CHAT:
            self._context.updates.put(Said(self._charter.names[note.seat], note.text))
        else:
            self._tracker.noted(note, self._now)

    # Time passing

    def each_second(self, now: float) -> None:
        self._in_backlog = False
        self._beat(now, searching=not self._is_finished())
        self._mind_the_start(now)

    def _mind_the_start(self, now: float) -> None:
        """A guest whose computer died just before it stored the charter has nothing to resume."""
        if self._start_by is None or now < self._start_by:
            return
        self._start_by = None
        if self._referee.step == 0 and not self._referee.offence:
            text = _(
                "The game has not begun: nothing has come from {names}. If bulbous resume finds "
                "no game there, leave and open a new table."
            )
            missing = [self._charter.names[seat] for seat in self._referee.waiting_for]
            self._context.tell(text.format(names=listed(missing)))

    def _beat(self, now: float, searching: bool) -> None:
        self._now, context = now, self._context
        if self._seat is None and context.network:
            heard = self._peer.status().hears
            for key, seat in self._charter.peers.items():
                if seat not in heard:
                    proof = access.proof(
                        context.access_key, "visitor", context.network.links.key, key
                    )
                    context.send(key, Watch(proof))
        if self._leave_by is None:
            self._tracker.refresh(searching)
        self._peer.tick(now)

    def proceed(self, now: float) -> float | None:
        self._now = now
        due = self._leave_by or self._deciders.proceed(now)
        if self._seat and self._referee.step and not self._met:  # now that each has signed
            self._met, people = True, [it for it in self._charter.players if it.runner is None]
            self._context.known.remember((it.name, it.identity.raw) for it in people)
        if self._referee.result and self._over_since is None:
            self._over_since = now
        self._show()
        return due

    def _is_finished(self) -> bool:
        referee = self._referee
        if referee.result is None or self._over_since is None:
            return referee.offence is not None and referee.result is None
        nobody_to_wait_for = all(map(self._peer.notes.has_left, referee.waiting_for))
        return bool(referee.offence) or nobody_to_wait_for or self._now - self._over_since > CLOSING

    # Telling the client

    def _prompt(self) -> Prompt | None:
        seat, need = self._seat, self._referee.state.game.need
        if seat is None or seat not in self._peer.deciders() or self._deciders.is_automatic(seat):
            return None
        assert isinstance(need, Decide)
        return Prompt(self._referee.step, (need.lapse and self._charter.timer) or None)

    def _show(self) -> None:
        if self._in_backlog:
            return
        referee, table_state = self._referee, self._referee.state
        finished, prompt = self._is_finished(), self._prompt()
        wanting = self._rematch.wanting if self._rematch and finished else ()
        seats = tuple(
            replace(occupant, wants_rematch=True) if seat in wanting else occupant
            for seat, occupant in enumerate(self._tracker.seats(self._now, finished))
        )
        news = len(table_state.game.log), referee.waiting_for, prompt, seats, referee.offence
        if (news, finished) == self._shown:
            return
        self._shown = news, finished
        if finished:
            result = referee.result
            self._journal.sync()
            self._journal.record(Ended(result.totals, result.winners) if result else Ended((), ()))
        state, toss = table_state.game.copy(), table_state.opening_toss
        self._context.updates.put(
            AtTable(
                table_name=self._charter.name,
                state=state,
                view=self._seat.view(state) if self._seat else None,
                seats=seats,
                waiting_for=referee.waiting_for,
                prompt=prompt,
                words=table_words(self._charter.domain, self._charter.table_id, toss)
                if toss
                else (),
                checked=referee.checked,
                offence=referee.offence,
                transcript=self._context.me.out or self._journal.copy_path or self._journal.path,
                finished=finished,
            )
        )

    # What the client asks

    def play(self, prompt: Prompt, move: Move) -> None:
        if self._seat and prompt == self._prompt():
            try:
                self._peer.play(self._seat, move)
            except Illegal as illegal:
                self._context.tell(text_of(self._charter.setup).refusal(illegal))
                self._shown = None  # so that the prompt is made again

    def say(self, text: str) -> None:
        if self._seat:
            self._noted(self._peer.note(CHAT, text, note_counter()))
        else:
            self._context.tell(_("Not sent: spectators only listen."))

    def rematch(self) -> None:
        if self._rematch and self._is_finished():
            self._rematch.rematch()

    def leave(self, now: float) -> None:
        if self._rematch:
            self._peer.note(BYE, "", note_counter())
            self._rematch.decline()
        self._leave_by = now + (CLOSING if self._is_finished() else PARTING)

    def is_done(self, now: float) -> bool:
        return self._seat is None or self._peer.all_served() or now >= (self._leave_by or now)

    def close(self) -> None:
        self._journal.close()
