"""Past games, the player's record and the league, for the tour of every page."""

from datetime import datetime
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.league.tables import League
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.store.seat_file import Ended
from bulbous_p2p.ui.screen import league
from bulbous_p2p.ui.screen.past import PastGames
from tests.league.results import evenings, key, result
from tests.ui.screen.driving import at


def club(names):
    rng = Random(1)
    games = evenings(*(rng.sample(names, rng.randint(2, 4)) for _evening in range(28)))
    bots = result(names[0], "Steady Fern", game="bakugan", hosted=["Steady Fern"], rated=False)
    return League([*games, bots])


async def tour(size, look, names, transcript):
    charter = SimpleNamespace(names=list(names), setup=GAME.setup())
    played = datetime(2026, 3, 14, 21, 5).timestamp()
    games = [
        SavedGame(charter, 0, transcript, played, ended)
        for ended in (Ended((31, 24, 12, 9), (0,)), None, Ended((), ()))
    ]
    with (
        patch.object(league._Checking, "_check", lambda page: club(names)),
        patch.object(league, "own_keys", lambda name: [key(names[0])]),
    ):
        async with at(PastGames(games, print), size, look) as player:
            yield "past-games", player.canvas
            for name, press in {"my-record": "m", "league": "l"}.items():
                await player.tap(press)
                await player.until(lambda: player.app.pages[-1].league)
                yield name, await player.redrawn()
                await player.tap("escape" if press == "m" else "enter")
            yield "league-player", await player.redrawn()
