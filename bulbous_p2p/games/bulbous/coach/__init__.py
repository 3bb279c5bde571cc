"""What Bulbous adds to the coach."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bulbous_p2p.bots.evaluation import Estimate
from bulbous_p2p.coach.advisers import Adviser
from bulbous_p2p.engine.contract import Move, View
from bulbous_p2p.games.bulbous.coach import facts, reasons
from bulbous_p2p.games.bulbous.state import Bulbous

PUZZLES = Path(__file__).with_name("puzzles.json")


class BulbousAdviser(Adviser[Bulbous]):
    def reason(
        self, view: View[Bulbous], better: Estimate, other: Estimate | None, names: Sequence[str]
    ) -> str:
        return reasons.reason(view, better, other, names)

    def are_equal(self, view: View[Bulbous], one: Move, other: Move) -> bool:
        return super().are_equal(view, one, other) or facts.end_alike(view, one, other)

    def suits_a_puzzle(self, view: View[Bulbous]) -> bool:
        """Two creatures lead to different tricks, so the value's own error would not cancel."""
        return view.state.phase not in ("activate", "target")

    def puzzles(self) -> list[dict[str, Any]]:
        return list(json.loads(PUZZLES.read_text("utf-8"))["puzzles"])


ADVISER = BulbousAdviser()
