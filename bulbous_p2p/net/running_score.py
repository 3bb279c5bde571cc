"""The score of the games that one table has played in a row. It proves nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.table.codec import Name, at_most

MOST_PLAYERS = 16
_HIGHEST = 2**32 - 1
Count = Annotated[int, lambda count: count <= _HIGHEST]


@dataclass(frozen=True, slots=True)
class Tally:
    name: Name
    wins: Count = 0
    points: Count = 0


@dataclass(frozen=True, slots=True)
class RunningScore:
    games: Count = 0
    players: Annotated[tuple[Tally, ...], at_most(MOST_PLAYERS)] = ()
    """Those who played last come first, so that whoever left longest ago is dropped."""

    def after(self, names: Sequence[str], result: Over) -> "RunningScore":
        """With one more game, which `names` finished. A shared win counts for each winner."""
        earlier, players = {it.name: it for it in self.players}, []
        for seat, name in enumerate(names):
            so_far = earlier.pop(name, Tally(name))
            wins = so_far.wins + (seat in result.winners)
            players.append(Tally(name, _count(wins), _count(so_far.points + result.totals[seat])))
        return RunningScore(_count(self.games + 1), (*players, *earlier.values())[:MOST_PLAYERS])

    def ranked(self) -> list[Tally]:
        return sorted(self.players, key=lambda it: (-it.wins, -it.points))


def _count(number: int) -> int:
    return max(0, min(number, _HIGHEST))
