"""The games that this player has had a seat in, the latest first."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from textual.app import ComposeResult

from bulbous_p2p.audit.sources import Source
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.store import transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import cannot_write
from bulbous_p2p.store.saved import SavedGame, dismiss
from bulbous_p2p.table.text import clean, likeness
from bulbous_p2p.ui.screen.bars import Button, draw_buttons, draw_header
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.dialogs import Dialog
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.saving import ask_to_save, file_name
from bulbous_p2p.ui.screen.widgets import Drawing, Prose
from bulbous_p2p.wording.table import result_text

FIRST_GAMES = 50
"""So many are read before the page opens, and the rest behind it."""


class Dismissing(Dialog):
    def __init__(self, game: SavedGame, then: Callable[[], None] = lambda: None) -> None:
        def agreed() -> None:
            try:
                dismiss(game)
            except OSError as error:
                raise cannot_write(error) from None
            then()

        question = _(
            "Take this unfinished game off your lists? That is not resigning, and nothing is "
            "deleted. The filter of Past games still finds it."
        )
        about = f"{_when(game, '%Y-%m-%d %H:%M')}  {' · '.join(game.charter.names)}"
        super().__init__(f"{about}\n\n{question}", _("Dismiss"), agreed, expected=True)


class PastGames(Page):
    def __init__(
        self, games: Iterable[SavedGame], choose: Callable[[SavedGame], None], name: str = ""
    ) -> None:
        super().__init__()
        self._unread, self._choose, self._player = iter(games), choose, name
        self._games = [(it, self._row(it)) for it in islice(self._unread, FIRST_GAMES)]
        self._set_filter("")
        self._menu = Menu(lambda: [row for _game, row in self._listed] or [self._nothing()])

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw_header, "header")
        yield Drawing(self._draw_ways, "row")
        yield self._menu
        yield Prose(lambda: [(self._menu.row.note, "faint")] if self._menu.row else [])

    def on_mount(self) -> None:
        def add(more: list[tuple[SavedGame, Row]]) -> None:
            self._games = [*self._games, *more]
            self._set_filter(self._filter)

        if len(self._games) == FIRST_GAMES:
            self.stage.in_background(lambda: [(it, self._row(it)) for it in self._unread], add)

    def _draw_header(self, row: Canvas) -> None:
        count = str(len(self._games if self._filter else self._listed))
        if self._filter:
            count = f"“{self._filter}”  {len(self._listed)}/{count}"
        draw_header(row, _("Past games"), count)

    def _draw_ways(self, row: Canvas) -> None:
        draw_buttons(row, [Button("m", _("My record")), Button("l", _("League"))])

    def _nothing(self) -> Row:
        if self._filter:
            return Row(_("No game matches the filter. Esc clears it."))
        if self._games:
            return Row(_("Only dismissed games are left. The filter finds them."))
        return Row(_("No games yet. They will be listed here."))

    def _row(self, game: SavedGame) -> Row:
        players = names = game.charter.names
        outcome, won = _("unfinished"), False
        if (ended := game.ended) and ended.winners:
            outcome = result_text(Over(ended.totals, ended.winners), names)
            players = [f"{name} {it}" for name, it in zip(names, ended.totals, strict=False)]
            won = game.seat in ended.winners
        elif ended:
            outcome = pgettext("a game, by an offence", "stopped")
        elif game.dismissed:
            outcome = pgettext("a game", "dismissed")
        return Row(
            f"{_when(game, '%Y-%m-%d %H:%M')}  {game.charter.setup.game.capitalize()}",
            partial(self._open, game),
            value=outcome,
            value_style="good" if won else "faint" if ended else "gold",
            item=game.transcript,
            note=str(game.transcript),
            detail=" · ".join(players or names),
            height=2,
        )

    def _ask_filter(self) -> None:
        self.stage.open(Entry(_("Name, game or date:"), self._set_filter, self._filter, longest=40))

    def _set_filter(self, text: str) -> None:
        """Each word must be somewhere in a game's row. Only a search shows dismissed games."""
        self._filter = clean(text)
        words = likeness(self._filter).split()
        self._listed = [
            (game, row)
            for game, row in self._games
            if all(word in likeness(f"{row.label} {row.value} {row.detail}") for word in words)
            and (words or game.ended or not game.dismissed)
        ]

    def _ask_to_dismiss(self, game: SavedGame) -> None:
        def done() -> None:
            gone = replace(game, dismissed=True)
            self._games = [(gone, self._row(gone)) if it[0] is game else it for it in self._games]
            self._set_filter(self._filter)

        self.stage.open(Dismissing(game, done))

    def _open(self, game: SavedGame) -> None:
        if not game.ended:
            self.close()
        self._choose(game)

    def keymap(self) -> list[Key]:
        keys = [
            Key("f /", self._ask_filter, _("filter") if self._games else ""),
            Key("m", self._show_record, about=_("My record")),
            Key("l", self._show_league, about=_("League")),
            Key(
                "escape q", partial(self._set_filter, "") if self._filter else self.close, _("back")
            ),
        ]
        if self._menu.highlighted is None or self._menu.highlighted >= len(self._listed):
            return keys
        game, _row = self._listed[self._menu.highlighted]
        if not (game.ended or game.dismissed):
            keys.insert(0, Key("d", partial(self._ask_to_dismiss, game), _("dismiss")))
        report, copy = _("Save the game's report, as a page."), _("Save the game's transcript.")
        return [
            Key("enter", None, _("replay") if game.ended else _("resume")),
            Key("r", partial(self._save, game, ".html", _report), _("report"), report),
            Key("t", partial(self._save, game, transcript.SUFFIX, _copy), _("transcript"), copy),
            *keys,
        ]

    def _save(self, game: SavedGame, suffix: str, content: Callable[[SavedGame], bytes]) -> None:
        ask_to_save(self.stage, _stem(game), suffix, partial(content, game))

    def _show_record(self) -> None:
        from bulbous_p2p.ui.screen.league import RecordPage

        self.stage.open(RecordPage(self._player))

    def _show_league(self) -> None:
        from bulbous_p2p.ui.screen.league import LeaguePage

        self.stage.open(LeaguePage())


def _when(game: SavedGame, form: str) -> str:
    return time.strftime(form, time.localtime(game.began or game.played))


def _stem(game: SavedGame) -> str:
    return file_name(_when(game, "%Y-%m-%d"), game.charter.setup.game, *game.charter.names)


def _copy(game: SavedGame) -> bytes:
    return Disk().read(game.transcript)


def _report(game: SavedGame) -> bytes:
    from bulbous_p2p.audit import report
    from bulbous_p2p.audit.verdict import audit_of

    verdict = audit_of(Source(str(game.transcript)).read)
    return report.article(_stem(game), verdict).join(report.frame()).encode()
