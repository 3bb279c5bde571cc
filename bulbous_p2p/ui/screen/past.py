"""The games that this player has had a seat in, the latest first."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.ui.screen.canvas import shorten
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.widgets import Prose, header
from bulbous_p2p.wording.table import result_text


class PastGames(Page):
    def __init__(self, games: Sequence[SavedGame], choose: Callable[[SavedGame], None]) -> None:
        super().__init__()
        self._games, self._choose = games, choose
        rows = [self._row(game) for game in games]
        self._menu = Menu(lambda: rows or [Row(_("No games yet. They will be listed here."))])

    def compose(self) -> ComposeResult:
        yield header(_("Past games"))
        yield self._menu
        yield Prose(lambda: [(self._menu.row.note, "faint")] if self._menu.row else [])

    def _row(self, game: SavedGame) -> Row:
        names = [player.name for player in game.charter.players]
        outcome = _("unfinished")
        if game.ended and game.ended.totals:
            result = result_text(Over(game.ended.totals, game.ended.winners), names)
            outcome = f"{shorten(result, 24)} {'-'.join(map(str, game.ended.totals))}"
        elif game.ended:
            outcome = pgettext("a game, by an offence", "stopped")
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
        label = f"{when}  {game.charter.setup.game.capitalize()}  {', '.join(names)}"
        return Row(label, partial(self._open, game), value=outcome, note=str(game.transcript))

    def _open(self, game: SavedGame) -> None:
        if not game.ended:
            self.close()
        self._choose(game)

    def keymap(self) -> list[Key]:
        if self._menu.highlighted is None:
            return super().keymap()
        ended = self._games[self._menu.highlighted].ended
        return [Key("enter", None, _("replay") if ended else _("resume")), *super().keymap()]
