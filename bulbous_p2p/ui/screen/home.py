"""The first page: the tables nearby, and every other way into a game.

The network, the cryptography and the bots are slow to import. They are imported where they are
used, off the screen's thread, so that this page is up at once.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from bulbous_p2p import i18n
from bulbous_p2p.coach.climbing import next_rung
from bulbous_p2p.engine import registry
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.session.options import checked_name
from bulbous_p2p.store.home import Preferences, games_folder
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.table.text import clean
from bulbous_p2p.ui.screen.canvas import width_of
from bulbous_p2p.ui.screen.dialogs import wait_for
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.forms import NewGame, Plan, Settings
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.menu import Menu, Row, following
from bulbous_p2p.ui.screen.nearby import Invitation, Nearby, is_open
from bulbous_p2p.ui.screen.page import Key, Page, rules_key
from bulbous_p2p.ui.screen.questions import Question, code_question
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, boxed

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup
    from bulbous_p2p.net.table_info import Listing
    from bulbous_p2p.session.admission import Admission
    from bulbous_p2p.session.commands import Session
    from bulbous_p2p.session.options import SeatOptions
    from bulbous_p2p.store.saved import SavedGame
    from bulbous_p2p.ui.screen.room import RoomPage
    from bulbous_p2p.ui.screen.session_page import SessionPage


class Home(Page):
    def __init__(self, me: SeatOptions) -> None:
        super().__init__()
        self.me, self.nearby, self._plan = me, Nearby(me.interface, me.name), Plan()
        self._session_page: SessionPage | RoomPage | None = None
        self._drawn = False
        self._logo = Drawing(lambda area: draw_logo(area.part(0, 0, area.width, area.height - 1)))
        motto = N_("Bluff, bet and grow. No server, and every move is checked.")
        self._motto = Prose(lambda: [(_(motto), "faint")], "centred")
        self._ways = Menu(self._rows, "ways")
        self._tables = Menu(partial(self.nearby.rows, self._approach), strict=True)
        self._none = Prose(self.nearby.why_none, "centred")
        self._box = Vertical(self._tables, self._none, classes="nearby")
        self._lists = Horizontal(boxed(self._ways), self._box)

    def compose(self) -> ComposeResult:
        yield from (self._logo, self._motto, self._lists)

    def on_mount(self) -> None:
        first = "p" if games_folder().exists() else "l"
        self._ways.go_to([row.key for row in self._ways.rows].index(first))
        # The first screen comes before the network's imports, which would compete with it.
        self.call_after_refresh(self.set_timer, 0.05, partial(setattr, self, "_drawn", True))
        if self.me.any_name and not self.stage.preferences.name:
            self._ask_name(first=True)

    def adjust(self) -> None:
        rows = sum(row.height for row in self._rows())
        large = self.app.size.height >= rows + 20 and self.stage.look.pixels
        self._logo.styles.height = 15 if large else 6
        self._motto.styles.margin = (0, 0, int(self.app.size.height > rows + 10), 0)
        self._lists.styles.height = rows + 2
        self._ways.styles.width = max(34, *(width_of(row.label) + 8 for row in self._rows()))
        self._tables.display, self._none.display = bool(self.nearby.tables), not self.nearby.tables
        boxed(self._box, _("Tables nearby"))

    def _rows(self) -> list[Row]:
        alone = [
            Row(_("Learn in five minutes"), self._learn, "l"),
            Row(_("Play against bots"), partial(self._ask_how, hosting=False), "p"),
            Row(_("Ladder, puzzles"), self._climb, "c", self._next_opponent()),
            Row(_("Bakugan: learn or play"), self._offer_bakugan, "b"),
        ]
        together = [
            Row(_("Host a table"), partial(self._ask_how, hosting=True), "h"),
            Row(_("Join by address"), self._ask_address, "j"),
            Row(_("Run a tournament"), self._ask_tournament, "t"),
        ]
        played = [
            Row(_("Resume my last game"), self._resume, "r"),
            Row(_("Past games and league"), self._list_games, "g"),
        ]
        own = [
            Row(_("Name"), self._ask_name, "n", self.me.name),
            Row(_("Language"), self._change_language, "a", i18n.LANGUAGES[i18n.language()]),
            Row(_("Settings"), lambda: self.stage.open(Settings()), "s"),
        ]
        gap = [Row("")]
        return alone + gap + together + gap + played + gap * (self.app.size.height > 25) + own

    def keymap(self) -> list[Key]:
        on_resume = self._ways.has_focus and self._ways.row and self._ways.row.key == "r"
        dismiss = _("dismiss") if on_resume else ""
        ways, tables = enumerate(self._ways.rows), enumerate(self._tables.rows)
        return [
            *(Key(row.key, partial(self._take_way, place), about=row.label) for place, row in ways),
            *(Key(row.key, partial(self._tables.go_to, place)) for place, row in tables),
            Key("enter", None, _("choose")),
            Key("d", self._dismiss, dismiss, _("Dismiss your last unfinished game.")),
            Key("tab left right", self._cross, _("tables nearby") if self._tables.rows else ""),
            rules_key(),
            Key("q", self.close, _("quit")),
        ]

    def _take_way(self, place: int) -> None:
        self._ways.go_to(place)
        self._ways.action_select()

    def _cross(self) -> None:
        if self._tables.rows and self.screen.focused is self._ways:
            self._tables.go_to(self._tables.highlighted or 0)
        else:
            self.screen.set_focus(self._ways)

    def rules(self) -> Setup:
        if self.screen.focused is self._tables and (place := self._tables.highlighted) is not None:
            return self.nearby.tables[place].info.setup
        return registry.find(self._plan.game).setup()

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("1 … 9", _("Pick a table nearby. Enter then joins or watches it.")),
            *super().keys(),
        ]

    def tick(self, now: float) -> float | None:
        if self._session_page and not self._session_page.gone:
            self.nearby.rest()
            return None
        if not self._drawn:
            return 0.1
        self.nearby.look(self.stage)
        return 1.0 if self.stage.shows(self) else None

    def closed(self) -> None:
        self.nearby.rest()

    # Ways to a table

    def _sit(
        self, text: str, start: Callable[[], Session], admission: Admission | None = None
    ) -> None:
        def work() -> SessionPage | RoomPage:
            from bulbous_p2p.ui.screen.room import page_for

            self.stage.wait_for_pending()  # the last session may still hold the seat, or the port
            return page_for(start(), admission)

        def give_up(session_page: SessionPage | RoomPage) -> None:
            self.stage.see_through(session_page.session.leave)

        wait_for(self.stage, text, work, self._take, give_up)

    def _take(self, session_page: SessionPage | RoomPage) -> None:
        self._session_page = session_page
        self.stage.open(session_page)

    def _ask_how(self, hosting: bool) -> None:
        def start() -> Session:
            from bulbous_p2p.session.start import host, play

            plan = self._plan
            if not hosting:
                return play(plan.setup(), self.me, plan.level, plan.timer)
            return host(
                plan.setup(),
                self.me,
                table_name=clean(plan.table_name) or None,
                bots=plan.bots,
                level=plan.level,
                private=plan.private,
                timer=plan.timer,
                clock=plan.clock,
            )

        begin = partial(self._sit, _("Setting the table…"), start)
        self.stage.open(NewGame(self._plan, hosting, begin))

    def _ask_tournament(self) -> None:
        from bulbous_p2p.ui.screen.new_tournament import NewTournament, TournamentPlan

        def begin(plan: TournamentPlan) -> None:
            self._sit(_("Setting the table…"), partial(plan.organise, self.me))

        self.stage.open(NewTournament(begin))

    def _ask_address(self) -> None:
        def look_up(address: str) -> Listing:
            from bulbous_p2p.net import discovery

            return discovery.look_up(address, self.me.interface)

        def done(text: str) -> None:
            # The host's screen shows a whole command, and people paste what they see.
            address, _flag, code = text.removeprefix("bulbous join").partition("--code")
            if address.strip():
                work, then = partial(look_up, address.strip()), partial(found, code.strip())
                wait_for(self.stage, _("Finding the table…"), work, then)

        def found(code: str, listing: Listing) -> None:
            rejoin = self.nearby.own_seat(listing) is not None
            self.stage.open(Invitation(listing, partial(self._approach, listing, code), rejoin))

        self.stage.open(Entry(_("The host's address:"), done))

    def _approach(self, listing: Listing, code: str = "") -> None:
        from bulbous_p2p.session.admission import Admission

        def start(code: str) -> Session:
            from bulbous_p2p.tournament.start import join, watch

            return (join if is_open(listing) else watch)(listing, self.me, code or None)

        def enter(code: str) -> None:
            admission = Admission(start)
            self._sit(_("Finding the table…"), partial(admission.with_code, code), admission)

        if transcript := self.nearby.own_seat(listing):
            self._resume(transcript)
        elif listing.info.private and not code:
            self.stage.open(code_question(enter))
        else:
            enter(code)

    def _learn(self, game: str = registry.DEFAULT) -> None:
        def work() -> SessionPage:
            from bulbous_p2p.ui.screen.lesson import lesson_page

            return lesson_page(self.me.name, Random(), game)

        wait_for(self.stage, _("Setting the table…"), work, self._take)

    def _next_opponent(self) -> str:
        rung = next_rung(self._plan.game)
        return f"{rung.number} {rung.name}" if rung else "√"

    def _climb(self) -> None:
        from bulbous_p2p.ui.screen.ladder import LadderPage

        self.stage.open(LadderPage(self.me, self._plan.game, self._take))

    def _offer_bakugan(self) -> None:
        from bulbous_p2p.ui.screen.game_menu import GameMenu

        if self._plan.game != "bakugan":
            self._plan = replace(self._plan, game="bakugan", players=None)
        about = _("Throw figures at gates, battle with your cards, and be the first to hold three.")
        self.stage.open(GameMenu("Bakugan", about, partial(self._learn, "bakugan"), self._ask_how))

    def _resume(self, transcript: Path | None = None) -> None:
        def start() -> Session:
            from bulbous_p2p.tournament.start import resume

            return resume(transcript, self.me)

        self._sit(_("Taking your seat again…"), start)

    def _dismiss(self) -> None:
        def work() -> Page:
            from bulbous_p2p.store.saved import saved_game, seats_to_resume
            from bulbous_p2p.ui.screen.past import Dismissing

            seats, _entries = seats_to_resume(None, None if self.me.any_name else self.me.name)
            return Dismissing(saved_game(seats[0]))

        wait_for(self.stage, _("Reading your games…"), work, self.stage.open)

    def _list_games(self) -> None:
        def work() -> Page:
            from bulbous_p2p.store.saved import saved_games
            from bulbous_p2p.ui.screen.past import PastGames

            return PastGames(saved_games(), self._revisit, self.me.name)

        wait_for(self.stage, _("Reading your games…"), work, self.stage.open)

    def _revisit(self, game: SavedGame) -> None:
        from bulbous_p2p.ui.screen.replay import open_replay

        if game.ended:
            open_replay(self.stage, game.transcript)
        else:
            self._resume(game.transcript)

    # What is remembered

    def _ask_name(self, first: bool = False) -> None:
        def done(text: str) -> None:
            self.me = replace(self.me, name=checked_name(text or self.me.name), any_name=True)
            replace(Preferences.load(), name=self.me.name).save()

        question = _("What is your name? Enter alone gives {name}:").format(name=self.me.name)
        welcome = _("Welcome to Bulbous!") + "\n\n"
        self.stage.open(Question(welcome * first + question, done, longest=NAME_CHARACTERS))

    def _change_language(self) -> None:
        i18n.speak(following(list(i18n.LANGUAGES), i18n.language()))
        replace(Preferences.load(), language=i18n.language()).save()
