"""The cards not yet seen, as a grid, and the creatures that have left the centre."""

from itertools import chain

from bulbous_p2p.games.bulbous.pieces import COLOUR, COLOURS, JOKERS
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.bulbous.painter import Painter
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.wording.bulbous.names import creature_name


def draw_tracker(canvas: Canvas, painter: Painter) -> int:
    state, table = painter.state, painter.table
    unseen = set(state.unseen(painter.scene.view))
    if table.trick:
        unseen = unseen.difference(*table.trick.shown.values(), *table.trick.added.values())
    y = canvas.paragraph(0, _("Cards not yet seen"), "faint bold")
    rows = [[card for card in state.deck if COLOUR.get(card) == colour] for colour in COLOURS]
    for cards in filter(None, [*rows, sorted(JOKERS & set(state.deck))]):
        ink = COLOUR.get(cards[0], "accent")
        x = canvas.write(0, y, f"{cards[0][0]} ", f"{ink} bold")
        for card in cards:
            face = (card if card in JOKERS else card[1:]).replace("x", "×")
            if card in unseen:
                x = canvas.write(x, y, f" {face} ", f"{ink} bold on {ink}.tint")
            else:
                x = canvas.write(x, y, " · ".ljust(len(face) + 2), "line")
        y += 1
    if state.rules.book.bulbs and table.colours:
        y = canvas.paragraph(y, _("Bulbs left"), "faint bold")
        supplies = (
            [*painter.bulb(seat, canvas), (f"{state.bulbs_left(seat):<4}", "text")]
            for seat in range(state.players)
        )
        canvas.line(y, chain.from_iterable(supplies))
        y += 1
    across = max(1, canvas.width // 32)
    if table.gone and (room := across * (canvas.height - y - 2)) > 0:
        latest = table.gone[-room:]
        y = canvas.paragraph(y + 1, _("Completed earlier:"), "faint bold")
        for place, creature in enumerate(latest):
            cell = canvas.part(place % across * 32, y + place // across, 30, 1)
            cell.write(0, 0, creature_name(creature), creature.colour)
            bulbs = [span for seat in table.bulbs[creature] for span in painter.bulb(seat, canvas)]
            cell.part(18, 0, 12, 1).line(0, bulbs)
        y += (len(latest) + across - 1) // across
    return y
