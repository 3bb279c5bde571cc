"""A live table: the frame, fed by a session at a reader's pace, and answering its prompts."""

import math
import time
from functools import partial
from typing import Any

from bulbous_p2p.coach import hints
from bulbous_p2p.engine.contract import Decide, Illegal, Move, Over, View
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.session.commands import Answer, AskRematch, Session
from bulbous_p2p.session.updates import AtTable, Prompt
from bulbous_p2p.ui import vacancies
from bulbous_p2p.ui.coaching import ladder_news
from bulbous_p2p.ui.countdown import Countdown
from bulbous_p2p.ui.idle_moves import IdleMoves
from bulbous_p2p.ui.narration import away_text
from bulbous_p2p.ui.screen import ending
from bulbous_p2p.ui.screen.audience_keys import chat_keys, queue_keys
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import Scene
from bulbous_p2p.ui.screen.canvas import Span, shorten
from bulbous_p2p.ui.screen.frame import Frame
from bulbous_p2p.ui.screen.pacing import Pacer
from bulbous_p2p.ui.screen.page import Key
from bulbous_p2p.ui.screen.reader import Reader
from bulbous_p2p.ui.screen.seat_controls import SeatControls
from bulbous_p2p.ui.screen.terms import timer_name
from bulbous_p2p.ui.screen.widgets import Prose
from bulbous_p2p.wording import table as wording

CHAT_STAYS, WORDS_STAY = 12.0, 40.0
STRETCH = {"slow": 1.8, "fast": 0.5}
"""Of the pauses, by the speed in the player's preferences."""


