"""A game that was played, as a list of the moments at which somebody had to decide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from bulbous_p2p.coach.advisers import adviser_for
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import UNKNOWN, Card, Move, Setup, State, View
from bulbous_p2p.engine.open_game import NEVER_OPENED, Decided, OpenGame, Replaced, Resolution
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _


@dataclass(frozen=True, slots=True)
class Decision:
    """One seat's move, made after `count` resolutions of the history."""

    count: int
    view: View[State]
    move: Move
    event: int | None
    """Its index in the open record, if the record gets that far."""

    @property
    def is_hidden(self) -> bool:
        """Whether the player knew something that nobody was ever shown."""
        sealed = (*self.move.secrets, *self.view.seals.values())
        return UNKNOWN in self.view.hand or NEVER_OPENED in sealed

    @property
    def can_be_judged(self) -> bool:
        view = self.view
        return not self.is_hidden and not view.state.forced(view.seat) and len(view.moves()) > 1


@dataclass(frozen=True)
class PastGame:
    setup: Setup
    names: Sequence[str]
    """Of each seat's last player."""
    history: Sequence[Resolution] = field(repr=False)
    move_events: Sequence[int] = ()
    """As in `Judgement`."""
    own_seat: int | None = None
    """The seat in which this user played it."""
    levels: Mapping[int, str] = field(default_factory=dict)
    """Of the bots that this user ran in it, by seat."""

    @cached_property
    def decisions(self) -> list[Decision]:
        game, events, found = self.after(0), iter(self.move_events), []
        for count, resolution in enumerate(self.history):
            if isinstance(resolution, Decided):
                state = game.state.copy()
                for seat, move in sorted(resolution.moves.items()):
                    view = View(state, seat, tuple(game.hands[seat]), dict(game.seals[seat]))
                    found.append(Decision(count, view, move, next(events, None)))
            game.resolve(resolution)
        return found

    def seated_at(self, seat: int) -> int:
        """How many resolutions came before the seat's last player sat down."""
        steps = enumerate(self.history, 1)
        return max(
            (n for n, it in steps if isinstance(it, Replaced) and seat in it.hands), default=0
        )

    def after(self, count: int) -> OpenGame[State]:
        game = OpenGame(registry.start(self.setup))
        for resolution in self.history[:count]:
            game.resolve(resolution)
        return game

    def playable_from(self, count: int, rng: Random) -> OpenGame[State]:
        """The game as it stood. The pile is shuffled, and what nobody ever saw is guessed.

        Where a sealed choice cannot be guessed, it starts from before that choice.
        """
        for earlier in range(min(count, len(self.history)), -1, -1):
            game = self._dealt_out(earlier, rng)
            adviser_for(self.setup.game).guess_seals(game, rng)
            if not any(NEVER_OPENED in seals.values() for seals in game.seals):
                return game
        raise Problem(_("Too little of this game is known to play on from it."))

    def _dealt_out(self, count: int, rng: Random) -> OpenGame[State]:
        game, unplaced = self.after(0), set[Card]()
        for resolution in self.history[:count]:
            game.resolve(resolution)
            unplaced.update(game.pile)
            unplaced.difference_update(*game.hands)
        cards = sorted(unplaced - {UNKNOWN})
        rng.shuffle(cards)
        for hand in game.hands:
            hand[:] = [cards.pop() if card == UNKNOWN else card for card in hand]
        game.pile = cards
        return game
