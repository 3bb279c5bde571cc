"""The four verdicts, and the result that stands apart from them."""

from random import Random

import pytest

from bulbous_p2p.audit import forks, summary
from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.table.bodies import Closing, Opening, Play, Pledge, Shuffling
from bulbous_p2p.table.entry import next_head
from bulbous_p2p.table.state import TableState
from tests.audit.games import bakugan, duel, played, two_endings, two_results


def has_result_of(verdict, game):
    ending = game.head, game.result.totals, game.result.winners
    return (verdict.head, verdict.totals, verdict.winners) == ending


def test_a_whole_game_is_valid_and_all_of_it_is_counted(game):
    verdict, everyone = game.verdict, tuple(range(len(game.charter.players)))
    assert verdict.verdict == "valid" and has_result_of(verdict, game)
    assert verdict.signers == verdict.revealed == everyone
    assert verdict.checked.signatures == len(game.entries)
    assert verdict.checked.shuffles == len(game.of_kind(Shuffling))
    assert verdict.checked.moves == len(game.of_kind(Play))
    assert verdict.checked.seeds == len(everyone)


def test_order_and_duplicates_mean_nothing():
    game = duel()
    for entries in (game.entries, game.half, game.cheat()):
        mixed = Random(0).sample(entries * 2, 2 * len(entries))
        assert summary.as_json(game.audit(mixed)) == summary.as_json(game.audit(entries))


def test_a_withheld_seed_voids_nothing():
    game = duel()
    verdict = game.audit([*game.unclosed, *game.of_kind(Closing, seat=0)])
    assert verdict.verdict == "valid" and has_result_of(verdict, game)
    assert verdict.signers == verdict.revealed == (0,)
    assert "no true seed came from Rui" in " ".join(summary.assurances(verdict))


def test_a_missing_entry_is_waited_for_whatever_follows_it():
    game = duel()
    missing = game.of_kind(Play, seat=1)[9]
    verdict = game.audit([entry for entry in game.entries if entry is not missing])
    assert (verdict.verdict, verdict.waiting_for, verdict.totals) == ("unfinished", (1,), None)
    assert verdict.head == missing.parent


def test_a_file_cut_at_any_byte_blames_nobody():
    game = bakugan()
    data, charter_end = game.file(game.before(6)), len(game.file([]))
    for size in range(len(data)):
        verdict = audit_bytes(data[:size])
        assert verdict.verdict == ("damaged" if size < charter_end else "unfinished"), size


def test_a_file_altered_at_any_byte_is_damaged():
    game, rng = bakugan(), Random(0)
    data = game.file(game.before(4))
    for place in range(len(data)):
        altered = bytearray(data)
        altered[place] ^= 1 << rng.randrange(8)
        assert audit_bytes(bytes(altered)).verdict == "damaged", place


def test_a_game_with_a_deck_cut_or_altered_anywhere_blames_nobody():
    game, rng = duel(), Random(1)
    data = game.file()
    for place in rng.sample(range(len(game.file([])), len(game.file(game.unclosed))), 6):
        assert audit_bytes(data[:place]).verdict == "unfinished"
        altered = data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]
        assert audit_bytes(altered).verdict == "damaged"


@pytest.mark.parametrize(
    "data", [b"", b"\n", b"\x89PNG\r\n\x1a\n" + bytes(99), b"BULBOUS\n\0\x09" + bytes(99)]
)
def test_a_foreign_file_is_damaged(data):
    verdict = audit_bytes(data)
    assert (verdict.verdict, verdict.table_id, verdict.offence) == ("damaged", None, None)
    assert verdict.reason


def test_junk_or_another_tables_entries_leave_the_result():
    game = bakugan()
    for data in (game.file() + b"junk" * 9, game.file(game.entries + duel().entries[:9])):
        verdict = audit_bytes(data)
        assert verdict.verdict == "damaged" and has_result_of(verdict, game)


def test_an_offence_is_named_with_its_moment_and_comes_before_damage():
    game = duel()
    move = next(entry for entry in game.of_kind(Play, seat=1) if b"bet" in entry.body)
    data = game.file([*game.before(move.step), game.rival(move, words=("12",))])
    verdict = audit_bytes(data + b"junk" * 9)
    offence = verdict.offence
    assert (verdict.verdict, offence.seat, offence.step) == ("cheated", 1, move.step)
    assert summary.findings(verdict) == [
        "Rui broke a rule. A bet cannot have more cards than the hand.",
        f"When: round 1, trick 1 (step {move.step}). Offence: wrong-count.",
    ]


def test_a_wrong_seed_leaves_the_result():
    game = bakugan()
    [closing] = game.of_kind(Closing, game.loser)
    verdict = game.audit([*game.unclosed, game.rival(closing, seed=bytes(32))])
    assert verdict.offence.code == "wrong-seed" and has_result_of(verdict, game)
    assert "after the last move" in summary.findings(verdict)[1]


