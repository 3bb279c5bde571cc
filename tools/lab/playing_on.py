"""People go for good, and the others finish the game."""

import json

from tools.lab.processes import Player, agreed_audit, require, until
from tools.lab.steps import AUTO, Lab, still_playing

REPLACING = (*AUTO, "--replace-after", 3, "--pace", 0.1)


def switched_off(lab: Lab) -> str:
    """Four machines begin. A guest and then the host are switched off, and the others finish."""
    ana, rui, olha, taras = _begin(*lab.players(4))
    for leaver, newcomers in ((taras, 1), (ana, 3)):  # the host's stand-in goes with the host
        still_playing(rui, olha)
        lab.machines[leaver].plug(False)
        leaver.latest.kill()
        _await_newcomers(rui, newcomers)
    return _outcome(agreed_audit(rui, olha), rated=False)


def cut_in_two(lab: Lab) -> str:
    """The network parts into two pairs. Each finishes, and neither game is rated."""
    players = _begin(*lab.players(4))
    halves = players[:2], players[2:]
    for half, other in (halves, halves[::-1]):
        for player in half:
            for unheard in other:
                lab.machines[player].drop(f"ether saddr {lab.machines[unheard].mac}")
    return "; ".join(_outcome(agreed_audit(*half), rated=False) for half in halves)


def taken_over(lab: Lab) -> str:
    """A guest is switched off, and someone at another machine joins in that seat."""
    ana, rui, olha = _begin(*lab.players(3))
    olha.latest.kill()
    _await_newcomers(ana, 1)
    (late := lab.player("Taras")).sit("join", *REPLACING)
    verdict = agreed_audit(ana, rui, late)
    require(verdict["replaced"][-1]["by"] == "Taras", f"the seat was not given: {verdict}")
    return _outcome(verdict, rated=False)


def _begin(*players: Player) -> tuple[Player, ...]:
    players[0].sit("host", "--players", len(players), *REPLACING)
    for guest in players[1:]:
        guest.sit("join", *REPLACING)
    for player in players:
        player.latest.expect(r"Round 1\.")
    return players


def _await_newcomers(player: Player, count: int) -> None:
    def has_them() -> bool:
        audit = player.run("audit", "--json", player.out)
        player.processes.remove(audit)
        until(lambda: audit.has_ended() or None, lambda: "the audit did not end")
        return len(json.loads(audit.output).get("replaced", ())) >= count

    until(lambda: has_them() or None, lambda: f"no replacement:\n{player.latest.output[-800:]}")


def _outcome(verdict: dict, rated: bool) -> str:
    require(verdict["replaced"] and verdict["rated"] == rated, f"an unexpected verdict: {verdict}")
    seats = ", ".join(f"seat {it['seat']} by {it['by']}" for it in verdict["replaced"])
    return f"valid with head {verdict['head'][:8]}, replaced: {seats}"


SCENARIOS = switched_off, cut_in_two, taken_over
