"""Draws the table of Bakugan: the players above, then the field or a battle, and then the kit."""

from bulbous_p2p.games.bakugan import events, moves
from bulbous_p2p.games.bakugan.board.arena import draw_arena
from bulbous_p2p.games.bakugan.board.art import (
    ROLL_BEATS,
    SIZE,
    draw_ball,
    draw_emblem,
    draw_opening,
)
from bulbous_p2p.games.bakugan.board.cards import (
    HINT,
    abbreviated,
    draw_details,
    draw_gate,
    draw_portrait,
    draw_text,
    ink,
    ink_of,
)
from bulbous_p2p.games.bakugan.board.choosing import DIGITS, Choosing, kit_of, phase_of, usable
from bulbous_p2p.games.bakugan.board.tableau import tableau
from bulbous_p2p.games.bakugan.pieces import Figure, Gate, Piece, Playable
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.games.bakugan.text.cards import brief, effects_text, in_full
from bulbous_p2p.games.bakugan.text.names import accuracy_name, attribute_name, kind_name, percent
from bulbous_p2p.games.bakugan.text.position import chance, charge, lasting, whereabouts
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import DOUBLE, ROUND, Canvas, Span, fitting, shorten, wrap

WIDEST = 112
SEATS, FIELD, LARGE_FIELD, KIT = 2, 9, 14, 6
"""Rows."""


