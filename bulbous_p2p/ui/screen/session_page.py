"""One stay at a table, from the lobby to the last rematch. It owns the session."""

from collections.abc import Callable
from functools import partial
from threading import Thread

from textual.app import ComposeResult
from textual.containers import Vertical

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.session.admission import Admission, is_wrong_code
from bulbous_p2p.session.commands import Say, Session
from bulbous_p2p.session.updates import (
    AtTable,
    AudienceInfo,
    Closed,
    InLobby,
    Notice,
    Nudged,
    Said,
    Update,
)
from bulbous_p2p.table.limits import CHAT_CHARACTERS
from bulbous_p2p.ui import evening, vacancies
from bulbous_p2p.ui.screen.canvas import Span
from bulbous_p2p.ui.screen.dialogs import Dialog
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.lobby import Lobby
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.questions import ask_code_again
from bulbous_p2p.ui.screen.seat_dialogs import Leaving
from bulbous_p2p.ui.screen.table import TablePage
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, forget_removed_widgets
from bulbous_p2p.wording import table as wording


class SessionPage(Page):
    def __init__(
        self,
        session: Session,
        table: Callable[[AtTable], TablePage] | None = None,
        admission: Admission | None = None,
    ) -> None:
        super().__init__()
        self.session, self._admission = session, admission
        self.inner: Lobby | TablePage | None = None
        self.problem: str | None = None
        self.last: AtTable | None = None
        self._table = table or (lambda first: TablePage(self.session, first))
        self._early: list[Span] = []
        self._draft = ""
        self._audience: AudienceInfo | None = None
        self._last_table: TablePage | None = None
        self.gone = False
        self.last_notice = ""
        """What the session said as a resigner left it: that nobody has received the news."""
        self._waiting = Vertical(
            Drawing(draw_logo, "logo"), Prose(self._meanwhile, "centred"), classes="waiting"
        )

    def compose(self) -> ComposeResult:
        yield self._waiting

    def _meanwhile(self) -> list[Span]:
        return [(_("Setting the table…"), "faint"), ("", "text"), *self._early[-1:]]

    def on_mount(self) -> None:
        self.listen()

    def listen(self) -> None:
        Thread(target=self._listen, name="updates", daemon=True).start()

    def closed(self) -> None:
        if not self.gone:
            self.gone = True
            self.stage.see_through(self.session.leave)

    def _listen(self) -> None:
        while True:
            update = self.session.updates.get()
            resigned = self.last and vacancies.has_resigned(self.last)
            if isinstance(update, Notice) and self.gone and resigned:
                self.last_notice = update.text
            self.stage.soon(partial(self.receive, update))
            if isinstance(update, Closed):
                return

    def receive(self, update: Update) -> None:
        if self.gone:
            if isinstance(update, Closed) and self.last_notice:
                self.stage.open(Dialog(self.last_notice))
            return
        if isinstance(update, AtTable):
            self.last = update
        elif isinstance(update, InLobby) and self.last and not self.last.finished:
            self.last = None  # the game was called off as it started
        match update, self.inner:
            case InLobby(), Lobby() as lobby:
                lobby.lobby = update
            case InLobby(), _:
                self._enter(Lobby(self.session, update))
            case AtTable(), TablePage() as table if table.continues(update):
                table.add(update)
            case AtTable(), _:
                page = self._table(update)
                if self._last_table:
                    page.follow(self._last_table)
                self._last_table = page
                self._enter(page)
                for occupant in update.seats:
                    if occupant.new_key:
                        self._tell((wording.new_key_text(occupant.name), "bad"))
            case Said(text=text, by_spectator=by_spectator), _:
                style = "accent" if by_spectator else "good"
                self._tell((f"» {evening.speaker(update)}: {text}", style))
            case Nudged(name), _:
                self._tell((vacancies.nudge_text(name), "gold bold"))
                self._ring()
            case Notice(text, urges_move=True), TablePage() as table:
                table.message = text, "bad bold"
                self._ring()
            case Notice(text), _:
                self._tell((text, "accent"))
            case Closed(str(problem)), None if self._admission and is_wrong_code(problem):
                ask_code_again(self, self._admission, problem)
            case Closed(problem), _ if problem:
                self.problem = problem
                self.stage.open(Dialog(problem, then=self.close))
            case Closed(), inner if not (
                isinstance(inner, TablePage) and inner.pacer.latest.finished
            ):
                self.close()
        if isinstance(update, InLobby | AtTable) and update.audience:
            for news in evening.audience_news(update.audience, self._audience):
                self._tell((news, "accent"))
            self._audience = update.audience

    def _ring(self) -> None:
        if self.stage.preferences.bell:
            self.app.bell()

    def _enter(self, inner: Lobby | TablePage) -> None:
        match self.inner:
            case Lobby() as lobby:
                said = lobby.said
            case TablePage() as table if not table.pacer.latest.finished:
                said = [line for lines in table.asides.values() for line in lines]
            case _:
                said = self._early
        before, self.inner, self._early = self.inner or self._waiting, inner, []
        inner.stage, before.display = self.stage, False
        before.remove()
        forget_removed_widgets()
        self.mount(inner)
        for line in said:
            inner.tell(line)

    def _tell(self, line: Span) -> None:
        if self.inner:
            self.inner.tell(line)
        else:
            self._early.append(line)

    def keymap(self) -> list[Key]:
        """The inner page's keys come first, so that its own Q closes only what it opened."""
        keys = self.inner.keymap() if self.inner else []
        if any("q" in key.names.split() for key in keys):
            return keys
        chat = [Key("c", self._chat, _("chat"))] if self.inner and self.inner.chats else []
        label = _("room") if self.last and self.last.in_tournament else _("leave")
        leave = Key("q enter escape" if self.problem else "q", self._ask_to_leave, label)
        if self.last and self.last.plays_on and vacancies.is_playing(self.last):
            label = _("my seat") if self.last.in_tournament else ""
            keys = [*keys, Key("x", self._offer_ways_out, label)]
        return [*keys, *chat, leave]

    def press(self, key: str) -> None:
        if self.inner:
            self.inner.press(key)

    def _chat(self) -> None:
        def keep(draft: str) -> None:
            self._draft = draft

        def say(text: str) -> None:
            keep("")
            if text:
                self.session.send(Say(text))

        self.stage.open(Entry(_("Say:"), say, self._draft, CHAT_CHARACTERS, keep))

    def _ask_to_leave(self) -> None:
        question = self.inner and not self.problem and self.inner.leaving_question()
        table = self.last if isinstance(self.inner, TablePage) else None
        if not question:
            self.close()
        elif table and (table.plays_on or not table.against_bots):
            self._offer_ways_out()
        else:
            self.stage.open(Dialog(question, _("Leave"), self.close, expected=True))

    def _offer_ways_out(self) -> None:
        if isinstance(table := self.inner, TablePage):
            self.stage.open(Leaving(self.session, lambda: table.pacer.latest, self.close))

    def rules(self) -> Setup | None:
        return self.inner.rules() if self.inner else None

    def keys(self) -> list[tuple[str, str]]:
        return self.inner.keys() if self.inner else []

    def adjust(self) -> None:
        if self.inner and self.inner.is_mounted:
            self.inner.adjust()

    def tick(self, now: float) -> float | None:
        wait = self.inner.tick(now) if self.inner else None
        self.call = self.inner.call if self.inner else ""
        return wait
