"""The public state of Bakugan as JSON values, for programs."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bulbous_p2p.games.bakugan.battle import Battle
    from bulbous_p2p.games.bakugan.field import Player, Spot
    from bulbous_p2p.games.bakugan.state import Bakugan


def summary(state: Bakugan) -> dict[str, Any]:
    return {
        "phase": state.phase,
        "turn": state.turns,
        "thrower": state.turn,
        "slots": state.rules.kinds,
        "players": [_player(player) for player in state.players],
        "field": [_spot(place, spot) for place, spot in state.field.items()],
        "battle": state.battle and _battle(state.battle),
        "totals": state.standing(),
    }


def _player(player: Player) -> dict[str, Any]:
    return {
        "shown": [piece and piece.name for piece in player.shown],
        "declared": player.declared,
        "unused": sorted(player.unused),
        "used": sorted(player.used),
        "won": player.won,
        "aim": player.aim,
        "retries": player.retries,
        "charges": [card.name for card in player.charges],
    }


def _spot(place: int, spot: Spot) -> dict[str, Any]:
    stand = spot.stand
    figure = stand and {"seat": stand.seat, "slot": stand.slot, "name": stand.figure.name}
    return {"place": place, "slot": spot.slot, "figure": figure}


def _battle(battle: Battle) -> dict[str, Any]:
    return {
        "place": battle.place,
        "gate": battle.gate and battle.gate.name,
        "rules": sorted(rule.value for rule in battle.rules),
        "sums": [asdict(side) for side in battle.sums],
        "leader": battle.winner,
    }
