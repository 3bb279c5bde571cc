"""The choice of a kit: the ready ones and the saved ones on the left, and a look inside."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bulbous_p2p.engine.contract import Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.board.art import SIZE, draw_figure
from bulbous_p2p.games.bakugan.board.builder import Builder, objection
from bulbous_p2p.games.bakugan.board.cards import draw_text, ink_of
from bulbous_p2p.games.bakugan.board.choosing import DIGITS, STEPS
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.kit_files import read_parts, saved_kits
from bulbous_p2p.games.bakugan.pieces import KINDS, Figure, Piece, Playable
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.games.bakugan.text.cards import brief, gist, points_text, type_text
from bulbous_p2p.games.bakugan.text.names import kind_name, kit_style, piece_list
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.canvas import Canvas, fitting, shorten, wrap
from bulbous_p2p.ui.screen.page import Page

LIST_WIDTH = 18


@dataclass(frozen=True, slots=True)
class Offer:
    """A kit with a `fault` cannot be played here as it is, but can be built on."""

    name: str
    pieces: list[Piece]
    about: str
    fault: str = ""
    saved: bool = False


def _stored(setup: Setup) -> Iterator[Offer]:
    rules = rule_set(setup)
    for name, kit in kits.ready(rules).items():
        yield Offer(name.title(), kits.pieces_of(kit), kit_style(name))
    for name, path in saved_kits().items():
        try:
            words = [word for part in read_parts(path, setup.game).values() for word in part]
        except Problem as problem:
            yield Offer(name, [], "", str(problem))
        else:
            pieces = [PIECES[word] for word in words if word in PIECES]
            yield Offer(name, pieces, _("A kit of your own."), objection(rules, words), saved=True)


class Shelf:
    """It opens at the `last` kit that the player brought to this table, if there was one."""

    def __init__(self, setup: Setup, last: Sequence[Piece] = ()) -> None:
        self._setup = setup
        self._offers = list(_stored(setup))
        self._index = 0
        if last:
            self._point_at_pieces(list(last), _("Last kit"), _("You played the last game with it."))

    @property
    def _chosen(self) -> Offer:
        return self._offers[self._index]

    def point_at(self, kit: Move) -> None:
        alike = (n for n, offer in enumerate(self._offers) if kits.kit_of(offer.pieces) == kit)
        self._index = next(alike, self._index)

    def buttons(self) -> list[Button]:
        take = _("Play with {kit}").format(kit=self._chosen.name[:24])
        return [Button("enter", take, not self._chosen.fault), Button("b", _("Read or change it"))]

    def press(self, key: str, play: Callable[[Move], None]) -> Page | None:
        picks = {f"kit {index}": index for index in range(len(self._offers))}
        picks |= dict(zip(DIGITS, range(len(self._offers)), strict=False))
        step = STEPS.get(key.removeprefix("wheel"), 0)
        self._index = (picks.get(key, self._index) + step) % len(self._offers)
        chosen = self._chosen
        if key == "b":
            name = chosen.name if chosen.saved else ""
            return Builder(self._setup, chosen.pieces, name, play, self._keep)
        if key == "enter" and not chosen.fault:
            play(kits.kit_of(chosen.pieces))
        return None

    def _keep(self, pieces: list[Piece]) -> None:
        """What the builder held when it closed. If no kit is the same, it is kept as a draft."""
        self._offers = list(_stored(self._setup))
        self._point_at_pieces(pieces, _("Draft"), _("It has not been saved."))

    def _point_at_pieces(self, pieces: list[Piece], name: str, about: str) -> None:
        """They join the shelf under this name, unless a kit on it is the same."""
        alike = (n for n, o in enumerate(self._offers) if _names(o.pieces) == _names(pieces))
        self._index = next(alike, len(self._offers))
        if self._index == len(self._offers):
            fault = objection(rule_set(self._setup), _names(pieces))
            self._offers.append(Offer(name, pieces, about, fault))

    def draw(self, canvas: Canvas) -> None:
        canvas = canvas.middle(80, 17)
        self._draw_list(canvas.part(0, 0, LIST_WIDTH, 17).box(title=_("Kits")))
        chosen = self._chosen
        panel = canvas.part(LIST_WIDTH, 0, 80 - LIST_WIDTH, 17)
        inside = panel.box("accent", shorten(chosen.name, 24))
        panel.line(
            0,
            [
                (f" {points_text(rule_set(self._setup).cost(chosen.pieces))} ", "faint"),
                ("─╮", "accent"),
            ],
            "right",
        )
        inside = inside.part(1, 0, inside.width - 2, inside.height)
        if chosen.fault:
            y = len(wrap(chosen.fault, inside.width)) + 2
            draw_text(inside.part(0, 1, inside.width, 13), chosen.fault, "bad")
            if chosen.pieces:
                text = _("Press B to change it in the builder.")
                text += "\n\n" + piece_list(chosen.pieces)
                draw_text(inside.part(0, y, inside.width, inside.height - y), text)
        else:
            first, *_rest = chosen.about.split(". ")
            inside.centre(0, fitting(inside.width, chosen.about, first))
            _draw_kit(inside.part(0, 1, inside.width, inside.height - 1), chosen.pieces)

    def _draw_list(self, canvas: Canvas) -> None:
        spacing = 2 if 2 * len(self._offers) <= canvas.height + 1 else 1
        first = max(0, self._index - canvas.height + 1)
        for y, offer in enumerate(self._offers[first : first + canvas.height]):
            index, row = first + y, canvas.part(0, y * spacing, canvas.width, 1)
            if index == self._index:
                row.fill("accent.tint")
            row.write(0, 0, f" {DIGITS[index]} " if index < len(DIGITS) else "", "accent bold")
            row.write(3, 0, "►" if index == self._index else "", "accent bold")
            row.write(5, 0, shorten(offer.name, row.width - 5), "faint" if offer.fault else "bold")
            row.on_click(f"kit {index}")


def _draw_kit(canvas: Canvas, pieces: list[Piece]) -> None:
    """Three figures in a row, and then a line for each other piece, or else for each kind."""
    drawn = [piece for piece in pieces if isinstance(piece, Figure)][:3]
    width = canvas.width // 3
    for index, figure in enumerate(drawn):
        place = canvas.part(width * index, 0, width, SIZE[1] + 1)
        draw_figure(place, figure)
        name = figure.name.title(), f"{ink_of(canvas, figure)} bold"
        place.line(SIZE[1], [name, (f" {figure.g} G", "bold")], "centre")
    rest = [piece for piece in pieces if piece not in drawn]
    below = canvas.part(0, SIZE[1] + 1, canvas.width, canvas.height)
    if len(rest) <= below.height:
        for y, piece in enumerate(rest):
            below.write(0, y, piece.name.title(), f"{ink_of(canvas, piece)} bold")
            below.write(10, y, fitting(below.width - 10, gist(piece), _in_short(piece)), "faint")
        return
    for y, kind in enumerate(KINDS):
        if alike := [piece for piece in rest if piece.kind == kind]:
            below.write(0, 2 * y, shorten(kind_name(kind), 12), "faint")
            draw_text(below.part(13, 2 * y, below.width, 2), piece_list(alike))


def _in_short(piece: Piece) -> str:
    """In place of a text that is too long for a row. The builder shows it whole."""
    number = brief(piece) if isinstance(piece, Playable) else ""
    return " · ".join(filter(None, (type_text(piece), number)))


def _names(pieces: list[Piece]) -> list[str]:
    return sorted(piece.name for piece in pieces)
