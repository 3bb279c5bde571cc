"""People leave for good, on the simulated LAN, and the others finish the game."""

import pytest

from bulbous_p2p.audit.summary import as_json
from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.session.commands import CastVote, HandToBot, Nudge, Resign, TakeSeat
from bulbous_p2p.session.updates import Nudged
from tests.session.evening import Evening
from tools.simulation.memo import memoised
from tools.simulation.toy_group import toy_group

PERSON, REPLACING = {"auto": None}, {"replace_after": 5}


@pytest.fixture(autouse=True)
def _remember_cryptography():
    with memoised():
        yield


def audited(*computers):
    """What their transcripts all say."""
    files = (it.disk.read(it.game.journal.path) for it in computers)
    first, *others = (as_json(audit_bytes(file)) for file in files)
    assert all(other == first for other in others)
    return first


def after_steps(evening, computer, steps):
    evening.until(lambda: computer.game.peer.referee.step >= steps)


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_a_guest_and_then_the_host_go_and_the_other_two_finish(game):
    evening = Evening(game=game)
    ana, rui, olha, taras = evening.gather(4, REPLACING)
    for leaver, seat, count in ((taras, 3, 1), (ana, 0, 2)):
        after_steps(evening, rui, 25)
        leaver.stop(power_cut=True)
        evening.until(lambda s=seat: rui.table.seats[s].presence != "here")
        held = [set(it.table.view.hand) for it in (rui, olha)]
        evening.until(lambda n=count: len(rui.table.newcomers) >= n <= len(olha.table.newcomers))
        assert [set(it.table.view.hand) for it in (rui, olha)] == held
    evening.finish([rui, olha])
    evening.lan.wait(2)
    fields = audited(rui, olha)
    assert (fields["verdict"], fields["rated"], fields["protocol"]) == ("valid", False, 2)
    assert [it["seat"] for it in fields["replaced"]] == [3, 0, 3]  # Ana ran the first stand-in
    assert fields["players"] == ["Ana", "Rui", "Olha", "Taras"] and fields["date"][:4] == "2027"


@toy_group()
def test_a_bot_seat_waits_for_the_people_and_follows_them():
    evening = Evening()
    ana = evening.host(3, PERSON)
    rui, olha = (evening.computer(name).visit(ana.port) for name in ("Rui", "Olha"))
    evening.until(lambda: olha.table and olha.table.words)
    seat = olha.table.view.seat
    olha.leave()
    evening.lan.wait(60)
    assert rui.table.poll.vacant == {seat: "away"} and set(rui.table.poll.choices.values()) == {
        "wait"
    }
    ana.send(CastVote("bot"))
    evening.until(lambda: rui.table.newcomers, 2)
    ana.send(HandToBot("steady"))
    evening.finish([ana, rui])
    assert audited(ana, rui)["rated"]


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_the_last_player_left_wins_and_opens_their_seals(game):
    evening = Evening(game=game)
    ana, rui = evening.gather(2)
    after_steps(evening, ana, 12)
    ana.send(Resign())
    evening.finish([ana, rui])
    fields = audited(ana, rui)
    assert (fields["verdict"], fields["winners"], fields["resigned"]) == ("valid", [1], [0])
    assert fields["revealed"] == [1] and fields["rated"]


def test_a_resignation_that_was_made_offline_is_sent_later():
    evening = Evening()
    ana, rui = evening.gather(2, PERSON)
    ana.stop(power_cut=False)
    rui.send(Resign())
    rui.leave()
    evening.lan.wait(6)
    assert "nobody at the table has received it" in rui.notices[-1]
    evening.finish([ana.resume(), rui.resume()])
    assert audited(ana, rui)["winners"] == [0]


