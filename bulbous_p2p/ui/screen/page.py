"""A page fills the window, and hears keys. Pages stand in a stack, and the top one is seen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from bulbous_p2p.errors import Problem
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.canvas import Canvas, Span, width_of

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Button:
    """A key and what it does, shown so that it can be clicked."""

    key: str
    label: str
    ready: bool = True


@dataclass(slots=True)
class Entry:
    """A line being typed. While there is one, it takes the footer's place and every key."""

    label: str
    done: Callable[[str], None]
    text: str = ""
    longest: int = 200

    def type(self, letters: str) -> None:
        printable = "".join(letter if letter.isprintable() else " " for letter in letters)
        self.text = (self.text + printable)[: self.longest]


class Stage(Protocol):
    """What a page can ask of the app."""

    entry: Entry | None
    preferences: Preferences

    @property
    def page(self) -> Page:
        """The one on top."""

    def open(self, page: Page) -> None: ...

    def close(self, page: Page) -> None:
        """Take a page away, with all above it. Closing the last one ends the program."""

    def prefer(self, preferences: Preferences) -> None:
        """Take up changed settings."""

    def soon(self, action: Callable[[], None]) -> None:
        """From any thread: do this on the screen's thread, and then draw."""

    def in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[Problem], None] | None = None,
    ) -> None:
        """Do slow work off the screen's thread. Unless it is given `failed`, a problem is shown."""


class Page(ABC):
    """Keys have Textual's names, such as `enter` and `left`, or are the character typed.

    A page is drawn afresh after every key, tick and update, so drawing changes nothing but scroll
    limits. It must fit 80x23: the app draws its `footer` on the last row.
    """

    stage: Stage

    call: str = ""
    """Set while the player is wanted here. It rings the bell, and shows above other pages."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def footer(self) -> list[Button]: ...

    def help(self) -> Page | None:
        """What `?` opens. With None, the page underneath is asked."""
        return None

    def opened(self) -> None:  # noqa: B027 (optional)
        """The page is on the stack, and has its `stage`."""

    def closed(self) -> None:  # noqa: B027 (optional)
        """The page has left the stack, or the program is ending."""

    def tick(self, now: float) -> float | None:
        """Called before each drawing, even when covered. Returns the seconds until the next."""
        return None


_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "space": "Space", "tab": "Tab"}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key) or _ARROWS.get(key) or key.capitalize()


def draw_buttons(canvas: Canvas, y: int, buttons: Sequence[Button]) -> None:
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
