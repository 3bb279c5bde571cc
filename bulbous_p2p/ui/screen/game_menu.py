"""The ways into one game, for a game that the home page names."""

from collections.abc import Callable
from functools import partial

from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.forms import Form
from bulbous_p2p.ui.screen.menu import Row
from bulbous_p2p.ui.screen.page import Key


class GameMenu(Form):
    """`ask_how` opens the form for a new game, and is told whether to host it."""

    def __init__(
        self, title: str, about: str, learn: Callable[[], None], ask_how: Callable[[bool], None]
    ) -> None:
        super().__init__(title)
        self._about, self._learn, self._ask_how = about, learn, ask_how

    def rows(self) -> list[Row]:
        ways = (
            (_("Learn in five minutes"), self._learn, "l"),
            (_("Play against bots"), partial(self._ask_how, False), "p"),
            (_("Host a table"), partial(self._ask_how, True), "h"),
        )
        return [Row(*way, note=self._about) for way in ways]

    def keymap(self) -> list[Key]:
        keys = [key for key in super().keymap() if key.name != "right"]
        return [*(Key(row.key, row.act) for row in self.rows()), *keys]
