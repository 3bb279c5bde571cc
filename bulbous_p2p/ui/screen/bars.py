"""The rows that every page shares: its header, its buttons and its footer."""

from collections.abc import Sequence
from dataclasses import dataclass

from bulbous_p2p.ui.screen.canvas import Canvas, Span, width_of


@dataclass(frozen=True, slots=True)
class Button:
    """A key and what it does, shown so that it can be clicked."""

    key: str
    label: str
    ready: bool = True


_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "space": "Space", "tab": "Tab"}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key) or _ARROWS.get(key) or key.title()


def draw_buttons(canvas: Canvas, buttons: Sequence[Button], y: int = 0) -> None:
    """A centred row of the buttons that decide something."""
    spans: list[tuple[Span, Span]] = []
    for button in buttons:
        cap, face = ("ground bold on accent", "text bold on accent.tint")
        if not button.ready:
            cap = face = "faint on panel"
        spans.append(((f" {key_name(button.key)} ", cap), (f" {button.label} ", face)))
    width = sum(width_of(cap[0] + face[0]) for cap, face in spans)
    gap = max(0, min(2, (canvas.width - width) // max(1, len(spans) - 1)))
    x = (canvas.width - width - gap * (len(spans) - 1)) // 2
    for button, pair in zip(buttons, spans, strict=True):
        for text, style in pair:
            x = canvas.write(x, y, text, style, button.key)
        x += gap


def draw_footer(row: Canvas, buttons: Sequence[Button]) -> None:
    row.fill("panel")
    width = sum(width_of(key_name(button.key) + button.label) + 1 for button in buttons)
    gap = max(1, min(3, (row.width - width) // max(1, len(buttons))))
    x = 1
    for button in buttons:
        x = row.write(x, 0, key_name(button.key), "accent bold", button.key)
        x = row.write(x, 0, f" {button.label}", "text" if button.ready else "faint", button.key)
        x += gap


def draw_header(canvas: Canvas, left: str, right: str = "") -> None:
    row = canvas.part(0, 0, canvas.width, 1)
    row.fill("panel")
    row.write(1, 0, left, "accent bold")
    row.line(0, [(f"{right} ", "faint")], "right")


def draw_call(canvas: Canvas, call: str) -> None:
    """At the top right, while the player is wanted on a page that is out of sight."""
    if call:
        canvas.line(0, [(f" {call} ", "ground bold on gold")], "right", "escape")
