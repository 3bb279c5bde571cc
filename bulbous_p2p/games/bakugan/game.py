"""Bakugan's entry in the registry of games."""

from collections.abc import Mapping, Sequence
from typing import Any

from bulbous_p2p.engine.contract import Illegal, Judgement, Move, Setup
from bulbous_p2p.engine.game import Game
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.games.bakugan import kits, record
from bulbous_p2p.games.bakugan.pieces import KINDS
from bulbous_p2p.games.bakugan.ruleset import OPTIONS, rule_set
from bulbous_p2p.games.bakugan.state import Bakugan


class BakuganGame(Game):
    name = "bakugan"
    player_counts = (2, 3, 4)
    options = OPTIONS
    parts = {
        "text": "bulbous_p2p.games.bakugan.text:TEXT",
        "bots": "bulbous_p2p.games.bakugan.bots:BOTS",
        "board": "bulbous_p2p.games.bakugan.board:BOARD",
    }

    def start(self, setup: Setup) -> Bakugan:
        return Bakugan(setup)

    def judge(self, written: Mapping[str, Any], /) -> Judgement:
        return record.judge(self, written)

    def record(self, setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
        return record.write(setup, history)

    def kits(self, setup: Setup) -> Mapping[str, Move]:
        return kits.ready(rule_set(setup))

    def kit(self, setup: Setup, parts: Mapping[str, Sequence[str]]) -> Move:
        for part in sorted(parts.keys() - set(KINDS)):
            raise Illegal(
                "kit-part",
                "A kit has no part called {part}. Its parts are: {parts}.",
                part=ascii(part[:24]),
                parts=", ".join(KINDS),
            )
        pieces = [kits.named(name) for names in parts.values() for name in names]
        kits.check_whole(rule_set(setup), pieces)
        return kits.kit_of(pieces)

    def kit_parts(self, kit: Move) -> dict[str, list[str]]:
        pieces = kits.pieces_of(kit)
        return {kind: [piece.name for piece in pieces if piece.kind == kind] for kind in KINDS}


GAME = BakuganGame()
