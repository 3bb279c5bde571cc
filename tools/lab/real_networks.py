"""Scenarios on networks as they really are: with IPv6, bridges, delay and another responder."""

import json
import sys
from statistics import median

from tools.lab.avahi import Avahi
from tools.lab.delay import delay, round_trips
from tools.lab.namespaces import Stack
from tools.lab.processes import Player, require, until
from tools.lab.steps import ADDRESS, AUTO, Lab, begin, despite, outcome, resume, still_playing
from tools.versions import release

_ASK_PORT_5353 = """
import socket, sys
header = bytes.fromhex("00000001000000000000")
question = header + b"\\x08_bulbous\\x04_tcp\\x05local\\0\\0\\x0c\\0\\1"
for host in sys.argv[1:]:
    family, kind, _, _, to = socket.getaddrinfo(host, 5353, type=socket.SOCK_DGRAM)[0]
    asker = socket.socket(family, kind)
    asker.settimeout(2)
    asker.sendto(host[-2:].encode() + question, to)
    try:
        print(host, len(asker.recv(9000)))
    except TimeoutError:
        pass
"""


def _tables(player: Player, *options: object) -> dict[str, str]:
    listing = player.run("tables", "--json", *options)
    rows = json.loads(listing.ends())
    player.processes.remove(listing)
    return {row["name"]: row["address"] for row in rows}


def _open_table(host: Player, *options: object) -> str:
    return host.sit("host", "--players", 2, *AUTO, *options).expect(ADDRESS)[1]


def _resume_elsewhere(lab: Lab, *players: Player) -> None:
    for number, player in enumerate(players, 201):
        player.latest.kill()
        lab.machines[player].move_to(number)
    still_playing(*players)
    resume(*players)


def _without_ipv4(lab: Lab, stack: Stack) -> str:
    ana, rui, olha = players = lab.players(3, stack)
    for player in players:
        lab.machines[player].add_bridge("docker0", "172.17.0.1/16", "fe80::1/64", index=2)
    host = lab.machines[ana].address
    address = ana.sit("host", "--players", 3, *AUTO, "--pace", 0.1).expect(ADDRESS)[1]
    require(address == f"[{host}]:28520", f"the host showed {address} first")
    advice = rui.run("doctor", address).ends()
    require("link works" in advice and "Discovery finds it" in advice, advice)
    rui.sit("join", *AUTO)
    olha.sit("join", f"{host}%en0", "--interface", lab.machines[olha].address, *AUTO)
    for player in players:
        player.latest.expect(r"Round 1\.")
    _resume_elsewhere(lab, *players)
    return outcome(*players)


def ipv6(lab: Lab) -> str:
    """IPv6 alone: doctor, joining by mDNS and by address, and resuming at new addresses."""
    return _without_ipv4(lab, "ipv6")


def link_local(lab: Lab) -> str:
    """The same with no router, so that each machine has only a link-local address."""
    return _without_ipv4(lab, "link-local")


def mixed_stacks(lab: Lab) -> str:
    """A host with both, and guests with IPv4, link-local IPv6, and release 1.0."""
    ana, rui = lab.player("Ana"), lab.player("Rui", stack="ipv4")
    olha, taras = lab.player("Olha", stack="link-local"), lab.player("Taras")
    with release() as old:
        taras.enter = (*taras.enter, *old.enter)
        begin(ana, rui, olha, taras, pace=0.05)
        olha.latest.kill()
        still_playing(olha)
        resume(olha)
        return outcome(ana, rui, olha, taras)


def dead_address(lab: Lab) -> str:
    """Nine bridges that lead nowhere are listed before each machine's network card."""
    ana, rui = players = lab.players(2, "ipv4")
    for machine in map(lab.machines.__getitem__, players):
        for number in range(9):
            machine.add_bridge(f"a{number}", f"172.{17 + number}.0.2/16", index=2 + number)
    address = _open_table(ana)
    require(address == "10.77.0.1:28520", f"the host showed {address} first")
    ana.latest.expect(r"172\.17\.0\.2")
    rui.sit("join", *AUTO)
    return outcome(*players)


