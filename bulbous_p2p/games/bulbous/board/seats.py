"""The players: each one's plate and bulbs, and what they did in the trick."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import UNKNOWN, Card
from bulbous_p2p.games.bulbous import events, scoring
from bulbous_p2p.games.bulbous.board.cards import (
    SYMBOLS,
    card_inks,
    draw_back,
    draw_chips,
    draw_face,
    fan,
)
from bulbous_p2p.games.bulbous.board.tableau import Tableau, Trick, tableau
from bulbous_p2p.games.bulbous.pieces import SYMBOL, has_joker, worth
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.position import face_down
from bulbous_p2p.i18n import _, ngettext, pgettext
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import Canvas, Span, fitting, shorten, width_of

FULL_HEIGHT = 8
"""Rows for a plate, a bet in full-sized cards, and its worth."""


def short_names(names: Sequence[str]) -> list[str]:
    """Without a first word that several share, as bots of one level do, if they still differ."""
    parts = [name.partition(" ") for name in names]
    firsts = [first for first, _space, _rest in parts]
    short = [
        rest if firsts.count(first) > 1 and not rest.isdigit() and rest else name
        for name, (first, _space, rest) in zip(names, parts, strict=True)
    ]
    return short if len(set(short)) == len(names) else list(names)


def marks(names: Sequence[str]) -> list[str]:
    """What marks each player's bulbs: a letter of the name that is theirs alone, or a number."""
    taken: list[str] = []
    for seat, name in enumerate(names, start=1):
        letters = (letter.upper() for letter in name if letter.isalpha())
        free = (letter for letter in letters if width_of(letter) == 1 and letter not in taken)
        taken.append(next(free, str(seat)))
    return taken


