"""A finished game in words: where the points came from, and its best moment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bulbous_p2p.engine.contract import Card
from bulbous_p2p.games.bulbous import events, scoring
from bulbous_p2p.games.bulbous.pieces import CREATURES, Creature
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import card_list, creature_name
from bulbous_p2p.i18n import _, pgettext


def majorities(state: Bulbous) -> dict[Creature, tuple[list[int], int]]:
    """For each complete creature, who controls it, and the points that each of them gets."""
    complete = (it for it in CREATURES.values() if len(state.bulbs.get(it, ())) == it.slots)
    control = {it: scoring.controllers(state.bulbs[it]) for it in complete}
    return {
        creature: (seats, scoring.SOLE_MAJORITY if len(seats) == 1 else scoring.SHARED_MAJORITY)
        for creature, seats in control.items()
    }


def collections(state: Bulbous, seat: int) -> list[str]:
    """Such as: every colour +5."""
    controlled = [it for it, (seats, _points) in majorities(state).items() if seat in seats]
    in_play = {colour for owned in state.colours for colour in owned}
    labels = _("every colour"), _("both symbols"), _("every size")
    bonuses = zip(labels, scoring.collection(state.rules, in_play, controlled), strict=True)
    return [f"{label} +{points}" for label, points in bonuses if points]


def explanation(state: Bulbous, names: Sequence[str]) -> Iterator[str]:
    control = majorities(state).items()
    for seat, score in enumerate(scoring.scores(state.rules, state.colours, state.bulbs)):
        own = [f"{creature_name(it)} +{points}" for it, (seats, points) in control if seat in seats]
        for part, points, reasons in (
            (pgettext("score", "Majority"), score.majority, own),
            (pgettext("score", "Collection"), score.collection, collections(state, seat)),
        ):
            if reasons:
                yield f"{names[seat]}, {part} {points}: {', '.join(reasons)}."


@dataclass(frozen=True, slots=True)
class _Win:
    round: int
    seat: int
    creature: str
    cards: tuple[Card, ...]
    rivals: int
    after_tie: bool
    gain: int
    leaders: tuple[int, ...]


def _wins(state: Bulbous) -> Iterator[_Win]:
    bulbs: dict[Creature, tuple[int, ...]] = {}
    bets: dict[int, tuple[Card, ...]] = {}
    number, tied, totals = 0, False, [0] * state.players
    for event in state.log:
        match event:
            case events.RoundBegan():
                number = event.round
            case events.BetsRevealed(shown, best):
                bets, tied = dict(shown), len(best) > 1
            case events.TieBreaksRevealed(added):
                bets |= {seat: bets[seat] + cards for seat, cards in added}
            case events.TrickEnded(name, int(seat), placed=True):
                bulbs[CREATURES[name]] = (*bulbs.get(CREATURES[name], ()), seat)
                before = totals[seat]
                totals = [it.total for it in scoring.scores(state.rules, state.colours, bulbs)]
                gain, leaders = totals[seat] - before, scoring.winners(state.rules, totals)
                yield _Win(number, seat, name, bets[seat], len(bets) - 1, tied, gain, leaders)


def best_moment(state: Bulbous, names: Sequence[str]) -> str:
    """The trick that gained most. A contest, a tie-break and a lasting lead each count extra."""
    wins = list(_wins(state))
    if not wins:
        return ""
    behind = [place for place, it in enumerate(wins) if it.leaders != wins[-1].leaders]
    turn = wins[behind[-1] + 1] if behind else None
    turn = turn if turn and turn.seat in turn.leaders and turn.leaders in state.sides() else None
    best = max(
        reversed(wins), key=lambda it: it.gain + it.rivals + 3 * it.after_tie + 4 * (it is turn)
    )
    if best is turn:
        text = _(
            "Best moment: in round {round}, {name} wins {creature} with {cards}, "
            "gains {points} and takes the lead for good."
        )
    elif best.after_tie:
        text = _(
            "Best moment: in round {round}, {name} wins {creature} in a tie-break with {cards}, "
            "and gains {points}."
        )
    else:
        text = _(
            "Best moment: in round {round}, {name} wins {creature} with {cards}, "
            "and gains {points}."
        )
    return text.format(
        round=best.round,
        name=names[best.seat],
        creature=creature_name(best.creature),
        cards=card_list(best.cards),
        points=best.gain,
    )
