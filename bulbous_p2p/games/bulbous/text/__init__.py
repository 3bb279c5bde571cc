"""Bulbous in words."""

from collections.abc import Sequence
from typing import Literal

from bulbous_p2p.engine.contract import Event, Move, Refusal, SeatReplaced, Setup, View
from bulbous_p2p.games.bulbous import events, moves
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text import narration, outcome, position, rulebook, typed
from bulbous_p2p.games.bulbous.text.names import creature_name
from bulbous_p2p.i18n import _, ngettext, pgettext
from bulbous_p2p.wording.game_text import GameText, Section


class BulbousText(GameText[Bulbous]):
    def title(self, setup: Setup) -> str:
        count = setup.players
        players = ngettext("{count} player", "{count} players", count).format(count=count)
        if count == 3:
            players = _("3 players (house rule)")
        elif setup.option("teams") == "yes":
            players = _("two teams of two")
        if setup.option("rules") == "revised":
            return _("Bulbous, revised rules, {players}").format(players=players)
        return _("Bulbous, classic rules, {players}").format(players=players)

    def rules(self, setup: Setup) -> list[Section]:
        return rulebook.page(setup)

    def moment(self, state: Bulbous) -> str:
        if not state.round:
            return _("setting up")
        if not state.trick:
            return _("round {round}").format(round=state.round)
        return _("round {round}, trick {trick}").format(round=state.round, trick=state.trick)

    def event(self, event: Event, names: Sequence[str]) -> list[str]:
        if isinstance(event, SeatReplaced):
            return super().event(event, names)
        return narration.tell(event, names)

    def section_of(self, event: Event) -> Literal["round", "trick"] | None:
        match event:
            case events.RoundBegan():
                return "round"
            case events.TrickBegan():
                return "trick"
        return None

    def board(self, state: Bulbous, names: Sequence[str]) -> list[str]:
        return position.board(state, names)

    def put_aside(self, state: Bulbous, names: Sequence[str]) -> list[str]:
        return position.put_aside(state, names)

    def hand(self, view: View[Bulbous]) -> list[str]:
        return position.hand(view)

    def question(self, view: View[Bulbous]) -> list[str]:
        return position.question(view)

    def parse(self, text: str, view: View[Bulbous]) -> Move:
        return typed.parse(text, view)

    def spell(self, move: Move, view: View[Bulbous]) -> str:
        return typed.spell(move)

    def notation(self, move: Move, view: View[Bulbous]) -> str:
        return " ".join((move.verb, *moves.pieces_of(move)))

    def score_part(self, part: str) -> str:
        return {
            "bulbs": pgettext("score", "Bulbs"),
            "majority": pgettext("score", "Majority"),
            "collection": pgettext("score", "Collection"),
            "total": pgettext("score", "Total"),
        }[part]

    def score_explained(self, state: Bulbous, names: Sequence[str]) -> list[str]:
        return list(outcome.explanation(state, names))

    def best_moment(self, state: Bulbous, names: Sequence[str]) -> str:
        return outcome.best_moment(state, names)

    def seating(self, setup: Setup) -> list[str]:
        teams = setup.option("teams") == "yes"
        return [_("Seats 1 and 3 play against seats 2 and 4.")] if teams else []

    def sides(self, state: Bulbous, names: Sequence[str]) -> list[str]:
        return position.teams(state, names)

    def tracker(
        self, state: Bulbous, view: View[Bulbous] | None, names: Sequence[str]
    ) -> list[str]:
        return position.tracker(state, view)

    def refusal(self, refusal: Refusal) -> str:
        values = dict(refusal.values)
        if "creature" in values:
            values["creature"] = creature_name(str(values["creature"]))
        return _(refusal.template).format(**values)


TEXT = BulbousText()
