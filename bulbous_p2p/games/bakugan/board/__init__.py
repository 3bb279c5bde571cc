"""The board of Bakugan."""

from collections.abc import Callable, Sequence

from bulbous_p2p.engine.contract import Event, Move, SeatReplaced
from bulbous_p2p.games.bakugan import events, kits
from bulbous_p2p.games.bakugan.board.art import ROLL_BEATS, SIZE, draw_figure
from bulbous_p2p.games.bakugan.board.cards import draw_text
from bulbous_p2p.games.bakugan.board.choosing import DIGITS, Choosing, kit_of, phase_of, usable
from bulbous_p2p.games.bakugan.board.painter import Painter
from bulbous_p2p.games.bakugan.board.shelf import Shelf
from bulbous_p2p.games.bakugan.board.tableau import tableau
from bulbous_p2p.games.bakugan.effects import Rule
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, Figure, Piece
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.games.bakugan.text.calls import call
from bulbous_p2p.games.bakugan.text.narration import tell
from bulbous_p2p.games.bakugan.text.position import tracker
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import GLANCE, MOMENT, Board, Scene
from bulbous_p2p.ui.screen.canvas import Canvas, wrap
from bulbous_p2p.ui.screen.page import Page


class BakuganBoard(Board[Bakugan]):
    def __init__(self) -> None:
        self._choosing = Choosing()
        self._shelf: Shelf | None = None
        self._me: int | None = None
        self._last_kit: list[Piece] = []

    def follow(self, last: Scene[Bakugan]) -> None:
        self._last_kit = list(kit_of(last).values())

    def _kits(self, scene: Scene[Bakugan]) -> Shelf | None:
        """While a kit is being chosen. The saved ones are read once."""
        if phase_of(scene) != "kit":
            return None
        self._shelf = self._shelf or Shelf(scene.state.setup, self._last_kit)
        return self._shelf

    def draw(self, canvas: Canvas, scene: Scene[Bakugan]) -> None:
        if shelf := self._kits(scene):
            shelf.draw(canvas)
        else:
            Painter(scene, self._choosing).paint(canvas)

    def draw_tracker(self, canvas: Canvas, scene: Scene[Bakugan]) -> int:
        """A line for each fact if there is room, and else a paragraph for each player."""
        blocks = tracker(scene.state, scene.view, scene.names)
        share = canvas.height // len(blocks)
        y = 0
        for heading, *facts in blocks:
            text = "\n".join(facts)
            if len(wrap(text, canvas.width)) >= share:
                text = " ".join(facts)
            rows = min(share - 1, len(wrap(text, canvas.width)))
            draw_text(canvas.part(0, y, canvas.width, 1), heading, "text bold")
            draw_text(canvas.part(0, y + 1, canvas.width, rows), text)
            y += min(share, rows + 2)
        return y

    def prompt(self, scene: Scene[Bakugan]) -> str:
        return self._choosing.prompt(scene)

    def buttons(self, scene: Scene[Bakugan]) -> list[Button]:
        return shelf.buttons() if (shelf := self._kits(scene)) else self._choosing.buttons(scene)

    def press(self, key: str, scene: Scene[Bakugan], play: Callable[[Move], None]) -> Page | None:
        self._me = scene.view.seat if scene.view else None
        if shelf := self._kits(scene):
            return shelf.press(key, play)
        if move := self._choosing.press(key, scene):
            play(move)
        return None

    def suggest(self, move: Move, scene: Scene[Bakugan]) -> None:
        self._choosing.hinted = move
        if shelf := self._kits(scene):
            shelf.point_at(move)

    def played(self) -> None:
        self._choosing = Choosing()

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("1 … 0", _("Pick a piece, and then a gate to throw it at. A click does the same.")),
            ("← →", _("Move along the pieces that you can use, or along the gates.")),
            ("↑ ↓", _("Read any piece of your kit.")),
            ("Enter", _("Confirm what is picked.")),
            ("P", pgettext("what a key does", "Pass.")),
            ("B", _("Open the kit builder, while you choose a kit.")),
            ("Esc", _("Put the piece back.")),
        ]

    def keys_for(self, move: Move, scene: Scene[Bakugan]) -> list[str]:
        """A kit must be a ready one."""
        match move.verb, move.words:
            case "kit", _:
                places = [list(kits.ready(scene.state.rules).values()).index(move)]
            case "attribute", (attribute,):
                places = [ATTRIBUTES.index(attribute)]
            case "move", (place,):
                places = [int(place)]
            case _, (slot, *rest):
                places = [usable(scene).index(int(slot)), *map(int, rest[:1])]
            case _:
                return ["p"]
        return [*(DIGITS[place] for place in places), "enter"]

    def suspense(self, event: Event) -> int:
        return ROLL_BEATS if isinstance(event, events.Stood | events.Missed) else 0

    def pause(self, event: Event) -> float:
        match event:
            case events.BattleEnded():
                return MOMENT + 1
            case events.Played(seat) if seat == self._me:
                return GLANCE
            case events.GateTurned() | events.Played() | events.GateTaken():
                return MOMENT
            case events.Missed() | events.Stood():
                return MOMENT
            case events.Started() | events.GatesPlaced():
                return 2 * GLANCE
            case events.TurnBegan() | events.TookBack():
                return 0.2
        return GLANCE

    def tone(self, event: Event) -> str:
        match event:
            case events.TurnBegan():
                return "accent bold"
            case events.BattleBegan():
                return "text bold"
            case events.GateTaken():
                return "gold"
            case events.TookBack() | events.Passed():
                return "faint"
        return "text"

    def announce(self, scene: Scene[Bakugan]) -> str:
        event = scene.log[-1]
        if scene.suspense:
            return tell(_last_throw(scene), scene.names)[0]
        if isinstance(event, SeatReplaced):
            return ""
        if isinstance(event, events.Played):  # its text is shown on the board
            line = _("{name} plays {card}!")
            line = line.format(name=scene.names[event.seat], card=event.card.title())
            return f"{scene.names[event.seat]}: {call(event)}" if call(event) else line
        return tell(event, scene.names)[-1 if isinstance(event, events.BattleEnded) else 0]

    def banner(self, scene: Scene[Bakugan]) -> str:
        battle = tableau(scene.log, len(scene.names)).battle
        if battle and Rule.LOWEST_WINS in battle.rules:
            return _("THE LOWEST G WINS")
        return call(_last_throw(scene) if scene.suspense else scene.log[-1]) if scene.log else ""

    def celebrate(self, canvas: Canvas, state: Bakugan, winners: Sequence[int]) -> None:
        figures = [p for p in state.players[winners[0]].shown if isinstance(p, Figure)]
        width = min(2 * SIZE[0] + 3, canvas.width // max(1, len(figures)))
        row = canvas.middle(width * len(figures), canvas.height)
        for index, figure in enumerate(figures):
            place = row.part(index * width, 0, width, row.height)
            draw_figure(place, figure)


def _last_throw(scene: Scene[Bakugan]) -> events.Threw:
    return next(event for event in reversed(scene.log) if isinstance(event, events.Threw))


BOARD = BakuganBoard
