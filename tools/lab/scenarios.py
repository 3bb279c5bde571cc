"""What can happen to a game on a LAN. Each scenario returns what it saw, or raises `Failure`."""

import signal
import sys
import time
from collections.abc import Callable
from random import Random

from bulbous_p2p.table.limits import SPECTATORS
from tools.lab import playing_on, real_networks, tournament
from tools.lab.processes import Process, require
from tools.lab.steps import ADDRESS, AUTO, Lab, begin, despite, outcome, resume, still_playing


def plain(lab: Lab) -> str:
    """Four machines. One hosts, and three join with no address."""
    players = lab.players(4)
    begin(*players)
    return outcome(*players)


def kill(lab: Lab) -> str:
    """kill -9 at random instants: a guest, the host with its bot, and all at once."""
    ana, rui, olha = players = lab.players(3)
    begin(*players, bots=1, pace=0.1)
    chance = Random()
    rounds = [[rui], [ana], players, [olha], [ana, rui], players] * 2
    for victims in rounds:
        time.sleep(chance.uniform(0, 0.3))
        still_playing(*players)
        for victim in victims:
            victim.latest.kill()
        for victim in victims:
            victim.run("resume", *AUTO, "--plain", "--pace", 0.1)
        for victim in victims:
            victim.latest.expect("Table words")
    return f"{sum(map(len, rounds))} kills; {outcome(*players)}"


def link_down(lab: Lab) -> str:
    """A guest's cable is out for a minute."""
    ana, rui, _olha = players = lab.players(3)
    begin(*players, pace=0.05)
    lab.machines[rui].plug(False)
    ana.latest.expect("No signal from Rui")
    time.sleep(60)
    lab.machines[rui].plug(True)
    return f"back {_seconds(ana.latest, 'Rui is back')} after the link; {outcome(*players)}"


def sleep(lab: Lab) -> str:
    """The host's process is frozen for 20 seconds, as when a laptop's lid is closed."""
    ana, rui = players = lab.players(2)
    begin(*players, pace=0.05)
    ana.latest.signal(signal.SIGSTOP)
    rui.latest.expect("No signal from Ana")
    time.sleep(20)
    ana.latest.signal(signal.SIGCONT)
    return f"back {_seconds(rui.latest, 'Ana is back')} after waking; {outcome(*players)}"


def new_address(lab: Lab) -> str:
    """Both addresses change in play. Then both peers are killed, and resume at others again."""
    ana, rui = players = lab.players(2)
    begin(*players, pace=0.3)
    lab.machines[ana].move_to(101)
    lab.machines[rui].move_to(102)
    require("Round 2." not in ana.latest.output, "the addresses changed too late")
    ana.latest.expect(r"Round 3\.")
    still_playing(*players)
    for number, player in enumerate(players, 201):
        player.latest.kill()
        lab.machines[player].move_to(number)
    resume(*players)
    return outcome(*players)


def one_way(lab: Lab) -> str:
    """Two guests can dial out but not be dialled. One of them is killed, and resumes."""
    _ana, rui, olha = players = lab.players(3)
    for guest in (rui, olha):
        lab.machines[guest].drop("tcp flags & (syn | ack) == syn")
    begin(*players, pace=0.05)
    still_playing(*players)
    rui.latest.kill()
    resume(rui)
    return despite(lab.machines[rui], outcome(*players))


def through_a_third(lab: Lab) -> str:
    """Two guests cannot reach each other at all."""
    _ana, rui, olha = players = lab.players(3)
    for one, other in ((rui, olha), (olha, rui)):
        lab.machines[one].drop(f"ether saddr {lab.machines[other].mac}")
    begin(*players)
    return despite(lab.machines[rui], outcome(*players))


def lossy(lab: Lab) -> str:
    """Once the game has begun, every machine loses one packet in ten."""
    players = lab.players(3)
    begin(*players)
    for player in players:
        lab.machines[player].drop("numgen random mod 10 == 0")
    return despite(lab.machines[players[0]], outcome(*players))


def no_multicast(lab: Lab) -> str:
    """mDNS is blocked. `doctor` says so, joining by address works, and so does `resume --peer`."""
    ana, rui = players = lab.players(2)
    for player in players:
        lab.machines[player].drop("udp dport 5353")
    address = ana.sit("host", "--players", 2, *AUTO, "--pace", 0.1).expect(ADDRESS)[1]
    require("join ADDRESS" in rui.run("join").ends(1), "join gave no advice")
    advice = rui.run("doctor", address).ends(1)
    require("did not come back" in advice and "link works" in advice, advice)
    rui.sit("join", address, *AUTO).expect(r"Round 1\.")
    for number, player in enumerate(players, 101):
        player.latest.kill()
        lab.machines[player].move_to(number)
    still_playing(*players)
    resume(ana)
    rui.run("resume", *AUTO, "--peer", lab.machines[ana].address)
    return despite(lab.machines[rui], outcome(*players))


def spectators(lab: Lab) -> str:
    """32 spectators come in the middle of a game, and the 33rd is told why it cannot."""
    ana, rui = lab.players(2)
    address = begin(ana, rui, pace=0.1)
    rui.latest.signal(signal.SIGINT)
    ana.latest.expect("Rui left")
    late = lab.player("Late")
    watchers = [lab.player(f"Watcher{n}", lab.machines[late]) for n in range(SPECTATORS)]
    for watcher in watchers:
        watcher.run("watch", address, "--plain", "--out", watcher.out).expect(r"Round 1\.")
    require("all the 32 spectators" in late.run("watch", address).ends(1), late.latest.output)
    resume(rui)
    return outcome(ana, rui, *watchers)


def junk(lab: Lab) -> str:
    """A stranger sends the host 2,000 junk messages a second for 30 seconds."""
    return _pestered(lab, "junk")


def hoard(lab: Lab) -> str:
    """A stranger opens 150 connections to the host, each with huge multipart messages."""
    return _pestered(lab, "hoard")


def _pestered(lab: Lab, mode: str) -> str:
    """The guest arrives once it has begun, and can only reach the host through the crowd."""
    ana, rui = lab.players(2)
    lab.machines[rui].drop("tcp flags & (syn | ack) == syn")
    address = ana.sit("host", "--players", 2, *AUTO, "--pace", 0.3).expect(ADDRESS)[1]
    stranger = lab.player("Stranger")
    del lab.machines[stranger]  # its memory is not ours to answer for
    pest = stranger.launch(sys.executable, "-m", "tools.lab.stranger", mode, address)
    pest.expect("pestering")
    time.sleep(2)
    rui.sit("join", *AUTO, "--pace", 0.3).expect(r"Round 2\.")
    require(not pest.has_ended(), "the game made no progress while the stranger was at work")
    return f"the stranger {pest.ends().splitlines()[-1]}; {outcome(ana, rui)}"


def _seconds(process: Process, pattern: str) -> str:
    began = time.monotonic()
    process.expect(pattern)
    return f"{time.monotonic() - began:.1f} s"


SCENARIOS: dict[str, Callable[[Lab], str]] = {
    scenario.__name__.replace("_", "-"): scenario
    for scenario in (
        *(plain, kill, link_down, sleep, new_address, one_way, through_a_third, lossy),
        *(no_multicast, spectators, junk, hoard, *real_networks.SCENARIOS),
        *playing_on.SCENARIOS,
        *(tournament.club_night, tournament.big_club),
    )
}
