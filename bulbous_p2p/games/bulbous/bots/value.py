"""How a game is expected to end, from its state and, where they are known, the hands.

A small network weighs each creature in the centre for each seat, adds those up, and tells the
points that the seat has still to win. The chances follow from the totals that this makes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bulbous_p2p.bots.evaluation import Outlook
from bulbous_p2p.engine.contract import Deal, Over, Shuffle, Toss
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.bots.network import Weights, trained
from bulbous_p2p.games.bulbous.bots.position import Array
from bulbous_p2p.games.bulbous.bots.value_features import Described, Hands, described, facts
from bulbous_p2p.games.bulbous.state import Bulbous

POINTS = 6
"""The points that one unit of the network's output stands for."""


class Moment(NamedTuple):
    state: Bulbous
    hands: Hands | None = None
    """They may be given only between tricks."""


class Layers(NamedTuple):
    """What each layer gave. Only training needs more than the last two."""

    creature: Array
    pooled: Array
    seat: Array
    summary: Array
    sharpness: Array
    """How much a point of lead counts. It grows as the end comes nearer."""
    points: Array
    shares: Array
    """Of the win. Partners each have half of their team's."""


def with_partners(values: Array, teams: Array) -> Array:
    sums: Array = values + teams * np.roll(values, 2, axis=1)
    return sums


def forward(weights: Weights, seen: Described) -> Layers:
    def layer(name: str, inputs: Array) -> Array:
        outputs: Array = inputs.reshape(-1, inputs.shape[-1]) @ weights[name]
        outputs += weights.get(f"{name}_bias", 0)
        return np.maximum(outputs, 0, out=outputs)

    creature = layer("creature", seen.creatures)
    seats = seen.seats.reshape(-1, seen.seats.shape[-1])
    pooled = np.hstack(
        [sum(creature.reshape(len(seats), -1, creature.shape[1]).swapaxes(0, 1)), seats]
    )
    seat = layer("seat", pooled)
    summary = layer("summary", seat)
    outputs = summary @ weights["outlook"] + weights["outlook_bias"]
    to_come, keenness, favour = outputs.T.reshape(-1, *seen.totals.shape) * seen.present
    points = seen.totals + POINTS * to_come
    players = seen.present.sum(1, keepdims=True, dtype=np.float32)
    sharpness = 0.25 * np.exp(keenness.sum(1, keepdims=True) / players)
    logits = np.where(seen.present, with_partners(sharpness * points + favour, seen.teams), -np.inf)
    odds = np.exp(logits - logits.max(1, keepdims=True))
    shares = odds / odds.sum(1, keepdims=True)
    return Layers(creature, pooled, seat, summary, sharpness, points, shares)


def outlooks(moments: Sequence[Moment]) -> list[Outlook]:
    certain = [_certain(moment.state) for moment in moments]
    open_ = [moment for moment, outlook in zip(moments, certain, strict=True) if not outlook]
    estimated = iter(_estimated(open_) if open_ else ())
    return [outlook or next(estimated) for outlook in certain]


def _certain(state: Bulbous) -> Outlook | None:
    if not state.settled and not isinstance(state.need, Over):
        return None
    totals = state.standing()
    # A game that was conceded may have other winners than its score says.
    need = state.need
    winners = need.winners if isinstance(need, Over) else scoring.winners(state.rules, totals)
    share = len(state.rules.sides[0]) / len(winners)
    return Outlook(tuple(share * (seat in winners) for seat in range(state.players)), totals)


def _estimated(moments: Sequence[Moment]) -> list[Outlook]:
    seen = described(np.array([facts(_dealt(state), hands) for state, hands in moments]))
    layers = forward(trained("value"), seen)
    chances = (layers.shares * (1 + seen.teams)).tolist()
    points = np.maximum(layers.points, seen.totals).tolist()
    return [
        Outlook(tuple(chance[: state.players]), tuple(totals[: state.players]))
        for (state, _), chance, totals in zip(moments, chances, points, strict=True)
    ]


def _dealt(state: Bulbous) -> Bulbous:
    """The value was fitted to moments of decision, so serve the draws that come before the next."""
    if isinstance(state.need, Toss | Shuffle | Deal):
        state = state.copy()
        if isinstance(state.need, Toss):
            state.tossed(0)
        while isinstance(state.need, Shuffle | Deal):
            state.shuffled() if isinstance(state.need, Shuffle) else state.dealt()
    return state
