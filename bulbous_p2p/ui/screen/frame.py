"""What surrounds any game's board: the header, the question, the log and the tracker."""

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult

from bulbous_p2p.engine.contract import Setup, Toss
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.screen.bars import Button, draw_buttons, draw_call, draw_header
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.canvas import Canvas, Span, abridge, fitting, width_of, wrap
from bulbous_p2p.ui.screen.page import Key, Page, rules_key
from bulbous_p2p.ui.screen.reader import Reader
from bulbous_p2p.ui.screen.scores import draw_scores
from bulbous_p2p.ui.screen.widgets import Drawing, Prose
from bulbous_p2p.wording.game_text import text_of

BOARD_WIDTH, BOARD_HEIGHT = 80, 17
SIDE_WIDTH = 33
QUESTION_HEIGHT = 6


class Frame(Page):
    """A table that can only be looked at. A subclass gives the `scene`, and adds keys."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.setup, self.surface = setup, Drawing(self.draw)
        self.tracking = False
        """The tracker is open, in the board's place."""
        self.board, self.game_text = board_of(setup), text_of(setup)
        self.asides: dict[int, list[Span]] = {}
        """Chat and notices for the log, by how many events came before them."""
        self.message: Span | None = None
        """Shown under the buttons, in place of the log's last lines."""
        self._status_place: Canvas | None = None

    def compose(self) -> ComposeResult:
        yield self.surface

    def scene(self) -> Scene[Any]:
        raise NotImplementedError

    def headline(self) -> Span:
        """The line under the board: the question, or what is going on."""
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return []

    def status(self) -> Span:
        """The quiet line above the footer."""
        return "", "faint"

    def timer(self) -> Span:
        """What stands beside the buttons."""
        return "", "text"

    def clock(self) -> Span:
        """What stands in the header, after the moment."""
        return "", "text"

    def told(self, scene: Scene[Any], index: int) -> list[str]:
        """The lines of one event of the log."""
        return self.game_text.event(scene.log[index], scene.names)

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("T", _("Show the score by parts, and what has not been seen yet.")),
            ("L", _("Read the whole log.")),
        ]

    def rules(self) -> Setup:
        return self.setup

    def keymap(self) -> list[Key]:
        if self.tracking:
            return [Key("escape enter t q", self._turn_to_tracker, _("back")), rules_key()]
        return self.table_keys()

    def table_keys(self) -> list[Key]:
        tracker = Key("t", self._turn_to_tracker, _("tracker"))
        return [rules_key(), tracker, Key("l", self._open_log, _("log"))]

    def press(self, key: str) -> None:
        if not self.tracking:
            self.press_at_table(key)

    def press_at_table(self, key: str) -> None:
        raise NotImplementedError

    def _turn_to_tracker(self) -> None:
        self.tracking = not self.tracking

    def _open_log(self) -> None:
        whole = Prose(lambda: list(self._backwards())[::-1], "log")
        self.stage.open(Reader(_("Log"), whole, from_end=True))

    def draw(self, canvas: Canvas) -> None:
        scene = self.scene()
        if self.tracking:
            self._draw_tracker(canvas, scene)
            return
        self._draw_header(canvas.part(0, 0, canvas.width, 1), scene)
        main = canvas.part(0, 1, canvas.width, canvas.height - 1)
        self._status_place = None
        beside = canvas.width >= BOARD_WIDTH + SIDE_WIDTH
        if beside:
            # The board has first call on columns, up to each width at which its pictures grow.
            board = next(it for it in (160, 124, 112, 0) if canvas.width >= it + SIDE_WIDTH) or 112
            side = max(SIDE_WIDTH, min(48, canvas.width - board))
            self._draw_side(main.part(main.width - side, 0, side, main.height), scene)
            main = main.part(0, 0, main.width - side, main.height)
            above = main.part(0, 0, main.width, main.height - 2)
            if place := self.board.draw_around(above, scene, QUESTION_HEIGHT):
                self._status_place = main.part(1, above.height, main.width - 2, 2)
                self.draw_below(place, log=False)
                return
            main = main.middle(main.width, min(main.height, self.board.tallest + 6))
        spare = main.height - BOARD_HEIGHT - 5
        below = (spare > 12) if beside else spare // 4
        high = min(BOARD_HEIGHT + spare - below, self.board.tallest)
        self.board.draw(main.part(0, 0, main.width, high), scene)
        self.draw_below(main.part(0, high, main.width, main.height - high), log=not beside)

    def draw_below(self, canvas: Canvas, log: bool) -> None:
        """Five rows or more. `log` is false where the log already stands at the side."""
        width = canvas.width - 2
        text, style = self.headline()
        headline = abridge(text, width, 2)
        y = int(canvas.height > (6 if log else 4) and len(headline) == 1)
        y = canvas.passage(y, ((line, style) for line in headline))
        draw_buttons(canvas, self.buttons(), y)
        canvas.write(max(1, canvas.width // 2 - 39), y, *self.timer())
        rest = canvas.part(1, y + 1, width, canvas.height)
        if self.message:
            text, style = self.message
            y = rest.passage(0, ((line, style) for line in abridge(text, width, rest.height)))
            rest = rest.part(0, y, width, rest.height)
        if (rest := self._status_place or rest).height:
            text, style = self.status()
            status = abridge(text, width, min(2, rest.height))
            for y, line in enumerate(status, start=rest.height - len(status)):
                rest.write(0, y, line, style)
            if log and not self.message:
                strip = rest.part(0, 0, width, rest.height - len(status))
                self._draw_log(strip)
                strip.on_click("l")

    def _draw_header(self, row: Canvas, scene: Scene[Any]) -> None:
        moment = self.game_text.moment(scene.state)
        supplies = self.board.supplies(scene)
        draw_header(row, moment[:1].upper() + moment[1:], supplies)
        between = row.part(width_of(moment) + 2, 0, row.width - width_of(moment + supplies) - 4, 1)
        x = between.write(0, 0, *self.clock())
        between = between.part(x, 0, between.width - x, 1)
        if banner := self.board.banner(scene):
            between.centre(0, f" {banner} ", "ground bold on bad")
        else:
            titles = self.game_text.title(self.setup), self.board.brief(self.setup), ""
            between.centre(0, fitting(between.width - 2, *titles), "faint")

    def _draw_side(self, canvas: Canvas, scene: Scene[Any]) -> None:
        for y in range(canvas.height):
            canvas.write(0, y, "│", "line")
        inside = canvas.part(2, 1, canvas.width - 3, canvas.height - 1)
        tracker = inside.part(0, 0, inside.width, inside.height // 2)
        used = self.board.draw_tracker(tracker, scene)
        tracker.on_click("t")
        canvas.write(0, used + 1, "├" + "─" * (canvas.width - 1), "line")
        log = inside.part(0, used + 1, inside.width, inside.height - used - 1)
        self._draw_log(log)
        log.on_click("l")

    def _draw_log(self, canvas: Canvas) -> None:
        """The latest entries that fit whole: the tail of a sentence means nothing alone."""
        lines: list[Span] = []
        for text, style in self._backwards():
            rows = wrap(text, canvas.width)
            if len(lines) + len(rows) > canvas.height:
                break
            lines[:0] = [(row, style) for row in rows]
        for y, span in enumerate(lines):
            canvas.line(y, [span])

    def _backwards(self) -> Iterator[Span]:
        scene = self.scene()
        for count in range(len(scene.log), -1, -1):
            yield from reversed(self.asides.get(count, []))
            if count and not (scene.suspense and count == len(scene.log)):
                event = scene.log[count - 1]
                for line in reversed(self.told(scene, count - 1)):
                    yield line, self.board.tone(event)

    def _draw_tracker(self, canvas: Canvas, scene: Scene[Any]) -> None:
        draw_header(canvas, _("The score, and what is still out there"))
        draw_call(canvas, self.call)
        body = canvas.part((canvas.width - 76) // 2, 1 + (canvas.height > 23), 76, canvas.height)
        opening = not scene.state.log and isinstance(scene.state.need, Toss)
        used = 0 if opening else draw_scores(body, scene.state, scene.names) + 1
        self.board.draw_tracker(body.part(0, used, body.width, body.height), scene)
