"""A page is a container of widgets, and a keymap. See "Adding a page" in docs/playing.md."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from textual.containers import Vertical

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.bars import key_name
from bulbous_p2p.ui.screen.look import Look
from bulbous_p2p.ui.screen.widgets import Pressed

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup

T = TypeVar("T")

REACTION = 0.3
"""A key that comes within this many seconds of a question was meant for what came before."""


@dataclass(frozen=True, slots=True)
class Key:
    """One entry of a keymap. `names` are Textual's, such as `escape q`, and the first is shown."""

    names: str
    act: Callable[[], object] | None
    label: str = ""
    """For the footer."""
    about: str = ""
    """For the list of keys under `?`."""
    ready: bool = True
    """If not, it is shown faintly and does nothing."""

    @property
    def name(self) -> str:
        return self.names.partition(" ")[0]


class Stage(Protocol):
    """What a page can ask of the app. `terminal.Terminal` explains each."""

    preferences: Preferences
    look: Look

    def open(self, page: Page) -> None: ...
    def close(self, page: Page) -> None: ...
    def shows(self, page: Page) -> bool: ...
    def replay(self, transcript: Path) -> None: ...
    def review(self, transcript: Path, seat: int | None) -> None: ...
    def prefer(self, preferences: Preferences) -> None: ...
    def soon(self, action: Callable[[], None]) -> None: ...
    def see_through(self, work: Callable[[], None]) -> None: ...
    def wait_for_pending(self) -> None: ...
    def in_background(
        self,
        work: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[Problem], None] | None = None,
    ) -> None: ...


class Page(Vertical):
    """It must fit 80x23, since the footer has the last row. Its styles are in `style.tcss`.

    A key goes to the `keymap`, or else to the widget in focus, or else to `press`. After every
    key, tick and update, the widgets of `widgets.py` and `menu.py` read their sources again.
    """

    modal = False
    """The page underneath shows around it."""
    covers = True
    """The page underneath cannot be read meanwhile."""
    call = ""
    """Set while the player is wanted here. It rings the bell, and shows above other pages."""
    _asked_at = 0.0
    stage: Stage
    """Set as the page is opened."""

    def on_mount(self) -> None:
        self.adjust()
        self.post_message(Pressed(""))  # so that it is drawn

    def close(self) -> None:
        self.stage.close(self)

    def keymap(self) -> list[Key]:
        return [Key("escape q", self.close, _("back"))]

    def press(self, key: str) -> None:
        """Hear any other key, or the key of a cell that was clicked."""

    def rules(self) -> Setup | None:
        """The game that `?` explains. With None, the page underneath is asked."""
        return None

    def keys(self) -> list[tuple[str, str]]:
        """What `?` says of the keys."""
        return [(key_name(key.name), key.about) for key in self.keymap() if key.about]

    def adjust(self) -> None:
        """Before each drawing: hide, show and size the widgets."""

    def tick(self, now: float) -> float | None:
        """Called before each drawing, even when covered. Returns the seconds until the next."""
        return None

    def closed(self) -> None:
        """The page has left the stack, or the program is ending."""

    def ask(self) -> None:
        """A question appears now, at a moment that the player did not choose."""
        self._asked_at = time.monotonic()

    @property
    def question_seen(self) -> bool:
        return time.monotonic() - self._asked_at >= REACTION


def rules_key() -> Key:
    """The app answers it on every page. This puts it in the footer."""
    return Key("?", None, _("rules"))
