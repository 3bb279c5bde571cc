"""With the transcript so far and every secret of three seats, the fourth's cards stay hidden."""

import gc
from dataclasses import is_dataclass

import pytest

from bulbous_p2p.crypto.group import ZERO
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import DECK
from bulbous_p2p.store.seat_file import Keys, Own
from bulbous_p2p.table.bodies import Opening, seal_of
from tests.table.crook import OLHA, CrookedTable
from tests.table.harness import Table
from tests.v1 import BODIES, face, parse

FACES = {face(number): card for number, card in enumerate(DECK, 1)}
SEATS = range(4)


@pytest.fixture(scope="module")
def table():
    """Past a reshuffle, with cards in the pile and a bet face down."""

    def is_ripe(referee):
        state = referee.state.game
        return referee.checked.shuffles > 4 and state.pile and state.bets

    table = Table(players=4, shared=True).play_until(is_ripe)
    assert is_ripe(table.referee)
    return table


def published(table):
    return b"".join(table.journals[0].entries)


def key_of(table, *seats):
    contexts = table.referee.state.key_contexts
    return sum((Seed(table.credentials[seat].seed).key(contexts[seat]) for seat in seats), ZERO)


def readings(table, card, key):
    """The faces that a card could be, given a key, and perhaps one more share from the file."""
    rest, file = card.B - key @ card.A, published(table)
    return {name for point, name in FACES.items() if rest == point or (rest - point).raw in file}


@pytest.mark.parametrize("victim", SEATS)
def test_three_seats_cannot_read_the_pile(table, victim):
    three = key_of(table, *(seat for seat in SEATS if seat != victim))
    for card in table.referee.state.deck.pile:
        assert not readings(table, card, three)
        assert len(readings(table, card, three + key_of(table, victim))) == 1


@pytest.mark.parametrize("victim", SEATS)
def test_three_seats_cannot_read_the_fourth_hand_or_bet(table, victim):
    """The three shares are already off a dealt card. Taking them off again must not help either."""
    three = key_of(table, *(seat for seat in SEATS if seat != victim))
    deck, view = table.referee.state.deck, table.seats[victim].view()
    held = [deck.dealt[place].masked for place, seat in deck.held.items() if seat == victim]
    assert not any(readings(table, card, key) for card in held for key in (ZERO, three))

    own = {name for card in held for name in readings(table, card, key_of(table, victim))}
    assert own == {*view.hand, *(card for seal in view.seals.values() for card in seal.cards)}


def test_the_same_attack_does_read_a_card_once_it_is_shown(table):
    shown = [card for card in table.referee.state.deck.dealt if card.face]
    assert shown and all(readings(table, card.masked, ZERO) == {card.face} for card in shown)


def test_no_seed_or_key_is_in_the_transcript_before_the_end(table):
    for seat, own in enumerate(table.credentials):
        for secret in (own.seed, own.identity, own.transport, key_of(table, seat).raw):
            assert secret not in published(table)


def test_a_bet_cannot_be_confirmed_by_guessing_until_it_is_opened():
    table = CrookedTable.at("action", lambda it: it.hand(True))
    bet = moves.bet(table.hand(True)[0])
    table.seal(bet)
    seals = table.table_state.seals[OLHA]
    seal, slot = seals[-1], len(seals) - 1

    def some_salt_fits():
        file = b"".join(table.journals[OLHA].entries)
        salts = (file[at : at + 32] for at in range(len(file) - 31))
        return any(seal_of(seal.ctx, slot, it, *bet.secrets) == seal.commitment for it in salts)

    opening = table.until(Opening)
    assert not some_salt_fits()
    table.get_away_with(opening)
    assert some_salt_fits()


def test_a_sealed_tie_break_looks_the_same_with_a_card_or_without():
    table = CrookedTable.at("tiebreak")
    with_card, *_, without = table.crook.view().moves()
    one, other = (parse(table.crook.play(move).entry) for move in (with_card, without))
    [seal], [other_seal] = BODIES.decode(one.body).seals, BODIES.decode(other.body).seals
    assert with_card.spent and not without.spent
    assert len(one.raw) == len(other.raw)
    assert one.body.replace(seal, other_seal) == other.body


def ours_within(*roots):
    """Every object of the product's own classes that can be reached from these."""
    seen, pending = {}, list(roots)
    while pending:
        it = pending.pop()
        is_ours = type(it).__module__.startswith("bulbous_p2p")
        if id(it) not in seen and (is_ours or isinstance(it, list | tuple | dict)):
            seen[id(it)] = it
            pending += gc.get_referents(it)
            if is_ours:
                yield it


def test_no_repr_shows_a_secret(table):
    state, signed = table.referee.state.game, table.journals[0].signed
    door_secret = bytes(range(32))
    keys = Keys(table.charter.raw, tuple(table.credentials), (), (bytes(32), door_secret))
    views = [seat.view() for seat in table.seats]
    choices = [move for view in views for move in view.moves() if move.verb == "bet"]
    hidden = {card for view in views for card in view.hand}
    secrets = [door_secret, *(key_of(table, seat).raw for seat in SEATS)]
    secrets += [it for own in table.credentials for it in (own.seed, own.identity, own.transport)]
    public = {id(it) for it in ours_within(state, table.referee)}

    private = ours_within(table.peers[0], keys, views, choices, [Own(it) for it in signed])
    shown = [repr(it) for it in private if id(it) not in public and is_dataclass(it)]
    text = "\n".join([*shown, *map(repr, table.seats)])
    assert {"Seed", "Scalar", "Secret", "View", "Credentials"} <= {it.split("(")[0] for it in shown}
    assert not [it for it in secrets if repr(it)[2:-1] in text or it.hex() in text]
    assert not [card for card in hidden if repr(card) in text]
