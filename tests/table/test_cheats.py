"""The catalogue of cheats. Olha tells only Ana, so Rui learns of each from Ana's evidence."""

from dataclasses import replace

import pytest

from bulbous_p2p.crypto import shares, shuffle
from bulbous_p2p.crypto.group import IDENTITY, ONE, G, Point, Scalar
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine.contract import Move, Secret
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import JOKERS
from bulbous_p2p.table.bodies import Closing, Key, Nonce, Opening, Play, Pledge, Shares, Shuffling
from tests.crypto.bad_points import ORDER_2
from tests.table.crook import ANA, OLHA, RUI, CrookedTable
from tests.v1 import BODIES, face_down

OTHER_SEED = Seed(bytes(32))
PASS = Play("pass", (), None, ())


@pytest.fixture
def table():
    return CrookedTable()


def about_to_bet(playable=0, unplayable=0):
    return CrookedTable.at(
        "action", lambda it: len(it.hand(True)) >= playable and len(it.hand(False)) >= unplayable
    )


# Keys


def test_a_rogue_key_that_cancels_the_others(table):
    honest = table.until(Key)
    rogue = honest.key - table.heard(ANA).key - table.heard(RUI).key
    table.tell(ANA, replace(honest, key=rogue))
    assert table.offence() == "bad-key-proof"


def test_a_key_copied_with_its_proof(table):
    table.until(Key)
    table.tell(ANA, table.heard(ANA))
    assert table.offence() == "bad-key-proof"


@pytest.mark.parametrize("point", [IDENTITY, Point(bytes(32)), G + Point(bytes(32))])
def test_a_key_outside_the_group(table, point):
    table.tell(ANA, replace(table.until(Key), key=point))
    assert table.offence() == "malformed"


# Tosses


def test_a_toss_biased_after_seeing_the_other_nonces(table):
    table.until(Nonce)
    table.tell(ANA, Nonce(table.heard(ANA).nonce[::-1]))
    assert table.offence() == "toss-mismatch"


def test_a_pledge_copied_in_order_to_copy_the_nonce(table):
    table.until(Pledge)
    table.get_away_with(table.heard(ANA))
    table.until(Nonce)
    table.tell(ANA, table.heard(ANA))
    assert table.offence() == "toss-mismatch"


def test_a_nonce_in_place_of_the_pledge(table):
    table.until(Pledge)
    table.tell(ANA, Nonce(bytes(32)))
    assert table.offence() == "wrong-kind"


# Shuffles


def shuffled_into(table, change):
    """A changed pile, with the best proof that Olha can make for it."""
    pile = change(table.until(Shuffling).pile)
    ctx, deck = table.table_state.context(OLHA), table.table_state.deck
    mix = shuffle.Mix.derived(Seed(table.credentials[OLHA].seed), ctx, len(pile))
    return Shuffling(pile, shuffle.prove(OTHER_SEED, ctx, deck.joint_key, deck.pile, pile, mix))


def test_a_deck_stacked_with_a_chosen_card_on_top(table):
    def stack(pile):
        return face_down(34, table.table_state.deck.joint_key), *pile[1:]

    table.tell(ANA, shuffled_into(table, stack))
    assert table.offence() == "bad-shuffle"


def test_a_deck_with_a_card_duplicated_under_another_mask(table):
    def duplicate(pile):
        return pile[1].remasked(ONE, table.table_state.deck.joint_key), *pile[1:]

    table.tell(ANA, shuffled_into(table, duplicate))
    assert table.offence() == "bad-shuffle"


def test_a_deck_with_a_card_left_out(table):
    honest = table.until(Shuffling)
    table.tell(ANA, replace(honest, pile=honest.pile[1:]))
    assert table.offence() == "bad-shuffle"


def test_a_shuffle_copied_from_the_seat_before(table):
    table.until(Shuffling)
    table.tell(ANA, table.referee.log[-2][RUI].body)
    assert table.offence() == "bad-shuffle"


def test_a_proof_with_an_unreduced_scalar(table):
    honest = table.until(Shuffling)
    order = 2**252 + 27742317777372353535851937790883648493
    same = Scalar.small(int.from_bytes(honest.proof.s1.raw, "little") + order)
    table.tell(ANA, replace(honest, proof=replace(honest.proof, s1=same)))
    assert table.offence() == "malformed"


# Deals


def test_a_false_share_that_would_change_a_rivals_card(table):
    honest = table.until(Shares)
    table.tell(ANA, replace(honest, shares=(honest.shares[0] + G, *honest.shares[1:])))
    assert table.offence() == "bad-share"


