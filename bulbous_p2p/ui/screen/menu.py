"""Rows to choose from, by key, arrows or mouse, and the choices that several pages offer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.canvas import Canvas, shorten, width_of

T = TypeVar("T")

TIMERS = (20, 40, 60, 120, 0)


def timer_name(seconds: int) -> str:
    return _("{seconds} s").format(seconds=seconds) if seconds else _("no limit")


def level_names() -> dict[str, str]:
    return {
        "random": pgettext("bot level", "random"),
        "casual": pgettext("bot level", "casual"),
        "steady": pgettext("bot level", "steady"),
        "strong": pgettext("bot level", "strong"),
    }


def following(values: Sequence[T], value: T, step: int = 1) -> T:
    """The next value, going round."""
    return values[(values.index(value) + step) % len(values)] if value in values else values[0]


@dataclass(frozen=True, slots=True)
class Row:
    """Enter does `act(1)`. In a row that `turns`, so does →, and ← does `act(-1)`."""

    label: str
    act: Callable[[int], None]
    key: str = ""
    value: str = ""
    turns: bool = False
    note: str = ""
    """What a form says about the row while the cursor is on it."""
    chief: bool = False


def choice(
    label: str, values: Mapping[T, str], value: T, change: Callable[[T], None], note: str = ""
) -> Row:
    """A value that is not on offer stands for the first."""
    value = value if value in values else next(iter(values))

    def turn(step: int) -> None:
        change(following(list(values), value, step))

    return Row(label, turn, value=values[value], turns=True, note=note)


def switch(label: str, value: bool, change: Callable[[bool], None], note: str = "") -> Row:
    values = {False: pgettext("switch", "no"), True: pgettext("switch", "yes")}
    return choice(label, values, value, change, note)


class Menu:
    """Keeps the cursor. The rows are given afresh each time, so they are never out of date."""

    def __init__(self, cursor: int = 0) -> None:
        self.cursor = cursor

    def press(self, key: str, rows: Sequence[Row]) -> None:
        if not rows:
            return
        self.cursor %= len(rows)
        keys = [row.key for row in rows]
        if key in keys:
            self.cursor, key = keys.index(key), "enter"
        elif key.startswith("row "):
            _row, place, key = key.split()
            self.cursor = min(int(place), len(rows) - 1)
        row = rows[self.cursor]
        if key in ("up", "wheelup", "shift+tab"):
            self.cursor = (self.cursor - 1) % len(rows)
        elif key in ("down", "wheeldown", "tab"):
            self.cursor = (self.cursor + 1) % len(rows)
        elif key in ("enter", "space") or (key == "right" and row.turns):
            row.act(1)
        elif key == "left" and row.turns:
            row.act(-1)

    def draw(self, canvas: Canvas, rows: Sequence[Row], spacing: int = 1) -> None:
        """As many rows as fit, around the cursor."""
        room = (canvas.height + spacing - 1) // spacing
        first = max(0, min(self.cursor - room // 2, len(rows) - room))
        for y, place in enumerate(range(first, min(len(rows), first + room))):
            self.draw_row(canvas.part(0, y * spacing, canvas.width, 1), rows[place], place)

    def draw_row(self, line: Canvas, row: Row, place: int, live: bool = True) -> None:
        here = live and place == self.cursor
        if here:
            line.fill("accent.tint")
            line.write(0, 0, "►", "accent bold")
        line.on_click(f"row {place} enter")
        x = line.write(2, 0, f"{row.key.upper()}  " if row.key else "", "accent bold")
        if row.chief:
            x = line.write(x, 0, f" {row.label} ", "ground bold on accent")
        else:
            x = line.write(x, 0, row.label, "text bold" if here else "text")
        value = shorten(row.value, line.width - x - (6 if row.turns else 2))
        if row.turns:
            start = line.width - width_of(value) - 5
            line.write(start, 0, f"◄ {value} ►", "gold")
            line.part(start - 1, 0, 3, 1).on_click(f"row {place} left")
        elif value:
            line.line(0, [(f"{value} ", "faint")], "right")
