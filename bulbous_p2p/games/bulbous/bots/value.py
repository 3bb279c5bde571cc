"""How a game is expected to end, from its state and whichever hands are known."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bulbous_p2p.bots.evaluation import Outlook
from bulbous_p2p.engine.contract import Card, Over
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.pieces import JOKERS, NUMBER
from bulbous_p2p.games.bulbous.state import Bulbous


class Moment(NamedTuple):
    state: Bulbous
    hands: Sequence[Sequence[Card]] | None = None


def outlooks(moments: Sequence[Moment]) -> list[Outlook]:
    return [_outlook(*moment) for moment in moments]


def _outlook(state: Bulbous, hands: Sequence[Sequence[Card]] | None) -> Outlook:
    sides, totals = state.rules.sides, state.standing()
    if state.settled or isinstance(state.need, Over):
        winners = scoring.winners(state.rules, totals)
        share = len(sides[0]) / len(winners)
        return Outlook(tuple(share * (s in winners) for s in range(state.players)), totals)
    to_come = max(2, (24 if state.players == 3 else 32) - sum(state.placed))
    points = np.array(totals) + 2.5 * to_come / state.players
    for seat, hand in enumerate(hands or ()):
        points[seat] += sum(2.0 if c in JOKERS else (NUMBER[c] or 9) / 12 for c in hand) - 4
    sums = np.array([points[list(side)].sum() for side in sides])
    odds = np.exp((sums - sums.max()) / to_come**0.5)
    chances = (odds / odds.sum()).tolist()
    return Outlook(
        tuple(chances[seat % len(sides)] for seat in range(state.players)), tuple(points.tolist())
    )
