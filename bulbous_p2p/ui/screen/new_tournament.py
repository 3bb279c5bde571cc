"""The form for a new tournament."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from bulbous_p2p.engine import registry
from bulbous_p2p.i18n import _
from bulbous_p2p.table.limits import NAME_CHARACTERS, ROUNDS, TOURNAMENT_BOTS
from bulbous_p2p.table.text import clean
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.forms import Form, Plan
from bulbous_p2p.ui.screen.menu import Row, choice, switch
from bulbous_p2p.ui.screen.terms import level_names, translated

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup
    from bulbous_p2p.session.commands import Session
    from bulbous_p2p.session.options import SeatOptions


@dataclass(slots=True)
class TournamentPlan(Plan):
    rounds: int = 3
    final: bool = False
    plays: bool = True

    def organise(self, me: SeatOptions) -> Session:
        from bulbous_p2p.tournament.start import organise

        return organise(
            self.setup(),
            me,
            self.rounds,
            title=clean(self.table_name) or None,
            final=self.final,
            plays=self.plays,
            bots=self.bots,
            level=self.level,
            private=self.private,
            timer=self.timer,
            clock=self.clock,
        )


class NewTournament(Form):
    def __init__(self, start: Callable[[TournamentPlan], None]) -> None:
        super().__init__(_("Run a tournament"))
        self._plan, self._start = TournamentPlan(), start

    def rows(self) -> list[Row]:
        plan = self._plan

        def pick(label: str, name: str, values: range, note: str = "") -> Row:
            numbers = {it: str(it) for it in values}
            return choice(label, numbers, getattr(plan, name), partial(setattr, plan, name), note)

        def flag(label: str, name: str, note: str = "") -> Row:
            return switch(label, getattr(plan, name), partial(setattr, plan, name), note)

        games = {it.name: it.title for it in registry.games()}
        largest = max(registry.find(plan.game).player_counts)
        plan.players = min(plan.players or largest, largest)
        clocks = {0: _("no limit")} | {it: _("{count} s").format(count=it) for it in (30, 60, 120)}
        level = partial(setattr, plan, "level")
        sizes = _("Everyone gets a seat, so some tables may be smaller.")
        return [
            Row(f" {_('Open the room')} ", self._go, style="ground bold on accent"),
            choice(_("Game"), games, plan.game, partial(setattr, plan, "game")),
            pick(_("Rounds"), "rounds", range(1, ROUNDS + 1)),
            flag(_("A final"), "final", _("After those rounds, the best play a last table.")),
            pick(_("Largest table"), "players", range(2, largest + 1), sizes),
            *self._options(),
            choice(
                _("Time for each decision"), clocks, plan.clock, partial(setattr, plan, "clock")
            ),
            flag(_("I play too"), "plays"),
            pick(_("Bots"), "bots", range(TOURNAMENT_BOTS + 1)),
            choice(_("Level of the bots"), level_names(), plan.level, level),
            flag(_("Private, with a code"), "private"),
            Row(_("Name"), self._ask_name, value=plan.table_name or _("automatic")),
        ]

    def _options(self) -> list[Row]:
        """Only what suits tables of every size."""
        plan, rows = self._plan, []
        for option in registry.find(plan.game).choices(plan.seats()):
            values = {it.name: _(it.label) for it in option.values if not it.players}
            value, change = (
                option.value_in(plan.setup()),
                partial(plan.options.__setitem__, option.name),
            )
            if len(values) > 1:
                rows.append(
                    choice(_(option.label), values, value.name, change, translated(value.note))
                )
        return rows

    def _ask_name(self) -> None:
        done = partial(setattr, self._plan, "table_name")
        self.stage.open(Entry(_("Name"), done, self._plan.table_name, NAME_CHARACTERS))

    def _go(self) -> None:
        self.close()
        self._start(self._plan)

    def rules(self) -> Setup:
        return self._plan.setup()
