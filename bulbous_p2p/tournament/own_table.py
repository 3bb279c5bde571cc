"""The table that we play at, or watch, in a tournament. It is an ordinary session's machine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path

from bulbous_p2p.i18n import _
from bulbous_p2p.net.messages import Message, Start
from bulbous_p2p.net.network import Network
from bulbous_p2p.net.room_messages import Progress
from bulbous_p2p.session.commands import Command, HandToBot
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.machine import SessionMachine
from bulbous_p2p.session.phase import Agreed
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import AtTable, Update
from bulbous_p2p.store import transcript
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Ended, Keys
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.tournament.archive import Archive
from bulbous_p2p.tournament.folder import Membership, Seated
from bulbous_p2p.tournament.games import in_order
from bulbous_p2p.tournament.ledger import is_majority
from bulbous_p2p.tournament.records import DOMAIN

NO_SHOW = 60.0
"""Seconds that a table waits after the last arrival, before a majority begins without the rest."""


class _TableNetwork(Network):
    """A tournament's table shares the room's links. It is neither announced nor searched for."""

    def __init__(self, room: Network) -> None:
        super().__init__(room.secret)
        self._room, self.is_online = room, room.is_online

    def send(self, key: bytes, message: Message) -> None:
        self._room.send(key, message)

    def dial(self, key: bytes, claimed: Iterable[str]) -> None:
        self._room.dial(key, claimed)

    def link_addresses(self) -> tuple[str, ...]:
        return self._room.link_addresses()

    def all_link_addresses(self) -> tuple[str, ...]:
        return self._room.all_link_addresses()


class _TournamentGame(Playing):
    def _explain_silence(self) -> None:
        """The usual advice is to fetch a file or open a new table, and neither applies."""
        if not self.peer.tables.first.step:
            text = _(
                "Not everyone has sat down. After a minute, a majority can begin without them."
            )
            self._context.tell(text)


class OwnTable:
    """`publish` gets the table's updates. `at` has changed before a new table's first one."""

    def __init__(
        self,
        context: SessionContext,
        membership: Membership,
        archive: Archive,
        publish: Callable[[Update], None],
    ) -> None:
        self._context = copy(context)
        self._context.network, self._context.publish = _TableNetwork(context.network), self._heard
        self._membership, self._archive, self._publish = membership, archive, publish
        self._ledger = archive.ledger
        self._round = 0
        self._seat: SessionMachine | None = None
        self._watched: SessionMachine | None = None
        self._former: Playing | None = None  # goes on answering those who missed its end
        self._members: tuple[int, ...] = ()
        self._arrived: tuple[int, ...] = ()
        self._since = 0.0
        self._offered: AtTable | None = None
        self._is_told = False
        self._handed = HandToBot(None)  # it holds from round to round, or the room would wait
        self._shown: AtTable | None = None
        self.progress: Progress | None = None
        self.at: bytes | None = None

    @property
    def is_playing(self) -> bool:
        return self._seat is not None and not (self._shown and self._shown.finished)

    @property
    def peers(self) -> list[bytes]:
        """The keys at the table that we watch. Those of our own table are in the sheet."""
        return list(_game(self._watched).charter.peers) if self._watched else []

    def _heard(self, update: Update) -> None:
        if isinstance(update, AtTable) and not self._watched:
            self._shown = update
        self._publish(update)

    # As a session's machine

    def receive(self, key: bytes, message: Message, now: float) -> None:
        if self._former and self._former.serve(key, message, now):
            return
        if self._watched and self._seat and _game(self._seat).serve(key, message, now):
            return
        if machine := self._watched or self._seat:
            machine.receive(key, message, now)

    def obey(self, command: Command, now: float) -> None:
        if self._seat and not self._watched:
            self._handed = command if isinstance(command, HandToBot) else self._handed
            self._seat.obey(command, now)

    def advance(self, now: float) -> float | None:
        if self._round != len(self._ledger.sheets):
            self._next_round(now)
        machine = self._watched or self._seat
        due = machine.advance(now) if machine else None
        if self._shown and self._shown.finished:
            self._note_progress()
        return due

    def each_second(self, now: float) -> None:
        if self.is_playing:
            self._gather(now)
        self._note_progress()

    def leave(self, now: float) -> None:
        if self._seat:
            self._seat.leave(now)

    def is_done(self, now: float) -> bool:
        return self._seat is None or self._seat.is_done(now)

    def close(self) -> None:
        for held in (self._seat, self._watched, self._former):
            if held:
                held.close()

    def _note_progress(self) -> None:
        if self._seat is None:
            return
        game, shown = _game(self._seat), self._shown
        if self.progress is None or shown is not self._offered:
            self._offered, over = shown, bool(shown and shown.finished)
            tables = game.peer.tables
            record = self._archive.offer(in_order(tables.first.charter, tables.kept()))
            step = 1 + len(shown.state.log) if shown and self._has_begun() else 0
            self.progress = Progress(self._members, step, record, over)

    def heed(self, reported: Sequence[Progress]) -> None:
        """Say so, once, if the organiser reports that the evening goes on without our game."""
        me = self._ledger.number_of(self._context.network.key)
        tables = zip(self._ledger.tables, reported, strict=False)
        ours = next((progress for seating, progress in tables if me in seating), None)
        if ours is None or self._is_told or not self.is_playing:
            return
        if ours.over and ours.record is None:
            self._is_told = True
            self._context.tell(_("The organiser closed your table. Stay for the next round."))
        elif ours.step and me not in ours.members and not self._has_begun():
            self._is_told = True
            self._context.tell(_("Your table began without you. You play again next round."))

    # Sitting down

    def _has_begun(self) -> bool:
        """A seat's own file may know of a step that its transcript has lost."""
        assert self._seat
        peer = _game(self._seat).peer
        return peer.tables.first.step > 0 or any(seat.last_step > 0 for seat in peer.seats)

    def _next_round(self, now: float) -> None:
        self.watch((), {}, now)
        self._put_away(now)
        self._round, self._is_told = len(self._ledger.sheets), False
        seated = self._membership.entry.seated
        if seated and seated.round > self._round:  # our sheets were lost, and are on their way
            return
        if table := self._own_seating():
            self._sit(seated.members if seated and seated.round == self._round else table, now)

    def _own_seating(self) -> tuple[int, ...]:
        me = self._ledger.number_of(self._context.network.key)
        if me is None or self._ledger.entrants[me] != self._membership.signup:
            return ()
        return next((table for table in self._ledger.tables if me in table), ())

    def _sit(self, members: tuple[int, ...], now: float) -> None:
        """Which table is ours is stored first. After a crash we come back to that one alone."""
        charter = self._ledger.charter(members)
        self._membership.change(seated=Seated(self._round, members))
        if self._seat:
            _game(self._seat).abandon()
            self._seat = None
        self._members, self._arrived, self._since = members, (), now
        self.at, self._shown, self.progress = charter.table_id, None, None
        game = _TournamentGame(self._context, self._journal(charter))
        self._seat = SessionMachine(self._context, game, now)
        self._seat.begin(now)
        if self._handed.level:
            self._seat.obey(self._handed, now)

    def _journal(self, charter: Charter) -> Journal:
        """Every secret derives from the entry, so a lost seat file is made again as it was."""
        disk, entry, folder = self._context.disk, self._membership.entry, self._membership.folder
        seat = charter.peers[self._context.network.key]
        path = folder.seat_path(charter, seat)
        for own in (path.with_suffix(transcript.SUFFIX), path):
            if not disk.exists(own) and disk.exists(aside := _set_aside(own)):
                disk.move(aside, own)
        if disk.exists(path):
            return Journal.reopen(disk, path)
        seed = DOMAIN.digest("seed", entry.seeds, charter.table_id)
        own_keys = Credentials(entry.identity, entry.transport, seed, charter.players[seat].nonce)
        return Journal.create(disk, folder.games, Keys(charter.raw, (own_keys,), (), None))

    def _gather(self, now: float) -> None:
        """Move to the table of those who came, or if that failed, back to the whole table."""
        assert self._seat
        if self._has_begun():
            return
        awaited, table = _game(self._seat).peer.referee.waiting_for, self._own_seating()
        arrived = tuple(it for seat, it in enumerate(self._members) if seat not in awaited)
        if arrived != self._arrived:
            self._arrived, self._since = arrived, now
        elif now - self._since >= NO_SHOW:
            me = self._ledger.number_of(self._context.network.key)
            members = arrived if is_majority(arrived, table) and me in arrived else table
            if members != self._members:
                self._sit(members, now)

    def _put_away(self, now: float) -> None:
        """The round is over. If the sheet cites more of our game than we have, take that."""
        if self._seat is None:
            return
        machine, game = self._seat, _game(self._seat)
        if self.is_playing:
            cited = self._ledger.sheets[self._round].results
            for result in (it for it in cited if it.game_id == self.at):
                if data := self._membership.folder.record(result.records[0]):
                    game.peer.adopt_file(transcript.parse(data).entries)
            machine.advance(now)
            game = _game(machine)
            over = game.peer.referee.result
            game.journal.record(Ended(over.totals, over.winners) if over else Ended((), ()))
        if self._former:
            self._former.close()
        self._former = None if self.is_playing else game
        if self._former:
            game.journal.stop_copying()
        else:
            machine.close()
        self._seat = self._shown = self.progress = self.at = None

    def watch(
        self, members: Sequence[int], addresses: Mapping[bytes, tuple[str, ...]], now: float
    ) -> None:
        """With no `members`, stop."""
        if self._watched:
            self._watched.close()
            self._watched = self.at = None
        if members and not self.is_playing and tuple(members) != self._members * bool(self._seat):
            charter = self._ledger.charter(members)
            start = Start(
                charter.raw, tuple(addresses.get(it.transport, ()) for it in charter.players)
            )
            game = Playing.new(self._context, Agreed(charter, start))
            self._watched, self.at = SessionMachine(self._context, game, now), charter.table_id
            self._watched.begin(now)


def _game(machine: SessionMachine) -> Playing:
    assert isinstance(machine.phase, Playing)  # no message or command of a lobby reaches it
    return machine.phase


def _set_aside(path: Path) -> Path:
    """Where `Journal.abandon` puts a file."""
    return path.parent.with_name("abandoned") / path.name
