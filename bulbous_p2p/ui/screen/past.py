"""The games that this player has had a seat in, the latest first."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.ui.screen.canvas import Canvas, shorten, width_of
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Button, Page, draw_header
from bulbous_p2p.wording.table import result_text

WIDEST = 110


class PastGames(Page):
    def __init__(self, games: Sequence[SavedGame], choose: Callable[[SavedGame], None]) -> None:
        self._games, self._choose, self._menu = games, choose, Menu()

    def _rows(self, width: int = WIDEST) -> list[Row]:
        rows = []
        for game in self._games:
            names = [player.name for player in game.charter.players]
            outcome = _("unfinished")
            if game.ended and game.ended.totals:
                result = result_text(Over(game.ended.totals, game.ended.winners), names)
                outcome = f"{shorten(result, 24)} {'-'.join(map(str, game.ended.totals))}"
            elif game.ended:
                outcome = pgettext("a game, by an offence", "stopped")
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
            label = f"{when}  {game.charter.setup.game.capitalize()}  {', '.join(names)}"
            label = shorten(label, width - width_of(outcome) - 5)
            rows.append(Row(label, partial(self._open, game), value=outcome))
        return rows

    def _open(self, game: SavedGame, _step: int) -> None:
        if not game.ended:
            self.stage.close(self)
        self._choose(game)

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, _("Past games"))
        if not self._games:
            canvas.centre(canvas.height // 2, _("No games yet. They will be listed here."), "faint")
            return
        width = min(WIDEST, canvas.width - 2)
        body = canvas.part((canvas.width - width) // 2, 2, width, canvas.height - 2)
        self._menu.draw(body.part(0, 0, width, body.height - 3), self._rows(width))
        path = str(self._games[self._menu.cursor].transcript)
        body.paragraph(body.height - 2, shorten(path, 2 * width - 24), "faint")

    def press(self, key: str) -> None:
        if key in ("escape", "q"):
            self.stage.close(self)
        else:
            self._menu.press(key, self._rows())

    def footer(self) -> list[Button]:
        back = Button("escape", _("back"))
        if not self._games:
            return [back]
        ended = self._games[self._menu.cursor].ended
        return [Button("enter", _("replay") if ended else _("resume")), back]
