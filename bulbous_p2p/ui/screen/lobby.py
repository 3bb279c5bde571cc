"""The lobby: who is seated, how friends can join, and what the host can arrange."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.net.addresses import for_shell
from bulbous_p2p.session.commands import (
    AddBot,
    HoldStart,
    RemoveSeat,
    Session,
    SetClock,
    SetTimer,
    StartGame,
    SwapSeats,
)
from bulbous_p2p.session.updates import InLobby
from bulbous_p2p.ui import evening
from bulbous_p2p.ui.screen.audience_keys import chat_keys, queue_keys
from bulbous_p2p.ui.screen.bars import Button, draw_buttons, draw_header
from bulbous_p2p.ui.screen.boards import board_of
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten, width_of
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.menu import Menu, Row, following
from bulbous_p2p.ui.screen.page import Key, Page, rules_key
from bulbous_p2p.ui.screen.terms import CLOCKS, TIMERS, level_names, timer_name, unusual
from bulbous_p2p.ui.screen.widgets import Drawing, Passage, Prose, boxed
from bulbous_p2p.ui.vacancies import behind_text
from bulbous_p2p.wording import table as wording
from bulbous_p2p.wording.game_text import text_of

CHAT_KEPT = 200
"""Lines. All are laid out again for each new one, and any passer-by can send them."""


class Lobby(Page):
    def __init__(self, session: Session, lobby: InLobby) -> None:
        super().__init__()
        self.session, self.lobby = session, lobby
        self.said: list[Span] = []
        self._level, self._board = lobby.level, board_of(lobby.setup)
        self._seats = Menu(self._seat_rows)
        self._logo = Drawing(draw_logo, "logo")
        self._buttons = Drawing(self._draw_controls, "controls")
        self._terms_box = boxed(Prose(self._terms, "terms"), _("Rules"))
        self._notes_box = Prose(self._notes, "centred")

    def compose(self) -> ComposeResult:
        chat = VerticalScroll(Prose(self._chat), classes="chat", can_focus=False)
        chat.anchor()
        yield Drawing(self._draw_header, "header")
        with Vertical(classes="body"):
            yield from (self._logo, boxed(self._seats, _("Seats")), self._buttons, self._terms_box)
            yield from (self._notes_box, boxed(chat, _("Chat")))

    def adjust(self) -> None:
        hosting, height = self.lobby.hosting, self.app.size.height
        self._logo.display = height >= 30
        self._buttons.styles.height = len(self._controls())
        self._buttons.display, self._terms_box.display = bool(self._controls()), not hosting
        is_short = (
            len(list(self._notes())) + len(self._controls() if hosting else self._terms()) < 5
        )
        self._notes_box.set_class(height > 26 or is_short, "airy")

    def rules(self) -> Setup:
        return self.lobby.setup

    def tell(self, line: Span) -> None:
        self.said = [*self.said, line][-CHAT_KEPT:]

    @property
    def chats(self) -> bool:
        audience = self.lobby.audience
        return self.lobby.me is not None or bool(audience and audience.may_chat)

    def leaving_question(self) -> str | None:
        if self.lobby.hosting and any(self.lobby.seats[1:]):
            return _("Close the table? Everyone in the lobby will have to leave.")
        return None

    def _draw_header(self, row: Canvas) -> None:
        title = text_of(self.lobby.setup).title(self.lobby.setup)
        draw_header(row, shorten(self.lobby.table_name, row.width - width_of(title) - 4), title)

    def _seat_rows(self) -> list[Row]:
        lobby, rows = self.lobby, []
        for seat, occupant in enumerate(lobby.seats):
            tags = [
                (seat == lobby.me, _("you"), "good"),
                (seat == 0, _("host"), "gold"),
                (occupant and occupant.runner is not None, _("bot"), "accent"),
                (occupant and occupant.new_key, _("new key!"), "bad bold"),
                (seat in lobby.behind, _("older version"), "gold"),
                (seat == registry.starter(lobby.setup), _("starts"), "gold"),
            ]
            kept = lobby.kept.get(seat)
            empty = evening.kept_text(shorten(kept, 24)) if kept else _("waiting for a player…")
            row = Row(
                shorten(occupant.name, 24) if occupant else empty,
                partial(self._seats.go_to, seat) if lobby.hosting and seat else None,
                str(seat + 1),
                self._board.side(lobby.setup, seat),
                item=occupant.name if occupant else seat,
                style="text bold" if occupant else "faint",
                tags=[(word, style) for applies, word, style in tags if applies],
            )
            rows.append(row)
        return rows

    def _terms(self) -> list[Passage]:
        told = *unusual(self.lobby.setup), *self._timer()
        if self.lobby.clock and self.lobby.protocol > 1:
            told += (self._clock(),)
        return [(text, "text", "• ") for text in told or [_("Press ? to read them.")]]

    def _timer(self) -> list[str]:
        text = _("Timer: {timer}").format(timer=timer_name(self.lobby.timer))
        return [text] if registry.find(self.lobby.setup.game).timed else []

    def _clock(self) -> str:
        return _("Clock: {clock}").format(clock=timer_name(self.lobby.clock))

    def _chat(self) -> list[Span]:
        queue = evening.queue_text(self.lobby.audience)
        hello = [(_("Press C to say hello."), "faint")] * self.chats
        return self.said or [(queue, "accent")] * bool(queue) + hello

    def _notes(self) -> Iterator[Span]:
        lobby = self.lobby
        if lobby.score.games:
            yield shorten(evening.score_text(lobby.score), 140), "accent"
        if lobby.addresses and None in lobby.seats:
            yield _("Friends nearby see this table. Or they can type:"), "text"
            code = f" --code {lobby.code}" if lobby.code else ""
            for address in map(for_shell, lobby.addresses[: 1 if lobby.score.games else 3]):
                yield f"bulbous join {address}{code}", "gold bold"
        elif lobby.code:
            yield _("The table's code: {code}").format(code=lobby.code), "gold bold"
        if strangers := [
            occupant.name for occupant in lobby.seats if occupant and occupant.new_key
        ]:
            yield wording.new_key_text(wording.listed(strangers)), "bad"
        elif behind := behind_text(lobby):
            yield behind, "gold"
        elif not evening.start_text(lobby):
            yield _("The game starts when every seat is taken."), "faint"
        if start := evening.start_text(lobby):
            yield start, "gold bold"

    def _controls(self) -> list[list[Key]]:
        """In rows. All but a spectator's queue are the host's."""
        if not self.lobby.hosting:
            return [keys] if (keys := queue_keys(self.session, self.lobby)) else []
        lobby, send, seat = self.lobby, self.session.send, self._seats.highlighted or 1
        taken = lobby.seats[seat] is not None or seat in lobby.kept
        other = following(range(1, len(lobby.seats)), seat)
        level = level_names().get(self._level, shorten(self._level, 16))
        sides = [self._board.side(lobby.setup, seat) for seat in range(len(lobby.seats))]
        in_teams = bool(sides[0]) and sides.count(sides[0]) > 1
        move = _("Move, to change partners") if in_teams else _("Move to the next seat")
        next_timer = partial(send, SetTimer(following(TIMERS, lobby.timer)))
        first = [
            Key("b", partial(send, AddBot(self._level)), about=_("Add a bot")),
            Key("v", self._next_level, about=_("Level: {level}").format(level=level)),
            *(Key("t", next_timer, about=text) for text in self._timer()),
        ]
        second = [
            Key("x delete", partial(send, RemoveSeat(seat)), "", _("Remove"), taken),
            Key("m", partial(send, SwapSeats(seat, other)), "", move, taken and other != seat),
        ]
        if lobby.protocol > 1:
            next_clock = partial(send, SetClock(following(CLOCKS, lobby.clock)))
            second.append(Key("k", next_clock, about=self._clock()))
        third = (
            [] if lobby.held else [Key("h", partial(send, HoldStart()), about=_("Hold the start"))]
        )
        if lobby.held or lobby.starts_in:
            start = _("Start when full") if None in lobby.seats else _("Start now")
            third.append(Key("s", partial(send, StartGame()), about=start))
        return [first, second, third + chat_keys(self.session, lobby)]

    def _next_level(self) -> None:
        self._level = following(list(level_names()), self._level)

    def _draw_controls(self, canvas: Canvas) -> None:
        for y, keys in enumerate(self._controls()):
            draw_buttons(canvas, [Button(key.name, key.about, key.ready) for key in keys], y)

    def keymap(self) -> list[Key]:
        seats = [Key(row.key, row.act) for row in self._seats.rows]
        return [rules_key(), *seats, *(key for row in self._controls() for key in row)]

    def keys(self) -> list[tuple[str, str]]:
        choosing = [("↑ ↓", _("Choose a seat."))] * self.lobby.hosting
        return [*choosing, *super().keys(), ("C", _("Chat."))]
