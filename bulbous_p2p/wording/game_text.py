"""A game in words. The defaults serve any game, and a game's own text overrides them."""

import inspect
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, Literal, TypeVar

from bulbous_p2p.engine import record, registry
from bulbous_p2p.engine.contract import Event, Move, Refusal, SeatReplaced, Setup, State, View
from bulbous_p2p.i18n import _, ngettext, pgettext

S = TypeVar("S", bound=State)


class NotUnderstood(Exception):
    """Typed text that is no move at all. The message says what to type instead."""


@dataclass(frozen=True, slots=True)
class Section:
    """A part of a rules page. Its paragraphs are not wrapped; one that starts `- ` is an item."""

    heading: str
    paragraphs: tuple[str, ...]


class GameText(Generic[S]):
    """A game in words, in the current language. All is plain text, and `names` are by seat."""

    def title(self, setup: Setup) -> str:
        """Such as: Bulbous, classic rules, 4 players."""
        game, count = registry.find(setup.game), setup.players
        options = game.choices(count, setup.revision)
        chosen = [f"{_(it.label)}: {_(it.value_in(setup).label)}" for it in options]
        players = ngettext("{count} player", "{count} players", count).format(count=count)
        return ", ".join([game.title, *chosen, players])

    def rules(self, setup: Setup) -> list[Section]:
        """The rules of this setup, rulings included. By default, the docstring of the `Game`."""
        text = inspect.cleandoc(registry.find(setup.game).__doc__ or "")
        return [Section(_("Rules"), tuple(" ".join(it.split()) for it in text.split("\n\n")))]

    def moment(self, state: S) -> str:
        """Where the game stands, such as: round 3, trick 2."""
        return _("event {number}").format(number=len(state.log))

    def event(self, event: Event, names: Sequence[str]) -> list[str]:
        """The lines that tell an event. There may be none. A field `seat` is shown as a name."""
        if isinstance(event, SeatReplaced):
            line = _("Seat {number} has a new player.").format(number=event.seat + 1)
            return [line, self.replacement()]
        told = {it.name: getattr(event, it.name) for it in fields(event)}  # type: ignore[arg-type]
        what = re.sub("(?<=.)(?=[A-Z])", " ", type(event).__name__).lower()
        seat = told.pop("seat", None)
        line = what.capitalize() if seat is None else f"{names[seat]} {what}"
        return [f"{line} ({'; '.join(_listed(told))})" if told else line]

    def replacement(self) -> str:
        """One sentence on what became of the pieces of a seat that a newcomer has taken."""
        return _("The old hand is mixed into the pile unseen, and as many cards are dealt anew.")

    def board(self, state: S, names: Sequence[str]) -> list[str]:
        """All that lies open and is in play, with the scores. It is told before each question."""
        scores = ", ".join(f"{name} {n}" for name, n in zip(names, state.standing(), strict=True))
        return [*_listed(state.summary()), _("Score: {scores}").format(scores=scores)]

    def hand(self, view: View[S]) -> list[str]:
        """What only this seat knows."""
        sealed = record.notation(Move("", secrets=tuple(view.seals.values())))
        cards = (" ".join(view.hand) + sealed).strip()
        return [_("Your hand: {cards}").format(cards=cards)] if cards else []

    def question(self, view: View[S]) -> list[str]:
        """What the seat must decide, and what it can type."""
        moves = (f"{n}) {self.spell(move, view)}" for n, move in enumerate(view.moves(), 1))
        return [_("Type a move, or its number."), "  ".join(moves)]

    def idle_move(self, view: View[S]) -> Move | None:
        """The seat's only move, if it is asked just so that the others cannot tell that."""
        return None

    def parse(self, text: str, view: View[S]) -> Move:
        """The move that a person meant, legal or not. Raises `NotUnderstood`."""
        moves = view.moves()
        if (exact := record.move_from(text)) in moves:
            return exact
        for number, move in enumerate(moves, 1):
            if _bare(text) in ([str(number)], _bare(self.spell(move, view))):
                return move
        if exact.verb not in {move.verb for move in moves}:
            raise NotUnderstood(_("Type a move, or its number."))
        return exact

    def spell(self, move: Move, view: View[S]) -> str:
        """A move as it can be typed: `parse` reads it back."""
        return record.notation(move)

    def notation(self, move: Move, view: View[S]) -> str:
        """A move for programs, with its pieces named as in `State.summary`. A public interface."""
        return self.spell(move, view)

    def score_part(self, part: str) -> str:
        """The heading for a key of `Game.scores`."""
        return pgettext("score", "Total") if part == "total" else part.capitalize()

    def score_explained(self, state: S, names: Sequence[str]) -> list[str]:
        """At the end: where each player's points came from."""
        return []

    def best_moment(self, state: S, names: Sequence[str]) -> str:
        """At the end: one sentence on what the players will remember."""
        return ""

    def section_of(self, event: Event) -> Literal["round", "trick"] | None:
        """Whether an event starts a round, or a trick or battle within one. It gets a heading."""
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

    def refusal(self, refusal: Refusal) -> str:
        return explain(refusal)


def _listed(values: Mapping[str, object]) -> list[str]:
    texts = {name: json.dumps(it, ensure_ascii=False) for name, it in values.items()}
    return [name.replace("_", " ") + ": " + text.replace('"', "") for name, text in texts.items()]


def _bare(text: str) -> list[str]:
    """A person need not type the signs of the notation."""
    return re.sub(r"[][+]", " ", text).lower().split()


def explain(refusal: Refusal) -> str:
    """A refusal by any game, translated."""
    return refusal.translated()


def text_of(setup: Setup) -> GameText[Any]:
    return registry.part(setup.game, "text") or GameText()
