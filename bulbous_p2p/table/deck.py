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
from bulbous_p2p.table.bodies import Shares, Showing, Shuffling
from bulbous_p2p.table.offences import Forbidden


@dataclass(frozen=True, slots=True)
class DealtCard:
    """A card that only its holder's share still hides. `face` is known once it is shown."""

    holder: int
    masked: Masked
    face: Card | None = None


@dataclass(frozen=True, slots=True)
class _Turn:
    """One seat's part in a shuffle, kept to compare with its seed."""

    seat: int
    ctx: Context
    before: Pile
    after: Pile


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
        self._turns.append(_Turn(seat, ctx, self.pile, pile))
        self.pile = pile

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
            self.dealt[place] = replace(self.dealt[place], face=card)

    def check_seed(self, seat: int, seed: Seed) -> None:
        """Derive each of a seat's shuffles again."""
        for turn in self._turns:
            if turn.seat == seat:
                mix = Mix.derived(seed, turn.ctx, len(turn.before))
                if mix.apply(turn.before, self.joint_key) != turn.after:
                    raise Forbidden("shuffle-not-from-seed")
