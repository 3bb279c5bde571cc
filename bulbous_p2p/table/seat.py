"""One player's secrets, and the entries that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bulbous_p2p.crypto import shares, shuffle
from bulbous_p2p.crypto.group import G
from bulbous_p2p.crypto.hashing import Context
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine.contract import Card, Decide, Move, Secret, State, View
from bulbous_p2p.table import bodies
from bulbous_p2p.table.bodies import Body, Showing, Unsealed
from bulbous_p2p.table.charter import Credentials
from bulbous_p2p.table.codec import encode
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.referee import Referee


class ForgottenSeal(Exception):
    """The log holds a seal of ours whose contents this copy of our secrets lacks."""


@dataclass(frozen=True, slots=True)
class Signed:
    """An entry of ours, with the choices that it seals. Both are stored before it is sent."""

    entry: bytes
    secrets: tuple[Secret, ...] = field(default=(), repr=False)


class Seat:
    """Reads the public state from a referee, and keeps only what is secret."""

    def __init__(
        self, referee: Referee, credentials: Credentials, history: Iterable[Signed] = ()
    ) -> None:
        number = credentials.seat_in(referee.charter)
        if number is None:
            raise ValueError("the charter does not hold these keys")
        self.number = number
        self.signer = credentials.signer
        self.clock = 0
        """The time to put in our first entry."""
        self._referee = referee
        self._state = referee.state
        self._seed = Seed(credentials.seed)
        self._x = self._seed.key(self._state.key_context(number))
        self._cards: dict[int, Card] = {}  # by place, so that each is decrypted once
        self._signed: dict[int, Signed] = {}  # by step
        self._last: Entry | None = None
        for signed in history:
            self.remember(signed)

    # What the player knows

    def view(self, state: State | None = None) -> View[State]:
        """Over the live state, or over a copy of it."""
        seals = {slot: self._secret(slot) for slot in self._state.unopened(self.number)}
        sealed = {card for secret in seals.values() for card in secret.cards}
        hand = tuple(card for card in self._places() if card not in sealed)
        return View(state or self._state.game, self.number, hand, seals)

    def _places(self) -> dict[Card, int]:
        deck = self._state.deck
        mine = [place for place, holder in deck.held.items() if holder == self.number]
        self._cards = {p: self._cards.get(p) or deck.read(p, self._x) for p in mine}
        return {card: place for place, card in self._cards.items()}

    def _secret(self, slot: int) -> Secret:
        seal = self._state.seals[self.number][slot]
        if seal.step not in self._signed:
            raise ForgottenSeal
        return self._signed[seal.step].secrets[seal.index]

    # When it may sign

    def remember(self, signed: Signed) -> None:
        """Note an entry that is safely stored. Its step can never be signed again."""
        entry = self._referee.parse(signed.entry)
        if entry.seat == self.number:
            self._signed[entry.step] = signed
            self._last = entry

    @property
    def last_step(self) -> int:
        """The last that we signed, whatever the transcript still holds. Before any, -1."""
        return max(self._signed, default=-1)

    def stored_entry(self) -> Entry | None:
        """What we signed for the open step before a crash, if the log lacks it."""
        signed = self._signed.get(self._referee.step)
        entry = signed and self._referee.parse(signed.entry)
        return entry if entry and self._referee.fits(entry) and self._is_owed() else None

    def may_sign(self) -> bool:
        """Only on a log that holds our last entry: a stale or forked one cannot rewind us."""
        referee = self._referee
        if referee.offence and not referee.result:
            return False
        return self._is_owed() and (self._last is None or referee.holds(self._last))

    def must_decide(self) -> bool:
        return self._state.kind is bodies.Play and self.may_sign()

    def _is_owed(self) -> bool:
        return self.number in self._referee.waiting_for

    # Making entries

    def sign(self, body: Body, secrets: tuple[Secret, ...] = ()) -> Signed:
        state = self._state
        header = state.charter, state.step, state.head, self.number
        raw = bodies.bodies_of(state.charter.version).encode(body)
        return Signed(Entry.signed(self.signer, *header, raw).raw, secrets)

    def play(self, move: Move) -> Signed:
        """The entry for a decision. Raises `Illegal`."""
        self.view().check(move)
        need = self._state.game.need
        assert isinstance(need, Decide)
        move = need.mixed(move, self._scramble)
        return self.sign(self.play_body(move), move.secrets)

    def play_body(self, move: Move) -> bodies.Play:
        ctx = self._state.context(self.number)
        first = len(self._state.seals[self.number])
        seals = tuple(
            bodies.seal_of(ctx, slot, self._salt(ctx, slot, secret), secret)
            for slot, secret in enumerate(move.secrets, first)
        )
        return bodies.Play(move.verb, move.words, self.show(move.cards), seals)

    def forced_body(self) -> Body:
        """What the protocol demands now, at any step that is not a decision."""
        state, seed, deck = self._state, self._seed, self._state.deck
        ctx = state.context(self.number)
        match state.kind:
            case bodies.Key:
                proof = shares.prove_key(seed, ctx, self._x)
                return bodies.Key(seed.commitment(ctx), self._x @ G, proof, self.clock)
            case bodies.Pledge:
                return bodies.Pledge(bodies.pledge_of(ctx, seed.token("nonce", ctx)))
            case bodies.Nonce:
                pledged_in, _ = state.pledges[self.number]
                return bodies.Nonce(seed.token("nonce", pledged_in))
            case bodies.Shuffling:
                return bodies.Shuffling(*shuffle.shuffle(seed, ctx, deck.joint_key, deck.pile))
            case bodies.Shares:
                owed = deck.to_unlock(self.number, state.receivers)
                return bodies.Shares(*shares.make_shares(seed, ctx, self._x, owed))
            case bodies.Opening:
                return bodies.Opening(self._unseal())
            case bodies.Closing:
                return bodies.Closing(seed.raw, self._unseal())
        raise RuntimeError("a decision is the player's to make")

    def show(self, cards: Sequence[Card]) -> Showing | None:
        if not cards:
            return None
        held = self._places()
        places = tuple(held[card] for card in cards)
        bases = [self._state.deck.dealt[place].masked.A for place in places]
        ctx = self._state.context(self.number)
        return Showing(places, *shares.make_shares(self._seed, ctx, self._x, bases))

    def _unseal(self) -> tuple[Unsealed, ...]:
        opened = []
        for slot in self._state.to_open(self.number):
            secret = self._secret(slot)
            salt = self._salt(self._state.seals[self.number][slot].ctx, slot, secret)
            opened.append(Unsealed(salt, secret.words, self.show(secret.cards)))
        return tuple(opened)

    def _salt(self, ctx: Context, slot: int, secret: Secret) -> bytes:
        return self._seed.token("salt", ctx, slot, encode(secret))

    def _scramble(self, secrets: list[Secret]) -> None:
        ctx = self._state.context(self.number)
        order = self._seed.permutation(len(secrets), "order", ctx, encode(secrets))
        secrets[:] = [secrets[index] for index in order]
