"""Goes through an audited game again, step by step, with the hands open where they are known."""

from collections.abc import Iterator
from dataclasses import dataclass

from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Card, Event, Move, State
from bulbous_p2p.engine.open_game import NEVER_OPENED, Decided, OpenGame, Replaced, Resolution
from bulbous_p2p.table.history import history
from bulbous_p2p.wording.game_text import text_of


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, as it can be typed."""

    seat: int
    move: Move
    spelt: str


@dataclass(frozen=True, slots=True)
class Beat:
    """One resolution, and how things stood after it. `choices` lacks what seals still hide."""

    resolution: Resolution
    choices: tuple[Choice, ...]
    events: tuple[Event, ...]
    hands: tuple[tuple[Card, ...], ...]
    totals: tuple[int, ...]
    seated: tuple[int, ...]
    """Who is in each seat, as an index into `Verdict.occupants`."""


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

    def beats(self) -> Iterator[Beat]:
        game, seated = self.after(0), list(range(self.setup.players))
        for resolution in self.history:
            moves = resolution.moves if isinstance(resolution, Decided) else {}
            choices = tuple(
                Choice(seat, move, self.game_text.spell(move, game.view(seat)))
                for seat, move in sorted(moves.items())
                if NEVER_OPENED not in (*move.secrets, *game.seals[seat].values())
            )
            for seat in sorted(resolution.hands) if isinstance(resolution, Replaced) else ():
                seated[seat] = max(seated) + 1
            told = len(game.state.log)
            game.resolve(resolution)
            hands = tuple(tuple(sorted(hand, key=self._place)) for hand in game.hands)
            events = tuple(game.state.log[told:])
            yield Beat(resolution, choices, events, hands, game.state.standing(), tuple(seated))

    def _place(self, card: Card) -> int:
        return self._deck.get(card, len(self._deck))