class Seats:
    def __init__(self, scene: Scene[Bulbous]) -> None:
        self.scene, self.state, self.table = scene, scene.state, tableau(scene.log)
        self.names = short_names(scene.names)
        self._marks = marks(self.names)
        self._totals = self._scores(self.table)
        if scene.suspense and self.table.trick:
            self.table.trick.hold_back(scene.suspense - 1)

    def _scores(self, table: Tableau) -> list[int]:
        scores = (
            scoring.scores(self.state.rules, table.colours, table.bulbs) if table.colours else ()
        )
        return [score.total for score in scores]

    @property
    def revealing(self) -> bool:
        moments = events.BetsRevealed | events.TieBreaksRevealed | events.TrickEnded
        return self.scene.held and isinstance(self.scene.log[-1], moments)

    def _symbol(self, seat: int) -> str:
        """Of a seat's team, if there are teams."""
        teams = len(self.state.rules.sides) < self.state.players and self.table.colours
        return SYMBOLS[SYMBOL[self.table.colours[seat][0]]] if teams else ""

    def team_scores(self) -> str:
        return "  ".join(
            f"{symbol} {sum(self._totals[seat] for seat in side)}"
            for side in self.state.rules.sides
            if (symbol := self._symbol(side[0]))
        )

    def bulb(self, seat: int | None, canvas: Canvas) -> list[Span]:
        if seat is None:
            return [("( )", "faint")]
        colour, mark = self.table.colours[seat][0], self._marks[seat]
        if not canvas.look.pixels:
            return [(f"({mark})", f"{colour} bold")]
        ink, ground = card_inks(colour[0].upper() + "3")
        return [("▐", ground), (mark, f"{ink} bold on {ground}"), ("▌", ground)]

    def draw(self, canvas: Canvas, seat: int) -> None:
        canvas = canvas.part(0, 0, canvas.width - 1, canvas.height)
        plate = canvas.part(0, 0, canvas.width, 2)
        plate.fill("accent.tint" if seat in self.scene.waiting_for else "panel")
        self._name(plate, seat)
        self._holdings(plate.part(1, 1, plate.width, 1), seat)
        if trick := self.table.trick:
            top = 2 + (canvas.height > FULL_HEIGHT)
            self._action(canvas.part(0, top, canvas.width, canvas.height), trick, seat)

    def _name(self, plate: Canvas, seat: int) -> None:
        total, name = self._totals[seat], self.names[seat]
        team = f"{self._symbol(seat)} ".lstrip()
        x = plate.line(0, [*self.bulb(seat, plate), (team, "text")])
        room = plate.width - x - 2
        points = fitting(room - width_of(name), _("{points} pt").format(points=total), str(total))
        is_me = self.scene.view is not None and self.scene.view.seat == seat
        name = shorten(name, room - width_of(points))
        x = plate.write(x, 0, name, "text bold underline" if is_me else "text bold")
        plate.write(x, 0, "◄" * (seat in self.scene.waiting_for), "accent bold")
        plate.line(0, [(points, "gold bold")], "right")

    def _holdings(self, row: Canvas, seat: int) -> None:
        if away := self.scene.away.get(seat):
            row.write(0, 0, away, "bad bold")
            return
        held = _("hand {count}").format(count=self.state.hand_sizes[seat])
        left, room = self.state.bulbs_left(seat), row.width
        least = held if left is None else f"{held} ○{left}"
        if seat == self.table.governor:
            titles = _("Governor"), pgettext("Governor, in four letters", "Gov.")
            title = fitting(room - width_of(least) - 1, *titles)
            row.line(0, [(title, "ground bold on gold")], "right")
            room -= width_of(title) + 1
        facts = [held] if left is None else [held, _("bulbs {count}").format(count=left)]
        if row.width > 30:
            facts.append(_("reserve {count}").format(count=len(self.state.reserves[seat])))
        row.write(0, 0, fitting(room, " · ".join(facts), least), "faint")

    def _action(self, canvas: Canvas, trick: Trick, seat: int) -> None:
        action = trick.actions.get(seat)
        if isinstance(action, events.BetPlaced):
            cards = trick.shown.get(seat) or self._known_bet(seat) or [UNKNOWN] * action.count
            self._bet(canvas, trick, seat, cards)
        elif action:
            swapped = isinstance(action, events.Swapped)
            canvas = canvas.middle(canvas.width, 2)
            word = pgettext("did", "swapped") if swapped else pgettext("did", "passed")
            canvas.centre(0, word, "faint")
            draw_chips(canvas, 1, trick.thrown.get(seat, ()))

    def _known_bet(self, seat: int) -> list[Card]:
        views = [*self.scene.open_views, *filter(None, [self.scene.view])]
        return [card for view in views if view.seat == seat for card in face_down(view)]

    def _bet(self, canvas: Canvas, trick: Trick, seat: int, cards: Sequence[Card]) -> None:
        """The cards, and under them what they come to. In two rows, that stands beside them."""
        worth_of, verdict = self._worth(trick, seat, cards), self._verdict(trick, seat)
        if canvas.height > 2:
            canvas.line(
                canvas.height - 1, [worth_of, (" " * bool(verdict), ""), *verdict], "centre"
            )
            row = canvas.part(0, 0, canvas.width, canvas.height - 1)
        else:
            side = max(width_of(text) for text, _style in (worth_of, *verdict)) + 1
            canvas = canvas.middle(min(canvas.width, 4 * len(cards) + side), 2)
            row = canvas.part(0, 0, canvas.width - side, 2)
            canvas.write(row.width + 1, 0, *worth_of)
            canvas.part(row.width + 1, 1, side, 1).line(0, verdict)
        width = {2: 3, 3: 5}.get(row.height, 7)
        if width + 3 * (len(cards) - 1) > row.width:
            row, width = row.middle(row.width, 2), 3
        bright = seat in trick.shown and (seat in trick.best or not trick.best)
        for place, card in zip(fan(row, len(cards), width), cards, strict=True):
            if UNKNOWN in cards:
                draw_back(place)
            else:
                draw_face(place, card, bright)

    def _worth(self, trick: Trick, seat: int, cards: Sequence[Card]) -> Span:
        if UNKNOWN in cards:
            count = len(cards)
            return ngettext("{count} card", "{count} cards", count).format(count=count), "faint"
        total = _("Joker") if has_joker(cards) else f"= {worth(cards)}"
        added = "".join(f"+{worth([card])}" for card in trick.added.get(seat, ()))
        return total + added, "text bold" if seat in trick.shown else "faint"

    def _verdict(self, trick: Trick, seat: int) -> list[Span]:
        if seat not in trick.best:
            return []
        word = pgettext("bet", "WINS") if len(trick.best) == 1 else pgettext("bet", "TIE")
        if trick.end and self.revealing:
            gain = self._totals[seat] - self._scores(tableau(self.scene.log[:-1]))[seat]
            word += f" +{gain}" * (gain > 0)
        return [(f" {word} ", "ground bold on gold")]
