"""A review as sentences, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from bulbous_p2p.coach import chances
from bulbous_p2p.coach.advisers import adviser_for
from bulbous_p2p.coach.chances import TurningPoint
from bulbous_p2p.coach.mistakes import Mistake
from bulbous_p2p.coach.review import Review
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import State
from bulbous_p2p.i18n import _, ngettext
from bulbous_p2p.wording.game_text import text_of

BLOCKS, DIGITS = "▁▂▃▄▅▆▇█", "0123456789"
_COLUMNS = 48


def percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def moment(state: State) -> str:
    text = text_of(state.setup).moment(state)
    return text[:1].upper() + text[1:]


def played(mistake: Mistake) -> str:
    view = mistake.decision.view
    return text_of(view.state.setup).spell(mistake.played.move, view)


def cost(mistake: Mistake) -> str:
    if mistake.cost:
        return _("{percent} of a win").format(percent=percent(mistake.cost))
    return _points(mistake.points)


def _points(points: float) -> str:
    count = max(0, round(points))
    return ngettext("about {n} point", "about {n} points", count).format(n=count)


def reason(mistake: Mistake, names: Sequence[str]) -> str:
    view = mistake.decision.view
    return adviser_for(view.state.setup.game).reason(view, mistake.better, mistake.played, names)


def advice(mistake: Mistake, names: Sequence[str]) -> str:
    view = mistake.decision.view
    better = text_of(view.state.setup).spell(mistake.better.move, view)
    return f"{_('Better: {move}.').format(move=better)} {reason(mistake, names)}".strip()


def verdict(mistake: Mistake, names: Sequence[str]) -> str:
    """Who chose what, and at what cost."""
    return _("{name} chose: {move}. The cost: {cost}.").format(
        name=names[mistake.decision.view.seat], move=played(mistake), cost=cost(mistake)
    )


def mark(mistake: Mistake, names: Sequence[str]) -> str:
    return f"{verdict(mistake, names)} {advice(mistake, names)}"


def turning_point(it: TurningPoint, names: Sequence[str]) -> str:
    return _("{moment}: {name} goes from {before} to {after}.").format(
        moment=moment(it.before.state),
        name=names[it.seat],
        before=percent(it.before.chances[it.seat]),
        after=percent(it.after.chances[it.seat]),
    )


def cannot_judge() -> str:
    return _("The coach cannot judge the moves of this game.")


def seat_summary(review: Review, seat: int) -> list[str]:
    """What there is to say of a seat that has been judged, besides its mistakes."""
    found = review.seats[seat]
    if not found.judged:
        if found.hidden:
            return [_("This hand was never shown, so its moves cannot be judged.")]
        return [_("There is no move to judge.")]
    parts = [] if found.mistakes else [_("No clear mistake.")]
    # The total comes from a rougher sample than the moves above it, and must not contradict them.
    listed = sum(round(it.points) for it in review.costliest(seat) if not it.cost)
    lost = _points(max(found.points_lost, listed))
    parts.append(_("Lost over all moves: {points}.").format(points=lost))
    if found.hidden:
        parts.append(_("Not judged, for unknown cards: {count}.").format(count=found.hidden))
    return parts


def lines(review: Review, seats: Sequence[int], glyphs: str = BLOCKS) -> Iterator[str]:
    """The whole review. The graph has a row for each side, drawn with `glyphs` from low to high."""
    names, game_text = review.game.names, text_of(review.game.setup)
    yield game_text.title(review.game.setup)
    if review.points:
        yield from ("", f"== {_('Chance to win')}", *_graph(review, glyphs))
    if review.turning_points:
        yield from ("", f"== {_('Turning points')}")
        yield from (f"  {turning_point(it, names)}" for it in review.turning_points)
    if not review.judges_moves:
        yield from ("", cannot_judge())
        return
    for seat in seats:
        yield from ("", "== " + _("Costliest moves: {name}").format(name=names[seat]))
        for number, mistake in enumerate(review.costliest(seat), 1):
            view, event = mistake.decision.view, mistake.decision.event
            where = f" ({_('event {number}').format(number=event)})" * (event is not None)
            yield f"{number}. {moment(view.state)}{where}"
            yield "   " + _("{name} holds: {cards}").format(name=names[seat], cards=hand(mistake))
            yield from (f"   {verdict(mistake, names)}", f"   {advice(mistake, names)}")
        yield from seat_summary(review, seat)


def hand(mistake: Mistake) -> str:
    view = mistake.decision.view
    deck = registry.find(view.state.setup.game).deck
    return " ".join(sorted(view.hand, key=deck.index)) or "-"


def side_name(side: Sequence[int], names: Sequence[str]) -> str:
    return " + ".join(names[seat] for seat in side)


def _graph(review: Review, glyphs: str) -> Iterator[str]:
    points, columns = review.points, min(_COLUMNS, len(review.points))
    shown = [points[x * (len(points) - 1) // max(1, columns - 1)] for x in range(columns)]
    for side in chances.sides(points):
        row = [point.chances[side[0]] for point in shown]
        curve = "".join(glyphs[min(len(glyphs) - 1, int(it * len(glyphs)))] for it in row)
        name = side_name(side, review.game.names)
        yield f"  {percent(row[0]):>4} {curve} {percent(row[-1]):>4}  {name}"


def as_json(review: Review, seats: Sequence[int]) -> dict[str, Any]:
    """Its fields are a public interface."""
    names, game_text = review.game.names, text_of(review.game.setup)
    mistakes = [it for seat in seats for it in review.costliest(seat)]
    judged = {seat: it for seat, it in review.seats.items() if seat in seats and it.judged}
    return {
        "win_chance": [[round(chance, 4) for chance in it.chances] for it in review.points],
        "win_chance_events": [it.event for it in review.points],
        "turning_points": [
            {"seat": it.seat, "event": it.before.event, "swing": round(it.swing, 2)}
            for it in review.turning_points
        ],
        "mistakes": [
            {
                "seat": it.decision.view.seat,
                "event": it.decision.event,
                "move": game_text.notation(it.played.move, it.decision.view),
                "better": game_text.notation(it.better.move, it.decision.view),
                "cost": it.cost,
                "points": round(it.points, 1),
                "reason": reason(it, names),
            }
            for it in sorted(mistakes, key=lambda it: (-it.cost, -it.points))
        ],
        "points_lost": [
            round(judged[seat].points_lost, 1) if seat in judged else None
            for seat in range(len(names))
        ],
    }
