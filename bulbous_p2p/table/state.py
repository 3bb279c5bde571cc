"""The public state at one head: who owes what, and what each kind of entry must satisfy.

Every kind has a check, which reads only this state, and a closer, which runs once all the entries
of the step are in. So whether an entry is allowed never depends on the others of its step.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bulbous_p2p.crypto.group import IDENTITY, G
from bulbous_p2p.crypto.hashing import below, digest
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.crypto.shares import verify_key
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Act, Card, Deal, Decide, Open, Over, Secret, Shuffle, Toss
from bulbous_p2p.engine.open_game import Opened, Shuffled, Tossed
from bulbous_p2p.table import bodies
from bulbous_p2p.table.bodies import (
    BODIES,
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


@dataclass(frozen=True, slots=True)
class CheckedBody:
    """An entry's body that passed its checks, and what it turned face up."""

    body: Any
    cards: Mapping[int, Card] = field(default_factory=dict)
    secrets: Mapping[int, Secret] = field(default_factory=dict)

    @property
    def act(self) -> Act:
        play: Play = self.body
        return Act(play.verb, play.words, tuple(self.cards.values()), len(play.seals))


@dataclass(frozen=True, slots=True)
class Seal:
    """A commitment, and where it was made: the `index`-th seal of a move at `step`."""

    commitment: bytes
    ctx: bytes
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
        self.deck = Deck(registry.find(charter.setup.game).deck)
        self.everyone = tuple(range(len(charter.players)))
        self.step = 0
        self.head = charter.table_id
        self.kind: type[Body] = Key
        self.owed = self.everyone
        self.opening_toss: bytes | None = None
        self.seals: list[list[Seal]] = [[] for _ in self.everyone]  # by seat and slot
        self.opened: list[dict[int, Secret]] = [{} for _ in self.everyone]
        self.served: list[Served] = []
        self._seeds: list[bytes] = []
        self.pledges: list[tuple[bytes, bytes]] = []  # each seat's context and commitment

    def context(self, seat: int) -> bytes:
        """What binds a seat's proofs and commitments to this very step."""
        K = self.deck.joint_key
        return digest("context", self.charter.table_id, self.step, self.head, seat, K.raw)

    def key_context(self, seat: int) -> bytes:
        """The context that the seat had at step 0."""
        table = self.charter.table_id
        return digest("context", table, 0, table, seat, IDENTITY.raw)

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

    def check(self, seat: int, raw_body: bytes) -> CheckedBody:
        """Raises `Forbidden`, or the game's `Illegal`. Changes nothing."""
        try:
            body = BODIES.decode(raw_body)
        except Malformed:
            raise Forbidden("malformed") from None
        if not isinstance(body, self.kind):
            raise Forbidden("wrong-kind")
        return _CHECKS[self.kind](self, seat, body) or CheckedBody(body)

    def close(self, checked_bodies: Mapping[int, CheckedBody], head: bytes) -> None:
        """End the step, with a finding for every seat that was owed, in seat order."""
        for seat, checked in checked_bodies.items():
            self.deck.show(checked.cards)
            self.opened[seat].update(checked.secrets)
        _CLOSERS[self.kind](self, checked_bodies)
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

    def _close_keys(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        self.deck.lock([checked.body.key for checked in checked_bodies.values()])
        self._seeds = [checked.body.commitment for checked in checked_bodies.values()]
        self._owe(Pledge, self.everyone)

    # Tosses

    def _check_pledge(self, seat: int, body: Pledge) -> None:
        """Any 32 bytes will do, until the nonce is due."""

    def _close_pledges(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        self.pledges = [
            (self.context(seat), it.body.commitment) for seat, it in checked_bodies.items()
        ]
        self._owe(Nonce, self.everyone)

    def _check_nonce(self, seat: int, body: Nonce) -> None:
        ctx, commitment = self.pledges[seat]
        if bodies.pledge_of(ctx, body.nonce) != commitment:
            raise Forbidden("toss-mismatch")

    def _close_nonces(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        toss = bodies.toss_of(
            self.head, [checked.body.nonce for checked in checked_bodies.values()]
        )
        if self.opening_toss is None:
            self.opening_toss = toss
            self._serve_next(None)
            return
        assert isinstance(self.game.need, Toss)
        value = below(self.game.need.bound, toss)
        self.game.tossed(value)
        self._serve_next(Tossed(value))

    # Shuffles and deals

    def _check_shuffle(self, seat: int, body: Shuffling) -> None:
        self.deck.check_shuffle(self.context(seat), body)

    def _close_shuffle(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        [(seat, checked)] = checked_bodies.items()
        self.deck.shuffle(seat, self.context(seat), checked.body.pile)
        if seat + 1 in self.everyone:
            self._owe(Shuffling, [seat + 1])
        else:
            self.game.shuffled()
            self._serve_next(Shuffled())

    def _check_shares(self, seat: int, body: Shares) -> None:
        self.deck.check_shares(seat, self.context(seat), self.receivers, body)

    def _close_shares(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        shares = {seat: checked.body.shares for seat, checked in checked_bodies.items()}
        places = self.deck.deal(self.receivers, shares)
        self.game.dealt()
        self._serve_next(places)

    # Moves and seals

    def _check_play(self, seat: int, body: Play) -> CheckedBody:
        [cards] = self.deck.check_showing(seat, self.context(seat), [body.cards])
        checked = CheckedBody(body, cards)
        self.game.check_act(seat, checked.act)
        return checked

    def _close_plays(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        for seat, checked in checked_bodies.items():
            for index, commitment in enumerate(checked.body.seals):
                self.seals[seat].append(Seal(commitment, self.context(seat), self.step, index))
        acts = {seat: checked.act for seat, checked in checked_bodies.items()}
        self.game.decided(acts)
        self._serve_next(acts)

    def _check_opening(self, seat: int, body: Opening | Closing) -> CheckedBody:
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
        return CheckedBody(
            body, {place: c for cards in shown for place, c in cards.items()}, secrets
        )

    def _close_openings(self, checked_bodies: Mapping[int, CheckedBody]) -> None:
        self.game.opened({seat: checked.secrets for seat, checked in checked_bodies.items()})
        self._serve_next(Opened())

    # Closing entries have no closer: they never move the final head.

    def _check_closing(self, seat: int, body: Closing) -> CheckedBody:
        seed, ctx = Seed(body.seed), self.key_context(seat)
        if seed.commitment(ctx) != self._seeds[seat] or seed.key(ctx) @ G != self.deck.keys[seat]:
            raise Forbidden("wrong-seed")
        self.deck.check_seed(seat, seed)
        return self._check_opening(seat, body)


_CHECKS: dict[type[Body], Callable[[TableState, int, Any], CheckedBody | None]] = {
    Key: TableState._check_key,
    Pledge: TableState._check_pledge,
    Nonce: TableState._check_nonce,
    Shuffling: TableState._check_shuffle,
    Shares: TableState._check_shares,
    Play: TableState._check_play,
    Opening: TableState._check_opening,
    Closing: TableState._check_closing,
}

_CLOSERS: dict[type[Body], Callable[[TableState, Mapping[int, CheckedBody]], None]] = {
    Key: TableState._close_keys,
    Pledge: TableState._close_pledges,
    Nonce: TableState._close_nonces,
    Shuffling: TableState._close_shuffle,
    Shares: TableState._close_shares,
    Play: TableState._close_plays,
    Opening: TableState._close_openings,
}