def test_a_spectator_takes_an_open_seat():
    evening = Evening(game="bulbous")
    ana, rui, olha = evening.gather(3, PERSON)
    taras = evening.computer("Taras").visit(rui.port, to_sit=False)
    olha.send(Resign())
    evening.until(lambda: ana.table.poll and rui.table.poll, 2)
    for stayer in (ana, rui):
        assert stayer.table.poll.vacant == {2: "resigned"}
        stayer.send(CastVote("person"))
    evening.until(lambda: taras.table and taras.table.can_take_seat and ana.port.advert.vacant, 3)
    taras.send(TakeSeat())
    evening.until(lambda: taras.table.view and len(taras.table.view.hand) == 7, 5)
    taras.stop(power_cut=True)
    for computer in (ana, rui, taras.resume()):
        computer.send(HandToBot("steady"))
    evening.finish([ana, rui, taras])
    fields = audited(ana, rui, taras)
    assert [(it["seat"], it["by"], it["why"]) for it in fields["replaced"]] == [
        (2, "Taras", "resigned")
    ]
    assert (fields["verdict"], fields["resigned"], fields["rated"]) == ("valid", [2], True)


def test_a_player_who_comes_back_too_late_is_told_and_can_ask_for_the_seat():
    evening = Evening()
    ana, rui, olha = evening.gather(3, {**REPLACING, "pace": 1})
    olha.stop(power_cut=True)
    evening.until(lambda: ana.table.newcomers)
    olha.resume()
    evening.until(lambda: olha.table.was_replaced and olha.table.can_take_seat, 5)
    assert olha.table.view is None
    olha.send(TakeSeat())
    evening.until(lambda: olha.table.view, 20)
    evening.finish([ana, rui, olha])
    assert [it["by"] for it in audited(ana, rui, olha)["replaced"]] == ["Steady Fern", "Olha"]


@toy_group()
def test_both_halves_of_a_cut_network_play_on_and_neither_is_rated():
    evening = Evening()
    computers = evening.gather(4, REPLACING)
    halves = computers[:2], computers[2:]
    for one in halves[0]:
        for other in halves[1]:
            evening.lan.cut_until[one.name, other.name] = 1e9
            evening.lan.cut_until[other.name, one.name] = 1e9
    evening.finish(computers)
    assert [audited(*half)["rated"] for half in halves] == [False, False]
    evening.lan.cut_until.clear()
    evening.lan.wait(10)
    assert (audited(*computers)["verdict"], audited(*computers)["rated"]) == ("valid", False)


@toy_group()
def test_hearing_first_of_a_minoritys_ending_does_not_end_our_own_game():
    evening = Evening()
    ana, rui, olha = evening.gather(3, PERSON)
    ana.stop(power_cut=False), rui.stop(power_cut=False)
    evening.until(lambda: olha.table.poll and len(olha.table.poll.vacant) == 2)
    olha.send(CastVote("bot"))
    olha.send(HandToBot("steady"))
    evening.finish([olha])
    evening.finish([rui.resume()])
    assert rui.table.was_replaced
    ana.resume()
    evening.until(lambda: not rui.table.finished, 5)
    evening.until(lambda: ana.table.poll and rui.table.poll, 5)
    for stayer in (ana, rui):
        stayer.send(CastVote("bot"))
        stayer.send(HandToBot("steady"))
    evening.finish([ana, rui])
    assert audited(ana, rui)["rated"]


@toy_group()
def test_nobody_waits_for_a_player_who_has_taken_a_seat_on_a_minoritys_line():
    evening = Evening()
    ana, rui, olha = evening.gather(3, PERSON)
    ana.stop(power_cut=False), rui.stop(power_cut=False)
    evening.until(lambda: olha.table.poll and len(olha.table.poll.vacant) == 2)
    olha.send(CastVote("bot"))
    evening.until(lambda: olha.table.newcomers)
    rui.resume()
    evening.until(lambda: rui.table and rui.table.was_replaced and rui.table.can_take_seat, 5)
    rui.send(TakeSeat())
    evening.until(lambda: olha.table.poll, 5)
    olha.send(CastVote("person"))
    evening.until(lambda: rui.table.view, 20)
    ana.resume()
    evening.lan.wait(10)
    assert ana.table.was_replaced and ana.table.can_take_seat


