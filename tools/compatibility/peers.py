"""Peers of release 1.0 and of today play at one table."""

from tools.compatibility.sandbox import (
    AUTO,
    BAKUGAN,
    BULBOUS_FOR_TWO,
    Sandbox,
    address_of,
    json_lines,
    json_seat,
    make_moves,
)
from tools.lab.processes import BULBOUS, Player, Process, require, until
from tools.versions import TODAY, Version


def upgraded_host(box: Sandbox) -> None:
    """Two peers of 1.0 are killed in a game of Bulbous, and the host resumes with today's code."""
    _resume(box, TODAY, box.old, BULBOUS_FOR_TWO, moves=12)


def upgraded_guest(box: Sandbox) -> None:
    """Two peers of 1.0 are killed in a game of Bakugan, and the guest resumes with today's code."""
    _resume(box, box.old, TODAY, BAKUGAN, moves=2)


def old_host(box: Sandbox) -> None:
    """Today's guest plays Bakugan at a private table of 1.0."""
    _private_game(box, box.old, TODAY)


def old_guest(box: Sandbox) -> None:
    """A guest of 1.0 plays Bakugan at today's private table."""
    _private_game(box, TODAY, box.old)


def _resume(box: Sandbox, host: Version, guest: Version, game: tuple[str, ...], moves: int) -> None:
    ana, rui = box.player("Ana", box.old), box.player("Rui", box.old)
    address = address_of(ana.sit("host", *game, *AUTO))
    make_moves(json_seat(rui, "join", address), moves)
    ana.latest.kill()
    rui.latest.kill()
    [before] = json_lines(
        box.execute(box.old, *BULBOUS, "audit", "--json", rui.out, status=3).stdout
    )

    box.player("Ana", host).run("resume", *AUTO)
    box.player("Rui", guest).run("resume", "--peer", address, *AUTO)
    table_id = _agreed_table(box, ana, rui)
    require(table_id == before["table"], "the peers finished another game than they began")


def _private_game(box: Sandbox, host: Version, guest: Version) -> None:
    ana, rui = box.player("Ana", host), box.player("Rui", guest)
    seat = json_seat(ana, "host", "--private", *BAKUGAN, *AUTO)
    seat.expect(r'"type": "lobby".*\n')
    lobby = next(it for it in json_lines(seat.output) if it["type"] == "lobby")
    rui.sit("join", lobby["addresses"][0], "--code", lobby["code"], *AUTO)
    _agreed_table(box, ana, rui)


def _agreed_table(box: Sandbox, *players: Player) -> str:
    """Both versions must find both transcripts valid, and of one game. Returns its table id."""
    # A peer that fails leaves the other waiting, so the first to end is judged first.
    seats = [player.latest for player in players]
    until(lambda: any(it.has_ended() for it in seats), lambda: "neither peer finished the game")
    for seat in sorted(seats, key=Process.has_ended, reverse=True):
        seat.ends()
    one, other = box.same_json("audit", "--json", "--jobs", 1, *(it.out for it in players))
    require(one["verdict"] == other["verdict"] == "valid", f"not valid: {one}, {other}")
    for field in ("table", "head", "totals", "winners"):
        require(one[field] == other[field], f"the transcripts differ in {field}")
    return str(one["table"])
