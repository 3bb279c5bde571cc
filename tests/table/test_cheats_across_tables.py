"""Each check of protocol 2 convicts Olha, and nothing that she can assemble convicts another."""

from dataclasses import replace

import pytest

from bulbous_p2p.audit import copies, results
from bulbous_p2p.crypto.group import G
from bulbous_p2p.engine.open_game import Tossed
from bulbous_p2p.store import transcript
from bulbous_p2p.table import continuation
from bulbous_p2p.table.bodies import Blinding, Consent, Nonce, Play, Unlocking, bodies_of
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.entry import CONCESSION, RESIGNATION, Entry
from bulbous_p2p.table.limits import PROPOSALS
from tests.table.departures import Departures

ANA, RUI, OLHA, TARAS = range(4)


def begun(game="bakugan", players=4):
    """Each seat on its own computer, at the second decision."""
    table = Departures(game, players, shared=False)
    first = table.run_to(lambda it: it.state.kind is Play).referee.step
    return table.run_to(lambda it: it.state.kind is Play and it.step > first)


def signed(seat, charter, step, parent, body=b""):
    raw = body if isinstance(body, bytes) else bodies_of(charter.version).encode(body)
    return Entry.signed(seat.signer, charter, step, parent, seat.number, raw).raw


def tell_ana(table, *entries):
    for entry in entries:
        table.peers[ANA].receive(table.keys[OLHA], Entries((entry,)), table.now)
    table.deliver()


def convictions(table):
    """Once Ana, Rui and the audits of their files agree on them."""
    found = []
    for seat in (ANA, RUI):
        verdict = table.audit(table.journals[seat].entries)
        assert verdict.offences == table.peers[seat].tables.offences_on(table.peers[seat].referee)
        assert verdict.verdict == ("cheated" if verdict.offences else "unfinished")
        assert not verdict.offences or verdict.reason.startswith("Olha ")
        found.append([(it.seat, it.code) for it in verdict.offences])
    assert found[0] == found[1]
    return found[0]


@pytest.mark.parametrize(
    ("kind", "code", "spoil"),
    [
        (Blinding, "bad-blinding", lambda it: replace(it, images=(G, *it.images[1:]))),
        (Blinding, "bad-blinding", lambda it: replace(it, images=it.images[:-2])),
        (Unlocking, "bad-unlocking", lambda it: replace(it, shares=(*it.shares[:-1], G))),
    ],
)
def test_a_false_part_in_the_new_pile(kind, code, spoil):
    table = begun("bulbous")
    charter = table.replace(TARAS)
    table.run_to(lambda it: it.charter == charter and it.state.kind is kind)
    olha = table.seat(OLHA)
    tell_ana(table, olha.sign(spoil(olha.forced_body())).entry)
    assert convictions(table) == [(OLHA, code)]


def test_a_consent_that_carries_another_charter():
    table = begun()
    charter, other = table.proposal(TARAS), table.proposal(TARAS)
    table.peers[ANA].consent(charter)
    tell_ana(table, signed(table.seat(OLHA), charter, 0, charter.table_id, Consent(other.raw)))
    assert convictions(table) == [(OLHA, "bad-consent")]


def test_two_consents_that_leave_one_table():
    table = begun()
    tell_ana(table, *(table.seat(OLHA).consent(table.proposal(TARAS)).entry for _ in range(2)))
    assert convictions(table) == [(OLHA, "equivocation")]


def test_play_on_two_lines():
    """Olha goes on with Ana and Rui, and then plays on at the first table too."""
    table, old_line = (begun().run_to(lambda it: it.waiting_for == (OLHA,)) for _ in range(2))
    first, anchor = table.referee, table.referee.step
    charter = table.replace(TARAS)
    table.run_to(lambda it: it.charter == charter and it.step > 3 and OLHA in it.log[-2])
    assert convictions(table) == []

    old_line.run_to(lambda it: it.step > anchor + 1 and OLHA in it.log[-2])
    tell_ana(table, *old_line.referee.kept())
    assert first.step > anchor + 1
    assert (OLHA, "equivocation") in [
        (it.seat, it.code) for it in table.audit(table.entries).offences
    ]