def test_a_conflict_signed_after_the_end_leaves_the_result_whatever_its_step():
    game = bakugan()
    for entry in (entry for entry in game.entries if entry.seat == game.loser):
        # One of these sorts before the true entry, and at a toss it is allowed.
        rivals = [
            game.sign(entry.seat, entry.step, entry.parent, Pledge(bytes([n]) * 32))
            for n in (0, 255)
        ]
        verdict = game.audit([*rivals, *game.entries])
        offence = verdict.offence
        assert (offence.seat, offence.step) == (entry.seat, entry.step)
        assert offence.code == "equivocation"
        assert has_result_of(verdict, game) and verdict.revealed == (0, 1)


def test_the_victim_of_a_fork_is_not_blamed():
    one, other, cheat = two_endings()
    victims = [entry for entry in other.entries if entry.seat != cheat]
    verdict = one.audit([*one.unclosed, *victims])
    assert verdict.offence is None


def test_of_two_endings_the_one_that_the_others_signed_counts():
    first, second, cheat = two_endings()
    for true, false in ((first, second), (second, first)):
        verdict = true.audit([*false.unclosed, *false.of_kind(Closing, cheat), *true.entries])
        assert (verdict.verdict, verdict.equivocators) == ("cheated", (cheat,))
        assert has_result_of(verdict, true)


def test_endings_that_agree_give_their_result_and_the_lowest_head_among_equals():
    game, _other, (loser, _), (ana, rui) = two_results()
    twin = game.reopened(loser)
    lowest = min(game, twin, key=lambda it: it.head)
    for entries in (game.unclosed + twin.unclosed, game.closed_by(ana) + twin.closed_by(rui)):
        verdict = game.audit(entries)
        assert (verdict.verdict, verdict.offence.seat) == ("cheated", loser)
        assert has_result_of(verdict, lowest)
    elsewhere = game.charter.names[rui if lowest is game else ana]
    said = [line for line in summary.assurances(verdict) if elsewhere in line]
    assert len(said) == 1 and "another ending with the same result" in said[0]
    assert "all give the same result" in summary.findings(verdict)[-1]


def test_of_endings_that_agree_the_head_is_the_one_that_most_steady_seats_signed():
    game, _other, (loser, _), (ana, _) = two_results()
    low, high = sorted((game, game.reopened(loser)), key=lambda it: it.head)
    assert has_result_of(game.audit(low.closed_by(loser) + high.closed_by(ana)), high)


def test_a_third_ending_with_other_totals_voids_nothing_that_the_steady_seats_signed():
    game, other, bettors, (ana, rui) = two_results()
    twin = game.reopened(bettors[0])
    verdict = game.audit(other.closed_by(*bettors) + game.closed_by(ana) + twin.closed_by(rui))
    assert has_result_of(verdict, min(game, twin, key=lambda it: it.head))


def test_of_endings_that_disagree_none_counts_unless_all_steady_seats_signed_one_result():
    game, other, bettors, (ana, rui) = two_results()
    twins = game.closed_by(ana) + game.reopened(bettors[0]).unclosed
    for rest in (other.closed_by(*bettors), other.closed_by(rui)):
        verdict = game.audit(twins + rest)
        assert (verdict.verdict, verdict.totals, verdict.winners) == ("cheated", None, None)
        assert "several endings" in summary.findings(verdict)[-1]


def test_a_flood_of_endings_hides_neither_the_signed_result_nor_its_head(monkeypatch):
    game, _other, (loser, _), (ana, rui) = two_results()
    twins = [game.reopened(loser, nonce) for nonce in range(30)]
    low, high = sorted(twins, key=lambda it: it.head)[-2:]
    flood = [twin.of_kind(Opening, loser)[-1] for twin in twins]
    monkeypatch.setattr(forks, "UNTRODDEN_BYTES", 0)
    assert has_result_of(game.audit(flood + low.closed_by(ana) + high.closed_by(rui)), low)


def test_the_only_ending_counts_though_everyone_equivocated_and_nobody_closed():
    game = bakugan()
    rivals = [game.rival(entry, commitment=bytes(32)) for entry in game.of_kind(Pledge)[:2]]
    verdict = game.audit([*rivals, *game.unclosed])
    assert verdict.equivocators == (0, 1) and has_result_of(verdict, game)


def test_a_flood_of_rivals_hides_no_result_and_is_not_checked_through(monkeypatch):
    game = played(game="bakugan", players=4)
    *others, pledge = game.of_kind(Pledge)[:4]
    flood = []
    for number in range(1000):
        rival = game.rival(pledge, commitment=number.to_bytes(32))
        head = next_head(game.charter.domain, pledge.parent, [*others, rival])
        flood += rival, game.sign(pledge.seat, pledge.step + 1, head, Pledge(bytes(32)))
    checked, check = [], TableState.check
    monkeypatch.setattr(TableState, "check", lambda *it: checked.append(it) or check(*it))
    monkeypatch.setattr(forks, "UNTRODDEN_BYTES", 10_000)
    monkeypatch.setattr(forks, "_HASHES", 0)
    assert has_result_of(game.audit([*flood, *game.entries]), game)
    assert len(checked) < len(game.entries) + 100
