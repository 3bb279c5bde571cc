"""Lets the line-by-line client start a rematch from the last game's kit, or the like."""

import re
from typing import Any

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide, Move, View
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.game_text import text_of


class LastPrepared:
    """The word `same` stands for the last answer to the decision that `Game.prepared` names."""

    def __init__(self) -> None:
        self._move: Move | None = None

    def note(self, move: Move, view: View[Any]) -> None:
        if _is_being_prepared(view):
            self._move = move

    def offer(self, view: View[Any]) -> list[str]:
        line = _('Last time you typed: {move}. To start from that, type "same".')
        return [line.format(move=spelt)] if (spelt := self._spelt(view)) else []

    def expand(self, line: str, view: View[Any]) -> str:
        spelt = self._spelt(view)
        return re.sub(r"(?i)^same\b", lambda _found: spelt, line) if spelt else line

    def _spelt(self, view: View[Any]) -> str:
        if self._move is None or not _is_being_prepared(view):
            return ""
        return text_of(view.state.setup).spell(self._move, view)


def _is_being_prepared(view: View[Any]) -> bool:
    need, prepared = view.state.need, registry.find(view.state.setup.game).prepared
    return bool(prepared and isinstance(need, Decide) and need.topic == prepared.topic)
