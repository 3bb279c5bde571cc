"""A tournament's room: who is in, the tables, the standings and the chat. It owns the session."""

from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue
from threading import Thread

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.session.admission import Admission, is_wrong_code
from bulbous_p2p.session.commands import Command, Say, Session
from bulbous_p2p.session.room import CloseTable, InRoom, MoveOn, RemoveEntrant, WatchTable
from bulbous_p2p.session.updates import AtTable, Closed, Notice, Nudged, Said, Update
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.table.limits import CHAT_CHARACTERS
from bulbous_p2p.tournament import words
from bulbous_p2p.tournament.session import TournamentSession
from bulbous_p2p.ui.screen import podium
from bulbous_p2p.ui.screen.bars import Button, draw_buttons, draw_header
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten, width_of
from bulbous_p2p.ui.screen.dialogs import Dialog, wait_for
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Key, Page, rules_key
from bulbous_p2p.ui.screen.questions import ask_code_again
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.screen.terms import unusual
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, boxed
from bulbous_p2p.wording.game_text import text_of

KEPT_LINES = 200


def page_for(session: Session, admission: Admission | None = None) -> "SessionPage | RoomPage":
    kind = RoomPage if isinstance(session, TournamentSession) else SessionPage
    return kind(session, admission=admission)


