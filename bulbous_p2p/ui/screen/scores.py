"""The score by parts, as a table."""

from collections import defaultdict
from collections.abc import Sequence

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Over, State
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.canvas import Canvas, shorten, width_of
from bulbous_p2p.wording.game_text import text_of


def _teams(state: State) -> dict[str, list[int]]:
    """The sides that have more than one seat."""
    board, sides = board_of(state.setup), defaultdict(list)
    for seat in range(state.setup.players):
        sides[board.side(state.setup, seat)].append(seat)
    return {side: seats for side, seats in sides.items() if side and len(seats) > 1}


def score_rows(state: State) -> int:
    return 1 + state.setup.players + len(_teams(state))


def draw_scores(canvas: Canvas, state: State, names: Sequence[str]) -> int:
    """Best first, with the winners marked, and partners under their sum. Returns the rows used."""
    scores, game_text = registry.find(state.setup.game).scores(state), text_of(state.setup)
    winners = set(state.need.winners if isinstance(state.need, Over) else ())
    teams = _teams(state)

    def summed(seats: list[int]) -> dict[str, int]:
        return {part: sum(scores[seat][part] for seat in seats) for part in scores[0]}

    def rank(side: tuple[str, list[int]]) -> tuple[bool, int]:
        return winners.isdisjoint(side[1]), -summed(side[1])["total"]

    rows: list[tuple[str, list[int], str]] = []
    alone = [(name, [seat]) for seat, name in enumerate(names)]
    for name, seats in sorted(teams.items() or alone, key=rank):
        rows.append((name, seats, "text" if winners.isdisjoint(seats) else "gold bold"))
        if teams:
            rows += [(f"  {names[seat]}", [seat], "faint") for seat in seats]

    headings = {part: game_text.score_part(part) for part in scores[0]}
    columns = sum(width_of(heading) + 3 for heading in headings.values())
    left = min(max(width_of(row[0]) for row in rows) + 6, 30, canvas.width - columns)
    table = canvas.part((canvas.width - left - columns) // 2, 0, left + columns, canvas.height)
    for y, (name, seats, style) in enumerate(rows, start=1):
        row, won = table.part(0, y, table.width, 1), style == "gold bold"
        row.fill("accent.tint" if won else "panel")
        row.write(1, 0, "►" * won, style)
        row.write(3, 0, shorten(name, left - 4), style)
        x = left
        for part, points in summed(seats).items():
            width = width_of(headings[part]) + 3
            table.part(x, 0, width, 1).centre(0, headings[part], "faint")
            row.part(x, 0, width, 1).centre(0, f"{points:>2}", style + " bold" * (part == "total"))
            x += width
    return 1 + len(rows)
