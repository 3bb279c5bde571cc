"""A line to type, in the footer's place."""

import unicodedata
from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Input, Label

from bulbous_p2p.session.options import composed
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.widgets import Drawing


class Field(Input):
    """While it has the focus, the app hands it every letter and whatever is pasted."""

    def __init__(self, text: str = "", longest: int = 200) -> None:
        super().__init__(text, max_length=longest, select_on_focus=False, compact=True)
        self.cursor_blink, self._longest = False, longest

    def type_in(self, letters: str) -> None:
        start, end = sorted(self.selection)
        after, room = self.value[end:], self._longest - len(self.value[end:])
        safe = (" " if unicodedata.category(it) == "Cc" else it for it in letters[: 4 * room + 4])
        before = composed(self.value[:start] + "".join(safe), room)[:room]
        self.value, self.cursor_position = before + after, len(before)


class Entry(Page):
    """Enter gives the line to `done`. Esc, or a click elsewhere, gives it to `put_aside`."""

    modal, covers = True, False

    def __init__(
        self,
        label: str,
        done: Callable[[str], None],
        text: str = "",
        longest: int = 200,
        put_aside: Callable[[str], None] = lambda text: None,
    ) -> None:
        super().__init__()
        self._label, self._done, self._put_aside = label, done, put_aside
        self._text, self._longest = text, longest

    def compose(self) -> ComposeResult:
        yield Label(self._label, markup=False)
        yield Field(self._text, self._longest)
        yield Drawing(_draw_keys)

    def keymap(self) -> list[Key]:
        return [Key("enter", self._submit), Key("escape", self._leave)]

    def _submit(self) -> None:
        text = self.query_one(Field).value.strip()
        self.close()
        self._done(text)

    def _leave(self) -> None:
        self._put_aside(self.query_one(Field).value)
        self.close()


def _draw_keys(canvas: Canvas) -> None:
    canvas.fill("accent.tint")
    canvas.write(1, 0, "Enter", "accent bold", "enter")
    canvas.write(7, 0, "Esc", "faint", "escape")
