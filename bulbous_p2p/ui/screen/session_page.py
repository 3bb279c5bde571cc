"""One stay at a table, from the lobby to the last rematch. It owns the session."""

from collections.abc import Callable
from functools import partial
from threading import Thread

from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import Say, Session
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Notice, Said, Update
from bulbous_p2p.table.limits import CHAT_CHARACTERS
from bulbous_p2p.ui.screen.canvas import Canvas, Span
from bulbous_p2p.ui.screen.lobby import Lobby
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.page import Button, Entry, Page
from bulbous_p2p.ui.screen.reading import Dialog
from bulbous_p2p.ui.screen.table import TablePage
from bulbous_p2p.wording import table as wording


class SessionPage(Page):
    def __init__(
        self, session: Session, table: Callable[[AtTable], TablePage] | None = None
    ) -> None:
        self.session = session
        self.inner: Lobby | TablePage | None = None
        self.problem: str | None = None
        self.last: AtTable | None = None
        self.leaving = Thread(target=session.leave, name="leaving")
        self._table = table or partial(TablePage, session)
        self._early: list[Span] = []
        self.gone = False

    def opened(self) -> None:
        Thread(target=self._listen, name="updates", daemon=True).start()

    def closed(self) -> None:
        if not self.gone:
            self.gone = True
            self.leaving.start()

    def _listen(self) -> None:
        while True:
            update = self.session.updates.get()
            self.stage.soon(partial(self.receive, update))
            if isinstance(update, Closed):
                return

    def receive(self, update: Update) -> None:
        if self.gone:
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
                self._enter(self._table(update))
                for occupant in update.seats:
                    if occupant.new_key:
                        self._tell((wording.new_key_text(occupant.name), "bad"))
            case Said(name, text), _:
                self._tell((f"» {name}: {text}", "good"))
            case Notice(text), _:
                self._tell((text, "accent"))
            case Closed(problem), _ if problem:
                self.problem = problem
                self.stage.open(Dialog(self, problem, then=self._leave))
            case Closed(), inner if not (
                isinstance(inner, TablePage) and inner.pacer.latest.finished
            ):
                self._leave()

    def _enter(self, inner: Lobby | TablePage) -> None:
        match self.inner:
            case Lobby() as lobby:
                said = lobby.said
            case TablePage() as table if not table.pacer.latest.finished:
                said = [line for lines in table.asides.values() for line in lines]
            case _:
                said = self._early
        inner.stage, self.inner, self._early = self.stage, inner, []
        for line in said:
            inner.tell(line)

    def _tell(self, line: Span) -> None:
        if self.inner:
            self.inner.tell(line)
        else:
            self._early.append(line)

    def _leave(self) -> None:
        self.stage.close(self)

    def draw(self, canvas: Canvas) -> None:
        if self.inner:
            self.inner.draw(canvas)
        else:
            draw_logo(canvas.part(0, canvas.height // 2 - 7, canvas.width, 5))
            canvas.centre(canvas.height // 2, _("Setting the table…"), "faint")
            notes = canvas.part(2, canvas.height // 2 + 2, canvas.width - 4, canvas.height)
            notes.passage(0, self._early[-1:])

    def press(self, key: str) -> None:
        if key == "q" or (self.problem and key in ("enter", "escape")):
            self._ask_to_leave()
        elif key == "c" and any(button.key == "c" for button in self.footer()):
            self.stage.entry = Entry(_("Say:"), self._say, longest=CHAT_CHARACTERS)
        elif self.inner:
            self.inner.press(key)

    def _say(self, text: str) -> None:
        if text:
            self.session.send(Say(text))

    def _ask_to_leave(self) -> None:
        question = self.inner.on_leaving() if self.inner and not self.problem else None
        if question:
            self.stage.open(Dialog(self, question, _("Leave"), self._leave))
        else:
            self._leave()

    def footer(self) -> list[Button]:
        return self.inner.footer() if self.inner else [Button("q", _("leave"))]

    def help(self) -> Page | None:
        return self.inner.help() if self.inner else None

    def tick(self, now: float) -> float | None:
        if not isinstance(self.inner, TablePage):
            self.call = ""
            return None
        self.inner.in_sight = self.stage.page is self
        wait = self.inner.tick(now)
        self.call = self.inner.call
        return wait
