"""The evaluator of Bakugan: each seat's chance in the race for gates."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

from bulbous_p2p.bots.evaluation import Outlook
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.games.bakugan.state import Bakugan


class BakuganEvaluator:
    def outlooks(self, states: Sequence[Bakugan]) -> list[Outlook]:
        return [_outlook(state) for state in states]


def _outlook(state: Bakugan) -> Outlook:
    if isinstance(over := state.need, Over):
        shares = tuple((seat in over.winners) / len(over.winners) for seat in state.seats)
        return Outlook(shares, over.totals)
    return _race(state.standing(), state.rules.gates_to_win)


@cache
def _race(held: tuple[int, ...], goal: int) -> Outlook:
    """If every gate that is still to be won is as likely to go to one seat as to another."""
    if goal in held:
        return Outlook(tuple(float(gates == goal) for gates in held), held)
    ends = [_race((*held[:s], held[s] + 1, *held[s + 1 :]), goal) for s in range(len(held))]
    return Outlook(
        tuple(map(fmean, zip(*(end.win_chance for end in ends), strict=True))),
        tuple(map(fmean, zip(*(end.points for end in ends), strict=True))),
    )
