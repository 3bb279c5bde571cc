"""The part of a live table that is about its seats: the vote, the clock, nudges and newcomers."""

import math
import time
from collections.abc import Callable
from functools import partial

from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.session.commands import HandToBot, Nudge, Session, TakeSeat
from bulbous_p2p.session.turn_clock import WARNING
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.ui import vacancies
from bulbous_p2p.ui.screen.canvas import Span
from bulbous_p2p.ui.screen.page import Key, Stage
from bulbous_p2p.ui.screen.seat_dialogs import Vote


class SeatControls:
    """`table` gives the latest update, since a vote or a clock cannot wait for the telling."""

    def __init__(
        self, session: Session, table: Callable[[], AtTable], tell: Callable[[Span], None]
    ) -> None:
        self._session, self._table, self._tell = session, table, tell
        self._voted_on: object = None

    def marks(self) -> dict[int, str]:
        """A word for each seat that is not simply playing."""
        table = self._table()
        words = {"left": pgettext("presence", "left"), "no signal": _("no signal")}
        seats = enumerate(table.seats)
        marks = {seat: words[it.presence] for seat, it in seats if it.presence != "here"}
        return marks | dict.fromkeys(table.resigned, pgettext("a seat", "resigned"))

    def headline(self) -> Span | None:
        table = self._table()
        own = vacancies.own_seat_text(table)
        vacancy = vacancies.question_text(table, table.poll) if table.poll else ""
        return (own or vacancy, "gold bold") if own or vacancy else None

    def status(self, is_asked: bool) -> Span | None:
        """While the player `is_asked` for a move, that has the headline and the buttons."""
        table = self._table()
        if not (poll := table.poll):
            return None
        if is_asked and poll.may_vote and self._voted_on != poll.vacant:
            return f"{vacancies.question_text(table, poll)} {_('Press V to vote.')}", "gold bold"
        prospect = [vacancies.prospect_text(poll)] * (
            bool(poll.is_open or poll.asking) and not poll.is_request
        )
        return " ".join([vacancies.votes_text(table, poll), *prospect]), "accent"

    def keys(self, stage: Stage) -> list[Key]:
        """Those that apply now. `about` is for a button."""
        table, send, keys = self._table(), self._session.send, []
        if table.poll and table.poll.may_vote:
            keys.append(Key("v", partial(self._open_vote, stage), about=_("Vote")))
        if table.asking_for_seat:
            keys.append(Key("j", partial(send, TakeSeat(False)), about=_("Stop asking")))
        elif table.can_take_seat:
            label = _("Take the seat") if table.poll else _("Ask for the bot's seat")
            keys.append(Key("j", partial(send, TakeSeat()), about=label))
        if vacancies.is_playing(table):
            if table.bot_plays:
                keys.append(Key("j", partial(send, HandToBot(None)), about=_("Take my seat back")))
            elif table.plays_on and table.deciders and vacancies.awaited_people(table):
                keys.append(Key("w", self._nudge, about=_("Nudge")))
        return keys

    def help(self) -> list[tuple[str, str]]:
        keys = [
            ("W", _("Nudge whoever the table is waiting for.")),
            ("V", _("Vote on a vacant seat.")),
            ("J", _("Take a vacant seat, or take yours back from the bot.")),
            ("X", _("Let a bot play for you, or resign.")),
        ]
        return keys * self._table().plays_on

    def _nudge(self) -> None:
        self._session.send(Nudge())
        self._tell((vacancies.nudging_text(self._table()), "faint"))

    @property
    def wants_vote(self) -> bool:
        """Whether there is a vote that the player has not been shown."""
        poll = self._table().poll
        if not (poll and poll.may_vote):
            self._voted_on = None
            return False
        return self._voted_on != poll.vacant and not self._table().bot_plays

    def put_vote(self, stage: Stage) -> None:
        if self.wants_vote:
            self._open_vote(stage).ask()

    def _open_vote(self, stage: Stage) -> Vote:
        poll, page = self._table().poll, Vote(self._session, self._table)
        self._voted_on = poll and poll.vacant
        stage.open(page)
        return page

    def seconds_left(self) -> float | None:
        table = self._table()
        if table.clock_ends is None or table.finished:
            return None
        return max(0.0, table.clock_ends - time.monotonic())

    def clock(self) -> Span:
        if (left := self.seconds_left()) is None:
            return "", "text"
        urgent = "ground bold on " + ("bad" if left <= WARNING else "gold")
        minutes, seconds = divmod(math.ceil(left), 60)
        return f" {minutes}:{seconds:02} ", urgent if self._table().prompt else "text"
