"""The encrypted deck as everyone sees it: the joint key, the pile, and who was dealt what."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from bulbous_p2p.crypto import shuffle
from bulbous_p2p.crypto.cards import Masked, face_down
from bulbous_p2p.crypto.group import IDENTITY, Point, Scalar, total
from bulbous_p2p.crypto.hashing import Context
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.shares import verify_shares
from bulbous_p2p.crypto.shuffle import Mix, Pile
from bulbous_p2p.engine.contract import Card
from bulbous_p2p.table.bodies import Blinding, Shares, Showing, Shuffling, Unlocking
from bulbous_p2p.table.offences import Forbidden
from bulbous_p2p.table.versions import Version


@dataclass(frozen=True, slots=True)
class DealtCard:
    """A card that only its holder's share still hides. `face` is known once it is shown."""

    holder: int | None
    """None once the holder has been replaced."""
    masked: Masked
    face: Card | None = None


@dataclass(frozen=True, slots=True)
class _Turn:
    """One seat's part in a shuffle, kept to compare with its seed."""

    seat: int
    ctx: Context
    K: Point
    before: Pile
    after: Pile


def warm_up(version: Version, size: int) -> None:
    """Find a deck's hashed points ahead of time. They cost as much as a shuffle, once a process."""
    shuffle.generators(version.domain, size)
    for number in range(1, size + 1):
        version.face(number)


