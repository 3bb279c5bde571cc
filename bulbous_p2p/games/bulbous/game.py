"""Bulbous's entry in the registry of games."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bulbous_p2p.engine.contract import Judgement, Setup, State
from bulbous_p2p.engine.game import Game
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.games.bulbous import record
from bulbous_p2p.games.bulbous.pieces import DECK
from bulbous_p2p.games.bulbous.ruleset import OPTIONS
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.i18n import N_


class BulbousGame(Game):
    name = "bulbous"
    player_counts = (4, 2, 3)
    player_labels = {3: N_("3 (house rule)")}
    player_notes = {
        2: N_("Each player owns two colours, and has two creatures in play."),
        3: N_("A house rule: the colour that nobody gets stays in the box."),
        4: N_("Each player owns one colour, and has one creature in play."),
    }
    options = OPTIONS
    timed = True
    deck = DECK
    parts = {
        "text": "bulbous_p2p.games.bulbous.text:TEXT",
        "bots": "bulbous_p2p.games.bulbous.bots:BOTS",
        "board": "bulbous_p2p.games.bulbous.board:BOARD",
    }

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
