"""The public state at one head: who owes what, and what each kind of entry must satisfy.

Every kind has a check, which reads only this state, and a closer, which runs once all the entries
of the step are in. So whether an entry is allowed never depends on the others of its step.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from bulbous_p2p.crypto.group import IDENTITY, G, Point
from bulbous_p2p.crypto.hashing import Context
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.shares import verify_key
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import (
    Act,
    Card,
    Deal,
    Decide,
    Open,
    Over,
    Secret,
    Shuffle,
    Toss,
    can_replace,
)
from bulbous_p2p.engine.open_game import Conceded, Opened, Shuffled, Tossed
from bulbous_p2p.table import bodies
from bulbous_p2p.table.bodies import (
    Blinding,
    Body,
    Closing,
    Consent,
    Key,
    Nonce,
    Opening,
    Play,
    Pledge,
    Shares,
    Shuffling,
    Unlocking,
    Unsealed,
)
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import LONGEST_ARRAY, Malformed
from bulbous_p2p.table.deck import Deck
from bulbous_p2p.table.entry import CONCESSION
from bulbous_p2p.table.offences import Forbidden
from bulbous_p2p.table.self_test import first_failure

B = TypeVar("B", bound=Body, covariant=True)


@dataclass(frozen=True, slots=True)
class CheckedBody(Generic[B]):
    """An entry's body that passed its checks, and what it turned face up."""

    body: B
    cards: Mapping[int, Card] = field(default_factory=dict)
    secrets: Mapping[int, Secret] = field(default_factory=dict)


def _act(checked: CheckedBody[Play]) -> Act:
    play = checked.body
    return Act(play.verb, play.words, tuple(checked.cards.values()), len(play.seals))


Step = Mapping[int, CheckedBody[B]]
"""What each seat that was owed has said, in seat order."""


@dataclass(frozen=True, slots=True)
class Seal:
    """A commitment, and where it was made: the `index`-th seal of the move on a `head`."""

    commitment: bytes
    ctx: Context
    head: bytes
    index: int


@dataclass(frozen=True, slots=True)
class Vacated:
    """By seat: how many cards its last occupant held, and the seals that they had opened."""

    cards: Mapping[int, int]
    opened: Mapping[int, Mapping[int, Secret]]


Served = Tossed | Shuffled | range | Mapping[int, Act] | Opened | Vacated | Conceded
"""How a need of the game was met. A deal is the places of its cards."""


def key_context(charter: Charter, seat: int) -> Context:
    """The context of a seat's key, at the table where that is new."""
    return _context(charter, 0, charter.table_id, seat, IDENTITY)


def _context(charter: Charter, step: int, head: bytes, seat: int, K: Point) -> Context:
    domain = charter.domain
    return Context(domain, domain.digest("context", charter.table_id, step, head, seat, K.raw))


