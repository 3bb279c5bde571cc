"""The line-by-line and JSON clients in a tournament: a room, and one game after another."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import Session
from bulbous_p2p.session.room import CloseTable, InRoom, MoveOn, RemoveEntrant, WatchTable
from bulbous_p2p.session.updates import AtTable, Update
from bulbous_p2p.table.text import likeness
from bulbous_p2p.tournament import words
from bulbous_p2p.tournament.session import TournamentSession
from bulbous_p2p.ui import narration
from bulbous_p2p.ui.json_lines import JsonClient, emit, parsed
from bulbous_p2p.ui.line_client import LineClient
from bulbous_p2p.ui.plain import PlainClient
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.table import listed

_VERBS = ("room", "standings", "watch", "next", "close", "remove", "end")


def plain_client(session: Session, listens: bool, narrates: bool) -> PlainClient:
    kind = PlainRoomClient if isinstance(session, TournamentSession) else PlainClient
    return kind(session, listens, narrates)


def json_client(session: Session, listens: bool) -> JsonClient:
    kind = JsonRoomClient if isinstance(session, TournamentSession) else JsonClient
    return kind(session, listens)


class _RoomClient(LineClient):
    """It stays from game to game, and is done when everyone has the last sheet."""

    room: InRoom | None = None

    def follow(self, room: InRoom) -> InRoom | None:
        """Returns the room as it was."""
        before, self.room = self.room, room
        if before and before.at != room.at:
            self.table = self.prompt = self._answered = self._countdown = None
        return before

    def mind_the_end(self, room: InRoom) -> None:
        if room.refusal and not (room.playing or room.sharing):
            raise Problem(room.refusal)
        self.done |= room.over and not room.sharing

    def is_due(self, verb: str) -> bool:
        """A script's `next` or `end` waits until the round's results are in."""
        room = self.room
        waits = room and room.organising and verb in ("next", "end") and not room.can_move_on
        return room is not None and not waits

    def command(self, verb: str, rest: str) -> str | None:
        """Send a command of the room. Returns why not, if it makes no sense now."""
        room = self.room
        assert room
        numbers = {str(number + 1): number for number in range(len(room.tables))}
        names = {likeness(it): it for it in (*room.present, *(it.name for it in room.standings))}
        if verb != "watch" and not room.organising:
            return _("Only the organiser can do that.")
        if verb in ("watch", "close") and rest not in numbers and (rest or verb == "close"):
            return _("There is no such table. Type room to see them.")
        match verb:
            case "watch" if room.playing:
                return _("You can watch a table once your own game has ended.")
            case "watch":
                self.session.send(WatchTable(numbers.get(rest)))
            case "close":
                self.session.send(CloseTable(numbers[rest]))
            case "remove" if names.get(likeness(rest), room.me) == room.me:
                return _("No other entrant has that name.")
            case "remove":
                self.session.send(RemoveEntrant(names[likeness(rest)]))
            case _ if not room.can_move_on or (verb == "next" and len(room.present) < 2):
                return words.status_text(room)
            case _:
                self.session.send(MoveOn(ending=verb == "end"))
                self.room = replace(room, can_move_on=False)
        return None


class PlainRoomClient(_RoomClient, PlainClient):
    def run(self) -> AtTable | None:
        super().run()
        if self.room and self.room.me and not self.room.over:
            self._print(_("You left the tournament. To come back: bulbous resume"))
        return None

    def show(self, update: Update, before: AtTable | None) -> None:
        if isinstance(update, InRoom):
            self._print(*self._news(update, self.follow(update)))
            self.mind_the_end(update)
        else:
            super().show(update, before)

    def _news(self, room: InRoom, before: InRoom | None) -> Iterator[str]:
        if before is None:
            game = text_of(room.setup).title(room.setup)
            text = _("Tournament {name}: {game}; {rounds}.")
            yield text.format(name=room.title, game=game, rounds=words.plan_text(room))
            yield from [_("Type help to see what you can type.")] * self.is_live
        if room.addresses and not room.over and (not before or before.addresses != room.addresses):
            yield from narration.joining_lines(room.addresses, room.code)
        known = before.present if before else ()
        if came := [name for name in room.present if name not in known]:
            yield _("In the room: {names}.").format(names=listed(came))
        if not room.over:
            yield from (_("{name} left.").format(name=it) for it in known if it not in room.present)
        if (room.round, room.over) != ((before.round, before.over) if before else (0, False)):
            yield from ("", *self._sheet(room))
        elif before and not room.playing:
            for number, (was, table) in enumerate(zip(before.tables, room.tables, strict=True)):
                if table.points != was.points or was.state != table.state == "closed":
                    yield self._table_line(room, number)
        status = words.status_text(room)
        is_news = before is None or status != words.status_text(before)
        if (
            is_news
            and not room.refusal
            and (room.over or not room.playing or not room.organiser_here)
        ):
            yield status
        if room.can_move_on and not (before and before.can_move_on) and self.is_live:
            yield from [_('Type "next" to start the round.')] * (not room.is_last_round)
        if room.over and not (before and before.over):
            yield _("For a page to pass round: bulbous standings --html FILE")

    def _sheet(self, room: InRoom) -> Iterator[str]:
        if room.over or room.round > 1:
            yield from (*words.standings_lines(room.standings), *room.remarks, "")
        if not room.over:
            yield from self._seating(room)

    def _seating(self, room: InRoom) -> Iterator[str]:
        yield f"{words.round_name(room.round, room.rounds)}:"
        yield from (f"  {self._table_line(room, number)}" for number in range(len(room.tables)))
        if room.bye:
            yield "  " + _("{name} has a bye.").format(name=room.bye)

    def _table_line(self, room: InRoom, number: int) -> str:
        table = room.tables[number]
        state = "" if table.state == "gathering" else f" ({words.state_text(table)})"
        return f"{words.table_name(number)}: {words.players_text(table)}{state}"

    def ended(self) -> None:
        assert self.table
        self._print("", *narration.ending_lines(self.table))

    def is_aside(self, line: str) -> bool:
        verb = line.partition(" ")[0].lower()
        return self.is_due(verb) if verb in (*_VERBS, "say") else super().is_aside(line)

    def obey(self, line: str) -> None:
        verb, _space, rest = line.removeprefix("/").partition(" ")
        room, verb = self.room, verb.lower()
        if room is None or not (verb in _VERBS or verb in ("again", "")):
            super().obey(line)
        elif verb == "standings":
            self._print(*words.standings_lines(room.standings))
        elif verb in ("room", "again"):
            present = _("In the room: {names}.").format(names=", ".join(room.present))
            seating = self._seating(room) if room.tables else ()
            self._print(present, *seating, words.status_text(room))
        elif verb and (refusal := self.command(verb, rest.strip())):
            self._print(refusal)

    def _rules(self, _rest: str) -> None:
        if self.room and not self.table:
            self._print(*narration.rules_lines(self.room.setup))
        else:
            super()._rules(_rest)

    def _help(self, _rest: str) -> None:
        lines = [
            _("room: who is here, and how each table is doing"),
            _("standings: the points so far"),
            _("watch TABLE: follow a table, by its number"),
        ]
        if self.room and self.room.organising:
            lines += [
                _("next: start the next round"),
                _("close TABLE: give up on a table, with a bye for those who stayed"),
                _("remove NAME: take an entrant out"),
                _("end: finish the tournament after this round"),
            ]
        self._print(*(f"  {line}" for line in lines))
        super()._help(_rest)


class JsonRoomClient(_RoomClient, JsonClient):
    """docs/club-night.md describes the lines that it adds, which are a public interface."""

    def run(self) -> AtTable | None:
        LineClient.run(self)
        if not (self.room and self.room.over):
            emit("left", transcript=self.table and self.table.transcript)
        return None

    def show(self, update: Update, before: AtTable | None) -> None:
        if not isinstance(update, InRoom):
            super().show(update, before)
            return
        was = self.follow(update)
        if was is None or _room_fields(was) != _room_fields(update):
            emit("room", **_room_fields(update))
        if (update.round, update.over) != ((was.round, was.over) if was else (0, False)):
            played = update.round - (not update.over)
            about = {"finished": update.over, "remarks": update.remarks, "folder": update.folder}
            if played:
                emit("standings", rounds=played, players=update.standings, **about)
        self.mind_the_end(update)

    def ended(self) -> None:
        super().ended()
        self.done = False

    def is_aside(self, line: str) -> bool:
        match parsed(line):
            case {"room": str(text)}:
                return self.is_due(text.partition(" ")[0])
            case {"say": _}:
                return self.room is not None
        return super().is_aside(line)

    def obey(self, line: str) -> None:
        match parsed(line):
            case {"room": str(text)} if self.room:
                verb, _space, rest = text.partition(" ")
                if verb not in _VERBS[2:]:
                    emit("error", code="not-understood", reason=f"Send one of {_VERBS[2:]}.")
                elif refusal := self.command(verb, rest.strip()):
                    emit("error", code="refused", reason=refusal)
            case _:
                super().obey(line)


def _room_fields(room: InRoom) -> dict[str, object]:
    """Without each table's count of moves, which would bring a line every second."""
    return {
        "title": room.title,
        "game": room.setup.game,
        "rounds": room.rounds,
        "final": room.final,
        "round": room.round,
        "finished": room.over,
        "name": room.me,
        "present": room.present,
        "tables": [
            {k: it for k, it in asdict(table).items() if k != "step"} for table in room.tables
        ],
        "bye": room.bye,
        "organiser": room.organiser,
        "organiser_here": room.organiser_here,
        "can_move_on": room.can_move_on,
        "addresses": room.addresses,
        "code": room.code,
    }
