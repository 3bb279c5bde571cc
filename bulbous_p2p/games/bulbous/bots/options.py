"""The few moves that are worth weighing, out of the dozens that are legal."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from bulbous_p2p.engine.contract import Card, Move, View
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.bots.counting import CARD_INDEX, CREATURE_INDEX
from bulbous_p2p.games.bulbous.pieces import (
    COLOUR,
    COLOURS,
    CREATURES,
    DOUBLES,
    JOKER,
    SYMBOL,
)
from bulbous_p2p.games.bulbous.state import Bulbous

VERBS = ("bet", "swap", "pass", "discard", "tiebreak", "target", "activate")
VERB_SHIFT, CREATURE_SHIFT = 48, 40
LATE_ROUND = 9


class Option(NamedTuple):
    """A verb with its cards or its one creature."""

    verb: str
    names: tuple[str, ...]
    code: int
    """The same in bits, for numpy: one for each card, then the creature, then the verb."""


@cache
def _option(verb: str, *names: str) -> Option:
    code = VERBS.index(verb) << VERB_SHIFT
    for name in names:
        code |= (
            CREATURE_INDEX[name] << CREATURE_SHIFT if name in CREATURES else 1 << CARD_INDEX[name]
        )
    return Option(verb, names, code)


def options(view: View[Bulbous]) -> list[Option]:
    state = view.state
    if state.phase == "activate":
        return [_option("activate", creature.name) for creature in state.choosable(view.seat)]
    if state.phase == "target":
        return [_option("target", creature.name) for creature in state.waiting]
    suits: dict[str | None, list[Card]] = {colour: [] for colour in (*COLOURS, None)}
    for card in sorted(view.hand, key=CARD_INDEX.__getitem__):
        suits[COLOUR.get(card)].append(card)
    jokers = suits.pop(None)
    lowest = [suit[0] for suit in suits.values() if suit]
    if state.phase == "discard":
        return [_option("discard", card) for card in lowest]
    colour = state.contested.colour
    if state.phase == "tiebreak":
        return [_option("tiebreak"), *(_option("tiebreak", card) for card in suits[colour])]
    joker = JOKER[SYMBOL[colour]]
    return [
        _option("pass"),
        *_bets(tuple(suits[colour]), joker if joker in jokers else None),
        *[_option("swap", card) for card in lowest],
        *[_option("swap", *pair) for pair in combinations(lowest, 2)],
        *[_option("swap", *suit[:2]) for suit in suits.values() if len(suit) > 1],
    ]


def brisk_options(view: View[Bulbous]) -> list[Option]:
    """Where bulbs can run out, waiting can pay. Late in such a game, these options end it."""
    state, choices = view.state, options(view)
    left = state.bulbs_left(view.seat)
    if left is None or state.round < LATE_ROUND or state.phase != "action" or state.last_round:
        return choices
    if not left:
        return [option for option in choices if option.verb != "bet"]
    bets = [option for option in choices if option.verb == "bet"]
    if bets and not state.bets:
        return bets
    # A full hand draws nothing by passing, so it would never find a card to bet.
    full = len(view.hand) >= state.rules.hand_limit
    return [option for option in choices if option.verb != "pass" or not full]


@lru_cache(maxsize=2048)
def _bets(suit: tuple[Card, ...], joker: Card | None) -> tuple[Option, ...]:
    """Each run of neighbouring numbers, with and without the Double; and the Joker."""
    numbers = tuple(card for card in suit if card not in DOUBLES)
    bets = [numbers[start:end] for start, end in combinations(range(len(numbers) + 1), 2)]
    if double := suit[len(numbers) :]:
        bets += [run + double for run in ((), *bets)]
    if joker:
        bets += [(joker, *numbers[:count]) for count in range(min(len(numbers), 2) + 1)]
    return tuple(_option("bet", *cards) for cards in bets)


def put_first(option: Option, ranked: Sequence[Option]) -> list[Option]:
    return [option, *(other for other in ranked if other != option)]


def move_from(view: View[Bulbous], ranked: Sequence[Option]) -> Move:
    """The best option as a move. Where several creatures are due, the next best follow it."""
    state, best = view.state, ranked[0]
    match best.verb:
        case "target":
            return moves.target(*(option.names[0] for option in ranked[: state.targets_due()]))
        case "activate":
            first, *rest = (option.names[0] for option in ranked)
            if state.rules.book.one_active_per_colour:
                rest = [name for name in rest if CREATURES[name].colour != CREATURES[first].colour]
            return moves.activate(first, *rest[: state.vacancies(view.seat) - 1])
        case "bet":
            return moves.bet(*best.names)
        case "swap":
            return moves.swap(*best.names)
        case "discard":
            return moves.discard(*best.names)
        case "tiebreak":
            return moves.tiebreak(*best.names)
    return moves.PASS