def test_a_cheat_is_replaced_and_the_conviction_stands_beside_the_result():
    table = begun(players=3)
    tell_ana(table, *(table.seat(OLHA).consent(table.proposal(RUI)).entry for _ in range(2)))
    table.replace(OLHA, why="convicted")
    verdict = table.finish()
    assert (verdict.verdict, verdict.convicted, verdict.rated) == ("cheated", (OLHA,), True)
    assert verdict.winners and results.places(verdict)[OLHA] == 3


def test_a_winner_by_resignation_who_closes_with_a_false_seed():
    table = begun(players=2)
    table.paused = lambda seat: True
    table.peers[ANA].resign()
    table.deliver()
    rui = table.seats[RUI]
    assert rui.referee.step == CONCESSION
    forged = rui.sign(replace(rui.forced_body(), seed=bytes(32))).entry
    verdict = table.audit([*table.entries, forged])
    assert (verdict.verdict, verdict.offence.seat, verdict.offence.code) == (
        "cheated",
        RUI,
        "wrong-seed",
    )


# Attempts to frame an honest seat


def test_an_honest_seat_consents_once_to_rival_proposals_and_again_only_in_turn():
    table = begun()
    rui, rivals = table.peers[RUI], [table.proposal(TARAS, peer=table.peers[OLHA]) for _ in "ab"]
    assert [rui.consent(it) for it in rivals] == [True, False]
    table.deliver()
    assert rui.consent(table.proposal(TARAS))
    table.deliver()
    assert convictions(table) == []


def test_an_honest_seat_does_not_go_back_to_an_earlier_head():
    table = begun()
    stale = table.proposal(TARAS)
    table.to_step(table.referee.step + 3)
    tell_ana(table, table.seat(OLHA).consent(stale).entry)
    assert not any(table.peers[seat].consent(stale) for seat in (ANA, RUI))
    assert convictions(table) == []


def test_a_move_in_the_open_step_and_then_a_consent_are_one_line():
    table = begun()
    table.paused = lambda seat: False
    table = table.run_to(lambda it: len(it.waiting_for) > 1)
    table.paused = lambda seat: seat.number == TARAS
    table.play_until()
    assert table.referee.waiting_for == (TARAS,)
    charter = table.replace(TARAS)
    table.run_to(lambda it: it.charter == charter and it.step > 4)
    assert convictions(table) == []


def test_a_resignation_counts_only_from_its_own_signer_and_at_its_own_table():
    table, elsewhere = begun(), Departures("bakugan", 3, shared=False)
    assert elsewhere.charter.players[RUI] == table.charter.players[RUI]
    rui, genuine = table.charter.players[RUI], elsewhere.seats[RUI].resignation().entry
    by_olha = Entry.signed(
        table.seat(OLHA).signer, table.charter, RESIGNATION, rui.identity.raw, RUI, b""
    )
    attempts = [genuine, table.charter.table_id + genuine[32:], by_olha.raw]
    tell_ana(table, *attempts)
    assert not table.peers[ANA].tables.resignations and convictions(table) == []
    verdict = table.audit([*table.entries, *attempts])
    assert (verdict.verdict, verdict.resigned) == ("damaged", ())


def test_entries_spliced_from_one_line_into_another_blame_nobody():
    table = begun()
    charter = table.replace(TARAS)
    table.run_to(lambda it: it.charter == charter and it.step > 4)
    ids = table.charter.table_id, charter.table_id
    spliced = [ids[raw[:32] == ids[0]] + raw[32:] for raw in table.entries]
    tell_ana(table, *spliced)
    assert convictions(table) == []
    assert table.audit([*table.entries, *spliced]).verdict == "damaged"


