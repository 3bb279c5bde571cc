"""Whole games between real processes."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.cli.network import AUTO, play, program
from tools.lab.processes import agreed_audit, until


@pytest.mark.parametrize(
    "names", [("Ana", "Rui"), ("Ana", "Rui", "Olha", "Taras")], ids=["two", "four"]
)
def test_one_hosts_and_the_others_find_the_table_by_mdns(net, names):
    ana, *guests = players = net.players(*names)
    net.host(ana, "--players", len(names), *AUTO)
    for guest in guests:
        guest.sit("join", *net.the_table, *AUTO)
    verdict = agreed_audit(*players)
    assert sorted(verdict["players"]) == sorted(names)
    assert len({it.latest.expect("Table words: .*")[0] for it in players}) == 1
    for name, total in zip(verdict["players"], verdict["totals"], strict=True):
        assert guests[0].latest.expect(rf"{name}: .* Total (\d+)")[1] == str(total)


def test_three_players_by_the_revised_rules_which_a_joiner_sees_first(net):
    ana, rui = players = net.players("Ana", "Rui")
    net.host(ana, "--players", 3, "--rules", "revised", "--bots", 1, *AUTO)
    rui.sit("join", net.table.lower(), *AUTO)
    assert len(agreed_audit(*players)["totals"]) == 3
    assert "revised rules, 3 players (house rule); 2 of 3" in rui.latest.output.splitlines()[0]
    assert "Steady Fern is a bot on Ana's computer." in rui.latest.output


def test_teams_with_the_partners_that_the_host_chose(net):
    ana, rui = players = net.players("Ana", "Rui")
    rui.sit("join", net.host(ana, "--teams"), *AUTO).expect("Seats 1 and 3 play against")
    ana.latest.expect("Rui joined")
    ana.latest.type("move rui 3", "bot", "bot")
    ana.latest.expect("Your hand")
    ana.latest.type("quit")
    ana.latest.ends()
    ana.run("resume", *AUTO)
    verdict = agreed_audit(*players)
    assert verdict["players"][::2] == ["Ana", "Rui"]
    assert verdict["winners"] in ([0, 2], [1, 3], [0, 1, 2, 3])
    rui.latest.expect(r"(?s)Total \d+\n.*  Team \w+ \(Ana, Rui\): \d+")


def test_bakugan_at_a_private_table_with_a_crash_and_a_late_spectator(net):
    ana, rui, olha = players = net.players("Ana", "Rui", "Olha")
    address = net.host(ana, "--game", "bakugan", "--private", *AUTO)
    code = ana.latest.expect(r"--code (\S+)\n")[1]
    assert "give it with --code" in rui.sit("join", address).ends(1)
    play(program(rui, "join", address, "--code", code.lower()), 3)
    rui.latest.kill()
    olha.run("watch", *net.the_table, "--code", code, "--out", olha.out).expect("Table words")
    rui.run("resume", *AUTO)
    agreed_audit(*players)
    assert "Audit: valid" in olha.latest.output


def test_a_cheat_is_explained_to_everyone_and_proved_by_every_transcript(net):
    ana, rui, olha = net.players("Ana", "Rui", "Olha")
    address = net.host(ana, "--players", 3, *AUTO)
    rui.sit("join", address, *AUTO).expect("Seats:")
    olha.launch(sys.executable, "-m", "tests.cli.cheat", "join", address, "--name", "Olha", *AUTO)
    screens = [player.latest.ends(1) for player in (ana, rui)]
    audits = ana.run("audit", "--json", ana.out, rui.out).ends(1).splitlines()
    first, second = map(json.loads, audits)
    assert (first["step"], first["offence"]) == (second["step"], second["offence"])
    for verdict, screen in zip((first, second), screens, strict=True):
        assert (verdict["verdict"], verdict["seat"]) == ("cheated", 2)
        assert verdict["reason"].startswith("Olha broke a rule.")
        assert verdict["reason"] in screen
        assert "Audit: cheated" in screen


def children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


needs_proc = pytest.mark.skipif(
    not Path(f"/proc/self/task/{os.getpid()}/children").exists(), reason="it reads Linux's /proc"
)


@needs_proc
def test_the_demo_needs_no_input_and_leaves_nothing_behind(net):
    visitor = net.player("Visitor")
    demo = visitor.run("demo")
    demo.end_input()
    demo.expect(r"Round 1\.")
    peers = children(demo.pid)
    output = demo.ends()
    assert len(peers) == 4
    assert not any(map(is_running, peers))
    assert output.count(": valid, head") == 4
    assert all(f"bulbous {it}" in output[-400:] for it in ("play", "host", "join"))
    assert not visitor.home.exists()


@needs_proc
@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_nor_does_it_leave_a_process_when_it_is_stopped(net, how, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    demo = net.player("Visitor").run("demo", "--pace", 60)
    demo.expect("joined")
    peers = children(demo.pid)
    demo.signal(getattr(signal, how))
    assert len(peers) == 4
    until(lambda: not any(map(is_running, peers)), lambda: "a peer is still running")
