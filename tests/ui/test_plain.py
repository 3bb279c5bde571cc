"""The line-by-line client, against a session that the test scripts."""

import io
import time
from dataclasses import replace
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.session.commands import AddBot, Answer, RemoveSeat, Say, SetTimer, SwapSeats
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Prompt, Said, SeatInfo
from bulbous_p2p.ui import countdown
from bulbous_p2p.ui.plain import PlainClient
from tests.table.harness import Table

ANA, RUI = SeatInfo("Ana"), SeatInfo("Rui")
LOBBY = InLobby(
    "Kitchen", registry.find("bulbous").setup(), 20, (ANA, RUI, None, None), 0, hosting=True
)


@pytest.fixture(scope="module")
def her_turn():
    """Ana may bet a number with its Double."""

    def may_double(table):
        need = table.referee.state.game.need
        her_turn = need.topic == "action" and need.seats == (0,)
        return her_turn and any(map(is_doubled, table.seats[0].view().moves()))

    for seed in range(50):
        table = Table(seed=seed, shared=True)
        table.play_until(lambda referee, it=table: referee.step > 30 or may_double(it))
        if may_double(table):
            view = table.seats[0].view()
            return AtTable("Kitchen", view.state, view, (ANA, RUI), (0,), Prompt(7))
    raise AssertionError("no seed deals her a Double")


def is_doubled(move):
    kinds = sorted(card[1:] for card in move.spent)
    return move.verb == "bet" and len(kinds) == 2 and kinds[0].isdigit() and kinds[1] == "x2"


@pytest.fixture
def run(monkeypatch, capsys):
    """Gives the client these updates and this input. Returns the session, and what was shown."""

    def run(*updates, typed=b"", listens=True):
        session = Mock(updates=SimpleQueue())
        session.send.side_effect = lambda it: (
            isinstance(it, Answer) and session.updates.put(Closed())
        )
        for update in updates:
            session.updates.put(update)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        PlainClient(session, listens).run()
        session.leave.assert_called_once()
        return session, capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "spelling", ["bet {c}{n} {c}x2", "b {n} x2", "  BET {C}X2 {C}{n}\r", "\ufeffb {n} x2"]
)
def test_a_bet_is_taken_as_people_type_it(run, her_turn, spelling):
    bet = next(filter(is_doubled, her_turn.view.moves()))
    colour, number = min(bet.spent)
    typed = spelling.format(c=colour.lower(), C=colour, n=number)
    session, shown = run(her_turn, typed=typed.encode())
    [(prompt, move)] = [(it.args[0].prompt, it.args[0].move) for it in session.send.call_args_list]
    assert (prompt, set(move.spent)) == (Prompt(7), set(bet.spent))
    assert all(part in shown for part in ("filled", "score", "Your hand", "You can bet"))


def test_a_refused_move_is_explained_and_asked_again(run, her_turn):
    absent = next(card for card in registry.find("bulbous").deck if card not in her_turn.view.hand)
    lines = [f"swap {absent}".encode(), b"\xff\xfe\x1b[2J", b"x" * 200_000, b"", b"help", b"P"]
    session, shown = run(her_turn, typed=b"\n".join(lines))
    session.send.assert_called_once_with(Answer(Prompt(7), moves.PASS))
    assert f"{absent} is not in the hand.\nTry again" in shown
    assert shown.count("Start with bet, swap or pass.") == 2
    assert "\x1b" not in shown


def test_asking_about_the_game_makes_no_move(run, her_turn):
    session, shown = run(her_turn, typed=b"rules\ncards\ntable\nhint\nagain\nsay hello there\n")
    session.rematch.assert_not_called()
    session.send.assert_called_once_with(Say("hello there"))
    assert "Not yet seen" in shown
    assert "Hints are for your turn, in games against bots." in shown


def test_completed_creatures_are_listed_only_on_request(run, her_turn):
    state = her_turn.state.copy()
    state.bulbs[state.reserves[0][0]] = (0,) * state.reserves[0][0].slots
    table = replace(her_turn, state=state)
    assert "Completed earlier" not in run(table)[1]
    assert "Completed earlier" in run(table, typed=b"table\n")[1]


def test_against_bots_there_is_a_hint(run, her_turn):
    table = replace(her_turn, seats=(ANA, SeatInfo("Fern", runner=0)))
    assert "A strong player would type" in run(table, typed=b"hint\n")[1]


def test_when_time_runs_out_the_client_makes_the_lapse(run, her_turn, monkeypatch):
    monkeypatch.setattr(countdown, "LONGEST_GAP", 1000)
    state = her_turn.state.copy()
    state.need = Decide((0,), "action", lapse=moves.PASS)
    session, shown = run(replace(her_turn, state=state, prompt=Prompt(7, 1)), listens=False)
    session.send.assert_called_once_with(Answer(Prompt(7, 1), moves.PASS))
    assert shown.endswith("You have 1 s.\nTime is up.\n")


def test_it_tells_whom_we_wait_for_and_leaving_from_a_lost_link(run, her_turn):
    waiting = replace(her_turn, prompt=None, waiting_for=(1,))

    def rui_is(presence, seconds):
        rui = replace(RUI, presence=presence, away_since=time.monotonic() - seconds)
        return replace(waiting, seats=(ANA, rui))

    news = waiting, waiting, rui_is("no signal", 180), waiting, rui_is("left", 600)
    shown = run(*news, Said("Rui", "[bold]bye"), Closed(), listens=False)[1]
    assert shown.splitlines()[-5:] == [
        "Waiting for Rui.",
        "No signal from Rui for 3 min. The game goes on when the link is back.",
        "Rui is back.",
        "Rui left 10 min ago, and can come back with: bulbous resume",
        "<Rui> [bold]bye",
    ]
    assert shown.count("Waiting for") == 1


def test_the_host_runs_the_lobby_by_name_or_number(run):
    typed = b"move rui 3\nremove 2\nbot Strong\ntimer 45\nremove 1\nbot wizard\ntimer soon\nquit\n"
    session, shown = run(LOBBY, typed=typed)
    made = [call.args[0] for call in session.send.call_args_list]
    assert made == [
        SwapSeats(1, 2),
        RemoveSeat(1),
        AddBot("strong"),
        SetTimer(45),
    ]
    assert shown.count("That was not understood") == 3


def test_a_guest_does_not(run):
    session, shown = run(replace(LOBBY, me=1, hosting=False), typed=b"remove 2\nquit\n")
    session.remove.assert_not_called()
    assert "Only the host can do that." in shown
