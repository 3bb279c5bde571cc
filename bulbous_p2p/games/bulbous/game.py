"""What Bulbous declares. Every command's flags need this, so the rules are imported on use."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bulbous_p2p.engine.contract import Setup, State
from bulbous_p2p.engine.game import Game
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.engine.options import Option, Value
from bulbous_p2p.engine.record import Judgement
from bulbous_p2p.games.bulbous.pieces import DECK
from bulbous_p2p.i18n import N_

_REVISED = N_(
    "The later rulebook: the Governor declares a whole round's order, "
    "bulbs can run out, and sizes score in place of symbols."
)
_BOOKS = (
    Value("classic", N_("classic"), N_("The first rulebook, and the one that the lesson teaches.")),
    Value("revised", N_("revised"), _REVISED),
)
_PARTNERS = N_("Seats 1 and 3 play against 2 and 4. Partners add their scores.")
_SIDES = (
    Value("no", N_("each for themselves")),
    Value("yes", N_("two teams of two"), _PARTNERS, players=(4,)),
)
_CIRCLE = N_("The host plays Circle, and owns the blue and green creatures.")
_TRIANGLE = N_("The host plays Triangle, and owns the red and yellow creatures.")
_SYMBOLS = (
    Value("tossed", N_("tossed")),
    Value("circle", N_("Circle"), _CIRCLE, players=(2,)),
    Value("triangle", N_("Triangle"), _TRIANGLE, players=(2,)),
)
_STARTERS = (
    Value("tossed", ""),
    *(Value(str(seat), "", players=tuple(range(seat + 1, 5))) for seat in range(4)),
)

OPTIONS = (
    Option("rules", N_("Rules"), _BOOKS, "--rules", "the rulebook.", since=1),
    Option("teams", N_("Teams"), _SIDES, "--teams", "Circle against Triangle, for 4.", since=1),
    Option("symbol", N_("Your symbol"), _SYMBOLS, "--symbol", "the host's, for 2.", since=1),
)


class BulbousGame(Game):
    name = "bulbous"
    revisions = (1, 2)
    player_counts = (4, 2, 3)
    player_labels = {3: N_("3 (house rule)")}
    player_notes = {
        2: N_("Each player owns two colours, and has two creatures in play."),
        3: N_("A house rule: the colour that nobody gets stays in the box."),
        4: N_("Each player owns one colour, and has one creature in play."),
    }
    options = OPTIONS
    starter = Option("first", "", _STARTERS, since=2)
    timed = True
    deck = DECK
    parts = {
        "text": "bulbous_p2p.games.bulbous.text:TEXT",
        "bots": "bulbous_p2p.games.bulbous.bots",
        "board": "bulbous_p2p.games.bulbous.board:BOARD",
        "coach": "bulbous_p2p.games.bulbous.coach:ADVISER",
        "lesson": "bulbous_p2p.games.bulbous.text.lessons:SCRIPT",
    }

    def start(self, setup: Setup) -> State:
        from bulbous_p2p.games.bulbous.state import Bulbous

        return Bulbous(setup)

    def scores(self, state: State) -> list[dict[str, int]]:
        from bulbous_p2p.games.bulbous.state import Bulbous

        assert isinstance(state, Bulbous)
        return [{**asdict(score), "total": score.total} for score in state.scores()]

    def who_started(self, state: State) -> int | None:
        from bulbous_p2p.games.bulbous.events import Seated

        return next((event.governor for event in state.log if isinstance(event, Seated)), None)

    def sides(self, setup: Setup) -> Sequence[Sequence[int]]:
        from bulbous_p2p.games.bulbous.ruleset import rule_set

        return rule_set(setup).sides

    def judge(self, written: Mapping[str, Any], /) -> Judgement:
        from bulbous_p2p.games.bulbous import record

        return record.judge(self, written)

    def record(self, setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
        from bulbous_p2p.games.bulbous import record

        return record.write(setup, history)


GAME = BulbousGame()