class Painter:
    """Paints one scene."""

    def __init__(self, scene: Scene[Bakugan], choosing: Choosing) -> None:
        self.scene, self.state, self.choosing = scene, scene.state, choosing
        self.table = tableau(scene.log[:-1] if scene.suspense else scene.log, len(scene.names))
        self.opening = self._opening()
        self.me = scene.view.seat if scene.view else None
        self.kit, self.usable, self.keys = kit_of(scene), usable(scene), choosing.keys(scene)
        views = [scene.view] if scene.view else scene.open_views
        self.known = {view.seat: moves.kit_in(view) for view in views}
        hinted = choosing.hinted
        self.hinted = (
            hinted.words[0] if hinted and hinted.verb in ("place", "throw", "play") else ""
        )

    def _opening(self) -> int | None:
        """In the last beat of a throw that stands: the place where its figure opens."""
        landing = self.scene.log[-1] if self.scene.suspense == 1 else None
        return landing.place if isinstance(landing, events.Stood) else None

    def paint(self, canvas: Canvas) -> None:
        field = LARGE_FIELD if canvas.height >= SEATS + LARGE_FIELD + KIT else FIELD
        gap = min(1, (canvas.height - SEATS - field - KIT) // 2)
        canvas = canvas.middle(min(WIDEST, canvas.width), SEATS + field + KIT + 2 * gap)
        for seat in self.state.seats:
            self._seat(self._column(canvas.part(0, 0, canvas.width, SEATS), seat), seat)
        self._middle(canvas.part(0, SEATS + gap, canvas.width, field))
        below = canvas.part(1, canvas.height - KIT, canvas.width - 2, KIT)
        if self.me is None:
            self._all_kits(below)
        else:
            self._own_kit(below, self.me)

    def _column(self, canvas: Canvas, seat: int) -> Canvas:
        count = len(self.state.seats)
        width = min(38, canvas.width // count)
        left = (canvas.width - width * count) // 2
        return canvas.part(
            left + seat * width + (count < 4), 0, width - 1 - (count < 4), canvas.height
        )

    # The players

    def _seat(self, canvas: Canvas, seat: int) -> None:
        canvas.fill("accent.tint" if seat == self.table.turn else "panel")
        held, due = self.table.held.get(seat, 0), self.state.rules.gates_to_win
        canvas.line(0, [("●" * held, "gold bold"), ("○" * (due - held) + " ", "faint")], "right")
        name = shorten(self.scene.names[seat], canvas.width - due - 4)
        x = canvas.write(1, 0, name, "text bold")
        canvas.write(x, 0, "◄" if seat in self.scene.waiting_for else "", "accent bold")
        text, style = self._condition(seat, canvas.width - 2)
        canvas.write(1, 1, shorten(text, canvas.width - 2), style)

    def _condition(self, seat: int, width: int) -> Span:
        if seat in self.scene.away:
            return self.scene.away[seat], "bad bold"
        player = self.state.players[seat]
        if waiting := " ".join(lasting(player)):
            marks = [percent(player.aim, "+")] * bool(player.aim) + ["×2"] * bool(player.retries)
            marks += [f"+{charge(player)} G"] * bool(player.charges)
            return fitting(width, waiting, " ".join(marks)), "accent"
        left = {kind: len(self.state.unused(seat, kind)) for kind in self.state.rules.slots}
        counts = {"figures": left["figures"], "cards": left["abilities"] + left["supports"]}
        forms = (
            _("figures {figures} · cards {cards}"),
            pgettext("figures and cards left, in 17 columns", "fig. {figures} · cards {cards}"),
            "{figures} · {cards}",
        )
        return fitting(width, *(form.format(**counts) for form in forms)), "faint"

    # The field

    def _middle(self, canvas: Canvas) -> None:
        if phase_of(self.scene) == "place":
            self._gates_to_place(canvas)
        elif self.table.battle:
            draw_arena(canvas, self.table, self.table.battle, self.scene.names)
        elif self.table.gates:
            for place in self.state.seats:
                column = self._column(canvas, place)
                if place in self.table.gates:
                    self._gate(column, place)
                else:
                    column.box("panel" if canvas.look.pixels else "line")
                    column.centre(column.height // 2, pgettext("gate", "taken"), "line")
        else:
            text = _("Everyone is placing a gate…")
            if self.state.phase == "kit":
                text = _("Everyone is choosing a kit…")
            canvas.centre(canvas.height // 2, text, "faint")

    def _gates_to_place(self, canvas: Canvas) -> None:
        """Three at a time: those around the one in focus."""
        focus = self.choosing.focus
        first = self.usable.index(focus) // 3 * 3 if focus in self.usable else 0
        slots = self.usable[first : first + 3]
        attributes = [piece.attribute for piece in self.kit.values() if isinstance(piece, Figure)]
        row = canvas.middle(26 * len(slots), FIELD)
        for index, slot in enumerate(slots):
            card, gate = row.part(26 * index, 0, 26, FIELD), self.kit[slot]
            assert isinstance(gate, Gate)
            draw_gate(card, gate, attributes, effects_text(gate), lit=slot == focus)
            card.centre(FIELD - 1, f" {self.keys[slot]} ", "ground bold on accent")
            card.on_click(f"slot {slot}")

    def _gate(self, canvas: Canvas, place: int) -> None:
        standing, taken, throw = self.table.gates[place], self.table.taken, self.table.throw
        won = taken is not None and taken.place == place
        lit = place == self.choosing.target(self.scene)
        edge = "gold" if won else "accent" if lit else "line"
        inside = canvas.box(edge, edges=DOUBLE if won or lit else ROUND)
        canvas.line(0, self._title(canvas, place), "centre")
        if place in self.choosing.places(self.scene):
            canvas.on_click(DIGITS[place])
        large = inside.width >= 2 * SIZE[0] and inside.height >= 2 * SIZE[1] + 2
        inside = inside.middle(inside.width, SIZE[1] * (1 + large) + 2)
        thrown_here = place == (throw and throw.place if self.opening is None else self.opening)
        if throw and thrown_here and (not standing or (self.scene.suspense and inside.width < 30)):
            self._ball(inside)
        elif throw and thrown_here and inside.width < 30:
            draw_portrait(inside, standing[0][1])
            word = _("Missed!") if self.table.missed else f"● {percent(throw.chances)}"
            inside.part(0, 0, inside.width, 1).fill("ground")
            style = "ground bold on " + ("bad" if self.table.missed else "gold")
            inside.centre(0, f" {word} ", style)
        elif throw and thrown_here:
            half = inside.width // 2
            draw_portrait(inside.part(0, 0, half, inside.height), standing[0][1])
            self._ball(inside.part(half, 0, half, inside.height))
        elif standing:
            shown = standing if inside.width >= 30 else standing[-1:]
            width = inside.width // len(shown)
            for index, (_seat, figure) in enumerate(shown):
                draw_portrait(inside.part(index * width, 0, width, inside.height), figure)
        else:
            draw_emblem(inside)
        if owners := " + ".join(dict.fromkeys(self.scene.names[seat] for seat, _f in standing)):
            style = "ground bold on gold" if won else "text bold"
            if not won and standing[0][0] == self.me:
                style = "accent bold on accent.tint"
            canvas.centre(canvas.height - 1, f" {shorten(owners, canvas.width - 4)} ", style)

    def _title(self, canvas: Canvas, place: int) -> list[Span]:
        """A gate's number, and its name for whoever placed it."""
        pickable = place in self.choosing.places(self.scene)
        spot = self.state.field.get(place)
        gate = spot and self.known.get(place, {}).get(spot.slot)
        number = f" {place + 1} ", "ground bold on accent" if pickable else "text bold"
        if gate:
            return [number, (f" {gate.name.title()} ", ink_of(canvas, gate))]
        return [number, (" {} ".format(pgettext("gate", "face down")), "faint")]

    def _ball(self, canvas: Canvas) -> None:
        throw = self.table.throw
        assert throw is not None
        if self.table.missed:
            canvas.centre(canvas.height // 2, " {} ".format(_("Missed!")), "ground bold on bad")
            return
        picture = canvas.part(0, 0, canvas.width, canvas.height - 2)
        if self.opening is None:
            beats = self.scene.suspense and ROLL_BEATS + 1 - self.scene.suspense
            draw_ball(picture, throw.attribute, beats)
        else:
            draw_opening(picture, throw.attribute)
        what = throw.figure.title() if throw.figure else attribute_name(throw.attribute)
        canvas.centre(canvas.height - 2, what, ink(canvas, throw.attribute))
        odds = f"{accuracy_name(throw.accuracy)} {percent(throw.chances)}"
        canvas.centre(canvas.height - 1, odds, "text bold")

    # The kits

    def _own_kit(self, canvas: Canvas, me: int) -> None:
        rows = {kind: slots for kind, slots in self.state.rules.slots.items() if slots and self.kit}
        columns = 3 * self.state.rules.scale
        margin = 0 if canvas.width < 16 * columns else 12
        width = (canvas.width - margin) // columns
        for y, (kind, slots) in enumerate(rows.items()):
            canvas.write(0, y, abbreviated(kind_name(kind), margin - 1) if margin else "", "faint")
            for index, slot in enumerate(slots):
                self._chip(canvas.part(margin + index * width, y, width, 1), me, slot)
        if piece := self._being_read(canvas.width):
            # A long text borrows the row of the supports, whose own texts are short.
            high = 2 + (len(wrap(in_full(piece), canvas.width)) > 2)
            details = canvas.part(0, KIT - high, canvas.width, high)
            details.fill("ground")
            details.on_click("")
            draw_details(details, piece)
        elif self.kit:
            text = _("Click a piece, or press ↑ or ↓, to read it.")
            draw_text(canvas.part(0, 4, canvas.width, 1), text, "faint", "centre")

    def _being_read(self, width: int) -> Piece | None:
        """The piece in focus, or else the card just played, unless it is in a decision's way."""
        if self.choosing.focus is not None:
            return self.kit[self.choosing.focus]
        card, phase = self.table.card, phase_of(self.scene)
        if card and phase and (phase == "place" or len(wrap(in_full(card), width)) > 2):
            return None
        return card

    def _chip(self, canvas: Canvas, me: int, slot: int) -> None:
        piece, where = self.kit[slot], whereabouts(self.state, me, slot)
        canvas.on_click(f"slot {slot}")
        canvas = canvas.part(0, 0, canvas.width - 1, 1)
        if slot == self.choosing.focus:
            canvas.fill("accent.tint")
        elif slot in self.usable:
            canvas.fill("panel")
        mark, style = self.keys.get(slot, ""), "ground bold on accent"
        if slot == self.choosing.focus:
            mark = "►"
        elif str(slot) == self.hinted:
            mark, style = mark or HINT, "ground bold on good"
        narrow = canvas.width < 16
        if narrow and where and not mark:
            mark, style = "×", "faint"
        if mark:
            canvas.write(0, 0, mark if narrow else f" {mark} ", style)
        pen = "faint" if where else ink_of(canvas, piece) + " bold" * (slot in self.usable)
        name, note = piece.name.title(), where or self._note(piece)
        if narrow and isinstance(piece, Figure):
            name = f"{abbreviated(name, canvas.width - 5)} {piece.g}"
        canvas.write(1 if narrow else 4, 0, name, pen)
        if canvas.width > 16:
            canvas.write(13, 0, fitting(canvas.width - 13, note, "×"), "faint" if where else "text")

    def _note(self, piece: Piece) -> str:
        if isinstance(piece, Figure) and self.scene.view:
            return f"{piece.g} {chance(self.scene.view, piece)}"
        return brief(piece) if isinstance(piece, Playable) else ""

    def _all_kits(self, canvas: Canvas) -> None:
        """For a spectator, what has been shown. In a replay, all that was ever opened."""
        rows = KIT // len(self.state.seats)
        for seat, player in enumerate(self.state.players):
            band = canvas.part(0, seat * rows, canvas.width, rows)
            band.write(0, 0, shorten(self.scene.names[seat], 11), "text bold")
            known = self.known.get(seat) or {n: p for n, p in enumerate(player.shown) if p}
            x, y = 12, 0
            if not known:
                band.write(x, y, _("Nothing has been shown yet."), "faint")
            for slot in sorted(known, key=lambda slot: slot not in player.unused):
                name = known[slot].name.title()
                if x + len(name) + 2 > band.width:
                    if y + 1 == rows:
                        band.write(x, y, "…", "faint")
                        break
                    x, y = 12, y + 1
                pen = ink_of(band, known[slot]) if slot in player.unused else "faint"
                x = band.write(x, y, name, pen) + 1
