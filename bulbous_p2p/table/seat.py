"""One player's secrets, and the entries that they make."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from nacl.exceptions import CryptoError

from bulbous_p2p.crypto import shares, shuffle
from bulbous_p2p.crypto.cards import Masked
from bulbous_p2p.crypto.group import G, NotInGroup
from bulbous_p2p.crypto.hashing import Context
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine.contract import Card, Decide, Illegal, Move, Secret, State, View
from bulbous_p2p.table import bodies
from bulbous_p2p.table.bodies import Body, Showing, Unsealed
from bulbous_p2p.table.charter import Charter, Credentials, Player
from bulbous_p2p.table.codec import Malformed, encode
from bulbous_p2p.table.entry import CONCESSION, RESIGNATION, Entry, Unsigned, next_head
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.state import TableState, key_context
from bulbous_p2p.table.tables import Tables


class ForgottenSeal(Exception):
    """The log holds a seal of ours whose contents this copy of our secrets lacks."""


@dataclass(frozen=True, slots=True)
class Signed:
    """An entry of ours, with the choices that it seals. Both are stored before it is sent."""

    entry: bytes
    secrets: tuple[Secret, ...] = field(default=(), repr=False)


class Seat:
    """Reads the public state from a referee, and keeps only what is secret.

    `joined` is the table at which these keys were new, if that is not the referee's.
    """

    def __init__(
        self,
        referee: Referee,
        credentials: Credentials,
        history: Iterable[Signed] = (),
        joined: Charter | None = None,
    ) -> None:
        self.joined = joined or referee.charter
        number = credentials.seat_in(self.joined)
        if number is None:
            raise ValueError("the charter does not hold these keys")
        self.number, self.player = number, self.joined.players[number]
        self.credentials, self.signer = credentials, credentials.signer
        self.referee = referee
        """Of the table to read and to sign at. The peer keeps it up to date."""
        self.consents = [self.joined.table_id]
        """The tables that we have consented to, in order. We play only at the last."""
        self.clock = 0
        """The time to put in our first entry."""
        self._seed = Seed(credentials.seed)
        self._x = self._seed.key(key_context(self.joined, number))
        self._cards: dict[Masked, Card] = {}  # so that each is decrypted once
        self._signed: dict[tuple[bytes, int], Entry] = {}  # by table and step
        self._secrets: dict[bytes, tuple[Secret, ...]] = {}  # by parent head
        self._last: dict[bytes, Entry] = {}  # by table
        self._shuffled_early: dict[Context, bodies.Shuffling] = {}
        for signed in history:
            self.remember(signed)

    @property
    def _state(self) -> TableState:
        return self.referee.state

    def sits_at(self, charter: Charter) -> bool:
        return charter is self.joined or charter.players[self.number] == self.player

    # What the player knows

    def view(self, state: State | None = None) -> View[State]:
        """Over the live state, or over a copy of it."""
        seals = {slot: self._secret(slot) for slot in self._state.unopened(self.number)}
        sealed = {card for secret in seals.values() for card in secret.cards}
        hand = tuple(card for card in self._places() if card not in sealed)
        return View(state or self._state.game, self.number, hand, seals)

    def _places(self) -> dict[Card, int]:
        held = self._state.deck.held
        return {self._card(place): place for place in held if held[place] == self.number}

    def _card(self, place: int) -> Card:
        deck = self._state.deck
        if (masked := deck.dealt[place].masked) not in self._cards:
            self._cards[masked] = deck.read(place, self._x)
        return self._cards[masked]

    def _secret(self, slot: int) -> Secret:
        seal = self._state.seals[self.number][slot]
        if seal.head not in self._secrets:
            raise ForgottenSeal
        return self._secrets[seal.head][seal.index]

    # When it may sign

    def remember(self, signed: Signed) -> None:
        """Note an entry that is safely stored. Its step can never be signed again."""
        entry = Entry.parse(self.joined.domain, signed.entry)
        if entry.seat == self.number:
            self._signed[entry.table_id, entry.step] = entry
            if entry.step < RESIGNATION:
                self._last[entry.table_id], self._secrets[entry.parent] = entry, signed.secrets
            if entry.step == 0 and entry.table_id not in self.consents:
                self.consents.append(entry.table_id)

    @property
    def last_step(self) -> int:
        """The last that we signed, whatever the transcript still holds. Before any, -1."""
        return max((step for _table_id, step in self._signed), default=-1)

    @property
    def has_resigned(self) -> bool:
        return (self.joined.table_id, RESIGNATION) in self._signed

    def stored_entries(self, tables: Tables) -> Iterator[Entry]:
        """What we signed before a crash, if the log lacks it and could take it now."""
        for table_id in self.consents:
            referee = tables.referees.get(table_id)
            entry = self._signed.get((table_id, referee.step if referee else 0))
            referee = tables.place(entry) if entry else None
            if entry and referee and referee.fits(entry) and self.number in referee.waiting_for:
                yield entry
            for step in (RESIGNATION, CONCESSION):
                entry = self._signed.get((table_id, step))
                if entry and entry not in tables.loose() and tables.place(entry):
                    yield entry

    def may_sign(self) -> bool:
        """Only on a log that holds our last entry: a stale or forked one cannot rewind us."""
        referee = self.referee
        table_id, last = referee.charter.table_id, self._last.get(referee.charter.table_id)
        if self.has_resigned or not self.sits_at(referee.charter):
            return False
        if self.number not in referee.waiting_for or (table_id, referee.step) in self._signed:
            return False
        has_left = table_id != self.consents[-1] or self._has_shown_seed_early()
        if not referee.result and (referee.offence or has_left):
            return False
        return last is None or referee.step == CONCESSION or referee.holds(last)

    def _has_shown_seed_early(self) -> bool:
        return any((table_id, CONCESSION) in self._signed for table_id in self.consents)

    def must_decide(self) -> bool:
        return self._state.kind is bodies.Play and self.may_sign()

    def may_consent(self, tables: Tables, charter: Charter) -> bool:
        """Only from where we stand, and along the one line that we have played on."""
        continues = charter.continues
        if not continues or self.has_resigned or not self.sits_at(charter):
            return False
        parent = tables.referees[continues.parent]
        bots = {
            it: charter.players[it]
            for it in charter.newcomers
            if charter.peer_of(it) == self.number
        }
        played = (entry for entry in self._last.values() if entry.step)
        return (
            continues.previous[self.number] == self.consents[-1]
            and charter.table_id not in self.consents
            and continues.anchor == parent.state.head
            and all(tables.is_on_line(charter, entry) for entry in played)
            and all(bot == self.stand_in(bot.name, seat) for seat, bot in bots.items())
            and not self._has_shown_seed_early()
        )

    # Making entries

    def sign(self, body: Body, secrets: tuple[Secret, ...] = ()) -> Signed:
        state = self._state
        header = state.charter, state.step, state.head, self.number
        raw = bodies.bodies_of(state.charter.version).encode(body)
        return Signed(Entry.signed(self.signer, *header, raw).raw, secrets)

    def consent(self, charter: Charter) -> Signed:
        body = bodies.bodies_of(charter.version).encode(bodies.Consent(charter.raw))
        return Signed(
            Entry.signed(self.signer, charter, 0, charter.table_id, self.number, body).raw
        )

    def stand_in(self, name: str, seat: int) -> Player:
        """A bot for us to run in a vacant seat. Its seed is good for our next consent alone."""
        nonce = self.joined.domain.digest("stand-in/nonce", self.consents[-1], self.number, seat)
        return self.credentials.for_stand_in(self.joined.domain, name, nonce).player(
            name, self.number
        )

    def stand_ins(self, charter: Charter) -> list["Seat"]:
        """The bots that a continuation gives us to run."""
        bots = (
            charter.players[it] for it in charter.newcomers if charter.peer_of(it) == self.number
        )
        keys = (self.credentials.for_stand_in(charter.domain, it.name, it.nonce) for it in bots)
        seats = [Seat(self.referee, own, joined=charter) for own in keys]
        for seat in seats:
            seat.clock = self.clock
        return seats

    def resignation(self) -> Signed:
        """It has only one form, so it can fork nothing."""
        header = self.joined, RESIGNATION, self.signer.public.raw, self.number
        return Signed(Entry.signed(self.signer, *header, b"").raw)

    def interrupted_move(self) -> Move | None:
        """What we chose for this decision at an earlier table. Another would tell of our hand."""
        need, family = self._state.game.need, bodies.bodies_of(self.joined.version)
        assert isinstance(need, Decide)
        heads = [head for head, topic in self._state.interrupted if topic == need.topic]
        for entry in reversed(self._last.values()) if heads else ():
            if entry.parent in heads and isinstance(body := family.decode(entry.body), bodies.Play):
                cards = tuple(map(self._card, body.cards.places if body.cards else ()))
                move = Move(body.verb, body.words, cards, self._secrets[entry.parent])
                with suppress(Illegal):
                    self.view().check(move)
                    return move
        return None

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
                ctx = state.key_contexts[self.number]
                proof = shares.prove_key(seed, ctx, self._x)
                return bodies.Key(seed.commitment(ctx), self._x @ G, proof, self.clock)
            case bodies.Pledge:
                return bodies.Pledge(bodies.pledge_of(ctx, seed.token("nonce", ctx)))
            case bodies.Nonce:
                pledged_in, _ = state.pledges[self.number]
                return bodies.Nonce(seed.token("nonce", pledged_in))
            case bodies.Shuffling:
                return self._shuffled_early.pop(ctx, None) or bodies.Shuffling(
                    *shuffle.shuffle(seed, ctx, deck.joint_key, deck.pile)
                )
            case bodies.Shares:
                owed = deck.to_unlock(self.number, state.receivers)
                return bodies.Shares(*shares.make_shares(seed, ctx, self._x, owed))
            case bodies.Blinding:
                z = seed.scalar("blind", ctx)
                return bodies.Blinding(z @ G, *shares.make_shares(seed, ctx, z, deck.to_blind()))
            case bodies.Unlocking:
                owed = deck.to_untag(self.number)
                return bodies.Unlocking(*shares.make_shares(seed, ctx, self._x, owed))
            case bodies.Opening:
                return bodies.Opening(self._unseal())
            case bodies.Closing:
                return bodies.Closing(seed.raw, self._unseal())
        raise RuntimeError("a decision is the player's to make")

    def early_shuffle(self, entry: Entry) -> Callable[[], None] | None:
        """If this entry is the shuffle before ours, a job that makes ours while it is checked.

        The result is filed under the head that the entry would make, so it is signed only if the
        entry is accepted. Until then the pile may hold anything, and a failure here means nothing.
        """
        referee, state = self.referee, self._state
        is_before_ours = state.kind is bodies.Shuffling and state.owed == (self.number - 1,)
        is_due = (entry.seat, entry.step) == (self.number - 1, state.step) and referee.fits(entry)
        if not (is_before_ours and is_due and self.sits_at(referee.charter)) or referee.offence:
            return None
        try:
            entry.authenticate(referee.charter)
            body = bodies.bodies_of(referee.charter.version).decode(entry.body)
        except (Unsigned, Malformed):
            return None
        if not isinstance(body, bodies.Shuffling) or len(body.pile) != len(state.deck.pile):
            return None
        head = next_head(referee.charter.domain, state.head, [entry])
        ctx, K = state.next_context(self.number, head), state.deck.joint_key

        def job() -> None:
            with suppress(NotInGroup, CryptoError):
                made = shuffle.shuffle(self._seed, ctx, K, body.pile)
                self._shuffled_early = {ctx: bodies.Shuffling(*made)}

        return job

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
