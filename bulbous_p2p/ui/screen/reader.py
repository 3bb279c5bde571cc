"""Long texts that scroll: the log, and under `?` the rules and the keys."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.widgets import Drawing, Passage, Prose, header
from bulbous_p2p.wording.game_text import text_of

_BLANK = ("", "text")


class Reader(Page):
    def __init__(self, title: str, *parts: Widget, from_end: bool = False) -> None:
        super().__init__()
        self._title, self._from_end = title, from_end
        self.scroller = VerticalScroll(*parts)

    def compose(self) -> ComposeResult:
        yield header(self._title)
        yield self.scroller

    def on_mount(self) -> None:
        self.scroller.anchor(self._from_end)

    def keymap(self) -> list[Key]:
        return [
            Key("escape enter q l", self.close, _("back")),
            Key("up", None, _("up")),
            Key("down", None, _("down")),
            Key("space", self.scroller.action_page_down, _("more")),
        ]


class Help(Reader):
    def __init__(self, setup: Setup, keys: Sequence[tuple[str, str]]) -> None:
        keys = [*keys, ("Ctrl+C", _("Quit at once, from anywhere. So does Ctrl+Q."))]
        self._rulebook = Vertical(*_rulebook(setup))
        self._keys = Prose(lambda: [(text, "text", key.ljust(12)) for key, text in keys])
        self._keys.display = False
        super().__init__(text_of(setup).title(setup), self._rulebook, self._keys)

    def keymap(self) -> list[Key]:
        other = _("show the rules") if self._keys.display else _("show the keys")
        turn = Key("tab k left right", self._turn, other)
        return [turn, Key("?", self.close), *super().keymap()]

    def _turn(self) -> None:
        self._keys.display, self._rulebook.display = self._rulebook.display, self._keys.display
        self.scroller.scroll_home()


def _rulebook(setup: Setup) -> Iterator[Widget]:
    figures = board_of(setup).figures()
    passages: list[Passage] = []
    for section in text_of(setup).rules(setup):
        passages.append((section.heading, "gold bold"))
        for place, text in enumerate(section.paragraphs):
            if text.startswith("- "):
                passages.append((text[2:], "text", "• "))
            else:
                passages += [_BLANK] * bool(place) + [(text, "text")]
        passages.append(_BLANK)
        if figure := figures.get(section.heading):
            picture = Drawing(figure.draw)
            picture.styles.height = figure.height
            yield from (Prose(partial(iter, passages)), picture)
            passages = [_BLANK]
    yield Prose(partial(iter, passages))
