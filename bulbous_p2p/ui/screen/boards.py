"""Finds a game's board. A game that has none gets one made of its text."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import Board, Scene
from bulbous_p2p.ui.screen.canvas import Canvas, abridge, shorten
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.menu import Row
from bulbous_p2p.ui.screen.page import Page
from bulbous_p2p.wording.game_text import NotUnderstood, text_of

DIGITS = tuple("1234567890")
LISTED_MOVES, LIST_WIDTH = 500, 28


def board_of(setup: Setup) -> Board[Any]:
    board: Board[Any] = (registry.part(setup.game, "board") or TextBoard)()
    return board


def _moves(scene: Scene[Any]) -> list[Move]:
    return list(islice(scene.view.moves(), LISTED_MOVES)) if scene.view and scene.asking else []


class TextBoard(Board[Any]):
    """What `--plain` would print, beside the legal moves. A move can also be typed."""

    def __init__(self) -> None:
        self._place = 0

    def draw(self, canvas: Canvas, scene: Scene[Any]) -> None:
        text, view = text_of(scene.state.setup), scene.view
        told = text.board(scene.state, scene.names) + (["", *text.hand(view)] if view else [])
        for open_view in scene.open_views:
            told += ["", f"{scene.names[open_view.seat]}:", *text.hand(open_view)]
        width = canvas.width - LIST_WIDTH * bool(view)
        inside = canvas.part(0, 0, width, canvas.height).box()
        for y, line in enumerate(abridge("\n".join(told), inside.width - 2, inside.height)):
            inside.write(1, y, line)
        if view:
            inside = canvas.part(width, 0, LIST_WIDTH, canvas.height).box(title=_("Your moves"))
            first = max(0, self._place - inside.height + 1)
            for place, move in list(enumerate(_moves(scene)))[first : first + inside.height]:
                line_area = inside.part(0, place - first, inside.width, 1)
                key = DIGITS[place] if place < len(DIGITS) else " "
                Row(text.spell(move, view), key=key).draw(line_area, place == self._place)
                line_area.on_click(f"move {place}")

    def prompt(self, scene: Scene[Any]) -> str:
        assert scene.view is not None
        return shorten("".join(text_of(scene.state.setup).question(scene.view)[:1]), 150)

    def buttons(self, scene: Scene[Any]) -> list[Button]:
        return [Button("enter", _("Make this move")), Button("m", _("Type a move"))]

    def press(self, key: str, scene: Scene[Any], play: Callable[[Move], None]) -> Page | None:
        view, moves = scene.view, _moves(scene)
        if not (view and scene.asking):
            return None

        def typed(line: str) -> None:
            try:
                play(text_of(scene.state.setup).parse(line, view))
            except NotUnderstood as error:
                raise Problem(str(error)) from None

        places = {f"move {place}": place for place in range(len(moves))}
        places |= dict(zip(DIGITS, range(len(moves)), strict=False))
        step = {"up": -1, "down": 1}.get(key.removeprefix("wheel"), 0)
        self._place = (places.get(key, self._place) + step) % max(1, len(moves))
        if key == "enter" and moves:
            play(moves[self._place])
        return Entry(_("Your move:"), typed) if key == "m" else None

    def suggest(self, move: Move, scene: Scene[Any]) -> None:
        self._place = _moves(scene).index(move) if move in _moves(scene) else self._place

    def played(self) -> None:
        self._place = 0

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("1 … 0 ↑ ↓", _("Pick a move. A click does the same.")),
            ("Enter", _("Confirm what is picked.")),
            ("M", _("Type a move")),
        ]