class _OneTable:
    """What a table's page takes for its session. Leaving it only leads back to the room."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self.updates, self._send = SimpleQueue[Update](), send

    def send(self, command: Command) -> None:
        self._send(command)

    def leave(self) -> None:
        self.updates.put(Closed())


class RoomPage(Page):
    """Each table is a page of its own, which opens over this one."""

    DEFAULT_CSS = """
    RoomPage { align: center middle; }
    RoomPage > .body { max-width: 120; max-height: 44; padding: 0 1; }
    RoomPage Horizontal { height: 3fr; }
    RoomPage Horizontal > * { width: 1fr; height: 100%; max-height: 100%; }
    RoomPage .about > Prose { padding: 0 1; }
    RoomPage .status { height: 2; }
    RoomPage .chat { height: 1fr; min-height: 5; padding: 0 1; }
    RoomPage .chat > Prose { min-height: 100%; }
    """

    def __init__(self, session: Session, admission: Admission | None = None) -> None:
        super().__init__()
        self.session, self.gone, self._admission = session, False, admission
        self.room: InRoom | None = None
        self.problem: str | None = None
        self.last: AtTable | None = None
        """For whoever ran this page. A tournament leaves no one game to report."""
        self._game: AtTable | None = None
        self._table: SessionPage | None = None
        self._said: list[Span] = []
        self._draft = ""
        self._people = Menu(self._people_rows, "paired")
        self._tables = Menu(self._table_rows, "paired")
        self._about = VerticalScroll(Prose(self._invitation), classes="about", can_focus=False)
        self._podium = Drawing(self._draw_podium)
        self._chat_box = VerticalScroll(Prose(self._chat_lines), classes="chat", can_focus=False)

    def compose(self) -> ComposeResult:
        self._chat_box.anchor()
        yield Drawing(self._draw_header, "header")
        with Vertical(classes="body"):
            yield from (self._podium, Horizontal(self._people, self._tables, self._about))
            yield Prose(self._status, "centred status")
            yield Drawing(self._draw_buttons, "row")
            yield boxed(self._chat_box, _("Chat"))

    def on_mount(self) -> None:
        self.listen()

    def listen(self) -> None:
        Thread(target=self._listen, name="room", daemon=True).start()

    def adjust(self) -> None:
        room = self.room
        is_over, has_tables = bool(room and room.over), bool(room and room.tables)
        self._podium.display, self._podium.styles.height = is_over, podium.ROWS
        self._tables.display, self._about.display = has_tables, not (has_tables or is_over)
        self._chat_box.styles.min_height = 3 if is_over else 5
        title = _("Standings") if room and (room.round > 1 or is_over) else _("Entrants")
        boxed(self._people, title)
        boxed(self._tables, words.round_name(room.round, room.rounds) if room else "")
        boxed(self._about, _("Tournament"))

    def closed(self) -> None:
        if not self.gone:
            self.gone = True
            self.stage.see_through(self.session.leave)

    # Updates

    def _listen(self) -> None:
        while True:
            update = self.session.updates.get()
            self.stage.soon(partial(self.receive, update))
            if isinstance(update, Closed):
                return

    def receive(self, update: Update) -> None:
        if self.gone:
            return
        match update:
            case InRoom():
                self._follow(update)
            case AtTable():
                is_new, self._game = self._game is None, update
                self._open_table() if is_new else self._pass_on(update)
            case Said(name, text):
                self._tell((f"» {name}: {text}", "good"))
                self._pass_on(update)
            case Notice(text):
                self._tell((text, "accent"))
                self._pass_on(update)
            case Closed(str(problem)) if self._admission and is_wrong_code(problem):
                ask_code_again(self, self._admission, problem)
            case Nudged():
                self._pass_on(update)
            case Closed(problem):
                self.problem = problem
                self.stage.open(Dialog(problem, then=self.close)) if problem else self.close()

    def _follow(self, room: InRoom) -> None:
        before, self.room = self.room, room
        if before is None or (before.round, before.over) != (room.round, room.over):
            for remark in room.remarks:
                self._tell((remark, "accent"))
            if room.over:
                self._pass_on(Notice(_("The tournament is over. Press Q to see the podium.")))
        if before and before.at != room.at:
            is_at_an_ending = room.at is None and self._game and self._game.finished
            if self._table and not is_at_an_ending:  # which the player leaves when they like
                self._table.close()
            self._game = None

    def _tell(self, line: Span) -> None:
        self._said = [*self._said[-KEPT_LINES:], line]

    def _pass_on(self, update: Update) -> None:
        if self._table and not self._table.gone:
            self._table.session.updates.put(update)

    def _open_table(self) -> None:
        if self._table:
            self._table.close()
        if self._game:
            self._table = SessionPage(_OneTable(self.session.send))
            self.stage.open(self._table)
            self._pass_on(self._game)

    def tick(self, now: float) -> float | None:
        is_away = self._table is None or self._table.gone
        self.call = _("Your turn") if is_away and self._game and self._game.prompt else ""
        if is_away and self._game and self._game.view is None:
            self._game = None
            self.session.send(WatchTable(None))
        return None

    # What is shown

    def _draw_header(self, row: Canvas) -> None:
        if room := self.room:
            game = text_of(room.setup).title(room.setup)
            draw_header(row, shorten(room.title, row.width - width_of(game) - 4), game)

    def _draw_podium(self, canvas: Canvas) -> None:
        podium.draw_podium(canvas, self.room.standings if self.room else ())

    def _people_rows(self) -> list[Row]:
        if (room := self.room) is None:
            return []
        ranked, rows = {it.name: it for it in room.standings}, []
        for name in (*ranked, *(it for it in room.present if it not in ranked)):
            it, has_points = ranked.get(name), room.round > 1 or room.over
            is_away = name not in room.present and room.organiser_here and not room.over
            tags = [
                (name == room.me, _("you"), "good"),
                (it and it.bot, _("bot"), "accent"),
                (it and it.removed, pgettext("an entrant", "removed"), "bad"),
                (is_away and not (it and it.removed), pgettext("an entrant", "away"), "faint"),
                (room.round and not it, pgettext("an entrant", "new"), "accent"),
            ]
            row = Row(
                f"{it.rank:>2}  {name}" if it and has_points else name,
                lambda: None,
                value=f"{it.points} ({it.opponents_points})" if it and has_points else "",
                item=name,
                value_style="gold bold",
                tags=[(word, style) for applies, word, style in tags if applies],
            )
            rows.append(row)
        return rows

    def _table_rows(self) -> list[Row]:
        room, rows = self.room, []
        for number, table in enumerate(room.tables if room else ()):
            is_ours = bool(room and room.me in table.players)
            row = Row(
                words.table_name(number),
                partial(self._go_to, number),
                value=words.state_text(table),
                style="good bold" if is_ours else "text bold",
                value_style={"finished": "good", "closed": "bad"}.get(table.state, "gold"),
                detail=words.players_text(table),
                height=3,
            )
            rows.append(row)
        if room and room.bye:
            rows.append(Row(pgettext("tournament", "Bye"), detail=room.bye, height=2))
        return rows

    def _invitation(self) -> Iterator[Span]:
        if (room := self.room) is None:
            return
        yield words.plan_text(room), "text bold"
        yield _("Organiser: {name}").format(name=room.organiser), "text"
        yield from ((text, "faint") for text in unusual(room.setup))
        if room.addresses:
            yield from (("", "text"), (_("Friends nearby see it. Or they can type:"), "text"))
            yield from ((f"bulbous join {it}", "gold bold") for it in room.addresses[:3])
        if room.code:
            yield _("The code: {code}").format(code=room.code), "gold bold"

    def _status(self) -> list[Span]:
        if (room := self.room) is None:
            return [(_("Finding the table…"), "faint")]
        is_bad = room.refusal or not (room.organiser_here or room.over)
        lines = [
            (words.status_text(room), "bad" if is_bad else "gold bold" if room.over else "text")
        ]
        if self.call:
            lines.append((self.call, "gold bold"))
        elif room.tables and room.addresses and not is_bad:
            code = f" --code {room.code}" if room.code else ""
            lines.append((f"bulbous join {room.addresses[0]}{code}", "faint"))
        return lines

    def _chat_lines(self) -> list[Span]:
        return self._said or [(_("Press C to say hello."), "faint")] * self._chats

    @property
    def _chats(self) -> bool:
        return bool(self.room and (self.room.me or self.room.organising))

    def _draw_buttons(self, row: Canvas) -> None:
        draw_buttons(row, [Button(key.name, key.about, key.ready) for key in self._controls()])

    # Keys

    def _controls(self) -> list[Key]:
        if (room := self.room) is None:
            return []
        if room.over:
            return [Key("s", self._save_page, about=_("Save the standings as a page"))]
        keys = [Key("t", self._open_table, about=_("My table"))] * room.playing
        if room.organising:
            ready = room.can_move_on and len(room.present) >= 2
            start = _("Start the final") if room.round == room.rounds else _("Start the round")
            go = Key("n", partial(self.session.send, MoveOn()), "", start, ready)
            keys += [go] * (not room.is_last_round and (ready or not room.playing))
            keys.append(self._removal(room))
            end = Key("e", self._ask_to_end, about=_("End now"))
            keys += [end] * bool(room.round and room.can_move_on and not room.is_last_round)
        return keys

    def _removal(self, room: InRoom) -> Key:
        """Of the entrant or the table under the cursor."""
        if self._is_on_tables and (number := self._tables.highlighted) is not None:
            is_running = any(
                it.state in ("gathering", "playing") for it in room.tables[number:][:1]
            )
            text = _(
                "Close table {number}? Those who stayed at it get a bye, and all will see that."
            )
            ask = partial(self._confirm, text.format(number=number + 1), CloseTable(number))
            return Key("x delete", ask, "", _("Close the table"), is_running)
        name = str(self._people.row.item) if self._people.row else room.me
        text = _("Remove {name} from the tournament? All will see that.").format(name=name)
        ask = partial(self._confirm, text, RemoveEntrant(name or ""))
        return Key("x delete", ask, "", _("Remove"), name != room.me)

    def _ask_to_end(self) -> None:
        self._confirm(_("End the tournament with the standings so far?"), MoveOn(ending=True))

    def _confirm(self, question: str, command: Command) -> None:
        send = partial(self.session.send, command)
        self.stage.open(Dialog(question, _("OK"), send, expected=True))

    def _go_to(self, number: int) -> None:
        room = self.room
        if room and room.me in room.tables[number].players and self._game:
            self._open_table()
        elif room and room.playing:
            self._tell((_("You can watch a table once your own game has ended."), "accent"))
        else:
            self.session.send(WatchTable(number))

    def _save_page(self) -> None:
        def work() -> str:
            from bulbous_p2p.tournament import proof, report

            assert self.room and self.room.folder
            path = Disk().free_name(self.room.folder / "standings.html")
            report.write_page(path, proof.prove(self.room.folder))
            return _("Saved: {path}").format(path=path)

        wait_for(self.stage, _("Checking the games…"), work, lambda it: self.stage.open(Dialog(it)))

    def keymap(self) -> list[Key]:
        has_tables = bool(self.room and self.room.tables)
        return [
            *self._controls(),
            *[Key("tab left right", self._cross, _("entrants, tables"))] * has_tables,
            *[Key("enter", None, _("watch"))] * (has_tables and self._is_on_tables),
            rules_key(),
            *[Key("c", self._chat, _("chat"))] * self._chats,
            Key("q", self._ask_to_leave, _("leave")),
        ]

    @property
    def _is_on_tables(self) -> bool:
        return self.is_attached and self._tables.display and self.screen.focused is self._tables

    def _cross(self) -> None:
        other = self._people if self._is_on_tables else self._tables
        other.go_to(other.highlighted or 0)

    def _chat(self) -> None:
        def say(text: str) -> None:
            self._draft = ""
            if text:
                self.session.send(Say(text))

        keep = partial(setattr, self, "_draft")
        self.stage.open(Entry(_("Say:"), say, self._draft, CHAT_CHARACTERS, keep))

    def _ask_to_leave(self) -> None:
        room = self.room
        if room is None or self.problem or not self._chats or (room.over and not room.sharing):
            self.close()
            return
        question = _("Leave the tournament? You can resume it, and play from the next round.")
        if room.over:
            question = _("Someone is still fetching the last games. Leave all the same?")
        elif room.organising:
            question = _("Leave the tournament? No round can start until you resume it.")
        elif room.playing:
            question = _(
                "Leave the tournament? Your table will be waiting for you. If you are not coming "
                "back, resign there first."
            )
        self.stage.open(Dialog(question, _("Leave"), self.close, expected=True))

    def rules(self) -> Setup | None:
        return self.room.setup if self.room else None