def test_shares_made_and_proved_with_another_key(table):
    table.until(Shares)
    owed = table.table_state.deck.to_unlock(OLHA, table.table_state.receivers)
    ctx = table.table_state.context(OLHA)
    table.tell(ANA, Shares(*shares.make_shares(OTHER_SEED, ctx, Scalar.small(7), owed)))
    assert table.offence() == "bad-share"


def test_a_share_withheld(table):
    honest = table.until(Shares)
    table.tell(ANA, replace(honest, shares=honest.shares[:-1]))
    assert table.offence() == "bad-share"


# Cards


def swap_of_one(table):
    table.until("action")
    return table.crook.play_body(moves.swap(table.hand()[0]))


def test_a_card_from_a_rivals_hand(table):
    honest = swap_of_one(table)
    anas = next(place for place, seat in table.table_state.deck.held.items() if seat == ANA)
    table.tell(ANA, replace(honest, cards=replace(honest.cards, places=(anas,))))
    assert table.offence() == "card-not-held"


def test_a_card_that_is_still_in_the_pile(table):
    honest = swap_of_one(table)
    top = len(table.table_state.deck.dealt)
    table.tell(ANA, replace(honest, cards=replace(honest.cards, places=(top,))))
    assert table.offence() == "card-not-held"


def test_a_card_turned_into_its_neighbour_as_it_is_shown(table):
    honest = swap_of_one(table)
    [share] = honest.cards.shares
    table.tell(ANA, replace(honest, cards=replace(honest.cards, shares=(share - G,))))
    assert table.offence() == "bad-share"


def test_a_card_played_again_on_a_later_turn(table):
    first = swap_of_one(table)
    table.get_away_with(first)
    table.until("action")
    table.tell(ANA, first)
    assert table.offence() == "card-twice"


def test_one_card_counted_twice_in_a_bet():
    table = about_to_bet(playable=1)
    table.seal(moves.bet(*table.hand(True)[:1] * 2))
    table.tell(ANA, table.until(Opening))
    assert table.offence() == "card-twice"


def test_a_swap_of_three_cards(table):
    table.until("action")
    table.play(moves.swap(*table.hand()[:3]))
    assert table.offence() == "swap-count"


def test_a_hand_kept_over_the_limit():
    table = CrookedTable.at("action", lambda it: len(it.hand()) == 7)
    table.get_away_with(PASS)
    table.until("discard")
    table.play(moves.discard())
    assert table.offence() == "discard-count"


# Seals


def test_a_bet_changed_after_it_was_sealed():
    table = about_to_bet(playable=2)
    sealed, better, *_ = table.hand(True)
    table.seal(moves.bet(sealed))
    [honest] = table.until(Opening).seals
    table.tell(ANA, Opening((replace(honest, cards=table.crook.show([better])),)))
    assert table.offence() == "opening-mismatch"


def test_a_seal_copied_in_order_to_copy_its_opening(table):
    table.until("activate")
    table.get_away_with(table.heard(ANA), (Secret(),))
    table.until(Opening)
    table.tell(ANA, table.heard(ANA))
    assert table.offence() == "opening-mismatch"


def test_a_seal_left_shut(table):
    table.until(Opening)
    table.tell(ANA, Opening(()))
    assert table.offence() == "opening-mismatch"


def test_an_off_colour_bet():
    table = about_to_bet(unplayable=1)
    table.seal(moves.bet(table.hand(False)[0]))
    table.tell(ANA, table.until(Opening))
    assert table.offence() == "wrong-colour"


def test_two_cards_bet_as_one():
    table = about_to_bet(playable=2)
    table.seal(replace(moves.bet(*table.hand(True)[:2]), words=("1",)))
    table.tell(ANA, table.until(Opening))
    assert table.offence() == "wrong-count"


def test_a_bet_of_more_cards_than_the_hand_holds(table):
    table.until("action")
    table.tell(ANA, Play("bet", ("8",), None, (bytes(32),)))
    assert table.offence() == "wrong-count"


def test_a_bet_of_nothing(table):
    table.until("action")
    table.play(moves.bet())
    assert table.offence() == "empty-bet"


def test_a_joker_in_a_tie_break():
    table = CrookedTable.at("tiebreak", lambda it: not JOKERS.isdisjoint(it.hand()))
    table.seal(moves.tiebreak(min(JOKERS.intersection(table.hand()))))
    table.tell(ANA, table.until(Opening))
    assert table.offence() == "joker-in-tiebreak"


def test_a_rivals_creature_activated(table):
    table.until("activate")
    table.seal(moves.activate(table.table_state.game.reserves[ANA][0].name))
    table.tell(ANA, table.until(Opening))
    assert table.offence() == "bad-activation"


# Turns


def test_a_move_out_of_turn(table):
    table.play_until(lambda it: it.state.kind is Play and OLHA not in it.state.owed)
    table.tell(ANA, PASS)
    assert table.offence() == "out-of-turn"