def test_the_others_cannot_hang_a_resignation_or_their_own_bots_offence_on_an_absent_player():
    table = begun(players=3)
    charter = table.replace(OLHA, why="convicted")
    table.run_to(lambda it: it.charter == charter and it.step > 0)
    bot, head = table.seat(OLHA), table.referee.state.head
    tell_ana(table, *(signed(bot, charter, 1, head, junk) for junk in (b"a", b"b")))
    verdict = table.audit([*table.entries, bot.resignation().entry])
    assert verdict.reason.startswith(f"{bot.player.name} (a newcomer) ")
    assert (verdict.convicted, verdict.resigned, verdict.replaced[0].why) == ((), (), "away")
    assert results.result_of(verdict).seats[OLHA].outcome == "replaced"


def test_one_seat_can_open_only_so_many_tables():
    table = begun()
    olha, ana = table.peers[OLHA], table.peers[ANA]
    olha.tables._proposals.subtract(
        {((table.charter.table_id, OLHA), True): 10}
    )  # a changed client
    for _ in range(PROPOSALS + 10):
        assert olha.consent(table.proposal(TARAS, peer=olha))
        table.deliver()
    assert len(ana.tables.referees) == 1 + PROPOSALS


def test_a_newcomer_that_nobody_agreed_to_cannot_cheat_in_an_honest_players_name():
    table = begun()
    olha, first = table.seat(OLHA), table.referee
    previous = [first.charter.table_id] * 4
    charter = continuation.proposal(first, previous, {RUI: (olha.stand_in("Rui", RUI), "away")})
    [double] = olha.stand_ins(charter)
    tell_ana(table, olha.consent(charter).entry, signed(double, charter, 0, charter.table_id))
    assert table.peers[ANA].tables.offences and convictions(table) == []


def test_a_bot_of_ours_is_run_only_with_a_seed_that_is_new():
    table = begun()
    earlier = table.proposal(TARAS)
    table.peers[ANA].consent(earlier)
    table.deliver()
    copied = table.proposal(TARAS)
    assert not table.peers[ANA].consent(replace(copied, players=earlier.players))
    assert table.peers[ANA].consent(copied)


# Attempts to change a result


def test_a_continuation_that_keeps_every_seat_does_not_change_a_toss():
    tosses = []
    for detours in range(2):
        table = begun().run_to(lambda it: it.state.kind is Nonce)
        told = len(table.referee.state.served)
        if detours:
            table.peers[OLHA].consent(table.proposal(TARAS, peer=table.peers[OLHA]))
            table.deliver()
            table.replace()
        table.run_to(lambda it, told=told: sum(map(is_toss, it.state.served[told:])) > 0)
        tosses.append((table.referee.state._pledged, table.referee.state.served[told]))
    assert table.referee.charter != table.charter and tosses[0] == tosses[1]


def is_toss(served):
    return isinstance(served, Tossed)


def test_a_consent_that_arrives_late_does_not_reopen_a_win_by_resignation():
    table = begun(players=3)
    ana, rui, olha = table.peers
    olha.resign()
    table.deliver()
    charter = table.proposal(OLHA, why="resigned")
    table.paused = lambda seat: False
    ana.consent(charter)
    table.deliver()
    late = rui.seats[0].consent(charter).entry
    rui.resign()
    table.deliver()
    tell_ana(table, late)
    verdict = table.audit(table.entries)
    assert (verdict.verdict, verdict.winners, verdict.revealed) == ("valid", (ANA,), (ANA,))
    assert ana.is_closed() and not ana.deciders()


def test_those_who_resigned_cannot_vote_the_winner_out():
    table = begun(players=3)
    resignations = [table.seats[seat].resignation().entry for seat in (RUI, OLHA)]
    table.replace(ANA)
    assert table.finish().rated
    verdict = table.audit([*table.entries, *resignations])
    assert (verdict.winners, verdict.resigned, verdict.replaced) == ((ANA,), (RUI, OLHA), ())


def test_of_two_rated_lines_that_finish_neither_counts():
    """Olha plays on with Ana, and also with Rui. Each pair is a majority."""
    files = []
    for leaver in (ANA, RUI):
        (table := begun(players=3)).replace(leaver)
        assert table.finish().rated
        files.append(transcript.parse(transcript.to_bytes(table.charter, table.entries)))
    verdict = copies.audit_together(files)
    assert (verdict.winners, verdict.rated, verdict.convicted) == (None, False, (OLHA,))
