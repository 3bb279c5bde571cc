"""Bulbous's entry in the registry of games."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bulbous_p2p.engine.contract import Game, Judgement, Setup, State
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.games.bulbous import record
from bulbous_p2p.games.bulbous.pieces import DECK
from bulbous_p2p.games.bulbous.ruleset import checked_options
from bulbous_p2p.games.bulbous.state import Bulbous


class BulbousGame(Game):
    name = "bulbous"
    revision = 1
    deck = DECK

    def setup(self, players: int | None = None, **options: str) -> Setup:
        players = 4 if players is None else players
        return Setup(self.name, self.revision, players, checked_options(players, options))

    def start(self, setup: Setup) -> Bulbous:
        return Bulbous(setup)

    def scores(self, state: State) -> list[dict[str, int]]:
        assert isinstance(state, Bulbous)
        return [{**asdict(score), "total": score.total} for score in state.scores()]

    def judge(self, written: Mapping[str, Any], /) -> Judgement:
        return record.judge(self, written)

    def record(self, setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
        return record.write(setup, history)


GAME = BulbousGame()
