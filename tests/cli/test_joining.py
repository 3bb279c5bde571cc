"""Each way of not getting a seat has a clear answer."""

import json
import signal
from contextlib import closing

from tests.cli.network import AUTO, posix
from tests.net.cards import Kiosk, of_protocol
from tools.lab.processes import Player


def test_no_table(net):
    net.needs_silence()
    rui = net.player("Rui")
    commands = rui.sit("join"), rui.sit("join", "127.0.0.1"), rui.run("tables", "--json")
    assert "try: bulbous join ADDRESS" in commands[0].ends(1)
    assert "try: bulbous doctor 127.0.0.1:28520" in commands[1].ends(1)
    assert commands[2].ends() == "[]\n"


def test_a_taken_name_a_busy_port_and_a_full_table(net):
    ana, rui, olha = net.players("Ana", "Rui", "Olha")
    address = net.host(ana, "--players", 2)
    assert "name ana is taken" in rui.run("join", address, "--name", "ana").ends(1)
    assert "is busy" in rui.sit("host", "--port", address.partition(":")[2]).ends(1)
    rui.sit("join", address).expect("Your hand")
    assert "The table is full" in olha.sit("join", address).ends(1)


def test_an_address_a_name_and_a_code_are_taken_as_people_type_them(net):
    net.needs_silence()
    ana, rui, olha = net.players("Ana", "Rui", "Olha")
    shown = ana.sit("host", "--table", "Round:2", "--private").expect(
        r"join (\S+):(\d+) --code (\S+)"
    )
    code = "--code", *shown[3].lower().split("-")
    rui.sit("join", *code, shown[1], shown[2]).expect("Seats: 1 Ana, 2 Rui")
    olha.sit("join", "round:2", *code).expect("3 Olha")


def test_another_version(net, tmp_path):
    with closing(Kiosk("127.0.0.1", of_protocol(99))) as kiosk:
        answer = Player("Rui", tmp_path).sit("join", kiosk.address).ends(1)
    assert "protocol 99" in answer
    assert "Upgrade your Bulbous" in answer


def test_two_tables_take_two_ports_and_are_listed_and_chosen_between(net):
    net.needs_silence()
    ana, rui, olha = net.players("Ana", "Rui", "Olha")
    assert net.host(ana, "--bots", 1) == "127.0.0.1:28520"
    rui.sit("host", "--game", "bakugan", "--table", "hi...").expect("127.0.0.1:28521")
    listed = json.loads(olha.run("tables", "--json", "--wait", 10).ends())
    assert {(it["name"], it["game"], it["players"], it["seats"]) for it in listed} == {
        (net.table, "bulbous", 2, 4),
        ("hi...", "bakugan", 1, 2),
    }
    assert "No table here is called Attic" in olha.sit("join", "Attic").ends(1)
    olha.sit("join", "hi...").expect("Bakugan.* with Rui and Olha")


@posix
def test_leaving_dying_and_being_removed_each_free_the_seat(net):
    ana, rui = net.players("Ana", "Rui")
    address = net.host(ana)
    ways = (
        lambda: rui.latest.signal(signal.SIGINT),
        lambda: rui.latest.kill(),
        lambda: ana.latest.type("remove 2"),
    )
    for leave in ways:
        rui.sit("join", address).expect("Seats: 1 Ana, 2 Rui")
        leave()
        ana.latest.expect(r"Rui left\.\nSeats: 1 Ana, 2 \(empty\)")
    rui.processes[0].ends(0)
    assert "removed you" in rui.latest.ends(1)
    assert "removed you" in rui.sit("join", address, *AUTO).ends(1)


def test_bad_options_are_refused_before_anyone_waits(net, tmp_path):
    ana = net.player("Ana")
    refusals = {
        "room for 3 bots": ana.run("host", "--bots", 4),
        "1 to 24 characters": ana.run("host", "--name", "x" * 25),
        "Cannot write the transcript": ana.run("host", "--out", tmp_path / "no" / "a.bulb"),
        "not an address of this computer": ana.run("join", "--interface", "wlan0"),
        "not a table's code": ana.run("join", "--code", "1234"),
        "no unfinished game": ana.run("resume"),
    }
    for reason, process in refusals.items():
        assert reason in process.ends(1)
    assert "not a number of seconds" in ana.run("play", "--pace", "nan").ends(2)


def test_doctor_passes_a_healthy_table_and_fails_a_missing_one(net):
    ana, rui = net.players("Ana", "Rui")
    address = net.host(ana)
    report = rui.run("doctor", address).ends(0)
    assert "Discovery finds it" in report
    assert "You can join or watch" in report
    ana.latest.kill()
    assert f"FAILED  No table answers at {address}" in rui.run("doctor", address).ends(1)