class Deck:
    """The `check` methods raise `Forbidden` and change nothing."""

    def __init__(self, cards: Sequence[Card], face: Callable[[int], Point]) -> None:
        self._points: Mapping[Card, Point] = {
            card: face(number) for number, card in enumerate(cards, 1)
        }
        self._faces: Mapping[Point, Card] = {point: card for card, point in self._points.items()}
        self.keys: tuple[Point, ...] = ()
        self.joint_key = IDENTITY
        self.pile: Pile = ()
        self.dealt: list[DealtCard] = []  # a card's place is its index here, for the whole game
        self.held: dict[int, int] = {}  # the holder of each place not yet shown
        self.hidden: frozenset[Card] = frozenset()  # all that are in the pile, a hand or a seal
        self._blinded: Pile = ()
        self._turns: list[_Turn] = []

    def copy(self) -> "Deck":
        """One that can advance on its own. A test sees to it that no changing field is shared."""
        twin = copy(self)
        twin.dealt, twin.held, twin._turns = self.dealt.copy(), self.held.copy(), self._turns.copy()
        return twin

    def lock(self, keys: Sequence[Point]) -> None:
        self.keys, self.joint_key = tuple(keys), total(keys)

    def stack(self, cards: Iterable[Card]) -> None:
        self.pile = tuple(face_down(self._points[card], self.joint_key) for card in cards)

    def check_shuffle(self, ctx: Context, body: Shuffling) -> None:
        if not shuffle.verify(ctx, self.joint_key, self.pile, body.pile, body.proof):
            raise Forbidden("bad-shuffle")

    def shuffle(self, seat: int, ctx: Context, pile: Pile) -> None:
        self._turns.append(_Turn(seat, ctx, self.joint_key, self.pile, pile))
        self.pile = pile

    def shuffled(self, cards: Iterable[Card]) -> None:
        self.hidden = frozenset((*cards, *(self.hidden if self.held else ())))

    def to_unlock(self, seat: int, to: Sequence[int]) -> list[Point]:
        """What a seat owes shares of, in a deal: the cards that go to the others."""
        return [card.A for card, receiver in zip(self.pile, to, strict=False) if receiver != seat]

    def check_shares(self, seat: int, ctx: Context, to: Sequence[int], body: Shares) -> None:
        owed = self.to_unlock(seat, to)
        if not verify_shares(ctx, self.keys[seat], owed, body.shares, body.proof):
            raise Forbidden("bad-share")

    def deal(self, to: Sequence[int], shares: Mapping[int, Sequence[Point]]) -> range:
        """Take the published shares off the top cards. Returns the cards' places."""
        remaining = {seat: iter(own) for seat, own in shares.items()}
        first = len(self.dealt)
        for card, receiver in zip(self.pile, to, strict=False):
            others = total(next(own) for seat, own in remaining.items() if seat != receiver)
            self.held[len(self.dealt)] = receiver
            self.dealt.append(DealtCard(receiver, Masked(card.A, card.B - others)))
        self.pile = self.pile[len(to) :]
        return range(first, len(self.dealt))

    def read(self, place: int, x: Scalar) -> Card:
        """A dealt card, given its holder's secret key."""
        masked = self.dealt[place].masked
        return self._faces[masked.B - x @ masked.A]

    def check_showing(
        self, seat: int, ctx: Context, showings: Sequence[Showing | None]
    ) -> list[dict[int, Card]]:
        """The cards of each showing in one entry, by place."""
        places = [place for showing in showings if showing for place in showing.places]
        if len(set(places)) != len(places):
            raise Forbidden("card-twice")
        for place in places:
            if self.held.get(place) != seat:
                was_held = place < len(self.dealt) and self.dealt[place].holder == seat
                raise Forbidden("card-twice" if was_held else "card-not-held")
        return [self._turn_over(seat, ctx, showing) if showing else {} for showing in showings]

    def _turn_over(self, seat: int, ctx: Context, showing: Showing) -> dict[int, Card]:
        cards = [self.dealt[place].masked for place in showing.places]
        bases = [card.A for card in cards]
        if not verify_shares(ctx, self.keys[seat], bases, showing.shares, showing.proof):
            raise Forbidden("bad-share")
        faces = (self._faces[card.B - S] for card, S in zip(cards, showing.shares, strict=True))
        return dict(zip(showing.places, faces, strict=True))

    def show(self, cards: Mapping[int, Card]) -> None:
        for place, card in cards.items():
            del self.held[place]
            self.hidden -= {card}
            self.dealt[place] = replace(self.dealt[place], face=card)

    def check_seed(self, seat: int, seed: Seed) -> None:
        """Derive each of a seat's shuffles again."""
        for turn in self._turns:
            if turn.seat == seat:
                mix = Mix.derived(seed, turn.ctx, len(turn.before))
                if mix.apply(turn.before, turn.K) != turn.after:
                    raise Forbidden("shuffle-not-from-seed")

    # A new pile, without the keys of seats that have gone. See protocol/playing-on.md.

    def vacate(self, seat: int) -> int:
        """Forget a seat's cards and shuffles. Returns how many cards it held."""
        places = [place for place, holder in self.held.items() if holder == seat]
        for place in places:
            del self.held[place]
            self.dealt[place] = replace(self.dealt[place], holder=None)
        self._turns = [turn for turn in self._turns if turn.seat != seat]
        return len(places)

    def stack_hidden(self) -> None:
        self.stack(card for card in self._points if card in self.hidden)

    def to_blind(self) -> list[Point]:
        cards = (*self.pile, *(self.dealt[place].masked for place in self.held))
        return [point for card in cards for point in (card.A, card.B)]

    def check_blinding(self, ctx: Context, body: Blinding) -> None:
        if not verify_shares(ctx, body.Z, self.to_blind(), body.images, body.proof):
            raise Forbidden("bad-blinding")

    def blind(self, images: Iterable[Sequence[Point]]) -> None:
        points = [total(column) for column in zip(*images, strict=True)]
        self._blinded = tuple(map(Masked, points[::2], points[1::2]))

    def to_untag(self, seat: int) -> list[Point]:
        """What a seat owes shares of: every blinded card of the pile, and those that it holds."""
        holders = (*[seat] * len(self.pile), *self.held.values())
        return [card.A for card, it in zip(self._blinded, holders, strict=True) if it == seat]

    def check_unlocking(self, seat: int, ctx: Context, body: Unlocking) -> None:
        if not verify_shares(ctx, self.keys[seat], self.to_untag(seat), body.shares, body.proof):
            raise Forbidden("bad-unlocking")

    def drop_held(self, shares: Mapping[int, Sequence[Point]]) -> None:
        """A card's tag is its blinded face. Keep the cards whose tag is no held card's."""
        size = len(self.pile)
        own = {seat: iter(it[size:]) for seat, it in shares.items()}
        held = zip(self._blinded[size:], self.held.values(), strict=True)
        taken = {card.B - next(own[holder]) for card, holder in held}
        tags = (self._blinded[i].B - total(it[i] for it in shares.values()) for i in range(size))
        self.pile = tuple(
            card for card, tag in zip(self.pile, tags, strict=True) if tag not in taken
        )
