"""The cards not yet seen, as a grid, and the creatures that have left the centre."""

from bulbous_p2p.games.bulbous.board.seats import Seats
from bulbous_p2p.games.bulbous.pieces import COLOUR, COLOURS, JOKERS
from bulbous_p2p.games.bulbous.text.names import creature_name
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.canvas import Canvas, width_of

COLUMN = 38


def draw_tracker(canvas: Canvas, seats: Seats) -> int:
    state, table = seats.state, seats.table
    unseen = set(state.unseen(seats.scene.view))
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
    counts = {_("Creatures in reserve"): [len(reserve) for reserve in state.reserves]}
    if state.rules.book.bulbs:
        counts[_("Bulbs left")] = [state.bulbs_left(seat) or 0 for seat in range(state.players)]
    for title, numbers in counts.items() if table.colours else ():
        spans = [
            span
            for seat, number in enumerate(numbers)
            for span in (*seats.bulb(seat, canvas), (f"{number:<4}", "text"))
        ]
        if canvas.width < 60:
            y = canvas.paragraph(y, title, "faint bold")
        else:
            canvas.write(0, y, title, "faint bold")
        canvas.part(
            0 if canvas.width < 60 else max(map(width_of, counts)) + 2, y, canvas.width, 1
        ).line(0, spans)
        y += 1
    across = max(1, canvas.width // COLUMN)
    wide = canvas.width >= 34  # for a name and four bulbs
    if wide and table.gone and (room := across * (canvas.height - y - 2)) > 0:
        latest = table.gone[-room:]
        title = _("Completed earlier:") if latest == table.gone else _("Completed most recently:")
        y = canvas.paragraph(y + 1, title, "faint bold")
        for place, creature in enumerate(latest):
            cell = canvas.part(place % across * COLUMN, y + place // across, COLUMN - 2, 1)
            cell.write(0, 0, creature_name(creature), creature.colour)
            bulbs = [span for seat in table.bulbs[creature] for span in seats.bulb(seat, canvas)]
            cell.part(min(22, cell.width - 12), 0, 12, 1).line(0, bulbs)
        y += (len(latest) + across - 1) // across
    return y
