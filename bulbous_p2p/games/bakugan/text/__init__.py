"""Bakugan in words."""

from collections.abc import Sequence
from typing import Literal

from bulbous_p2p.engine.contract import Event, Move, SeatReplaced, Setup, View
from bulbous_p2p.games.bakugan import events, moves
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.games.bakugan.text import narration, position, rulebook, typed
from bulbous_p2p.i18n import _, ngettext, pgettext
from bulbous_p2p.wording.game_text import GameText, Section


class BakuganText(GameText[Bakugan]):
    def title(self, setup: Setup) -> str:
        count = setup.players
        players = ngettext("{count} player", "{count} players", count).format(count=count)
        line = _("Bakugan, season {season}, {players}")
        if setup.option("big") == "yes":
            line = _("Bakugan, season {season}, Big Game, {players}")
        return line.format(season=setup.option("season"), players=players)

    def rules(self, setup: Setup) -> list[Section]:
        return rulebook.page(setup)

    def moment(self, state: Bakugan) -> str:
        return _("turn {turn}").format(turn=state.turns) if state.turns else _("setting up")

    def event(self, event: Event, names: Sequence[str]) -> list[str]:
        if isinstance(event, SeatReplaced):
            return super().event(event, names)
        return narration.tell(event, names)

    def replacement(self) -> str:
        return _("The old kit leaves and a new one is sealed. The gates that were won stay.")

    def section_of(self, event: Event) -> Literal["round", "trick"] | None:
        if isinstance(event, events.TurnBegan):
            return "round"
        return "trick" if isinstance(event, events.BattleBegan) else None

    def board(self, state: Bakugan, names: Sequence[str]) -> list[str]:
        return position.board(state, names)

    def hand(self, view: View[Bakugan]) -> list[str]:
        return position.hand(view)

    def question(self, view: View[Bakugan]) -> list[str]:
        return position.question(view)

    def idle_move(self, view: View[Bakugan]) -> Move | None:
        is_idle = view.state.phase in ("battle", "after") and not moves.playable(view)
        return moves.PASS if is_idle else None

    def parse(self, text: str, view: View[Bakugan]) -> Move:
        return typed.parse(text, view)

    def spell(self, move: Move, view: View[Bakugan]) -> str:
        return typed.spell(move, view)

    def look_up(self, text: str, setup: Setup) -> list[str]:
        return typed.look_up(text, rule_set(setup))

    def score_part(self, part: str) -> str:
        return pgettext("score", "Gates")

    def tracker(
        self, state: Bakugan, view: View[Bakugan] | None, names: Sequence[str]
    ) -> list[str]:
        blocks = position.tracker(state, view, names)
        return [line for first, *rest in blocks for line in (first, *(f"  {it}" for it in rest))]


TEXT = BakuganText()
