"""Two questions over the table: what you mean by leaving, and what to do with a vacant seat."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import CastVote, HandToBot, Resign, Session
from bulbous_p2p.session.updates import USUAL_LEVEL, AtTable, Choice
from bulbous_p2p.ui import vacancies
from bulbous_p2p.ui.screen.canvas import Span
from bulbous_p2p.ui.screen.dialogs import Dialog
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.widgets import Prose
from bulbous_p2p.wording.game_text import text_of


class Choices(Page):
    """A few words and some answers, which follow the table as it changes. A digit only selects."""

    DEFAULT_CSS = """
    Choices { width: 72; height: auto; padding: 0 1; border: round $accent; background: $ground; }
    Choices > Menu { height: auto; margin: 1 0; }
    Choices > .note { height: 3; }
    """
    modal = True

    def __init__(self, session: Session, table: Callable[[], AtTable]) -> None:
        super().__init__()
        self.session, self.table = session, table
        self._menu = Menu(self.rows)

    def words(self) -> list[Span]:
        raise NotImplementedError

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def is_moot(self) -> bool:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (Prose(self.words), self._menu)
        yield Prose(lambda: [(self._menu.row.note, "faint")] if self._menu.row else [], "note")

    def keymap(self) -> list[Key]:
        digits = (Key(it.key, partial(self._menu.go_to, n)) for n, it in enumerate(self._menu.rows))
        return [Key("enter", None, _("choose")), *digits, *super().keymap()]

    def tick(self, now: float) -> float | None:
        if self.is_moot():
            self.stage.soon(self.close)
        return None


class Leaving(Choices):
    def __init__(
        self, session: Session, table: Callable[[], AtTable], leave: Callable[[], None]
    ) -> None:
        super().__init__(session, table)
        self._leave = leave

    def is_moot(self) -> bool:
        return not vacancies.is_playing(self.table())

    def words(self) -> list[Span]:
        return [(_("Leave the table?"), "text bold")]

    def rows(self) -> list[Row]:
        table = self.table()
        label, note = _("I will be back soon"), _("Your seat is kept, and you can resume later.")
        if table.in_tournament:
            label, note = _("Back to the room"), ""
        elif table.plays_on and not table.against_bots:
            note += " " + _("If you stay away, the others may vote to play on without you.")
        answers = [(label, self._leave, note)]
        if table.bot_plays:
            answers.append((_("Take my seat back"), partial(self._hand_over, None), ""))
        elif not table.against_bots:
            note = _("It runs on this computer, so keep the window open. Come back at any time.")
            answers.append(
                (_("Let a bot play for me"), partial(self._hand_over, USUAL_LEVEL), note)
            )
        if table.plays_on:
            note = _("You take last place, and the others can play on at once.")
            answers.append((_("Resign"), self._ask_to_resign, note))
        return [Row(it, act, str(n), note=note) for n, (it, act, note) in enumerate(answers, 1)]

    def keymap(self) -> list[Key]:
        """Q twice leaves, as it does from the lobby."""
        return [Key("q y", self._leave), Key("n", self.close), *super().keymap()]

    def _hand_over(self, level: str | None) -> None:
        self.close()
        self.session.send(HandToBot(level))

    def _ask_to_resign(self) -> None:
        self.close()
        resign = partial(self.session.send, Resign())
        self.stage.open(_Resigning(_("Resign? It cannot be undone."), _("Resign"), resign, True))


class _Resigning(Dialog):
    def keymap(self) -> list[Key]:
        """Q, which agrees to leave, must not agree to this."""
        return [Key("enter y", self._agree, self._verb), Key("escape n q", self.close, _("Back"))]


class Vote(Choices):
    def is_moot(self) -> bool:
        return self.table().poll is None

    def words(self) -> list[Span]:
        table = self.table()
        if not (poll := table.poll):
            return []
        return [
            (vacancies.question_text(table, poll), "gold bold"),
            (vacancies.replacements_text(poll), "faint"),
            ("", "text"),
            (vacancies.votes_text(table, poll), "text bold"),
            (vacancies.prospect_text(poll), "accent"),
        ]

    def rows(self) -> list[Row]:
        table = self.table()
        ours = table.poll.choices.get(table.view.seat) if table.poll and table.view else None
        answers: dict[Choice, tuple[str, str]] = {
            "wait": (_("Wait"), _("The seat is kept. You can change your mind later.")),
            "bot": (
                _("Give the seat to a bot"),
                _("The bot runs on a player's computer, which can see the bot's hand."),
            ),
            "person": (
                _("Open the seat to a person"),
                _("It shows among the tables nearby, and a spectator can take it."),
            ),
        }
        if table.poll and table.poll.is_request:
            answers = {
                "wait": (_("Keep the bot"), _("The game goes on as it is.")),
                "person": (_("Give them the seat"), text_of(table.state.setup).replacement()),
            }
        return [
            Row(label, partial(self._cast, choice), str(n), note=note, ticked=choice == ours)
            for n, (choice, (label, note)) in enumerate(answers.items(), 1)
        ]

    def _cast(self, choice: Choice) -> None:
        if self.question_seen:
            self.session.send(CastVote(choice))
            self.close()
