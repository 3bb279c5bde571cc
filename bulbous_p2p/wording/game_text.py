"""What a game must be able to say, and to understand, for the clients and reports to carry it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, Literal, TypeVar

from bulbous_p2p.engine.contract import Event, Illegal, Move, Setup, State, Unreadable, View
from bulbous_p2p.i18n import _

S = TypeVar("S", bound=State)


class NotUnderstood(Exception):
    """Typed text that is no move at all. The message says what to type instead."""


@dataclass(frozen=True, slots=True)
class Section:
    """A part of a rules page. Its paragraphs are not wrapped; one that starts `- ` is an item."""

    heading: str
    paragraphs: tuple[str, ...]


class GameText(ABC, Generic[S]):
    """A game in words, in the current language. All is plain text, and `names` are by seat."""

    @abstractmethod
    def title(self, setup: Setup) -> str:
        """Such as: Bulbous, classic rules, 4 players."""

    @abstractmethod
    def rules(self, setup: Setup) -> list[Section]:
        """The rules of this setup, rulings included."""

    @abstractmethod
    def moment(self, state: S) -> str:
        """Where the game stands, such as: round 3, trick 2."""

    @abstractmethod
    def event(self, event: Event, names: Sequence[str]) -> list[str]:
        """The lines that tell an event. There may be none."""

    @abstractmethod
    def board(self, state: S, names: Sequence[str]) -> list[str]:
        """All that lies open and is in play, with the scores. It is told before each question."""

    @abstractmethod
    def hand(self, view: View[S]) -> list[str]:
        """What only this seat knows."""

    @abstractmethod
    def question(self, view: View[S]) -> list[str]:
        """What the seat must decide, and what it can type."""

    @abstractmethod
    def parse(self, text: str, view: View[S]) -> Move:
        """The move that a person meant, legal or not. Raises `NotUnderstood`."""

    @abstractmethod
    def spell(self, move: Move, view: View[S]) -> str:
        """A move as it can be typed: `parse` reads it back."""

    def notation(self, move: Move, view: View[S]) -> str:
        """A move for programs, with its pieces named as in `State.summary`. A public interface."""
        return self.spell(move, view)

    @abstractmethod
    def score_part(self, part: str) -> str:
        """The heading for a key of `Game.scores`."""

    def opens(self, event: Event) -> Literal["round", "trick"] | None:
        """The part of the story that an event begins: a round, or a trick or battle within one."""
        return None

    def put_aside(self, state: S, names: Sequence[str]) -> list[str]:
        """What lies open but is out of play. It is told only to a player who asks."""
        return []

    def seating(self, setup: Setup) -> list[str]:
        """For a lobby: what depends on where one sits, such as who one's partner is."""
        return []

    def sides(self, state: S, names: Sequence[str]) -> list[str]:
        """Each team's sum, where there are teams: a winner's own total may be the lowest."""
        return []

    def tracker(self, state: S, view: View[S] | None, names: Sequence[str]) -> list[str]:
        """What a careful player could work out about the pieces not yet seen."""
        return []

    def look_up(self, text: str, setup: Setup) -> list[str]:
        """The answer, if the typed text asks about the game's pieces and is not a move."""
        return []

    def refusal(self, refusal: Illegal | Unreadable) -> str:
        return explain(refusal)


def explain(refusal: Illegal | Unreadable) -> str:
    """A refusal by any game, translated."""
    return _(refusal.template).format(**refusal.values)


def text_of(setup: Setup) -> GameText[Any]:
    game_text: GameText[Any] = import_module(f"bulbous_p2p.games.{setup.game}.text").TEXT
    return game_text
