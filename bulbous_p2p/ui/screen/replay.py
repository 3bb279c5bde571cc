"""A past game on the table screen, to step through either way with the hands open."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from bulbous_p2p.audit import summary
from bulbous_p2p.audit.export import game_in
from bulbous_p2p.audit.replay import Beat, Replay
from bulbous_p2p.audit.reviewing import of_verdict
from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.coach import words
from bulbous_p2p.coach.mistakes import Progress
from bulbous_p2p.coach.review import Review
from bulbous_p2p.engine.contract import Decide
from bulbous_p2p.i18n import _, ngettext
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import Span
from bulbous_p2p.ui.screen.dialogs import wait_for
from bulbous_p2p.ui.screen.frame import Frame
from bulbous_p2p.ui.screen.page import Key, Stage
from bulbous_p2p.ui.screen.retry import open_retry
from bulbous_p2p.ui.screen.review import ReviewPage
from bulbous_p2p.ui.screen.slow_work import SlowWork


@dataclass(frozen=True, slots=True)
class Stop:
    """A moment to look at: the state after `count` happenings, and the log up to `told`."""

    count: int
    told: int
    text: str = ""
    opens: str | None = None
    offence: bool = False


def open_replay(stage: Stage, path: Path) -> None:
    def show(verdict: Verdict) -> None:
        stage.open(ReplayPage(verdict))

    wait_for(stage, _("Checking the game…"), partial(game_in, str(path)), show)


class ReplayPage(Frame):
    def __init__(self, verdict: Verdict, marks: bool = False) -> None:
        self._verdict, self._replay = verdict, Replay(verdict)
        super().__init__(self._replay.setup)
        beats = list(self._replay.beats())
        self._events = [event for beat in beats for event in beat.events]
        names = [name for _seat, name in verdict.occupants]
        self._names = [verdict.players, *([names[at] for at in it.seated] for it in beats)]
        self.stops = list(self._stops(beats))
        self._marks: dict[int, list[str]] | None = None  # by how long the log is at their move
        self._marking, self._work = marks, SlowWork()
        self._offence = next((at for at, stop in enumerate(self.stops) if stop.offence), None)
        opening = next((at for at, stop in enumerate(self.stops) if stop.opens), 0)
        self._go(opening if self._offence is None else self._offence)

    def _stops(self, beats: Sequence[Beat]) -> Iterator[Stop]:
        verdict, told = self._verdict, 0
        yield Stop(0, 0, self.game_text.title(self.setup))
        for count, beat in enumerate(beats):
            if count == verdict.told_before_offence:
                yield Stop(count, told, offence=True)
            for place, event in enumerate(beat.events, 1):
                told += 1
                if lines := self.game_text.event(event, self._names[count + 1]):
                    # As at a live table, the state moves on with the last event of a happening.
                    done = place == len(beat.events)
                    yield Stop(
                        count + done, told, _headline(lines), self.game_text.section_of(event)
                    )
        late = verdict.offence is not None and verdict.told_before_offence in (None, len(beats))
        yield Stop(len(beats), told, summary.outcome(verdict), offence=late)

    def on_mount(self) -> None:
        if self._marking:
            self._marking = False
            self._find_marks()

    # What is on show

    def _go(self, place: int) -> None:
        self.place = max(0, min(len(self.stops) - 1, place))
        stop = self.stops[self.place]
        game = self._replay.after(stop.count)
        need = game.state.need
        deciding = isinstance(need, Decide) and len(game.state.log) == stop.told
        self._scene = Scene(
            game.state,
            self._events[: stop.told],
            self._names[stop.count],
            waiting_for=need.seats if deciding and isinstance(need, Decide) else (),
            open_views=[game.view(seat) for seat in range(self.setup.players)],
        )
        self.message = self._remark(stop)

    def _remark(self, stop: Stop) -> Span | None:
        if stop.offence:
            return " ".join(summary.findings(self._verdict)[:2]), "bad"
        if stop is self.stops[-1]:
            return summary.findings(self._verdict)[0], "text"
        marks = self._marks_at(stop)
        return (" ".join(marks), "accent bold") if marks else None

    def _marks_at(self, stop: Stop) -> list[str]:
        return (self._marks or {}).get(stop.told, []) if stop.text else []

    def scene(self) -> Scene[Any]:
        return self._scene

    def headline(self) -> Span:
        stop = self.stops[self.place]
        if stop.offence:
            return _("The offence was here."), "bad bold"
        return stop.text, "gold bold" if stop is self.stops[-1] else "text bold"

    def buttons(self) -> list[Button]:
        buttons = [
            Button("left", _("step back"), self.place > 0),
            Button("right", _("step on"), self.place < len(self.stops) - 1),
        ]
        if self._offence is not None:
            return [*buttons, Button("o", _("the offence"))]
        return [*buttons, Button("p", _("try again")), Button("a", _("review"))]

    def status(self) -> Span:
        verdict = self._verdict
        parts = [
            f"{self.place + 1}/{len(self.stops)}",
            _("Audit: {verdict}").format(verdict=summary.verdict_word(verdict.verdict)),
        ]
        if len(verdict.revealed) < len(verdict.players):
            parts.append(_("some cards were never shown"))
        if self._marks is not None:
            count = sum(map(len, self._marks.values()))
            parts.append(ngettext("{n} mark", "{n} marks", count).format(n=count))
        elif self._marking:
            parts.append(self._work.bar())
        return " · ".join(parts), "faint"

    def table_keys(self) -> list[Key]:
        marks = Key("m", None, _("next mark") if self._marking else _("marks"))
        leave = Key("q escape", self.close, _("leave"))
        return [Key("down", None, _("skip")), marks, *super().table_keys(), leave]

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("← → Space", _("Step back, or on.")),
            ("↑ ↓", _("Skip to the previous or the next trick, battle or round.")),
            ("PgUp PgDn", _("Skip a whole round or turn.")),
            ("Home End", _("Go to the start, or to the end.")),
            ("O", _("Go to the offence, if there was one.")),
            ("M", _("Go to the next move that cost something.")),
            ("A", _("Review the game: the graph, and the costliest moves.")),
            ("P", _("Play on from this moment against bots. Nothing is recorded.")),
            *super().keys(),
            ("Q", _("Leave the replay.")),
        ]

    # Keys

    def press_at_table(self, key: str) -> None:
        match key:
            case "right" | "space" | "enter" | "wheeldown":
                self._go(self.place + 1)
            case "left" | "backspace" | "wheelup":
                self._go(self.place - 1)
            case "down" | "up":
                self._seek(lambda stop: stop.opens, onward=key == "down")
            case "pagedown" | "pageup":
                self._seek(lambda stop: stop.opens == "round", onward=key == "pagedown")
            case "home" | "end":
                self._go(0 if key == "home" else len(self.stops))
            case "o" if self._offence is not None:
                self._go(self._offence)
            case "a":
                self._open_review()
            case "p":
                self._try_again()
            case "m" if self._marks is not None:
                self._seek(self._marks_at)
            case "m" if not self._marking:
                self._find_marks(then=partial(self._seek, self._marks_at))

    def _seek(self, wanted: Callable[[Stop], object], onward: bool = True) -> None:
        """Go to the nearest such stop, or else to that end of the game."""
        end = len(self.stops) if onward else -1
        step = 1 if onward else -1
        places = range(self.place + step, end, step)
        self._go(next((place for place in places if wanted(self.stops[place])), end))

    def _find_marks(self, then: Callable[[], None] = lambda: None) -> None:
        def found(marks: dict[int, list[str]]) -> None:
            self._marks = marks
            self.asides = {told: [(it, "accent") for it in marks[told]] for told in marks}
            self._go(self.place)
            then()

        if self._review.judges_moves:
            self._marking = True
            self._work.start(self.stage, self._all_marks, found)
        else:
            self.message = words.cannot_judge(), "text"

    def _all_marks(self, progress: Progress) -> dict[int, list[str]]:
        """A mark belongs to the first stop at which its move has been made."""
        marks: dict[int, list[str]] = {}
        for mistake in self._review.marks(progress):
            told = len(mistake.decision.view.state.log)
            at = next((it.told for it in self.stops if it.told > told), len(self._events))
            marks.setdefault(at, []).append(words.mark(mistake, self._review.game.names))
        return marks

    def closed(self) -> None:
        self._work.stop()

    # The coach

    @cached_property
    def _review(self) -> Review:
        return Review(of_verdict(self._verdict))

    def _open_review(self) -> None:
        self.stage.open(ReviewPage(self._review))

    def _try_again(self) -> None:
        """At a mark, from before its move. Otherwise in our seat, or in the next to move."""
        game, stop = self._review.game, self.stops[self.place]
        marked = [it.decision for it in self._review.marks()] if self._marks_at(stop) else []
        earlier = [it for it in marked if len(it.view.state.log) < stop.told]
        count, seat = stop.count, game.own_seat
        if earlier:
            count, seat = earlier[-1].count, earlier[-1].view.seat
        open_retry(self.stage, game, count, seat)


def _headline(lines: Sequence[str]) -> str:
    """Of a long account, the last line sums it up. The log has the rest."""
    return " ".join(lines) if len(lines) <= 2 else lines[-1]
