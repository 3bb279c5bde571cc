"""What `?` shows: the rules with their pictures, and the keys of the page underneath."""

from collections.abc import Iterable, Sequence

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.board import board_of
from bulbous_p2p.ui.screen.page import Button, Page
from bulbous_p2p.ui.screen.reading import Passage, Reader
from bulbous_p2p.wording.game_text import text_of

_BLANK = ("", "", "text")


class Help(Reader):
    def __init__(self, setup: Setup, keys: Sequence[tuple[str, str]]) -> None:
        self._game_text, self._setup, self._keys = text_of(setup), setup, keys
        self._on_keys = False
        super().__init__(self._game_text.title(setup), self._text)

    def _text(self) -> Iterable[Passage]:
        if self._on_keys:
            keys = [*self._keys, ("Ctrl+C", _("Quit at once, from anywhere. So does Ctrl+Q."))]
            yield from ((key.ljust(12), text, "text") for key, text in keys)
            return
        figures = board_of(self._setup.game).figures()
        for section in self._game_text.rules(self._setup):
            yield "", section.heading, "gold bold"
            for place, text in enumerate(section.paragraphs):
                if text.startswith("- "):
                    yield "• ", text[2:], "text"
                else:
                    yield from [_BLANK] * bool(place)
                    yield "", text, "text"
            if figure := figures.get(section.heading):
                yield from (_BLANK, figure)
            yield _BLANK

    def press(self, key: str) -> None:
        if key in ("tab", "k", "left", "right"):
            self._on_keys, self._top = not self._on_keys, 0
        else:
            super().press(key)

    def footer(self) -> list[Button]:
        other = _("show the rules") if self._on_keys else _("show the keys")
        return [Button("tab", other), *super().footer()]

    def help(self) -> Page:
        return self
