"""The first page: the tables nearby, and every other way into a game.

The network, the cryptography and the bots are slow to import. They are imported where they are
used, off the screen's thread, so that this page is up at once.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from threading import Thread
from typing import TYPE_CHECKING

from bulbous_p2p import i18n
from bulbous_p2p.engine import registry
from bulbous_p2p.i18n import _
from bulbous_p2p.store.home import Preferences, games_folder
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.table.text import clean, is_name
from bulbous_p2p.ui.screen.canvas import Canvas, width_of
from bulbous_p2p.ui.screen.forms import NewGame, Plan, Settings
from bulbous_p2p.ui.screen.help import Help
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.menu import Menu, Row, following
from bulbous_p2p.ui.screen.nearby import KEYS, Invitation, Nearby, is_open
from bulbous_p2p.ui.screen.page import Button, Entry, Page
from bulbous_p2p.ui.screen.reading import Busy

if TYPE_CHECKING:
    from bulbous_p2p.net.table_info import Listing
    from bulbous_p2p.session.commands import Session
    from bulbous_p2p.session.options import SeatOptions
    from bulbous_p2p.store.saved import SavedGame
    from bulbous_p2p.ui.screen.session_page import SessionPage

LISTED_GAMES = 200


class Home(Page):
    def __init__(self, me: SeatOptions) -> None:
        self.me = me
        self.nearby = Nearby(me.interface)
        self._plan = Plan()
        newcomer = not games_folder().exists()
        self._menu = Menu([row.key for row in self._rows()].index("l" if newcomer else "p"))
        self._table: int | None = None
        self._sitting: SessionPage | None = None

    def _rows(self) -> list[Row]:
        return [
            Row(_("Play against bots"), lambda _step: self._ask_how(hosting=False), "p"),
            Row(_("Host a table"), lambda _step: self._ask_how(hosting=True), "h"),
            Row(_("Join by address"), self._ask_address, "j"),
            Row(_("Learn in five minutes"), self._learn, "l"),
            Row(_("Resume my last game"), lambda _step: self._resume(None), "r"),
            Row(_("Past games"), self._list_games, "g"),
            Row(_("Name"), self._ask_name, "n", self.me.name),
            Row(_("Language"), self._change_language, "a", i18n.LANGUAGES[i18n.language()]),
            Row(_("Settings"), lambda _step: self.stage.open(Settings()), "s"),
        ]

    def draw(self, canvas: Canvas) -> None:
        logo = 14 if canvas.height >= 29 and canvas.look.pixels else 5
        lists = min(canvas.height - logo - 4, 19 if canvas.height > 40 else 13)
        body = canvas.middle(min(canvas.width, 100), logo + lists + 3)
        draw_logo(body.part(0, 0, body.width, logo))
        motto = _("Bluff, bet and grow. No server, and every move is checked.")
        body.passage(logo + 1, [(motto, "faint")])
        rows, spacing = self._rows(), 2 if lists >= 19 else 1
        left = max(34, *(width_of(row.label) + 8 for row in rows))
        menu = body.part(0, logo + 3, left, lists).box()
        for place, row in enumerate(rows):
            y = place * 2 if spacing == 2 else place + 1 + (place > 5)
            self._menu.draw_row(menu.part(0, y, menu.width, 1), row, place, self._table is None)
        tables = body.part(left, logo + 3, body.width - left, lists).box(title=_("Tables nearby"))
        self.nearby.draw(tables, self._table)

    def footer(self) -> list[Button]:
        other = [Button("tab", _("tables nearby"))] if self.nearby.tables else []
        return [
            Button("enter", _("choose")),
            *other,
            Button("?", _("rules")),
            Button("q", _("quit")),
        ]

    def help(self) -> Page:
        keys = [(row.key.upper(), row.label) for row in self._rows()]
        setup = registry.find(self._plan.game).setup()
        if self._table is not None:
            setup = self.nearby.tables[self._table].info.setup
        return Help(setup, [("1 … 9", _("Join or watch a table nearby.")), *keys])

    def tick(self, now: float) -> float | None:
        if self._sitting and not self._sitting.gone:
            self.nearby.rest()
            return None
        self.nearby.look(self.stage)
        if self._table is not None and self._table >= len(self.nearby.tables):
            self._table = None
        return 1.0 if self.stage.page is self else None

    def closed(self) -> None:
        self.nearby.rest()

    def press(self, key: str) -> None:
        tables = self.nearby.tables
        if key == "q":
            self.stage.close(self)
        elif key in tuple(KEYS[: len(tables)]):
            self._approach(tables[KEYS.index(key)])
        elif key.startswith("table ") and tables:
            self._table = int(key.split()[1]) % len(tables)
        elif key in ("tab", "left", "right"):
            self._table = 0 if tables and self._table is None else None
        elif self._table is not None and key in ("up", "down"):
            self._table = following(range(len(tables)), self._table, -1 if key == "up" else 1)
        elif self._table is not None and key == "enter":
            self._approach(tables[self._table])
        else:
            self._table = None
            self._menu.press(key, self._rows())

    # Ways to a table

    def _sit(self, text: str, start: Callable[[], Session]) -> None:
        def work() -> SessionPage:
            from bulbous_p2p.ui.screen.session_page import SessionPage

            if self._sitting and self._sitting.leaving.is_alive():
                self._sitting.leaving.join()  # it may still hold the seat, or the port
            return SessionPage(start())

        def give_up(session_page: SessionPage) -> None:
            Thread(target=session_page.session.leave).start()

        self.stage.open(Busy(self, text, work, self._take, give_up))

    def _take(self, session_page: SessionPage) -> None:
        self._sitting = session_page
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
            )

        begin = partial(self._sit, _("Setting the table…"), start)
        self.stage.open(NewGame(self._plan, hosting, begin))

    def _ask_address(self, _step: int) -> None:
        def look_up(address: str) -> Listing:
            from bulbous_p2p.net import discovery

            return discovery.look_up(address, self.me.interface)

        def done(text: str) -> None:
            # The host's screen shows a whole command, and people paste what they see.
            address, _flag, code = text.removeprefix("bulbous join").partition("--code")
            if address.strip():
                work, then = partial(look_up, address.strip()), partial(found, code.strip())
                self.stage.open(Busy(self, _("Finding the table…"), work, then))

        def found(code: str, listing: Listing) -> None:
            self.stage.open(Invitation(self, listing, partial(self._approach, listing, code)))

        self.stage.entry = Entry(_("The host's address:"), done)

    def _approach(self, listing: Listing, code: str = "") -> None:
        def start(code: str | None) -> Session:
            from bulbous_p2p.session.start import join, watch

            return (join if is_open(listing) else watch)(listing, self.me, code)

        def enter(code: str | None) -> None:
            self._sit(_("Finding the table…"), partial(start, code))

        if listing.info.private and not code:
            self.stage.entry = Entry(_("The table's code:"), enter)
        else:
            enter(code or None)

    def _learn(self, _step: int) -> None:
        def work() -> SessionPage:
            from bulbous_p2p.ui.screen.lesson import lesson_page

            return lesson_page(self.me.name, Random())

        self.stage.open(Busy(self, _("Setting the table…"), work, self._take))

    def _resume(self, game: SavedGame | None) -> None:
        def start() -> Session:
            from bulbous_p2p.session.start import resume

            return resume(game.transcript if game else None, self.me)

        self._sit(_("Taking your seat again…"), start)

    def _list_games(self, _step: int) -> None:
        def work() -> Page:
            from bulbous_p2p.store.saved import saved_games
            from bulbous_p2p.ui.screen.past import PastGames

            return PastGames(list(islice(saved_games(), LISTED_GAMES)), self._revisit)

        self.stage.open(Busy(self, _("Reading your games…"), work, self.stage.open))

    def _revisit(self, game: SavedGame) -> None:
        from bulbous_p2p.ui.screen.replay import open_replay

        if game.ended:
            open_replay(self.stage, game.transcript)
        else:
            self._resume(game)

    # What is remembered

    def _ask_name(self, _step: int) -> None:
        def done(text: str) -> None:
            if is_name(name := clean(text)):
                self.me = replace(self.me, name=name, any_name=True)
                replace(Preferences.load(), name=name).save()

        self.stage.entry = Entry(_("Your name:"), done, longest=NAME_CHARACTERS)

    def _change_language(self, step: int) -> None:
        i18n.speak(following(list(i18n.LANGUAGES), i18n.language(), step))
        replace(Preferences.load(), language=i18n.language()).save()
