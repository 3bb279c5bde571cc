"""What a game must offer so that a table, a simulator or a screen can run it.

A game's `State` is public: it knows how many cards a hand holds, and learns a card when it is
shown. It says what it `need`s next. The table serves that need with cryptography, and `OpenGame`
serves it from memory. Whoever holds a seat gets a `View`, and nothing else.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Generic, Self, TypeVar

from bulbous_p2p.i18n import _

Card = str
"""A card's name, unique in its deck, such as `R7`."""

UNKNOWN: Card = "?"
"""Stands for a card that was drawn and never seen, in the history of a game."""


class Refusal(Exception):
    """An error whose `template` is English, and is translated when it is shown."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def translated(self) -> str:
        return _(self.template).format(**self.values)


class Unreadable(Refusal):
    """An open record that cannot be understood, as opposed to one that breaks a rule."""


class Illegal(Refusal):
    """Something that the rules forbid. `code` is stable."""

    def __init__(self, code: str, template: str, **values: object) -> None:
        super().__init__(template, **values)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can leave a worker process: `Exception` would pass on the message alone."""
        return partial(type(self), self.code, self.template, **self.values), ()


@dataclass(frozen=True, slots=True)
class Secret:
    """What one seal holds. Its cards leave the hand when sealed, and are shown when opened."""

    words: tuple[str, ...] = field(default=(), repr=False)
    cards: tuple[Card, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Act:
    """A move as the other seats see it: of its seals, only how many there are."""

    verb: str
    words: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    seals: int = 0


@dataclass(frozen=True)
class Move:
    """A player's whole choice: open words, cards shown from the hand, and secrets to seal.

    Each secret takes its seat's next slot. A seat's slots count from 0, through the whole game.
    """

    verb: str
    words: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    secrets: tuple[Secret, ...] = ()

    @cached_property
    def act(self) -> Act:
        return Act(self.verb, self.words, self.cards, len(self.secrets))

    @cached_property
    def spent(self) -> tuple[Card, ...]:
        """Every card that leaves the hand, face up or face down."""
        return self.cards + tuple(card for secret in self.secrets for card in secret.cards)


@dataclass(frozen=True, slots=True)
class Toss:
    """Needed: a number from 0 to `bound` - 1 that nobody chose."""

    bound: int


@dataclass(frozen=True, slots=True)
class Shuffle:
    """Needed: these cards, in an order that nobody knows, as the new pile."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Deal:
    """Needed: the top card of the pile for each of these seats in turn. The pile holds enough."""

    to: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Decide:
    """Needed: a move from each of these seats, at once. `topic` names the kind of decision.

    A decision with a `lapse` is timed: a seat's own client makes that move when time runs out.
    `mix` gives the sizes of runs of a move's secrets that are sealed in a secret random order.
    """

    seats: tuple[int, ...]
    topic: str
    lapse: Move | None = None
    mix: tuple[int, ...] = ()

    def mixed(self, move: Move, shuffle: Callable[[list[Secret]], None]) -> Move:
        """The move as it is sealed, given something that shuffles a list in place."""
        if not self.mix:
            return move
        rest = list(move.secrets)
        secrets: list[Secret] = []
        for size in self.mix:
            run, rest = rest[:size], rest[size:]
            shuffle(run)
            secrets += run
        return replace(move, secrets=(*secrets, *rest))


@dataclass(frozen=True, slots=True)
class Open:
    """Needed: the contents of these seals, each given as (seat, slot), in rising order."""

    slots: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Over:
    """Nothing is needed: the result is certain."""

    totals: tuple[int, ...]
    winners: tuple[int, ...]


Need = Toss | Shuffle | Deal | Decide | Open | Over


class Event:
    """Something that everyone saw happen. Each game has its own, as frozen dataclasses.

    The JSON client passes on the class's name and its fields, so those are a public interface.
    """

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class SeatReplaced(Event):
    """A newcomer has taken this seat. `State.replace` logs it, before anything that follows."""

    seat: int


@dataclass(frozen=True, slots=True)
class Setup:
    """Which game is played, and how. The options are sorted by name, defaults included."""

    game: str
    revision: int
    players: int
    options: tuple[tuple[str, str], ...]

    def option(self, name: str) -> str:
        return dict(self.options)[name]


class State(ABC):
    """The public state of one game. It changes in place; `copy` keeps a moment.

    The `check` methods raise `Illegal` and change nothing. They must cope with any words at all,
    because a cheat may sign anything. The other methods are called only with what passed them.
    """

    setup: Setup
    need: Need
    log: list[Event]

    def tossed(self, value: int) -> None:
        raise TypeError(f"{self.setup.game} asks for no toss")

    def shuffled(self) -> None:
        raise TypeError(f"{self.setup.game} has no deck")

    def dealt(self) -> None:
        raise TypeError(f"{self.setup.game} has no deck")

    @abstractmethod
    def check_act(self, seat: int, act: Act) -> None:
        """Check the public part of a move. Its cards are known to be distinct and held."""

    @abstractmethod
    def check_secrets(self, view: View[Self], move: Move) -> None:
        """Check now, for its own player, all that will be checked when a move's seals open."""

    @abstractmethod
    def decided(self, acts: Mapping[int, Act]) -> None: ...

    @abstractmethod
    def check_opening(self, seat: int, secrets: Mapping[int, Secret]) -> None:
        """Check a seat's seals, by slot. Once the game is over, these are all that it has left."""

    @abstractmethod
    def opened(self, secrets: Mapping[int, Mapping[int, Secret]]) -> None:
        """Take in what `Open` asked for, by seat and slot."""

    @abstractmethod
    def moves(self, view: View[Self]) -> Sequence[Move]:
        """The legal moves of a seat that must decide, or a fair sample if they are countless."""

    def forced(self, seat: int) -> Move | None:
        """A move to make unasked, when anyone can tell that the seat has no choice that matters."""
        return None

    def can_continue(self) -> bool:
        """False once the result is being proved, since who won must not change then."""
        return not isinstance(self.need, Over)

    def replace(self, seats: Sequence[int]) -> None:
        """Newcomers take these seats, whose unopened seals are void and whose slots start again.

        Log `SeatReplaced`, and see to it that `need` can be met without those seals. Each newcomer
        is then dealt as many cards as the seat held, sealed ones included, from a pile that has
        the old hands mixed into it. A game without this method waits for whoever is gone.
        """
        raise TypeError(f"{self.setup.game} cannot replace a seat")

    def sides(self) -> Sequence[tuple[int, ...]]:
        """The seats that win or lose together."""
        return [(seat,) for seat in range(self.setup.players)]

    def concede(self, winners: tuple[int, ...]) -> None:
        """All the others have resigned. `check_opening` is then given the winners' last seals."""
        self.need = Over(self.standing(), winners)

    @abstractmethod
    def standing(self) -> tuple[int, ...]:
        """Each seat's total if the game ended now."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The state as JSON values, for programs. Its fields are a public interface."""

    def copy(self) -> Self:
        return deepcopy(self)


S_co = TypeVar("S_co", bound=State, covariant=True)


@dataclass(slots=True)
class View(Generic[S_co]):
    """All that one seat knows: the public state, its hand, and its unopened seals by slot."""

    state: S_co
    seat: int
    hand: tuple[Card, ...] = field(repr=False)
    seals: Mapping[int, Secret] = field(repr=False)

    def moves(self) -> Sequence[Move]:
        return self.state.moves(self)

    def check(self, move: Move) -> None:
        """Raise `Illegal`, with the reason, unless this seat may make this move now."""
        need = self.state.need
        if not isinstance(need, Decide) or self.seat not in need.seats:
            raise Illegal("out-of-turn", "It is not this player's turn.")
        spent = move.spent
        for card in spent:
            if card not in self.hand:
                raise Illegal("card-not-held", "{card} is not in the hand.", card=card)
            if spent.count(card) > 1:
                raise Illegal("card-twice", "{card} can be played only once.", card=card)
        self.state.check_act(self.seat, move.act)
        self.state.check_secrets(self, move)


def can_replace(state: State) -> bool:
    """Whether the game has the hook, and is at a point where a newcomer could join it."""
    return type(state).replace is not State.replace and state.can_continue()
