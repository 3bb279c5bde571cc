"""The score by parts, as a table."""

from collections.abc import Sequence

from bulbous_p2p.games import registry
from bulbous_p2p.games.contract import Over, State
from bulbous_p2p.ui.screen.canvas import Canvas, shorten, width_of
from bulbous_p2p.wording.voice import voice_of


def draw_scores(canvas: Canvas, state: State, names: Sequence[str], spacing: int = 1) -> int:
    """Best first, with the winners marked. Returns the rows used."""
    scores, voice = registry.find(state.setup.game).scores(state), voice_of(state.setup)
    winners = state.need.winners if isinstance(state.need, Over) else ()
    headings = {part: voice.score_part(part) for part in scores[0]}
    columns = sum(width_of(heading) + 3 for heading in headings.values())
    left = min(max(map(width_of, names)) + 6, 26, canvas.width - columns)
    table = canvas.part((canvas.width - left - columns) // 2, 0, left + columns, canvas.height)
    ranked = sorted(range(len(names)), key=lambda s: (s not in winners, -scores[s]["total"]))
    for rank, seat in enumerate(ranked):
        row = table.part(0, (1 + rank) * spacing, table.width, 1)
        row.fill("accent.tint" if seat in winners else "panel")
        style = "gold bold" if seat in winners else "text"
        row.write(1, 0, "►" if seat in winners else "", style)
        row.write(3, 0, shorten(names[seat], left - 4), style)
        x = left
        for part, heading in headings.items():
            width = width_of(heading) + 3
            table.part(x, 0, width, 1).centre(0, heading, "faint")
            number = f"{scores[seat][part]:>2}"
            row.part(x, 0, width, 1).centre(0, number, style + " bold" * (part == "total"))
            x += width
    return 1 + len(names) * spacing
