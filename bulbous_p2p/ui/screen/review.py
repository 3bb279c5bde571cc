"""The review of a game: its graph, one seat's costliest moves, and the turning points."""

from functools import partial
from itertools import takewhile
from pathlib import Path

from textual.app import ComposeResult

from bulbous_p2p.audit.reviewing import past_game
from bulbous_p2p.coach import chances, words
from bulbous_p2p.coach.mistakes import Mistake, Progress
from bulbous_p2p.coach.review import SHOWN, Review
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.ui.coaching import keep_puzzles
from bulbous_p2p.ui.screen.canvas import Canvas, Span, abridge, shorten, wrap
from bulbous_p2p.ui.screen.chance_graph import draw_graph, swatch
from bulbous_p2p.ui.screen.dialogs import wait_for
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Key, Page, Stage, rules_key
from bulbous_p2p.ui.screen.retry import open_retry
from bulbous_p2p.ui.screen.slow_work import SlowWork
from bulbous_p2p.ui.screen.widgets import Drawing, header
from bulbous_p2p.wording.game_text import text_of


def open_review(stage: Stage, path: Path | None, seat: int | None) -> None:
    def work() -> Review:
        return Review(past_game(str(path) if path else None))

    wait_for(stage, _("Checking the game…"), work, lambda it: stage.open(ReviewPage(it, seat)))


