"""Real processes, killed in the middle of a game."""

import shutil
import sys

import pytest

from tests.cli.network import AUTO, play, program
from tools.lab.processes import BULBOUS, agreed_audit


def test_the_host_with_its_bot_and_then_everyone_at_once_on_other_ports(net, tmp_path):
    ana, rui, squatter = net.players("Ana", "Rui", "Squatter")
    address = net.host(ana, "--players", 3, "--bots", 1, *AUTO)
    play(program(rui, "join", address), 2)
    stale = shutil.copy(rui.out, tmp_path / "stale.bulb")

    ana.latest.kill()
    rui.latest.expect('"seat": 0, "presence": "no signal"')
    ana.run("resume", *AUTO)
    rui.latest.expect('"seat": 0, "presence": "here"')
    for _move in range(3):
        rui.latest.type("0")
        rui.latest.expect('"type": "prompt"')
    assert "already being played" in rui.run("resume", *AUTO).ends(1)

    for process in (ana.latest, rui.processes[0]):
        process.kill()
    for _port in range(2):  # so that neither is where the other remembers it
        net.address_of(squatter.run("host", "--plain"))
    ana.run("resume", *AUTO)
    rui.run("resume", stale, *AUTO)
    assert agreed_audit(ana, rui)["players"] == ["Ana", "Rui", "Steady Fern"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_stops_the_seat_with_nothing_lost(net):
    ana, rui = net.players("Ana", "Rui")
    address = net.host(ana, "--players", 2, *AUTO)
    small_files = "sh", "-c", 'ulimit -f 48; exec "$@"', "sh"
    rui.launch(*small_files, *BULBOUS, "join", address, "--name", "Rui", "--out", rui.out, *AUTO)
    complaint = rui.latest.ends(1)
    assert f"Cannot write in {rui.home}" in complaint
    assert "No move is lost" in complaint
    rui.run("resume", *AUTO)
    agreed_audit(ana, rui)

    for transcript in (rui.out, *rui.home.glob("games/*.bulb")):
        transcript.unlink()
    rui.run("resume", ana.out, *AUTO)  # with everyone gone, her copy still gives him the end
    agreed_audit(ana, rui)
