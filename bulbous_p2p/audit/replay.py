"""Goes through an audited game again, step by step, with the hands open where they are known."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.bots.registry import Bot, make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import UNKNOWN, Card, Decide, Event, Move, State, View
from bulbous_p2p.engine.open_game import NEVER_OPENED, Decided, OpenGame, Resolution
from bulbous_p2p.table.history import history
from bulbous_p2p.wording.game_text import text_of


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, as it can be typed. `advice` is what the strong bot would have done in its place."""

    seat: int
    move: Move
    spelt: str
    advice: str | None


@dataclass(frozen=True, slots=True)
class Beat:
    """One resolution, and how things stood after it. `choices` lacks what seals still hide."""

    resolution: Resolution
    choices: tuple[Choice, ...]
    events: tuple[Event, ...]
    hands: tuple[tuple[Card, ...], ...]
    totals: tuple[int, ...]


class Replay:
    """Of the chain in a verdict that names a table."""

    def __init__(self, verdict: Verdict) -> None:
        assert verdict.referee is not None
        self.setup = verdict.referee.charter.setup
        self.game_text = text_of(self.setup)
        self.history = history(verdict.referee)
        self._deck = {card: n for n, card in enumerate(registry.find(self.setup.game).deck)}

    def after(self, count: int) -> OpenGame[State]:
        """The game after this many resolutions. With no cryptography, starting again is cheap."""
        game = OpenGame(registry.start(self.setup))
        for resolution in self.history[:count]:
            game.resolve(resolution)
        return game

    def beats(self, marks: bool = False) -> Iterator[Beat]:
        game = self.after(0)
        advisers = [make_bot("strong", self.setup.game, Random(0)) for _ in game.hands if marks]
        for resolution in self.history:
            moves = resolution.moves if isinstance(resolution, Decided) else {}
            choices = tuple(
                self._choice(game.view(seat), move, advisers[seat] if marks else None)
                for seat, move in sorted(moves.items())
                if NEVER_OPENED not in (*move.secrets, *game.seals[seat].values())
            )
            told = len(game.state.log)
            game.resolve(resolution)
            hands = tuple(tuple(sorted(hand, key=self._place)) for hand in game.hands)
            events = tuple(game.state.log[told:])
            yield Beat(resolution, choices, events, hands, game.state.standing())

    def _place(self, card: Card) -> int:
        return self._deck.get(card, len(self._deck))

    def _choice(self, view: View[Any], move: Move, adviser: Bot | None) -> Choice:
        spelt, advice = self.game_text.spell(move, view), None
        if adviser and _can_be_judged(view):
            other = adviser.choose(view)
            if _gist(other) != _gist(move) and (text := self.game_text.spell(other, view)) != spelt:
                advice = text
        return Choice(view.seat, move, spelt, advice)


def _can_be_judged(view: View[Any]) -> bool:
    """We must know all that the player knew, and there must be a choice that is not mere taste."""
    need = view.state.need
    assert isinstance(need, Decide)
    prepared = registry.find(view.state.setup.game).prepared
    is_taste = prepared is not None and need.topic == prepared.topic
    return UNKNOWN not in view.hand and not is_taste and view.state.forced(view.seat) is None


def _gist(move: Move) -> object:
    """A move without the order of its cards."""
    return move.verb, move.words, set(move.spent), [secret.words for secret in move.secrets]
