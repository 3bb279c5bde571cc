"""What a game adds to the table screen: its board, whose class it names in `Game.parts`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bulbous_p2p.engine.contract import Event, Move, Setup, State, View
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.canvas import Canvas, wrap
from bulbous_p2p.ui.screen.page import Page
from bulbous_p2p.wording.game_text import text_of

S = TypeVar("S", bound=State)

BEAT, GLANCE, MOMENT = 0.45, 0.6, 1.5
"""Pauses, in seconds. A pause of a `MOMENT` or more holds back even the player's own turn."""


@dataclass(frozen=True, slots=True)
class Scene(Generic[S]):
    """One moment of a game, as it is shown.

    An update may bring several events, which are shown one at a time. Until the last of them,
    `state` and `view` are still those from before the update, and only `log` moves on.
    """

    state: S
    log: Sequence[Event]
    names: Sequence[str]
    view: View[S] | None = field(default=None, repr=False)
    """None for a spectator, and in a replay."""
    asking: bool = False
    """Our seat must decide now."""
    waiting_for: tuple[int, ...] = ()
    away: Mapping[int, str] = field(default_factory=dict)
    """A word or two for each seat that has left, or has no signal."""
    open_views: Sequence[View[S]] = field(default=(), repr=False)
    """In a replay, every seat's. A card that nobody ever saw is `UNKNOWN`."""
    held: bool = False
    """The last event is being held on the screen, as a moment."""
    suspense: int = 0
    """The beats still to come before the last event's outcome is shown. See `Board.suspense`."""


@dataclass(frozen=True, slots=True)
class Picture:
    height: int
    draw: Callable[[Canvas], None]


class Board(ABC, Generic[S]):
    """Draws one game, and turns keys into moves. It holds the selection, and no rule.

    A digit only selects. Enter, or a letter that names the move, makes it.

    The frame keeps the keys ? c h l q t, and checks each move and explains a refusal.
    """

    tallest = 33
    """The most rows that it has a use for."""

    @abstractmethod
    def draw(self, canvas: Canvas, scene: Scene[S]) -> None:
        """The canvas is 80x17 at least. The state may be one in which nothing has happened yet."""

    def draw_around(self, canvas: Canvas, scene: Scene[S], rows: int) -> Canvas | None:
        """In a large window: draw, and return so many rows in the board's midst for the question.

        With None nothing has been drawn, and the question goes underneath.
        """
        return None

    @abstractmethod
    def prompt(self, scene: Scene[S]) -> str:
        """While `asking`: the question, in one line."""

    @abstractmethod
    def buttons(self, scene: Scene[S]) -> list[Button]:
        """While `asking`: the row under the question."""

    @abstractmethod
    def press(self, key: str, scene: Scene[S], play: Callable[[Move], None]) -> Page | None:
        """Hear a key, `asking` or not. A page that is returned is opened, and may `play` later."""

    @abstractmethod
    def suggest(self, move: Move, scene: Scene[S]) -> None:
        """Point out a hinted move, without making it."""

    @abstractmethod
    def played(self) -> None:
        """Our move was made: forget the selection and the hint."""

    @abstractmethod
    def keys(self) -> list[tuple[str, str]]:
        """For the help page: keys, and what they do."""

    def follow(self, last: Scene[S]) -> None:
        """In a rematch: take from the last game's end what the player may want again."""

    def keys_for(self, move: Move, scene: Scene[S]) -> list[str]:
        """For a lesson: what makes a move, starting with nothing picked."""
        return []

    def figures(self) -> Mapping[str, Picture]:
        """Pictures for the rules page, by the heading of the section that each follows."""
        return {}

    def pause(self, event: Event) -> float:
        """How long an event stays before the next is shown."""
        return GLANCE

    def suspense(self, event: Event) -> int:
        """In how many beats an event unfolds, before its pause. The log waits for them too."""
        return 0

    def tone(self, event: Event) -> str:
        """The style of an event's lines in the log."""
        return "text"

    def announce(self, scene: Scene[S]) -> str:
        """One line for a moment that is being held. By default it is the event's own words."""
        return ""

    def celebrate(self, canvas: Canvas, state: S, winners: Sequence[int]) -> None:
        """Draw a picture above the result, in 76x5 at least."""

    def explain_score(self, state: S, names: Sequence[str]) -> Picture | None:
        """A picture under the final score, 76 columns wide, of where the points came from."""
        return None

    def side(self, setup: Setup, seat: int) -> str:
        """What a seat plays for, where the setup fixes it. Seats that share a side are a team."""
        return ""

    def brief(self, setup: Setup) -> str:
        """The rule set in a word or two, for a header that has no room for the title."""
        return ""

    def banner(self, scene: Scene[S]) -> str:
        """A word or two that stands out in the header, such as a last round."""
        return ""

    def supplies(self, scene: Scene[S]) -> str:
        """A few words for the header, such as the size of the pile."""
        return ""

    def draw_tracker(self, canvas: Canvas, scene: Scene[S]) -> int:
        """Draw what has not been seen, 30 columns wide or more, and return the rows used."""
        told = text_of(scene.state.setup).tracker(scene.state, scene.view, scene.names)
        lines = [line for text in told for line in wrap(text, canvas.width)][: canvas.height]
        for y, line in enumerate(lines):
            canvas.write(0, y, line)
        return len(lines)
