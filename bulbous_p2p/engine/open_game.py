"""A game with every hand on the table: its needs are served from memory, with no cryptography."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from bulbous_p2p.engine.contract import (
    UNKNOWN,
    Card,
    Deal,
    Decide,
    Illegal,
    Move,
    Open,
    Over,
    Secret,
    Shuffle,
    State,
    Toss,
    View,
)

S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Tossed:
    value: int


@dataclass(frozen=True, slots=True)
class Shuffled:
    pass


@dataclass(frozen=True, slots=True)
class Dealt:
    """The cards, in the order of `Deal.to`. One that was never seen is `UNKNOWN`."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Decided:
    """The moves, by seat. A seal that was never opened holds `NEVER_OPENED`."""

    moves: Mapping[int, Move]


@dataclass(frozen=True, slots=True)
class Opened:
    pass


@dataclass(frozen=True, slots=True)
class Replaced:
    """Newcomers took these seats, and were dealt these hands. The old ones rejoined the pile."""

    hands: Mapping[int, tuple[Card, ...]]


@dataclass(frozen=True, slots=True)
class Conceded:
    """Everyone else resigned."""

    winners: tuple[int, ...]


Resolution = Tossed | Shuffled | Dealt | Decided | Opened | Replaced | Conceded
"""How one need was served. A list of them tells a whole game."""

NEVER_OPENED = Secret((UNKNOWN,))


class Chance(Protocol):
    """A source of luck, such as `random.Random`."""

    def randrange(self, stop: int, /) -> int: ...

    def shuffle(self, items: list[Any], /) -> None: ...


class OpenGame(Generic[S]):
    """A public state together with the hands, the seals and the pile that it cannot see."""

    def __init__(self, state: S) -> None:
        seats = range(state.setup.players)
        self.state = state
        self.hands: list[list[Card]] = [[] for _ in seats]
        self.seals: list[dict[int, Secret]] = [{} for _ in seats]
        self.pile: list[Card] = []
        self._slots = [0 for _ in seats]
        self._never_named: list[Card] = []  # of earlier piles: they were dealt as `UNKNOWN`

    def view(self, seat: int) -> View[S]:
        """What one seat knows. It shares the live state, so it holds until the next step."""
        return View(self.state, seat, tuple(self.hands[seat]), self.seals[seat])

    def shuffle(self, order: Sequence[Card] | None = None) -> None:
        """Serve `Shuffle`. The pile takes `order`, top first, or else the order of the need."""
        need = self.state.need
        assert isinstance(need, Shuffle)
        self._never_named += (card for card in self.pile if card not in need.cards)
        self.pile = list(need.cards if order is None else order)
        self.state.shuffled()

    def deal(self, cards: Sequence[Card] | None = None) -> None:
        """Serve `Deal`, from the top of the pile or with these cards out of it."""
        need = self.state.need
        assert isinstance(need, Deal)
        for seat, card in zip(need.to, cards or self.pile[: len(need.to)], strict=True):
            self._draw(seat, card)
        self.state.dealt()

    def decide(self, moves: Mapping[int, Move]) -> None:
        """Serve `Decide` with one move from each seat, or raise `Illegal` and change nothing."""
        for seat, move in moves.items():
            self.view(seat).check(move)
        need = self.state.need
        if not isinstance(need, Decide) or len(moves) != len(need.seats):
            raise Illegal("out-of-turn", "Everyone who must decide now has to move together.")
        self._make(moves)

    def open(self) -> None:
        """Serve `Open`."""
        need = self.state.need
        assert isinstance(need, Open)
        secrets: dict[int, dict[int, Secret]] = {}
        for seat, slot in need.slots:
            secrets.setdefault(seat, {})[slot] = self.seals[seat].pop(slot)
        for seat, own in secrets.items():
            self.state.check_opening(seat, own)
        self.state.opened(secrets)

    def replace(self, hands: Mapping[int, Sequence[Card]]) -> None:
        """Seat newcomers. The old hands go to the bottom of the pile, and these come out of it."""
        if any(UNKNOWN in self.hands[seat] for seat in hands):
            self.pile, self._never_named = self.pile + self._never_named, []
        for seat in hands:
            sealed = (card for secret in self.seals[seat].values() for card in secret.cards)
            self.pile += (card for card in (*self.hands[seat], *sealed) if card != UNKNOWN)
            self.hands[seat], self.seals[seat], self._slots[seat] = [], {}, 0
        for seat, cards in hands.items():
            for card in cards:
                self._draw(seat, card)
        self.state.replace(sorted(hands))

    def _draw(self, seat: int, card: Card) -> None:
        if card in self.pile:
            self.pile.remove(card)
        elif card != UNKNOWN:
            raise Illegal("not-in-pile", "{card} is not in the pile.", card=card)
        self.hands[seat].append(card)

    def resolve(self, resolution: Resolution) -> None:
        """Repeat a step that a referee has already accepted."""
        match resolution:
            case Tossed(value):
                self.state.tossed(value)
            case Shuffled():
                self.shuffle()
            case Dealt(cards):
                self.deal(cards)
            case Decided(moves):
                self._make(moves)
            case Opened():
                self.open()
            case Replaced(hands):
                self.replace(hands)
            case Conceded(winners):
                self.state.concede(winners)

    def advance(self, chance: Chance) -> Decide | Over:
        """Serve every need up to the next decision, or the end."""
        while True:
            match need := self.state.need:
                case Decide() | Over():
                    return need
                case Deal():
                    self.deal()
                case Open():
                    self.open()
                case Toss(bound):
                    self.state.tossed(chance.randrange(bound))
                case Shuffle(cards):
                    order = list(cards)
                    chance.shuffle(order)
                    self.shuffle(order)

    def play_out(self, players: Sequence[Callable[[View[S]], Move]], chance: Chance) -> Over:
        """Play to the end, asking each seat's function for its moves."""
        while isinstance(need := self.advance(chance), Decide):
            moves = {}
            for seat in need.seats:
                view = self.view(seat)
                move = players[seat](view)
                view.check(move)
                moves[seat] = need.mixed(move, chance.shuffle)
            self._make(moves)
        return need

    def _make(self, moves: Mapping[int, Move]) -> None:
        acts = {}
        for seat, move in moves.items():
            for card in move.spent:
                self.hands[seat].remove(card)
            for secret in move.secrets:
                self.seals[seat][self._slots[seat]] = secret
                self._slots[seat] += 1
            acts[seat] = move.act
        self.state.decided(acts)
