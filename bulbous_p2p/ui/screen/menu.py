"""Rows to choose from, by key, arrows or mouse."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from bulbous_p2p.i18n import pgettext
from bulbous_p2p.ui.screen.canvas import Canvas, Span, abridge, shorten, width_of
from bulbous_p2p.ui.screen.look import Look
from bulbous_p2p.ui.screen.widgets import Live, Pressed

T = TypeVar("T")


def following(values: Sequence[T], value: T, step: int = 1) -> T:
    """The next value, going round."""
    return values[(values.index(value) + step) % len(values)] if value in values else values[0]


@dataclass(frozen=True)
class Row(Visual):
    """Enter does `act`, and ← and → `turn` the value. A row with neither cannot be selected."""

    label: str
    act: Callable[[], object] | None = field(default=None, compare=False)
    key: str = ""
    value: str = ""
    turn: Callable[[int], None] | None = field(default=None, compare=False)
    item: Hashable = None
    """What the selection follows as rows come and go. By default it is the label."""
    style: str = "text"
    value_style: str = "faint"
    tags: Sequence[Span] = ()
    """Words after the label."""
    note: str = ""
    """What a form says while the cursor is on the row."""
    ticked: bool = False
    detail: str = ""
    height: int = 1
    """The rows after the first hold the `detail`."""

    def draw(self, canvas: Canvas, here: bool) -> None:
        line = canvas.part(0, 0, canvas.width, 1)
        line.fill("accent.tint" if here else "panel" if self.detail else "ground")
        line.write(0, 0, *(("►", "accent bold") if here else ("√" * self.ticked, "good")))
        cap = "ground bold on accent" if self.detail else "accent bold"
        x = line.write(1, 0, f" {self.key.upper()} " if self.key else "", cap) + 1
        value = shorten(self.value, line.width - x - min(width_of(self.label), 24) - 2)
        value = f"◄ {value} ► " if self.turn else f"{value} " if value else ""
        end = line.width - width_of(value) - bool(value)
        for text, style in [(self.label, "bold " * here + self.style), *self.tags]:
            if x < end:
                x = line.write(x, 0, shorten(text, end - x), style) + 2
        line.line(0, [(value, "gold" if self.turn else self.value_style)], "right")
        for y, text in enumerate(abridge(self.detail, line.width - 3, self.height - 1), start=1):
            canvas.write(2, y, text, "faint")

    def render_strips(self, width: int, height: Any, style: Style, options: Any) -> list[Strip]:
        canvas = Canvas(width, self.height, Look())
        self.draw(canvas, here=bool(style.bold))  # the stylesheet makes the cursor's row bold
        return [Strip(canvas.segments(y), width) for y in range(self.height)]

    def get_optimal_width(self, rules: Any, container_width: int) -> int:
        return container_width

    def get_height(self, rules: Any, width: int) -> int:
        return self.height


def choice(
    label: str, values: Mapping[T, str], value: T, change: Callable[[T], None], note: str = ""
) -> Row:
    """A value that is not on offer stands for the first."""
    value = value if value in values else next(iter(values))

    def turn(step: int) -> None:
        change(following(list(values), value, step))

    return Row(label, lambda: turn(1), value=values[value], turn=turn, note=note)


def switch(label: str, value: bool, change: Callable[[bool], None], note: str = "") -> Row:
    values = {False: pgettext("switch", "no"), True: pgettext("switch", "yes")}
    return choice(label, values, value, change, note)


class Menu(OptionList, Live):
    """The selection follows its item. If that goes, it keeps its place, unless `strict`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "select"),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("tab", "cursor_down"),
        Binding("shift+tab", "cursor_up"),
    ]

    def __init__(
        self, source: Callable[[], Sequence[Row]], classes: str = "", strict: bool = False
    ) -> None:
        super().__init__(classes=classes)
        self._source, self._strict = source, strict
        self.rows: Sequence[Row] = ()

    @property
    def row(self) -> Row | None:
        """The selected one."""
        return None if self.highlighted is None else self.rows[self.highlighted]

    def on_mount(self) -> None:
        self.reread()

    def reread(self) -> None:
        before, selected, place, top = self.rows, self.row, self.highlighted, self.scroll_y
        self.rows = rows = self._source()
        if rows == before:
            return
        self.set_options(Option(row, disabled=not row.act) for row in rows)
        self.scroll_y = top
        items = [row.item or row.label for row in rows]
        if selected and (item := selected.item or selected.label) in items:
            self.highlighted = items.index(item)
        elif not self._strict:
            self.highlighted = place
            if not (self.row and self.row.act):
                self.action_first()

    def go_to(self, place: int) -> None:
        self.screen.set_focus(self)
        self.highlighted = place

    def action_select(self) -> None:
        if self.row and self.row.act:
            self.row.act()

    def action_turn(self, step: int) -> None:
        if self.row and self.row.turn:
            self.row.turn(step)

    def on_click(self, event: events.Click) -> None:
        """A click is a key to the app. In `paired` lists, a first click only shows the row."""
        event.prevent_default()
        place = event.style.meta.get("option")
        if place is not None and place < len(self.rows) and (row := self.rows[place]).act:
            only_select = self.has_class("paired") and place != self.highlighted
            self.go_to(place)
            arrow = self.scrollable_content_region.right - width_of(row.value) - 5
            back = row.turn and abs(event.screen_x - arrow) <= 1
            self.post_message(Pressed("" if only_select else "left" if back else "enter"))