class TableState:
    def __init__(self, charter: Charter) -> None:
        if check := first_failure():  # every game and every verdict begins here
            raise RuntimeError(f"{check.library} failed the self-test: {check.name}")
        self.charter = charter
        self.game = registry.start(charter.setup)
        self.deck = Deck(registry.find(charter.setup.game).deck, charter.version.face)
        self.everyone = tuple(range(len(charter.players)))
        self.step = 0
        self.head = charter.table_id
        self.kind: type[Body] = Key
        self.owed = self.everyone
        self.date: int | None = None  # the median of the first seats' clocks
        self.opening_toss: bytes | None = None
        self.seals: list[list[Seal]] = [[] for _ in self.everyone]  # by seat and slot
        self.opened: list[dict[int, Secret]] = [{} for _ in self.everyone]
        self.served: list[Served] = []
        self.key_contexts = tuple(key_context(charter, seat) for seat in self.everyone)
        self._seeds = (b"",) * len(self.everyone)
        self.interrupted: tuple[tuple[bytes, str], ...] = ()
        """The head and topic of a decision that is to be made again, after a continuation."""
        self.new_hands: dict[tuple[int, int], list[int]] = {}
        """The places dealt to a newcomer, by the index of its `Vacated` and its seat."""
        self._refill: tuple[tuple[int, int], ...] = ()  # a key of `new_hands` for each card due
        self.is_rebuilding = False
        self._at_anchor: tuple[type[Body], tuple[int, ...]] = self.kind, self.owed
        self._pledged = b""  # the head after the pledges, which no continuation can move
        self.pledges: tuple[tuple[Context, bytes], ...] = ()  # each seat's context and commitment

    def copy(self) -> Self:
        """One that can advance on its own. A test sees to it that no changing field is shared."""
        twin = copy(self)
        twin.game, twin.deck, twin.served = self.game.copy(), self.deck.copy(), self.served.copy()
        twin.seals = [own.copy() for own in self.seals]
        twin.opened = [own.copy() for own in self.opened]
        twin.new_hands = {key: places.copy() for key, places in self.new_hands.items()}
        return twin

    def can_continue(self, with_newcomers: bool) -> bool:
        if with_newcomers:
            fits = 2 * (len(self.deck.hidden) + len(self.deck.held)) <= LONGEST_ARRAY
            return fits and can_replace(self.game)
        return self.game.can_continue()

    def continued(self, charter: Charter) -> Self:
        """Becomes step 0 of a continuation that is anchored here."""
        if self.kind is Play and isinstance(self.game.need, Decide):
            self.interrupted += ((self.head, self.game.need.topic),)
        self.charter, self.step, self.head = charter, 0, charter.table_id
        self.key_contexts = tuple(
            key_context(charter, seat) if seat in charter.newcomers else old
            for seat, old in enumerate(self.key_contexts)
        )
        self._at_anchor = self.kind, self.owed
        self._owe(Key, self.everyone)
        return self

    def conceded(self, winners: tuple[int, ...]) -> Self:
        """Becomes the step at which the winners by resignation close."""
        self.game.concede(winners)
        self.served.append(Conceded(winners))
        self.step = CONCESSION
        self._owe(Closing, winners)
        return self

    def kind_for(self, seat: int) -> type[Body]:
        return Consent if self.kind is Key and seat not in self.charter.newcomers else self.kind

    def context(self, seat: int) -> Context:
        """What binds a seat's proofs and commitments to this very step."""
        return _context(self.charter, self.step, self.head, seat, self.deck.joint_key)

    def next_context(self, seat: int, head: bytes) -> Context:
        """A seat's context at the next step, if this one closes with that head."""
        return _context(self.charter, self.step + 1, head, seat, self.deck.joint_key)

    def unopened(self, seat: int) -> list[int]:
        return [slot for slot in range(len(self.seals[seat])) if slot not in self.opened[seat]]

    def to_open(self, seat: int) -> list[int]:
        """The slots that a seat's opening or closing entry must open."""
        need = self.game.need
        if isinstance(need, Open):
            return [slot for owner, slot in need.slots if owner == seat]
        return self.unopened(seat)

    @property
    def receivers(self) -> tuple[int, ...]:
        """Who gets each card of the deal under way."""
        if self.is_rebuilding:
            return tuple(seat for _index, seat in self._refill)
        assert isinstance(self.game.need, Deal)
        return self.game.need.to

    def check(self, seat: int, raw_body: bytes) -> CheckedBody[Body]:
        """Raises `Forbidden`, or the game's `Illegal`. Changes nothing."""
        try:
            body = bodies.bodies_of(self.charter.version).decode(raw_body)
        except Malformed:
            raise Forbidden("malformed") from None
        if not isinstance(body, kind := self.kind_for(seat)):
            raise Forbidden("wrong-kind")
        return _CHECKS[kind](self, seat, body) or CheckedBody(body)

    def close(self, said: Step[Body], head: bytes) -> None:
        """End the step, once every seat that was owed has spoken."""
        for seat, checked in said.items():
            self.deck.show(checked.cards)
            self.opened[seat].update(checked.secrets)
        if self.kind is Pledge:
            self._pledged = head
        _CLOSERS[self.kind](self, said)
        self.step += 1
        self.head = head

    def _owe(self, kind: type[Body], seats: Sequence[int]) -> None:
        self.kind, self.owed = kind, tuple(sorted(set(seats)))

    def _owe_shares(self) -> None:
        self._owe(Shares, [seat for seat in self.everyone if set(self.receivers) != {seat}])

    def _serve_next(self, served: Served | None) -> None:
        if served is not None:
            self.served.append(served)
            if not set(self.owed) <= set(self.charter.newcomers):
                self.interrupted = ()
        match self.game.need:
            case Toss():
                self._owe(Pledge, self.everyone)
            case Shuffle(cards):
                self.deck.stack(cards)
                self._owe(Shuffling, [0])
            case Deal():
                self._owe_shares()
            case Decide(seats):
                self._owe(Play, seats)
            case Open(slots):
                self._owe(Opening, [seat for seat, _ in slots])
            case Over():
                self._owe(Closing, self.everyone)

    # Keys

    def _check_key(self, seat: int, body: Key) -> None:
        if not verify_key(self.key_contexts[seat], body.key, body.proof):
            raise Forbidden("bad-key-proof")

    def _check_consent(self, seat: int, body: Consent) -> None:
        if body.charter != self.charter.raw:
            raise Forbidden("bad-consent")

    def _close_keys(self, said: Step[Key | Consent]) -> None:
        new = {seat: it.body for seat, it in said.items() if isinstance(it.body, Key)}
        if not new:  # nothing is redone, or a proposal would be a way to try a toss again
            self._owe(*self._at_anchor)
            return
        self.deck.lock([new[it].key if it in new else self.deck.keys[it] for it in self.everyone])
        self._seeds = tuple(new[it].commitment if it in new else self._seeds[it] for it in said)
        if self.charter.continues:
            self._vacate(sorted(new))
        elif self.charter.version.plays_on:
            self.date = sorted(it.clock for it in new.values())[(len(new) - 1) // 2]
        if self.opening_toss is None:
            self._owe(Pledge, self.everyone)
        elif self.deck.hidden and not isinstance(self.game.need, Over):
            self.is_rebuilding = True
            self.deck.stack_hidden()
            self._owe(Shuffling, [0])
        else:
            self._end_rebuilding()

    def _vacate(self, seats: Sequence[int]) -> None:
        """A newcomer may go before it has been dealt its cards, so those count as held."""
        due = [seat for _index, seat in self._refill]
        cards = {seat: self.deck.vacate(seat) + due.count(seat) for seat in seats}
        self._refill = (
            *(key for key in self._refill if key[1] not in seats),
            *((len(self.served), seat) for seat in seats for _ in range(cards[seat])),
        )
        self.served.append(Vacated(cards, {seat: self.opened[seat].copy() for seat in seats}))
        for seat in seats:
            self.seals[seat], self.opened[seat] = [], {}
        self.game.replace(seats)

    # Tosses

    def _check_pledge(self, seat: int, body: Pledge) -> None:
        """Any 32 bytes will do, until the nonce is due."""

    def _close_pledges(self, said: Step[Pledge]) -> None:
        self.pledges = tuple((self.context(seat), it.body.commitment) for seat, it in said.items())
        self._owe(Nonce, self.everyone)

    def _check_nonce(self, seat: int, body: Nonce) -> None:
        ctx, commitment = self.pledges[seat]
        if bodies.pledge_of(ctx, body.nonce) != commitment:
            raise Forbidden("toss-mismatch")

    def _close_nonces(self, said: Step[Nonce]) -> None:
        toss = bodies.toss_of(
            self.charter.domain, self._pledged, [it.body.nonce for it in said.values()]
        )
        if self.opening_toss is None:
            self.opening_toss = toss
            self._serve_next(None)
            return
        assert isinstance(self.game.need, Toss)
        value = self.charter.domain.below(self.game.need.bound, toss)
        self.game.tossed(value)
        self._serve_next(Tossed(value))

    # Shuffles and deals

    def _check_shuffle(self, seat: int, body: Shuffling) -> None:
        self.deck.check_shuffle(self.context(seat), body)

    def _close_shuffle(self, said: Step[Shuffling]) -> None:
        [(seat, checked)] = said.items()
        self.deck.shuffle(seat, self.context(seat), checked.body.pile)
        if seat + 1 in self.everyone:
            self._owe(Shuffling, [seat + 1])
        elif self.is_rebuilding:
            self._owe(Blinding, self.everyone)
        else:
            assert isinstance(self.game.need, Shuffle)
            self.deck.shuffled(self.game.need.cards)
            self.game.shuffled()
            self._serve_next(Shuffled())

    def _check_shares(self, seat: int, body: Shares) -> None:
        self.deck.check_shares(seat, self.context(seat), self.receivers, body)

    def _close_shares(self, said: Step[Shares]) -> None:
        shares = {seat: checked.body.shares for seat, checked in said.items()}
        places = self.deck.deal(self.receivers, shares)
        if self.is_rebuilding:
            for key, place in zip(self._refill, places, strict=True):
                self.new_hands.setdefault(key, []).append(place)
            self._end_rebuilding()
        else:
            self.game.dealt()
            self._serve_next(places)

    # A new pile, after a seat has been replaced

    def _check_blinding(self, seat: int, body: Blinding) -> None:
        self.deck.check_blinding(self.context(seat), body)

    def _close_blindings(self, said: Step[Blinding]) -> None:
        self.deck.blind(checked.body.images for checked in said.values())
        self._owe(Unlocking, self.everyone)

    def _check_unlocking(self, seat: int, body: Unlocking) -> None:
        self.deck.check_unlocking(seat, self.context(seat), body)

    def _close_unlockings(self, said: Step[Unlocking]) -> None:
        self.deck.drop_held({seat: checked.body.shares for seat, checked in said.items()})
        if self._refill:
            self._owe_shares()
        else:
            self._end_rebuilding()

    def _end_rebuilding(self) -> None:
        self.is_rebuilding, self._refill = False, ()
        self._serve_next(None)

    # Moves and seals

    def _check_play(self, seat: int, body: Play) -> CheckedBody[Body]:
        [cards] = self.deck.check_showing(seat, self.context(seat), [body.cards])
        checked = CheckedBody(body, cards)
        self.game.check_act(seat, _act(checked))
        return checked

    def _close_plays(self, said: Step[Play]) -> None:
        for seat, checked in said.items():
            for index, commitment in enumerate(checked.body.seals):
                self.seals[seat].append(Seal(commitment, self.context(seat), self.head, index))
        acts = {seat: _act(checked) for seat, checked in said.items()}
        self.game.decided(acts)
        self._serve_next(acts)

    def _check_opening(self, seat: int, body: Opening | Closing) -> CheckedBody[Body]:
        slots = self.to_open(seat)
        unsealed: Sequence[Unsealed] = body.seals
        if len(unsealed) != len(slots):
            raise Forbidden("opening-mismatch")
        shown = self.deck.check_showing(seat, self.context(seat), [it.cards for it in unsealed])
        secrets = {}
        for slot, it, cards in zip(slots, unsealed, shown, strict=True):
            seal = self.seals[seat][slot]
            secrets[slot] = Secret(it.words, tuple(cards.values()))
            if bodies.seal_of(seal.ctx, slot, it.salt, secrets[slot]) != seal.commitment:
                raise Forbidden("opening-mismatch")
        self.game.check_opening(seat, secrets)
        faces = {place: c for cards in shown for place, c in cards.items()}
        return CheckedBody(body, faces, secrets)

    def _close_openings(self, said: Step[Opening]) -> None:
        self.game.opened({seat: checked.secrets for seat, checked in said.items()})
        self._serve_next(Opened())

    # Closing entries have no closer: they never move the final head.

    def _check_closing(self, seat: int, body: Closing) -> CheckedBody[Body]:
        seed, ctx = Seed(body.seed), self.key_contexts[seat]
        if seed.commitment(ctx) != self._seeds[seat] or seed.key(ctx) @ G != self.deck.keys[seat]:
            raise Forbidden("wrong-seed")
        self.deck.check_seed(seat, seed)
        return self._check_opening(seat, body)


_CHECKS: dict[type[Body], Callable[[TableState, int, Any], CheckedBody[Body] | None]] = {
    Key: TableState._check_key,
    Consent: TableState._check_consent,
    Blinding: TableState._check_blinding,
    Unlocking: TableState._check_unlocking,
    Pledge: TableState._check_pledge,
    Nonce: TableState._check_nonce,
    Shuffling: TableState._check_shuffle,
    Shares: TableState._check_shares,
    Play: TableState._check_play,
    Opening: TableState._check_opening,
    Closing: TableState._check_closing,
}

_CLOSERS: dict[type[Body], Callable[[TableState, Step[Any]], None]] = {
    Key: TableState._close_keys,
    Blinding: TableState._close_blindings,
    Unlocking: TableState._close_unlockings,
    Pledge: TableState._close_pledges,
    Nonce: TableState._close_nonces,
    Shuffling: TableState._close_shuffle,
    Shares: TableState._close_shares,
    Play: TableState._close_plays,
    Opening: TableState._close_openings,
}
