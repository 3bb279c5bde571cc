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
from bulbous_p2p.engine.contract import Act, Card, Deal, Decide, Open, Over, Secret, Shuffle, Toss
from bulbous_p2p.engine.open_game import Opened, Shuffled, Tossed
from bulbous_p2p.table import bodies
from bulbous_p2p.table.bodies import (
    Body,
    Closing,
    Key,
    Nonce,
    Opening,
    Play,
    Pledge,
    Shares,
    Shuffling,
    Unsealed,
)
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.deck import Deck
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
    """A commitment, and where it was made: the `index`-th seal of a move at `step`."""

    commitment: bytes
    ctx: Context
    step: int
    index: int


Served = Tossed | Shuffled | range | Mapping[int, Act] | Opened
"""How a need of the game was met. A deal is the places of its cards."""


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
        self._seeds: tuple[bytes, ...] = ()
        self.pledges: tuple[tuple[Context, bytes], ...] = ()  # each seat's context and commitment

    def copy(self) -> Self:
        """One that can advance on its own. A test sees to it that no changing field is shared."""
        twin = copy(self)
        twin.game, twin.deck, twin.served = self.game.copy(), self.deck.copy(), self.served.copy()
        twin.seals = [own.copy() for own in self.seals]
        twin.opened = [own.copy() for own in self.opened]
        return twin

    def context(self, seat: int) -> Context:
        """What binds a seat's proofs and commitments to this very step."""
        return self._context(self.step, self.head, seat, self.deck.joint_key)

    def key_context(self, seat: int) -> Context:
        """The context that the seat had at step 0."""
        return self._context(0, self.charter.table_id, seat, IDENTITY)

    def _context(self, step: int, head: bytes, seat: int, K: Point) -> Context:
        domain, table_id = self.charter.domain, self.charter.table_id
        return Context(domain, domain.digest("context", table_id, step, head, seat, K.raw))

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
        assert isinstance(self.game.need, Deal)
        return self.game.need.to

    def check(self, seat: int, raw_body: bytes) -> CheckedBody[Body]:
        """Raises `Forbidden`, or the game's `Illegal`. Changes nothing."""
        try:
            body = bodies.bodies_of(self.charter.version).decode(raw_body)
        except Malformed:
            raise Forbidden("malformed") from None
        if not isinstance(body, self.kind):
            raise Forbidden("wrong-kind")
        return _CHECKS[self.kind](self, seat, body) or CheckedBody(body)

    def close(self, said: Step[Body], head: bytes) -> None:
        """End the step, once every seat that was owed has spoken."""
        for seat, checked in said.items():
            self.deck.show(checked.cards)
            self.opened[seat].update(checked.secrets)
        _CLOSERS[self.kind](self, said)
        self.step += 1
        self.head = head

    def _owe(self, kind: type[Body], seats: Sequence[int]) -> None:
        self.kind, self.owed = kind, tuple(sorted(set(seats)))

    def _serve_next(self, served: Served | None) -> None:
        if served is not None:
            self.served.append(served)
        match self.game.need:
            case Toss():
                self._owe(Pledge, self.everyone)
            case Shuffle(cards):
                self.deck.stack(cards)
                self._owe(Shuffling, [0])
            case Deal(to):
                self._owe(Shares, [seat for seat in self.everyone if set(to) != {seat}])
            case Decide(seats):
                self._owe(Play, seats)
            case Open(slots):
                self._owe(Opening, [seat for seat, _ in slots])
            case Over():
                self._owe(Closing, self.everyone)

    # Keys

    def _check_key(self, seat: int, body: Key) -> None:
        if not verify_key(self.context(seat), body.key, body.proof):
            raise Forbidden("bad-key-proof")

    def _close_keys(self, said: Step[Key]) -> None:
        self.deck.lock([checked.body.key for checked in said.values()])
        if self.charter.version.plays_on:
            self.date = sorted(it.body.clock for it in said.values())[(len(said) - 1) // 2]
        self._seeds = tuple(checked.body.commitment for checked in said.values())
        self._owe(Pledge, self.everyone)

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
            self.charter.domain, self.head, [it.body.nonce for it in said.values()]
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
        else:
            self.game.shuffled()
            self._serve_next(Shuffled())

    def _check_shares(self, seat: int, body: Shares) -> None:
        self.deck.check_shares(seat, self.context(seat), self.receivers, body)

    def _close_shares(self, said: Step[Shares]) -> None:
        shares = {seat: checked.body.shares for seat, checked in said.items()}
        places = self.deck.deal(self.receivers, shares)
        self.game.dealt()
        self._serve_next(places)

    # Moves and seals

    def _check_play(self, seat: int, body: Play) -> CheckedBody[Body]:
        [cards] = self.deck.check_showing(seat, self.context(seat), [body.cards])
        checked = CheckedBody(body, cards)
        self.game.check_act(seat, _act(checked))
        return checked

    def _close_plays(self, said: Step[Play]) -> None:
        for seat, checked in said.items():
            for index, commitment in enumerate(checked.body.seals):
                self.seals[seat].append(Seal(commitment, self.context(seat), self.step, index))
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
        seed, ctx = Seed(body.seed), self.key_context(seat)
        if seed.commitment(ctx) != self._seeds[seat] or seed.key(ctx) @ G != self.deck.keys[seat]:
            raise Forbidden("wrong-seed")
        self.deck.check_seed(seat, seed)
        return self._check_opening(seat, body)


_CHECKS: dict[type[Body], Callable[[TableState, int, Any], CheckedBody[Body] | None]] = {
    Key: TableState._check_key,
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
    Pledge: TableState._close_pledges,
    Nonce: TableState._close_nonces,
    Shuffling: TableState._close_shuffle,
    Shares: TableState._close_shares,
    Play: TableState._close_plays,
    Opening: TableState._close_openings,
}
