"""The moves of Bulbous: how each is written, which are legal, and why the others are not."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations

from bulbous_p2p.engine.contract import Act, Card, Illegal, Move, Secret
from bulbous_p2p.games.bulbous.layout import Layout
from bulbous_p2p.games.bulbous.pieces import COLOUR, CREATURES, JOKERS, PLAYABLE, in_order

# Moves are immutable and a simulation makes the same ones millions of times.
_remembered = lru_cache(maxsize=4096)

PASS = Move("pass")


@_remembered
def activate(*creatures: str) -> Move:
    return Move("activate", secrets=(Secret(words=tuple(sorted(creatures))),))


@_remembered
def target(*creatures: str) -> Move:
    """The next trick's creature; or the whole round's, where the order is declared."""
    return Move("target", creatures)


@_remembered
def bet(*cards: Card) -> Move:
    return Move("bet", (str(len(cards)),), secrets=(Secret(cards=in_order(cards)),))


@_remembered
def swap(*cards: Card) -> Move:
    return Move("swap", cards=in_order(cards))


@_remembered
def discard(*cards: Card) -> Move:
    return Move("discard", cards=cards)


@_remembered
def tiebreak(*cards: Card) -> Move:
    """Add one card to a tied bet; with none, decline."""
    return Move("tiebreak", secrets=(Secret(cards=cards),))


def pieces_of(move: Move) -> tuple[str, ...]:
    """The creatures or the cards that a move names, sealed or not."""
    if move.verb == "activate":
        return move.secrets[0].words
    return move.words if move.verb == "target" else move.spent


def legal(state: Layout, seat: int, hand: Sequence[Card]) -> Iterator[Move]:
    hand = in_order(hand)
    match state.phase:
        case "activate":
            reserve = [creature.name for creature in state.choosable(seat)]
            for names in combinations(reserve, state.vacancies(seat)):
                if not _doubles_a_colour(state, names):
                    yield activate(*names)
        case "target":
            waiting = [creature.name for creature in state.waiting]
            yield from (target(*names) for names in permutations(waiting, state.targets_due()))
        case "action":
            playable = [card for card in hand if card in PLAYABLE[state.contested.colour]]
            for count in range(1, len(playable) + 1):
                yield from (bet(*cards) for cards in combinations(playable, count))
            for count in (1, 2):
                yield from (swap(*cards) for cards in combinations(hand, count))
            yield PASS
        case "discard":
            yield from map(discard, hand)
        case "tiebreak":
            yield from (tiebreak(c) for c in hand if COLOUR.get(c) == state.contested.colour)
            yield tiebreak()


def check_act(state: Layout, seat: int, act: Act) -> None:
    match state.phase, act:
        case "action", Act("bet", (count,), (), 1):
            if count == "0":
                raise Illegal("empty-bet", "A bet needs at least one card.")
            if count not in map(str, range(1, state.hand_sizes[seat] + 1)):
                raise Illegal("wrong-count", "A bet cannot have more cards than the hand.")
        case "action", Act("swap", (), cards, 0):
            if len(cards) not in (1, 2):
                raise Illegal("swap-count", "A swap is of one card or two.")
        case "action", Act("pass", (), (), 0):
            pass
        case "target", Act("target", names, (), 0):
            check_targets(state, names)
            if len(names) < state.targets_due():
                raise Illegal("bad-target", "The Governor must name each creature to contest.")
        case "discard", Act("discard", (), cards, 0):
            if len(cards) != 1:
                raise Illegal("discard-count", "Exactly one card must be discarded.")
        case ("activate" | "tiebreak") as phase, Act(verb, (), (), 1) if verb == phase:
            pass
        case phase, _:
            raise _wrong_move(phase)


def _wrong_move(phase: str) -> Illegal:
    match phase:
        case "activate":
            return Illegal("wrong-move", "It is time to activate a creature.")
        case "target":
            return Illegal("wrong-move", "It is time for the Governor to pick a creature.")
        case "discard":
            return Illegal("wrong-move", "The hand is over the limit, so a card must be discarded.")
        case "tiebreak":
            return Illegal("wrong-move", "It is time to add a card to the tie, or to decline.")
    return Illegal("wrong-move", "It is time to bet, swap or pass.")


def check_targets(state: Layout, names: Sequence[str]) -> None:
    """Check some or all of the creatures that the Governor names."""
    for name in names:
        creature = CREATURES.get(name)
        if creature not in state.centre:
            raise Illegal("bad-target", "{creature} is not in the centre.", creature=name)
        if creature not in state.waiting or names.count(name) > 1:
            raise Illegal("bad-target", "{creature} has only one trick a round.", creature=name)
    if len(names) > state.targets_due():
        raise Illegal("bad-target", "The Governor picks one creature at a time.")


def check_activations(state: Layout, seat: int, names: Sequence[str]) -> None:
    """Check some or all of the creatures that a seat activates."""
    for name in names:
        creature = CREATURES.get(name)
        if creature not in state.reserves[seat] or names.count(name) > 1:
            raise Illegal("bad-activation", "{creature} is not in the reserve.", creature=name)
        if creature not in state.choosable(seat) or _doubles_a_colour(state, names[:2]):
            raise Illegal("bad-activation", "Only one creature of each colour may be active.")


def _doubles_a_colour(state: Layout, names: Sequence[str]) -> bool:
    colours = [CREATURES[name].colour for name in names if name in CREATURES]
    return state.rules.book.one_active_per_colour and len(set(colours)) < len(colours)


def check_secret(state: Layout, seat: int, secret: Secret, declared: int) -> None:
    """Check what a seal holds. `declared` is the number of cards that a bet claimed."""
    if state.phase == "activate":
        check_activations(state, seat, secret.words)
        if secret.cards or len(secret.words) != state.vacancies(seat):
            raise Illegal(
                "bad-activation", "Creatures to activate: {count}.", count=state.vacancies(seat)
            )
    elif secret.words:
        raise _wrong_move(state.phase)
    elif state.phase == "tiebreak":
        if len(secret.cards) > 1:
            raise Illegal("wrong-count", "A tie-break adds one card at most.")
        if not JOKERS.isdisjoint(secret.cards):
            raise Illegal("joker-in-tiebreak", "A Joker cannot break a tie.")
        _check_colour(state, secret.cards)
    elif len(secret.cards) != declared:
        raise Illegal("wrong-count", "The bet does not hold the number of cards declared.")
    else:
        _check_colour(state, secret.cards)


def _check_colour(state: Layout, cards: Sequence[Card]) -> None:
    creature = state.contested
    for card in cards:
        if card not in PLAYABLE[creature.colour]:
            raise Illegal(
                "wrong-colour",
                "{card} does not play on {creature}. Only its colour does, or its symbol's Joker.",
                card=card,
                creature=creature.name,
            )
