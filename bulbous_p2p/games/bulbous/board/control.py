"""Who controls each creature at the end: colours down, sizes across, and then the collections."""

from collections.abc import Sequence

from bulbous_p2p.games.bulbous.board.seats import marks, short_names
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, SIZES
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import colour_name, size_name
from bulbous_p2p.games.bulbous.text.outcome import collections, majorities
from bulbous_p2p.i18n import pgettext
from bulbous_p2p.ui.screen.board import Picture
from bulbous_p2p.ui.screen.canvas import Canvas, fitting, shorten, width_of, wrap

WIDTH = 76


def control(state: Bulbous, names: Sequence[str]) -> Picture:
    names, held = short_names(names), majorities(state)
    initials = marks(names)
    colours = [it for it in COLOURS if any(it in owned for owned in state.colours)]
    collected = [
        f"{shorten(name, 14)}: {', '.join(bonuses)}."
        for seat, name in enumerate(names)
        if (bonuses := collections(state, seat))
    ]
    headings = pgettext("score", "Majority"), pgettext("score", "Collection")
    left = max(map(width_of, [*headings, *map(colour_name, colours)])) + 2
    column = (WIDTH - left) // len(SIZES)
    notes = wrap(" ".join(collected), WIDTH - left) if collected else ()

    def draw(canvas: Canvas) -> None:
        canvas = canvas.middle(WIDTH, canvas.height)
        canvas.write(0, 0, headings[0], "faint bold")
        for y, colour in enumerate(colours, start=1):
            canvas.write(0, y, colour_name(colour), colour)
        for place, slots in enumerate(SIZES):
            cells = canvas.part(left + place * column, 0, column - 1, canvas.height)
            cells.centre(0, size_name(slots), "faint")
            for y, colour in enumerate(colours, start=1):
                seats, points = held.get(CREATURES[f"{colour}-{slots}"], ([], 0))
                if not seats:
                    cells.centre(y, "·", "line")
                    continue
                ways = (" ".join(way[seat] for seat in seats) for way in (names, initials))
                cells.part(0, y, cells.width, 1).fill(f"{colour}.tint")
                who = fitting(cells.width - 3, *ways)
                cells.line(y, [(who, "text"), (f" +{points}", f"{colour} bold")], "centre")
        for y, note in enumerate(notes, start=len(colours) + 1):
            canvas.write(left, y, note)
        if notes:
            canvas.write(0, len(colours) + 1, headings[1], "faint bold")

    return Picture(1 + len(colours) + len(notes), draw)