class TablePage(Frame):
    def __init__(self, session: Session, first: AtTable) -> None:
        super().__init__(first.state.setup)
        self.session = session
        self.pacer = Pacer(first, self.board)
        self._ending: ending.Ending | None = None
        self._asked: Prompt | None = None
        self._answered: Prompt | None = None
        self._clock: tuple[Prompt, Countdown] | None = None
        self._seconds_left: float | None = None
        self._pinned: Span | None = None
        self._pinned_until = 0.0
        self._words_told = False
        self._looking_back = False
        self._idle = IdleMoves()
        self._seats = SeatControls(session, lambda: self.pacer.latest, partial(self.tell, stays=3))
        self._ladder_news = ladder_news(first)

    def follow(self, before: "TablePage") -> None:
        """This game is a rematch of that one."""
        self._idle = before._idle
        self.board.follow(before.scene())

    # What is on show

    @property
    def prompt(self) -> Prompt | None:
        """The one that is being put to the player."""
        prompt = self.pacer.shown.prompt
        if prompt != self.pacer.latest.prompt or prompt == self._answered:
            return None
        return None if self.pacer.holding else prompt

    @property
    def over(self) -> bool:
        shown = self.pacer.shown
        ended = shown.finished or shown.offence is not None or isinstance(shown.state.need, Over)
        return ended and not self.pacer.behind

    @property
    def _catching_up(self) -> bool:
        return self.pacer.behind and not self.prompt

    def scene(self) -> Scene[Any]:
        shown = self.pacer.shown
        waiting = () if self.pacer.holding else shown.waiting_for
        return Scene(
            shown.state,
            self.pacer.log,
            shown.names,
            shown.view,
            asking=self.prompt is not None,
            waiting_for=tuple(seat for seat in waiting if seat in shown.deciders),
            away=self._seats.marks(),
            held=self.pacer.holding,
            suspense=self.pacer.suspense,
        )

    def told(self, scene: Scene[Any], index: int) -> list[str]:
        return vacancies.event_lines(self.pacer.latest, index, scene.log[index])

    def clock(self) -> Span:
        return self._seats.clock()

    def headline(self) -> Span:
        scene = self.scene()
        if scene.asking:
            return self.board.prompt(scene), "gold bold"
        if self.pacer.behind or self.over:
            told = self.told(scene, len(scene.log) - 1)[-2:] if scene.log else []
            if self.pacer.holding:
                return self.board.announce(scene) or " ".join(told), "gold bold"
            return " ".join(told), "text"
        if about_seats := self._seats.headline():
            return about_seats
        me = scene.view.seat if scene.view else None
        others = [scene.names[seat] for seat in self.pacer.shown.waiting_for if seat != me]
        return wording.waiting_text(others) if others else "", "text"

    def buttons(self) -> list[Button]:
        if self.prompt:
            return self.board.buttons(self.scene())
        queue = [Button(it.name, it.about) for it in queue_keys(self.session, self.pacer.latest)]
        if self.over and not self._looking_back:
            end = self.pacer.shown
            again = [Button("r", _("Rematch"), end.finished)] if end.view else queue
            again = [Button("q", _("Back to the room"))] if end.in_tournament else again
            closed = end.offence or end.waiting_for
            label = _("Replay") if closed else _("Replay with open hands")
            replay = [Button("a", _("Review"), end.finished), Button("v", label, end.finished)]
            return again + replay * bool(end.transcript)
        if self.over:
            return [Button("enter", _("Show the result"))]
        buttons = [Button(key.name, key.about) for key in self._seats.keys(self.stage)]
        return [Button("space", _("go on"), ready=False)] * self.pacer.holding + buttons + queue

    def status(self) -> Span:
        latest = self.pacer.latest
        checked = latest.checked
        if vote := self._seats.status(is_asked=self.prompt is not None):
            return vote
        seated = (it for seat, it in enumerate(latest.seats) if seat not in latest.resigned)
        if absent := [occupant for occupant in seated if occupant.presence != "here"]:
            return away_text(absent[0]), "bad"
        if self._pinned and (self.message or len(self.pacer.log) not in self.asides):
            return self._pinned  # the log is covered, or has moved on since
        return f"√ {wording.verified_text(checked)}" if checked.tosses else "", "faint"

    @property
    def _at_the_end(self) -> bool:
        return self.over and not self._looking_back and not self.tracking

    def adjust(self) -> None:
        if self._at_the_end and not self._ending:
            self._ending = ending.Ending(
                self.board, lambda: self.pacer.shown, self._last_words, self.buttons
            )
            self.mount(self._ending)
        if self._ending:
            self.surface.display, self._ending.display = not self._at_the_end, self._at_the_end
            self._ending.adjust()

    def _last_words(self) -> list[Span]:
        said = [(shorten(self.message[0], 140), self.message[1])] if self.message else []
        verdict = self.verdict()
        said = [line for line in said if line not in verdict]
        return [(it, "gold bold") for it in self._ladder_news] + verdict + said

    def timer(self) -> Span:
        if self._seconds_left is None:
            return super().timer()
        left = math.ceil(self._seconds_left)
        return f" {timer_name(left)} ", "ground bold on " + ("bad" if left <= 5 else "gold")

    def verdict(self) -> list[Span]:
        return ending.verdict(self.pacer.shown)

    @property
    def chats(self) -> bool:
        table = self.pacer.latest
        has_players = table.view is not None and not table.against_bots
        return has_players or bool(table.audience and table.audience.may_chat)

    def table_keys(self) -> list[Key]:
        rules, tracker, log = super().table_keys()
        latest = self.pacer.latest
        audience = *queue_keys(self.session, latest), *chat_keys(self.session, latest)
        if self._at_the_end:
            table = Key("enter", None, pgettext("footer", "table"))
            explain = [Key("e", self._explain_score, _("score"))] * bool(self._score_lines())
            return [table, *explain, Key("t", tracker.act), log, *audience]
        hint = _("hint") if self.pacer.shown.against_bots else ""
        keys = [rules, tracker, log, Key("h", None, hint, ready=self.prompt is not None)]
        return [*keys, *self._seats.keys(self.stage), *audience]

    def _score_lines(self) -> list[Span]:
        end = self.pacer.shown
        ended = isinstance(end.state.need, Over)
        lines = self.game_text.score_explained(end.state, end.names) if ended else []
        return [(f"{line}\n", "text") for line in lines]

    def _explain_score(self) -> None:
        self.stage.open(Reader(_("Where the points came from"), Prose(self._score_lines)))

    def keys(self) -> list[tuple[str, str]]:
        keys = [
            *self.board.keys(),
            *super().keys(),
            ("H", _("Ask for a hint, in a game against your own bots.")),
            ("C", _("Chat.")),
            *self._seats.help(),
            *self._audience_help(),
            ("Space", _("Skip a pause. So does a click.")),
            ("E", _("At the end: list where each player's points came from.")),
            ("R", _("At the end: play the same people again.")),
            ("A", _("Review the game: the graph, and the costliest moves.")),
            ("V", _("At the end: replay the game, with every hand open.")),
            ("Q", _("Leave the table. An unfinished game can be resumed.")),
        ]
        return keys + [("", text) for text, _style in self._company()]

    def _audience_help(self) -> list[tuple[str, str]]:
        latest = self.pacer.latest
        queue = ("N", _("Queue for a seat in the next game, or leave the queue."))
        chat = ("G", _("Turn the spectators' chat off, or on."))
        keys = queue_keys(self.session, latest), chat_keys(self.session, latest)
        return [queue] * len(keys[0]) + [chat] * len(keys[1])

    def _company(self) -> list[Span]:
        """What to know about the others: who can see a bot's hand, and whether we all agree."""
        latest = self.pacer.latest
        if latest.against_bots or not latest.words:
            return []
        bots = [(it.name, latest.names[it.runner]) for it in latest.seats if it.runner is not None]
        lines = [(wording.runner_text(*bot), "faint") for bot in bots]
        return [*lines, (wording.words_text(latest.words), "accent bold")]

    def leaving_question(self) -> str | None:
        """What to ask before leaving, if anything."""
        if not vacancies.is_playing(self.pacer.latest) or self.pacer.shown.in_tournament:
            return None
        return _("Leave the table? Your seat is kept, and you can resume the game later.")

    # Time

    def continues(self, update: AtTable) -> bool:
        """Whether an update is of this game, and not of a rematch."""
        return update.finished or not self.pacer.latest.finished

    def add(self, update: AtTable) -> None:
        before = self.pacer.latest
        new = vacancies.changed_hands(update, before)
        for seat, now in enumerate(update.seats):
            if before.seats[seat].presence != now.presence == "here" and seat not in new:
                self.tell((away_text(now), "good"), stays=3)
        for text in vacancies.resignations(update, before):
            self.tell((text, "gold"), stays=3)
        if before.prompt and before.clock and update.prompt != before.prompt:
            self.message = None  # it was about a move that the clock may have made
        self.pacer.add(update)
        self._ladder_news = self._ladder_news or ladder_news(update)

    def tell(self, line: Span, stays: float = CHAT_STAYS) -> None:
        """Put a line in the log, and keep it in sight for a while."""
        self.asides.setdefault(len(self.pacer.log), []).append(line)
        self._pinned, self._pinned_until = line, time.monotonic() + stays
        if self.over:
            self.message = line

    def tick(self, now: float) -> float | None:
        self.pacer.stretch = STRETCH.get(self.stage.preferences.speed, 1.0)
        waits = [self.pacer.advance(now), self._count_down()]
        latest = self.pacer.latest
        if self.prompt and (move := self._idle.unasked(self.pacer.shown)):
            self.play(move)
        if not self._words_told:
            for line in self._company():
                self._words_told = True
                self.tell(line, WORDS_STAY)
        if self._pinned and now >= self._pinned_until:
            self._pinned = None
        if self._pinned:
            waits.append(self._pinned_until - now)
        if not self.over and any(occupant.presence != "here" for occupant in latest.seats):
            waits.append(1.0)
        if left := self._seats.seconds_left():
            waits.append(left % 1 or 1.0)
        is_voting = latest.poll and latest.poll.may_vote and not latest.bot_plays
        self.call = _("Your turn") if self.prompt else _("Vote") if is_voting else ""
        if self._seats.wants_vote and self._is_idle:
            self.stage.soon(lambda: self._seats.put_vote(self.stage) if self._is_idle else None)
        asked = self.prompt if self._in_sight else None
        if asked and asked != self._asked:
            self._asked = asked
            self.ask()
            if reason := self._idle.explanation(self.pacer.shown):
                self.message = reason, "accent"
        return min((wait for wait in waits if wait is not None), default=None)

    @property
    def _is_idle(self) -> bool:
        """A question that opened now would interrupt no move, and no typing."""
        on_top = self.is_attached and self.screen is self.app.screen
        return on_top and not (self.prompt or self.tracking or self.pacer.behind)

    @property
    def _in_sight(self) -> bool:
        return self.stage.shows(self) and not self.tracking

    def _count_down(self) -> float | None:
        prompt, need = self.prompt, self.pacer.shown.state.need
        self._seconds_left = None
        if not (prompt and prompt.seconds and isinstance(need, Decide) and need.lapse):
            return None
        if not self._clock or self._clock[0] != prompt:
            if not self._in_sight:
                return None
            self._clock = prompt, Countdown(prompt.seconds, time.time())
        left = self._clock[1].left(time.time())
        if not left:
            self.play(need.lapse)
            self.tell((_("Time ran out."), "bad"))
            return None
        self._seconds_left = left
        return left % 1 or 1.0

    # Keys

    def press_at_table(self, key: str) -> None:
        self.message = None
        if key == "h":
            self._hint()
        elif self.over:
            self._press_at_the_end(key)
        elif self.pacer.holding or (self._catching_up and key in ("space", "enter", "click")):
            if not key.startswith("wheel"):
                self.pacer.skip(time.monotonic())
        elif page := self.board.press(key, self.scene(), self._answer):
            self.stage.open(page)

    def _answer(self, move: Move) -> None:
        if self.prompt == self._asked and self.question_seen:
            self.play(move)

    def _press_at_the_end(self, key: str) -> None:
        end = self.pacer.shown
        if key in ("enter", "escape"):
            self._looking_back = key == "enter" and not self._looking_back
        elif key == "r" and end.finished and end.view:
            self.session.send(AskRematch())
        elif key == "v" and end.finished and end.transcript:
            self.stage.replay(end.transcript)
        elif key == "a" and end.finished and end.transcript:
            self.stage.review(end.transcript, end.view.seat if end.view else None)

    def play(self, move: Move) -> None:
        prompt, view = self.prompt, self.pacer.shown.view
        if prompt is None or view is None:
            return
        if refusal := self.refusal(view, move):
            self.message = refusal, "bad bold"
            return
        self._answered = prompt
        self.board.played()
        self.session.send(Answer(prompt, move))

    def refusal(self, view: View[Any], move: Move) -> str | None:
        try:
            view.check(move)
        except Illegal as illegal:
            return self.game_text.refusal(illegal)
        return None

    def _hint(self) -> None:
        prompt, shown = self.prompt, self.pacer.shown
        if not shown.against_bots:
            self.message = _("Hints are only for games against your own bots."), "text"
        elif prompt and shown.view:
            self.message = _("Thinking…"), "faint"
            work = partial(hints.hint, shown.view, shown.names)
            self.stage.in_background(work, partial(self._hinted, prompt))

    def _hinted(self, prompt: Prompt, hint: hints.Hint | None) -> None:
        view = self.pacer.shown.view
        if hint is None:
            self.message = hints.no_hint(), "text"
        elif prompt == self.prompt and view:
            self.board.suggest(hint.move, self.scene())
            text = _("Hint: {move}").format(move=self.game_text.spell(hint.move, view))
            self.message = f"{text}. {hint.reason}" if hint.reason else text, "good bold"
