"""Boxes that ask for a line: the player's name at the first launch, and a private table's code."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from textual.app import ComposeResult

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.dialogs import Dialog
from bulbous_p2p.ui.screen.entry import Field
from bulbous_p2p.ui.screen.page import Key, Page, Stage
from bulbous_p2p.ui.screen.widgets import Prose

if TYPE_CHECKING:
    from bulbous_p2p.session.admission import Admission
    from bulbous_p2p.session.commands import Session


class Question(Page):
    """If `done` raises `Problem`, the box stays, and shows it beside what was typed."""

    modal = True

    def __init__(
        self,
        text: str,
        done: Callable[[str], None],
        typed: str = "",
        complaint: str = "",
        longest: int = 80,
        given_up: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__()
        self._text, self._done, self._given_up = text, done, given_up
        self._typed, self._complaint, self._longest = typed, complaint, longest

    def compose(self) -> ComposeResult:
        yield Prose(lambda: [(self._text, "text")])
        yield Field(self._typed, self._longest)
        yield Prose(lambda: [(self._complaint, "bad")] if self._complaint else [])

    def keymap(self) -> list[Key]:
        back = Key("escape", self._give_up, _("back"))
        return [Key("enter", self._submit, _("OK")), back, Key("ctrl+c", None, _("quit"))]

    def _submit(self) -> None:
        typed = self.query_one(Field).value.strip()
        self.close()
        try:
            self._done(typed)
        except Problem as problem:
            again = self._text, self._done, typed, str(problem), self._longest, self._given_up
            self.stage.open(Question(*again))

    def _give_up(self) -> None:
        self.close()
        self._given_up()


def code_question(
    enter: Callable[[str], None], refused: str = "", given_up: Callable[[], None] = lambda: None
) -> Question:
    """`refused` is a code that the table has just turned down."""
    from bulbous_p2p.net.access import as_shown  # it brings the cryptography

    complaint = _("That is not this table's code. Check it with the host.") if refused else ""
    text = _("The table's code:")
    return Question(text, lambda code: enter(as_shown(code)), refused, complaint, given_up=given_up)


class _Visit(Protocol):
    """A page that owns a session."""

    stage: Stage
    session: Session
    problem: str | None
    gone: bool

    def listen(self) -> None: ...
    def close(self) -> None: ...


def ask_code_again(page: _Visit, admission: Admission, problem: str) -> None:
    """The page carries on with a new session, or closes with the `problem`."""

    def enter(code: str) -> None:
        def work() -> Session:
            page.session.leave()  # it may still hold our place in this host's lobby
            return admission.with_code(code)

        page.problem = None
        page.stage.in_background(work, carry_on, failed)

    def carry_on(session: Session) -> None:
        page.session = session
        if page.gone:
            page.stage.see_through(session.leave)
        else:
            page.listen()

    def failed(problem: Problem) -> None:
        if not page.gone:
            page.problem = str(problem)
            page.stage.open(Dialog(page.problem, then=page.close))

    page.problem = problem
    page.stage.open(code_question(enter, admission.code, given_up=page.close))