def test_a_move_slipped_into_a_step_that_has_closed(table):
    table.until("action")
    step = next(step for step, entries in enumerate(table.referee.log) if OLHA not in entries)
    table.tell(ANA, PASS, step=step)
    assert table.offence() == "out-of-turn"


def test_a_move_that_the_game_does_not_have(table):
    table.until("action")
    table.play(Move("win"))
    assert table.offence() == "wrong-move"


def test_a_trick_for_a_creature_that_is_not_in_the_centre(table):
    table.until("target")
    table.play(moves.target(table.table_state.game.reserves[OLHA][0].name))
    assert table.offence() == "bad-target"


def test_a_legal_move_in_another_encoding(table):
    table.until("action")
    table.tell(ANA, BODIES.encode(PASS).replace(b"\xa4pass", b"\xd9\x04pass"))
    assert table.offence() == "malformed"


# Equivocation


def test_one_move_to_ana_and_another_to_rui(table):
    swap = swap_of_one(table)
    table.tell(ANA, PASS)
    table.tell(RUI, swap)
    table.heartbeat()
    assert table.offence() == "equivocation"


def test_a_move_taken_back(table):
    swap, step = swap_of_one(table), table.table_state.step
    table.get_away_with(PASS)
    table.until("action")
    table.tell(ANA, swap, step=step)
    assert table.offence() == "equivocation"


def test_a_legal_move_to_ana_and_a_forbidden_one_to_rui(table):
    table.until("action")
    table.tell(ANA, PASS)
    table.tell(RUI, b"junk")
    assert table.offence() == "equivocation"


def test_two_forbidden_moves_while_ana_and_rui_cannot_talk(table):
    table.until("action")
    table.tell(ANA, b"junk")
    table.tell(RUI, Nonce(bytes(32)))
    table.wire.clear()
    table.heartbeat()
    assert table.offence() == "equivocation"


def test_two_entries_for_a_step_that_is_still_to_come(table):
    table.until("action")
    table.tell(ANA, b"one", step=9000, parent=bytes(32))
    table.tell(ANA, b"other", step=9000, parent=bytes(32))
    assert table.offence() == "equivocation"


def test_of_several_offences_everyone_names_the_earliest(table):
    table.until("action")
    table.tell(ANA, b"junk")
    table.tell(RUI, Pledge(bytes(32)), step=1)
    table.wire.clear()
    table.heartbeat()
    assert table.offence() == "equivocation"


# After the end, when the result must stand


def assert_the_result_stands(table):
    result, head = table.referee.result, table.referee.state.head
    for verdict in table.verdicts():
        assert (verdict.head, verdict.totals) == (head, result.totals)


def test_a_wrong_seed(table):
    table.tell(ANA, replace(table.until(Closing), seed=OTHER_SEED.raw))
    assert table.offence() == "wrong-seed"
    assert_the_result_stands(table)


def test_a_sound_shuffle_that_does_not_come_from_the_seed(table):
    table.until(Shuffling)
    ctx, deck = table.table_state.context(OLHA), table.table_state.deck
    table.get_away_with(Shuffling(*shuffle.shuffle(OTHER_SEED, ctx, deck.joint_key, deck.pile)))
    table.tell(ANA, table.until(Closing))
    assert table.offence() == "shuffle-not-from-seed"
    assert_the_result_stands(table)


def test_a_conflict_signed_after_the_end(table):
    swap, step = swap_of_one(table), table.table_state.step
    table.get_away_with(PASS)
    table.until(Closing)
    table.tell(ANA, swap, step=step)
    assert table.offence() == "equivocation"
    assert_the_result_stands(table)


def test_a_seed_withheld_is_no_offence_and_voids_nothing(table):
    table.until(Closing)
    assert {(it.verdict, it.revealed) for it in table.verdicts()} == {("valid", (ANA, RUI))}
    assert_the_result_stands(table)


def test_a_share_with_a_point_of_small_order_hidden_in_it(table):
    """With an even challenge that point would drop out of the proof, and spoil the card."""
    honest = table.until(Shares)
    A = table.table_state.deck.to_unlock(OLHA, table.table_state.receivers)
    S = [honest.shares[0] + ORDER_2, *honest.shares[1:]]
    x, ctx = table.crook._x, table.table_state.context(OLHA)
    seeds = (Seed(bytes([attempt]) * 32) for attempt in range(64))
    proofs = (shares._prove("share-proof", it, ctx, x, [G, *A], [x @ G, *S]) for it in seeds)
    table.tell(ANA, Shares(tuple(S), next(it for it in proofs if it.c.raw[0] % 2 == 0)))
    assert table.offence() == "bad-share"