def docker(lab: Lab) -> str:
    """Two machines have 172.17.0.1, and a table each. Then they play, and move."""
    _ana, rui = players = lab.players(2, "ipv4")
    for player in players:
        lab.machines[player].add_bridge("docker0", "172.17.0.1/16", index=2)
    delay(lab.machines[rui], lab.folder, 5)
    old_host = lab.player("Olha", stack="ipv4")
    lab.machines[old_host].add_bridge("docker0", "172.17.0.1/16", index=2)
    with release() as old:
        old_host.enter = (*old_host.enter, *old.enter)
        for player in (*players, old_host):
            _open_table(player)
        for player in players * 2:
            seen = _tables(player)
            require(set(seen) == {"Ana", "Rui", "Olha"}, f"{player.name} saw {seen}")
        for player in (*players, old_host):
            player.latest.kill()
    begin(*players, pace=0.1)
    _resume_elsewhere(lab, *players)
    return f"each saw its own table, the other's and one of release 1.0; {outcome(*players)}"


def delayed(lab: Lab) -> str:
    """Each link takes 10 ms each way, give or take 5, so that packets overtake each other."""
    ana, rui, _olha = players = lab.players(3)
    for player in players:
        delay(lab.machines[player], lab.folder, 10, jitter=5)
    trips = round_trips(lab.machines[ana], lab.machines[rui])
    require(trips[0] > 20 and trips[-1] - trips[0] > 2, f"the round trips took {trips} ms")
    begin(*players)
    rui.latest.kill()
    still_playing(rui)
    resume(rui)
    took = f"{trips[0]:.0f} to {trips[-1]:.0f} ms, median {median(trips):.0f}"
    return f"a round trip took {took}; {outcome(*players)}"


def avahi(lab: Lab) -> str:
    """Avahi has port 5353 on both machines. It sees our table, and we still see each other."""
    ana, rui = players = lab.players(2)
    daemons = [Avahi(lab.machines[player], lab.folder) for player in players]
    address = _open_table(ana)
    for daemon in daemons:
        until(lambda it=daemon: address in it.tables(), lambda: "Avahi never saw the table")
    rui.sit("join", *AUTO)
    return f"both daemons resolved {address}; {outcome(*players)}"


def confined(lab: Lab) -> str:
    """A host on --interface 127.0.0.1 is silent to a question from the LAN. Others answer."""
    ana, rui = lab.players(2)
    hosts = [host + "%eth0" * host.startswith("fe80") for host in lab.machines[ana].addresses]
    answered = []
    for options in ((), ("--interface", "127.0.0.1")):
        _open_table(ana, *options)
        until(lambda it=options: _tables(ana, *it), lambda: "the table was never announced")
        printed = lab.machines[rui].run(f"{sys.executable} - {' '.join(hosts)}", _ASK_PORT_5353)
        answered.append(len(printed.splitlines()))
        ana.latest.kill()
    require(answered == [3, 0], f"of three addresses, {answered} answered")
    return "all three addresses answered without --interface, and none with it"


def mute(lab: Lab) -> str:
    """A machine's mDNS never leaves it. `doctor` must not say that discovery works."""
    ana, rui, olha = lab.players(3)
    _open_table(ana)
    require("answered our question" in rui.run("doctor").ends(), rui.latest.output)
    port = lab.machines[rui].port
    chain = f"type filter hook prerouting priority 0; iifname {port} udp dport 5353 drop;"
    lab.machines[rui].switch.run("nft -f -", f"table bridge lab {{\nchain c {{ {chain} }}\n}}\n")
    require("may not leave this computer" in rui.run("doctor").ends(), rui.latest.output)
    lab.machines[olha].drop("udp dport 5353", hook="postrouting")
    require("refuses to send" in olha.run("doctor").ends(1), olha.latest.output)
    return despite(lab.machines[olha], "doctor told a silent switch from a firewall")


SCENARIOS = ipv6, link_local, mixed_stacks, dead_address, docker, delayed, avahi, confined, mute