@toy_group()
def test_a_seat_that_returns_in_the_middle_of_the_vote_keeps_its_place():
    evening = Evening()
    ana, rui, olha = evening.gather(3, PERSON)
    olha.stop(power_cut=False)
    evening.until(lambda: ana.table.poll and rui.table.poll)
    rui.send(CastVote("bot"))
    evening.lan.wait(0.5)
    rui.frozen_until = evening.lan.now + 2
    ana.send(CastVote("bot"))
    assert len(ana.game.peer.seats[0].consents) == 2
    rui.send(CastVote("wait"))
    for computer in (ana, rui, olha.resume()):
        computer.send(HandToBot("steady"))
    evening.finish([ana, rui, olha])
    fields = audited(ana, rui, olha)
    assert (fields["verdict"], fields["replaced"], fields["rated"]) == ("valid", [], True)


@toy_group()
def test_the_clock_warns_and_then_moves_and_a_nudge_reaches_whoever_is_asked():
    evening = Evening(game="bulbous")
    ana, rui = evening.gather(2, PERSON, clock=30)
    evening.until(lambda: ana.table.prompt and rui.table.prompt)
    heard, step = [], ana.table.prompt.step
    ana.watcher = heard.append
    for _ in range(5):
        rui.send(Nudge())
    evening.lan.wait(21)
    assert [it for it in heard if isinstance(it, Nudged)] == [Nudged("Rui")]
    assert ana.notices == ["You have 10 s left for this move."] and ana.table.prompt.step == step
    evening.lan.wait(10)
    assert "harmless move" in ana.notices[-1] and ana.game.peer.referee.step > step


@toy_group()
def test_a_client_that_ignores_its_clock_can_be_replaced():
    evening = Evening()
    ana = evening.host(2, REPLACING, clock=5)
    rui = evening.computer("Rui", **PERSON).visit(ana.port)
    evening.until(lambda: rui.game)
    rui.game._turns.clock.seconds = 0
    evening.until(lambda: ana.table.newcomers, 20)
    assert ana.table.newcomers[0].reason == "clock"


def test_nobody_is_late_as_a_game_with_a_clock_begins():
    evening, seen = Evening(), []
    evening.lan.wait(1000)
    ana = evening.host(2, PERSON, clock=30)
    ana.watcher = seen.append
    evening.computer("Rui", **PERSON).visit(ana.port)
    evening.until(lambda: ana.table and ana.table.prompt)
    ana.stop(power_cut=False)
    ana.resume()
    evening.lan.wait(5)
    assert ana.table.prompt and not any(getattr(update, "poll", None) for update in seen)


def test_a_new_pile_waits_for_no_choice_and_a_resigner_can_ask_for_the_seat_and_stop():
    evening, seen = Evening(game="bulbous"), []
    ana, rui, olha = evening.gather(3, PERSON)
    evening.until(lambda: ana.table.prompt)
    ana.watcher = seen.append
    olha.send(Resign())
    evening.lan.wait(1)
    for stayer in (ana, rui):
        stayer.send(CastVote("bot"))
    evening.until(lambda: ana.table.newcomers and ana.table.prompt and olha.table.can_take_seat)
    redealing = [it for it in seen if getattr(it, "is_redealing", False)]
    assert redealing and not any(it.deciders for it in redealing) and 0 in ana.table.deciders
    assert olha.table.gave_up_seat
    olha.send(TakeSeat())
    evening.until(lambda: ana.table.poll and ana.table.poll.is_request, 3)
    olha.send(TakeSeat(False))
    evening.until(lambda: not (ana.table.poll or rui.table.poll), 7)


@toy_group()
def test_each_prompt_is_first_shown_with_a_whole_clock():
    evening, left = Evening(), {}
    ana, _rui = evening.gather(2, PERSON, clock=30)

    def note(update):
        if prompt := getattr(update, "prompt", None):
            left.setdefault(prompt, round(update.clock_ends - evening.lan.now))

    ana.watcher = note
    evening.until(lambda: len(left) == 4)
    assert set(left.values()) == {30}
