"""What a person's client does with a question that is asked only to hide that it has one answer."""

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.i18n import _
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.wording.game_text import text_of


class IdleMoves:
    """One serves a whole stay at a table, so that the reason is given once."""

    def __init__(self) -> None:
        self._explained = False

    def unasked(self, table: AtTable) -> Move | None:
        """The move to make at once. On a network even a spectator could see how fast it came."""
        return _idle_move(table) if table.offline and table.against_bots else None

    def explanation(self, table: AtTable) -> str:
        if self._explained or not _idle_move(table):
            return ""
        self._explained = True
        return _(
            "You are asked even with no choice. Otherwise the others could tell what you hold."
        )


def _idle_move(table: AtTable) -> Move | None:
    return text_of(table.state.setup).idle_move(table.view) if table.view else None
