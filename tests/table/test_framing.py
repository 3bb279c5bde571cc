"""Nothing done to the network or to a transcript gets an honest seat blamed."""

from dataclasses import replace
from random import Random

import pytest

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.net import access
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.notes import CHAT
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat
from tests.table.crook import ANA, OLHA, RUI, CrookedTable
from tests.v1 import BODIES, parse

STRANGER = Signer(bytes(32))
ORDER = 2**252 + 27742317777372353535851937790883648493


@pytest.fixture
def table():
    table = CrookedTable()
    table.until("action")
    return table


def ruis(table):
    return [entries[RUI] for entries in table.referee.log if RUI in entries]


def verdict_with(table, *forged):
    """Offer entries to Ana, who must ignore them. Returns the verdict on a file that has them."""
    before = list(table.journals[ANA].entries)
    for raw in forged:
        table.peers[ANA].receive(table.keys[OLHA], Entries((raw,)), table.now)
    table.heartbeat()
    assert table.journals[ANA].entries == before
    assert [peer.referee.offence for peer in table.peers] == [None] * 3
    verdict = table.audit([*forged, *before])
    assert verdict.head == table.referee.state.head
    return verdict.verdict


def at_another_table(table):
    """Rui's first entry at a table with the very same keys."""
    other = Seat(Referee(replace(table.charter, name="Porch")), table.credentials[RUI])
    return other.sign(other.forced_body()).entry


def test_entries_sent_again(table):
    assert verdict_with(table, *(entry.raw for entry in ruis(table))) == "unfinished"


def test_an_entry_from_another_table(table):
    assert verdict_with(table, at_another_table(table)) == "damaged"


def test_an_entry_from_another_table_relabelled_for_this_one(table):
    relabelled = table.charter.table_id + at_another_table(table)[32:]
    assert verdict_with(table, relabelled) == "damaged"


def test_an_entry_moved_to_another_step(table):
    first, second, *_ = ruis(table)
    header = len(second.raw) - len(second.body) - 64
    assert verdict_with(table, second.raw[:header] + first.raw[header:]) == "damaged"


def test_an_entry_encoded_again(table):
    raw = ruis(table)[0].raw
    assert verdict_with(table, raw.replace(b"\xa3key", b"\xd9\x03key")) == "damaged"


def test_a_signature_encoded_again(table):
    raw = ruis(table)[0].raw
    s = int.from_bytes(raw[-32:], "little") + ORDER
    assert verdict_with(table, raw[:-32] + s.to_bytes(32, "little")) == "damaged"


@pytest.mark.parametrize("forger", ["a stranger", "Olha"])
def test_someone_else_signing_as_rui(table, forger):
    signer, real = STRANGER if forger == "a stranger" else table.crook.signer, ruis(table)[0]
    forged = Entry.signed(signer, table.charter, real.step, real.parent, RUI, b"junk")
    assert verdict_with(table, forged.raw) == "damaged"


def test_a_stranger_signing_for_a_seat_that_does_not_exist(table):
    forged = Entry.signed(STRANGER, table.charter, 0, table.charter.table_id, 3, b"")
    assert verdict_with(table, forged.raw) == "damaged"


def test_a_chat_line_passed_off_as_an_entry(table):
    note = table.peers[RUI].note(CHAT, "hello", 1)
    assert verdict_with(table, ruis(table)[0].raw[:-64] + note.signature) == "damaged"


def test_a_stranger_is_not_heard_and_gets_no_entry(table):
    legal = table.signed(table.crook.play_body(moves.PASS))
    asking = replace(table.peers[RUI].status(), step=0, held=())
    for message in (Entries((legal.raw,)), asking):
        table.peers[ANA].receive(bytes(32), message, table.now)
    assert not table.wire and not table.referee.holds(legal)


def test_any_entry_dropped_from_a_file(table):
    entries = table.journals[ANA].entries
    for index, dropped in enumerate(map(parse, entries)):
        verdict = table.audit(entries[:index] + entries[index + 1 :])
        assert (verdict.verdict, verdict.waiting_for) == ("unfinished", (dropped.seat,))


def test_a_file_with_its_entries_doubled_and_out_of_order(table):
    entries = table.journals[ANA].entries * 2
    Random(0).shuffle(entries)
    assert table.audit(entries) == table.verdicts()[ANA]


def test_the_victims_of_a_fork_are_not_blamed_when_its_branches_are_spliced(table):
    table.tell(ANA, table.crook.play_body(moves.PASS))
    table.tell(RUI, table.crook.play_body(moves.swap(table.hand()[0])))
    anas, ruis = (table.journals[seat].entries for seat in (ANA, RUI))
    answer = parse(ruis[-1])
    assert answer.seat == RUI and not table.referee.fits(answer)

    assert table.audit([*anas, answer.raw]).verdict == "unfinished"
    assert table.audit(anas + ruis).offence.seat == OLHA


def test_an_entry_on_an_unknown_parent_is_not_answered(table):
    table.tell(ANA, BODIES.encode(table.crook.play_body(moves.PASS)), parent=bytes(32))
    assert verdict_with(table) == "unfinished"


def test_an_old_charter_offered_again_is_not_signed(table):
    rejoined = replace(table.credentials[RUI], nonce=bytes(32))
    assert table.credentials[RUI].seat_in(table.charter) == RUI
    assert rejoined.seat_in(table.charter) is None
    with pytest.raises(ValueError, match="does not hold these keys"):
        Seat(Referee(table.charter), rejoined)


def test_the_proof_of_a_private_code_cannot_be_echoed_or_passed_on():
    code = access.AccessKey.with_code(access.new_code(Random(0)), bytes(32))
    guest, host, stranger = (bytes([number]) * 32 for number in range(3))
    proof = access.proof(code, "visitor", guest, stranger)
    assert access.is_proved(code, proof, "visitor", guest, stranger)
    assert not access.is_proved(code, proof, "table", guest, stranger)
    assert not access.is_proved(code, proof, "visitor", stranger, guest)
    assert not access.is_proved(code, proof, "visitor", stranger, host)
