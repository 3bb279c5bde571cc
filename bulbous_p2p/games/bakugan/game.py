"""What Bakugan declares. Every command's flags need this, so the rules are imported on use."""

from collections.abc import Mapping, Sequence
from typing import Any

from bulbous_p2p.engine.contract import Setup, State
from bulbous_p2p.engine.game import Game
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.engine.options import Option, Prepared, Value
from bulbous_p2p.engine.record import Judgement
from bulbous_p2p.i18n import N_

_SEASONS = (
    Value("3", N_("3: traps and gear"), N_("Each kit has two supports: traps or battle gear.")),
    Value("2", N_("2: one trap"), N_("In season 2, each kit has one trap and no battle gear.")),
    Value("1", N_("1: no supports"), N_("In season 1, kits have no traps and no battle gear.")),
)
_DOUBLED = N_("The Big Game doubles every kit, and six gates win it.")
_SIZES = Value("no", N_("no: three gates win")), Value("yes", N_("yes: six gates win"), _DOUBLED)
_STARTERS = (
    Value("tossed", N_("tossed")),
    Value("0", N_("Player 1"), typed="1"),
    Value("1", N_("Player 2"), typed="2"),
    Value("2", N_("Player 3"), typed="3", players=(3, 4)),
    Value("3", N_("Player 4"), typed="4", players=(4,)),
)
_CATALOGUES = (  # by `PriceList.digest`
    Value("9bcc831ea83c89d4abae0753fbc9398473d11e2467f524e18908355ec0cee6cc", "", revisions=(1,)),
    Value("527f1defe8328d57ace71b17cbbb0e7c05be720bb49ad8784bdc371fa299cc0a", "", revisions=(2,)),
)
_FIRST = Option(
    "first", N_("Who starts"), _STARTERS, "--first", "who starts. The host is 1.", since=1
)

OPTIONS = (
    Option("season", N_("Season"), _SEASONS, "--season", "which supports.  [default: 3]", since=1),
    Option("big", N_("Big Game"), _SIZES, "--big-game", "double kits, and six gates.", since=1),
    _FIRST,
    Option("catalogue", "Catalogue", _CATALOGUES, since=1),
)


class BakuganGame(Game):
    name = "bakugan"
    revisions = (1, 2)
    player_counts = (2, 3, 4)
    options = OPTIONS
    starter = _FIRST
    prepared = Prepared("kit", "--kit", "the kit that you bring.")
    parts = {
        "text": "bulbous_p2p.games.bakugan.text:TEXT",
        "bots": "bulbous_p2p.games.bakugan.bots",
        "coach": "bulbous_p2p.games.bakugan.coach:ADVISER",
        "board": "bulbous_p2p.games.bakugan.board:BOARD",
        "lesson": "bulbous_p2p.games.bakugan.text.lessons:SCRIPT",
        "prepared": "bulbous_p2p.games.bakugan.kit_files:kit_move",
    }

    def start(self, setup: Setup) -> State:
        from bulbous_p2p.games.bakugan.state import Bakugan

        return Bakugan(setup)

    def who_started(self, state: State) -> int | None:
        from bulbous_p2p.games.bakugan.events import Started

        return next((event.seat for event in state.log if isinstance(event, Started)), None)

    def judge(self, written: Mapping[str, Any], /) -> Judgement:
        from bulbous_p2p.games.bakugan import record

        return record.judge(self, written)

    def record(self, setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
        from bulbous_p2p.games.bakugan import record

        return record.write(setup, history)


GAME = BakuganGame()
