"""Draws the table of Bulbous: creatures above, each player's bet below them, and then the hand."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import Card
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.board.cards import SYMBOLS, draw_chip, draw_chips, draw_face, fan
from bulbous_p2p.games.bulbous.board.choosing import Choosing, allowed, offer, phase_of
from bulbous_p2p.games.bulbous.board.seats import FULL_HEIGHT, Seats
from bulbous_p2p.games.bulbous.pieces import CREATURES, PLAYABLE, SYMBOL, Creature, in_order
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import colour_name, creature_name, size_name
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import DOUBLE, ROUND, Canvas, Span, shorten, width_of
from bulbous_p2p.ui.screen.creatures import (
    BIG,
    HUGE,
    LARGE,
    SMALL,
    Mood,
    draw_creature,
    size_within,
)

ROOMY = 28
"""The rows in which nothing is cramped."""


def _heights(canvas: Canvas, taken: int) -> list[int]:
    """Of the creatures, the seats and the hand. Each grows in turn while there is room."""
    heights, spare = [7, 4, 6], canvas.height - 17 - taken
    large, big, huge = (
        4 * (canvas.look.pixels and canvas.width >= 4 * (size[0] + 2))
        for size in (LARGE, BIG, HUGE)
    )
    for band, more in ((0, large), (1, 2), (1, 2), (2, 2), (1, 1), (0, big), (0, huge), (2, 2)):
        if more <= spare:
            heights[band] += more
            spare -= more
    return heights


class Painter:
    """Paints one scene."""

    def __init__(self, scene: Scene[Bulbous], choosing: Choosing) -> None:
        self.seats = Seats(scene)
        self.scene, self.state, self.table = scene, scene.state, self.seats.table
        self.phase, self.hinted = phase_of(scene), choosing.hinted
        self.keys = {name: key for key, name in offer(scene).items()}
        self.picked, self.cursor = choosing.picked(scene), choosing.cursor(scene)
        self.me = scene.view.seat if scene.view else None

    def paint(self, canvas: Canvas, asking: int = 0) -> Canvas | None:
        """Returns the `asking` rows, which it leaves free beside the things to be picked."""
        if not self.table.colours:
            canvas.centre(canvas.height // 2, _("Tossing for colours and the Governor…"), "faint")
            return canvas.part(0, canvas.height // 2 + 1, canvas.width, asking)
        high, middle, low = _heights(canvas, asking)
        gap = asking or min(2, (canvas.height - high - middle - low) // 3)
        at_the_creatures = asking and self.phase == "target"
        if at_the_creatures:
            self.table.trick = None  # the last one's cards make way
        each = self.state.rules.active_each
        column = min({11: 28, 15: 36, 19: 44}.get(high, 28), canvas.width // 4)
        canvas = canvas.middle(column * 4, high + middle + low + gap)
        if self._wants_the_bets_large() and middle < FULL_HEIGHT:
            middle, low, gap = FULL_HEIGHT, middle + low + gap - FULL_HEIGHT, 0
        left = (canvas.width - column * each * self.state.players) // 2
        for seat in range(self.state.players):
            x = left + seat * each * column
            for place, creature in enumerate(self._places(seat)):
                self._creature(canvas.part(x + place * column, 0, column, high), creature)
            self.seats.draw(canvas.part(x, high, each * column, middle), seat)
        if self.phase == "activate":
            self._reserve(canvas.part(0, high + 2, canvas.width, middle - 2))
        self._hands(canvas.part(0, high + middle + gap, canvas.width, low))
        return canvas.part(0, high + (2 if at_the_creatures else middle), canvas.width, asking)

    def _wants_the_bets_large(self) -> bool:
        """In a small window the reveal borrows the hand's rows. A spectator has no hand."""
        if self.scene.view is None:
            return not self.scene.open_views
        return self.seats.revealing

    # The centre

    def _places(self, seat: int) -> list[Creature | None]:
        """A seat's active creatures, then any that it is about to activate, then empty places."""
        places: list[Creature | None] = [*self.table.active(seat)]
        if self.phase == "activate" and seat == self.me:
            places += [CREATURES[name] for name in self.picked or [self.cursor or ""] if name]
        elif self.scene.view and seat == self.me:
            sealed = (word for secret in self.scene.view.seals.values() for word in secret.words)
            places += [it for it in map(CREATURES.get, sealed) if it and it not in places]
        each = self.state.rules.active_each
        return [*places, *[None] * each][:each]

    def _creature(self, canvas: Canvas, creature: Creature | None) -> None:
        if creature is None:
            inside = canvas.box()
            inside.centre(inside.height // 2, "·  ·  ·", "line")
            return
        trick, name = self.table.trick, creature.name
        choosing = self.phase in ("target", "activate")
        contested = trick is not None and trick.creature is creature and not choosing
        mood, caption = self._condition(creature, contested)
        lit = contested or (choosing and name == self.cursor) or name in self.picked
        if contested:
            canvas.part(1, 1, canvas.width - 2, canvas.height - 2).fill("panel")
        edge = "gold" if contested else "accent" if lit else "line"
        inside = canvas.box(edge, edges=DOUBLE if lit else ROUND)
        title = creature_name(creature)
        title = f" {title} " if width_of(title) + 4 <= canvas.width else title
        canvas.centre(0, title, f"{creature.colour} bold")
        if key := self.phase == "target" and self.keys.get(name):
            canvas.line(canvas.height - 1, self._key_label(name, caption), "centre")
            canvas.on_click(key)
        elif caption:
            canvas.centre(canvas.height - 1, f" {caption} ", "gold bold" if contested else "faint")

        bulbs = self.table.bulbs.get(creature, ())
        slots = [self.seats.bulb(seat, canvas) for seat in (*bulbs, *[None] * 4)[: creature.slots]]
        symbol = SYMBOLS[SYMBOL[creature.colour]]
        if inside.height > LARGE[1]:
            rows = size_within(inside)[1]
            draw_creature(
                inside.part(0, 0, inside.width, rows), creature.colour, creature.slots, mood
            )
            inside.line(rows, [span for slot in slots for span in slot], "centre")
            inside.write(1, 0, symbol, creature.colour)
        else:
            inside = inside.middle(SMALL[0] + 4, SMALL[1])
            draw_creature(inside.part(0, 0, *SMALL), creature.colour, creature.slots, mood)
            inside.write(inside.width - 2, 0, symbol, creature.colour)
            for height, slot in enumerate(slots):
                inside.line(SMALL[1] - 1 - height, slot, "right")

    def _condition(self, creature: Creature, contested: bool) -> tuple[Mood, str]:
        order = self.picked if self.phase == "target" else [c.name for c in self.table.order]
        if self.table.is_full(creature):
            return "happy", pgettext("creature", "complete!")
        if contested and (trick := self.table.trick) and trick.end and trick.end.placed:
            return "happy", pgettext("creature", "a new bulb!")
        if creature in self.table.contested:
            return "asleep", pgettext("creature", "resting")
        if contested:
            return "eager", pgettext("creature", "contested")
        if creature.name in order:
            return "awake", _("trick {trick}").format(trick=order.index(creature.name) + 1)
        return "awake", ""

    def _key_label(self, name: str, label: str) -> list[Span]:
        chosen = name in self.picked
        spans = [(f" {self.keys[name]} ", "ground bold on " + ("gold" if chosen else "accent"))]
        if label:
            spans.append((f" {label} ", "gold bold" if chosen else "text"))
        return [("►", "gold bold"), *spans] if name in self.hinted else spans

    def _reserve(self, canvas: Canvas) -> None:
        canvas.fill("ground")
        column, rows = canvas.width // 4, (len(self.keys) + 3) // 4
        top = (canvas.height - rows + 1) // 2
        left = (canvas.width - column * min(4, len(self.keys))) // 2
        one_colour = len({CREATURES[name].colour for name in self.keys}) == 1
        for place, name in enumerate(self.keys):
            creature = CREATURES[name]
            cell = canvas.part(left + place % 4 * column, top + place // 4, column, 1)
            mark = "√" if name in self.picked else ""
            style = creature.colour + (" bold underline" if name == self.cursor else "")
            name_of = size_name(creature.slots) if one_colour else colour_name(creature.colour)
            label = f"{name_of} {'○' * creature.slots}"
            spans = [*self._key_label(name, ""), (f" {label}", style), (mark, "gold bold")]
            cell.part(name not in self.hinted, 0, column, 1).line(0, spans)
            cell.on_click(self.keys[name])

    # The hand

    def _hands(self, canvas: Canvas) -> None:
        if self.scene.view and canvas.height < 6:
            draw_chips(canvas, canvas.height // 2, in_order(self.scene.view.hand))
        elif self.scene.view:
            self._hand(canvas, in_order(self.scene.view.hand))
        elif views := self.scene.open_views:
            canvas = canvas.middle(min(canvas.width, 76), len(views))
            for y, view in enumerate(views):
                x = canvas.line(y, self.seats.bulb(view.seat, canvas))
                canvas.write(x, y, shorten(self.seats.names[view.seat], 14), "text bold")
                x = 18
                for card in in_order(view.hand):
                    x = draw_chip(canvas, x, y, card) + 1
        else:
            canvas.centre(canvas.height // 2, _("You are watching. Hands stay secret."), "faint")

    def _hand(self, canvas: Canvas, hand: Sequence[Card]) -> None:
        if not hand:
            canvas.centre(canvas.height // 2, _("Your hand is empty."), "faint")
        playable = self._playable(hand)
        widths = [it for it in (9, 11) if canvas.height > it - 3 and len(hand) * it <= canvas.width]
        width = max(widths, default=7)
        for place, card in zip(fan(canvas, len(hand), width), hand, strict=True):
            lifted, marked = card in self.picked, card in (playable or ())
            face = place.part(0, 0 if lifted else 1, width, place.height - 1)
            draw_face(face, card, bright=playable is None or marked or lifted, marked=marked)
            key = self.keys.get(card, "")
            mark = "√" if lifted else "▼" if card in self.hinted else ""
            label = [(f" {key} ", "accent bold"), (mark, "gold bold")]
            if card == self.cursor:
                label[0] = (f"[{key}]", "ground bold on accent")
            place.part(width // 2 - 1, 0, 4, place.height).line(lifted * face.height, label)
            place.on_click(key)

    def _playable(self, hand: Sequence[Card]) -> list[Card] | None:
        """The cards that suit the open trick, or None where any card will do."""
        trick, view = self.table.trick, self.scene.view
        if view and self.phase == "tiebreak":
            return [card for card in hand if allowed(view, moves.tiebreak(card))]
        if self.phase != "action" or trick is None or self.me in trick.actions:
            return None
        return [card for card in hand if card in PLAYABLE[trick.creature.colour]]