class ReviewPage(Page):
    """The cursor is a point of the graph. It follows the list, and the arrows move it freely."""

    DEFAULT_CSS = """
    ReviewPage { align-horizontal: center; }
    ReviewPage > .part { max-width: 120; padding: 0 1; }
    ReviewPage > .graph { height: 1fr; max-height: 24; }
    ReviewPage > .detail { height: 6; }
    """

    def __init__(self, review: Review, seat: int | None = None) -> None:
        super().__init__()
        self._review, self._game, self._work = review, review.game, SlowWork()
        self.seat = next(it for it in (seat, review.game.own_seat, 0) if it is not None)
        self._places = {point.count: place for place, point in enumerate(review.points)}
        self.place = 0
        self._followed: object = None
        self._menu = Menu(self._rows, "part")

    def compose(self) -> ComposeResult:
        setup = self._game.setup
        yield header(_("Review"), text_of(setup).title(setup))
        yield from (Drawing(self._draw_graph, "part graph"), self._menu)
        yield Drawing(self._draw_detail, "part detail")

    def on_mount(self) -> None:
        self._menu.styles.height = 8
        self._judge()

    def closed(self) -> None:
        self._work.stop()

    def rules(self) -> Setup:
        return self._game.setup

    def _judge(self) -> None:
        def work(progress: Progress) -> None:
            self._review.judge([seat], progress)
            keep_puzzles(self._review)

        def done(_nothing: None) -> None:
            self._menu.reread()
            if seat == self.seat:
                self._menu.action_first()

        seat = self.seat
        self._work.start(self.stage, work, done)

    # What is on show

    @property
    def _mistakes(self) -> list[Mistake]:
        return self._review.costliest(self.seat)

    def _notes(self) -> list[str]:
        if self.seat in self._review.seats:
            return words.seat_summary(self._review, self.seat)
        return [self._work.bar() if self._review.judges_moves else words.cannot_judge()]

    def _rows(self) -> list[Row]:
        review, names = self._review, self._game.names
        title = _("Costliest moves: {name}").format(name=shorten(names[self.seat], 24))
        rows = [Row(title, style="gold bold")] if review.judges_moves else []
        for number, it in enumerate(self._mistakes, 1):
            moment, move = words.moment(it.decision.view.state), it.played.move
            label = f"{moment}: {words.played(it)}" if len(move.words) < 2 else moment
            item = "mistake", self._places[it.decision.count]
            rows.append(Row(label, self._try_again, str(number), words.cost(it), item=item))
        rows += [Row(it, style="faint") for it in self._notes()[: SHOWN - len(self._mistakes)]]
        rows += [Row(_("Turning points"), style="gold bold")] * bool(review.turning_points)
        for turn in review.turning_points:
            item = "turn", self._places[turn.before.count]
            label = words.turning_point(turn, [shorten(name, 16) for name in names])
            rows.append(Row(label, self._try_again, item=item))
        return rows

    def adjust(self) -> None:
        item = self._menu.row.item if self._menu.row else None
        if item != self._followed and isinstance(item, tuple):
            self._followed, self.place = item, item[1]

    def _draw_graph(self, canvas: Canvas) -> None:
        points, names = self._review.points, self._game.names
        if not points:
            canvas.passage(1, [(_("This game has no graph."), "faint")])
            return
        sides = sorted(chances.sides(points), key=lambda side: self.seat not in side)
        legend: list[Span] = []
        for band, side in enumerate(sides):
            name = shorten(words.side_name(side, names), canvas.width // len(sides) - 10)
            chance = words.percent(points[self.place].chances[side[0]])
            legend += [swatch(canvas, band), (f" {name} {chance}  ", "text" + " bold" * (not band))]
        canvas.line(0, legend, "centre")
        marks = {
            self._places[it.before.count]: ("•", "faint") for it in self._review.turning_points
        }
        for number, it in enumerate(self._mistakes, 1):
            marks[self._places[it.decision.count]] = str(number), "bad bold"
        marks.pop(self.place, None)
        marks[self.place] = "▲", "gold bold"
        rows = [[point.chances[side[0]] for side in sides] for point in points]
        draw_graph(canvas.part(0, 1, canvas.width, canvas.height - 1), rows, marks)

    def _draw_detail(self, canvas: Canvas) -> None:
        canvas.write(0, 0, "─" * canvas.width, "line")
        y = 1
        for text, style in self._detail():
            for line in abridge(text, canvas.width, canvas.height - y) if y < canvas.height else ():
                canvas.write(0, y, line, style)
                y += 1

    def _detail(self) -> list[Span]:
        points, names = self._review.points, self._game.names
        if not points:
            return []
        point = points[self.place]
        for it in self._mistakes:
            if it.decision.count == point.count:
                holds = _("{name} holds: {cards}").format(
                    name=names[self.seat], cards=words.hand(it)
                )
                return [(holds, "faint"), (words.advice(it, names), "good")]
        ends = (it for it in chances.starts(points) if it.count > point.count)
        events = next(ends, point).state.log[len(point.state.log) :]
        game_text = text_of(self._game.setup)
        story = takewhile(lambda event: not game_text.section_of(event), events)
        told = [line.strip() for event in story for line in game_text.event(event, names)]
        while told and len(wrap(" ".join(told), 76)) > 4:
            del told[0]
        return [(words.moment(point.state), "faint"), (" ".join(told), "text")]

    # Keys

    def keymap(self) -> list[Key]:
        again = _("Play on from this moment against bots. Nothing is recorded.")
        along = _("Move along the graph. A click does the same.")
        return [
            Key("enter p", self._try_again, _("try again"), again),
            Key("left", partial(self._step, -1), about=along),
            Key("right", partial(self._step, 1), _("graph"), along),
            Key("tab", self._next_seat, _("next player"), _("Review the next player.")),
            *(Key(it.key, partial(self._go_to_row, n)) for n, it in enumerate(self._menu.rows)),
            rules_key(),
            *super().keymap(),
        ]

    def press(self, key: str) -> None:
        if key.startswith("point "):
            self.place = int(key.removeprefix("point "))

    def _go_to_row(self, row: int) -> None:
        self._menu.go_to(row)
        self._followed = None

    def _step(self, step: int) -> None:
        """To this seat's next decision, or else to that end of the graph."""
        own = {it.count for it in self._game.decisions if it.view.seat == self.seat}
        places = [place for count, place in self._places.items() if count in own]
        places = [0, *places, max(0, len(self._places) - 1)][::step]
        self.place = next((it for it in places if (it - self.place) * step > 0), self.place)

    def _next_seat(self) -> None:
        self.seat = (self.seat + 1) % self._game.setup.players
        self._judge()

    def _try_again(self) -> None:
        count = self._review.points[self.place].count if self._review.points else 0
        open_retry(self.stage, self._game, count, self.seat)
