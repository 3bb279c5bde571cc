"""A person at the line-by-line client, on a terminal and through a pipe."""

import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.cli.network import posix
from tools.lab.processes import BULBOUS, until

ON_A_TERMINAL = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"
SAVED = "The game is saved. To carry on: bulbous resume"


@pytest.fixture
def terminal(net, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")

    def terminal(name, *arguments):
        command = *BULBOUS, *arguments, "--plain", "--name", name, "--pace", 0
        return net.player(name).launch(sys.executable, "-c", ON_A_TERMINAL, *command)

    return terminal


@posix
def test_a_whole_game_typed_from_what_the_screen_offers_and_then_a_rematch(terminal):
    game = terminal("Ana", "play", "--players", 2, "--level", "casual", "--timer", 0)
    while "for a rematch" not in (screen := game.expect(r"(?s).*?(\n> |for a rematch)")[0]):
        question = screen.rpartition("Your hand")[2]
        if example := re.search(r"such as: (.*)", question):
            game.type(example[1])
        elif cards := re.search(r"You can bet: ([RBGY]\d)", question):
            game.type(f"b {cards[1].lower()}")
        else:
            game.type("no" if "You can add" in question else "P")
    assert "Audit: valid" in screen
    assert "Try again" not in game.output
    game.type("again")
    game.expect(r"(?s)The deck is shuffled.*\n> ")
    game.type("quit")
    assert SAVED in game.ends()


@posix
@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl+C", "Ctrl+D"])
def test_a_key_leaves_cleanly_and_the_others_see_left_not_lost(net, terminal, key):
    ana = net.player("Ana")
    rui = terminal("Rui", "join", net.host(ana, "--players", 2))
    rui.expect("\n> ")
    rui.type(key)
    assert SAVED in rui.ends()
    ana.latest.expect("Rui left")
    assert "No signal" not in ana.latest.output


@posix
def test_the_last_seat_of_a_variant_is_taken_only_after_seeing_the_rules(net, terminal):
    ana = net.player("Ana")
    rui = terminal("Rui", "join", net.host(ana, "--players", 2, "--rules", "revised"))
    rui.expect(r"(?s)revised rules.*Press Enter")
    assert "Rui" not in ana.latest.output
    rui.type("")
    ana.latest.expect("Rui joined")


@posix
def test_between_two_tables_a_person_picks(net, terminal):
    net.needs_silence()
    ana, olha = net.players("Ana", "Olha")
    for host in (ana, olha):
        net.address_of(host.sit("host"))
    rui = terminal("Rui", "join")
    rui.expect(r"(?s)1\. Ana.*2\. Olha.*Which table")
    rui.type("2")
    olha.latest.expect("Rui joined")


@posix
def test_the_end_of_a_script_saves_the_game_and_resume_shows_the_same_hand(net):
    ana = net.player("Ana")
    game = ana.sit("play", "--players", 2)
    game.end_input()
    hand = game.expect("Your hand: .*")[0]
    assert SAVED in game.ends()
    again = ana.run("resume")
    assert again.expect("Your hand: .*")[0] == hand
    again.signal(signal.SIGTERM)
    assert SAVED in again.ends()


@posix
def test_a_bot_that_is_interrupted_does_not_report_success(net):
    game = net.player("Ana").sit("play", "--auto", "steady", "--pace", 600)
    game.expect("draws")
    game.signal(signal.SIGINT)
    game.ends(130)


@pytest.fixture
def full_screen(net, monkeypatch):
    """The terminal of a host in its lobby, and the host's process id."""
    monkeypatch.setenv("TERM", "xterm")
    # Hang-ups are ignored, as they are in whatever was once started under nohup.
    script = (
        "sh",
        "-c",
        'trap "" HUP; echo "pid $$."; exec "$@"',
        "sh",
        *BULBOUS,
        "host",
        "--name=Ana",
    )
    window = net.player("Ana").launch(sys.executable, "-c", ON_A_TERMINAL, *script)
    pid = int(window.expect(r"pid (\d+)\.")[1])
    window.expect(r"\x1b\[\?1049h(?s:.*)Bulbous")
    return window, pid


@posix
def test_the_full_screen_gives_the_terminal_back_when_told_to_stop(full_screen):
    window, pid = full_screen
    os.kill(pid, signal.SIGTERM)
    assert "\x1b[?1049l" in window.ends(130)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for the process in /proc")
def test_the_full_screen_ends_with_its_window(full_screen):
    window, pid = full_screen
    window.kill()

    def has_ended():
        with suppress(OSError):
            return "zombie" in Path(f"/proc/{pid}/status").read_text()
        return True

    until(has_ended, lambda: "it outlived its window")


@posix
def test_the_screen_is_not_drawn_into_a_file_of_errors(net, monkeypatch, tmp_path):
    monkeypatch.setenv("TERM", "xterm")
    script = "sh", "-c", f'exec "$@" 2>"{tmp_path}/errors"', "sh", *BULBOUS, "host", "--name=Ana"
    net.player("Ana").launch(sys.executable, "-c", ON_A_TERMINAL, *script).expect("Seats: 1")
    assert not (tmp_path / "errors").read_text()


def test_a_host_with_no_input_is_told_why_the_table_closed(net):
    game = net.player("Ana").sit("host")
    game.end_input()
    assert "--auto steady" in game.ends()


def test_a_host_whose_script_quits_is_not(net):
    game = net.player("Ana").sit("host")
    game.type("quit")
    game.end_input()
    assert "--auto steady" not in game.ends()
