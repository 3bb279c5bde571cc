"""The lobby: who is seated, how friends can join, and what the host can arrange."""

from collections.abc import Iterator

from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import AddBot, RemoveSeat, Session, SetTimer, SwapSeats
from bulbous_p2p.session.updates import InLobby
from bulbous_p2p.ui.screen.board import board_of
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten, width_of, wrap
from bulbous_p2p.ui.screen.help import Help
from bulbous_p2p.ui.screen.logo import draw_logo
from bulbous_p2p.ui.screen.menu import TIMERS, following, level_names, timer_name
from bulbous_p2p.ui.screen.page import Button, Page, draw_buttons, draw_header
from bulbous_p2p.wording import table as wording
from bulbous_p2p.wording.game_text import text_of


class Lobby(Page):
    def __init__(self, session: Session, lobby: InLobby) -> None:
        self.session, self.lobby = session, lobby
        self.said: list[Span] = []
        self._board = board_of(lobby.setup.game)
        self._seat, self._level = 1, lobby.level

    def tell(self, line: Span) -> None:
        self.said.append(line)

    def on_leaving(self) -> str | None:
        if self.lobby.hosting and any(self.lobby.seats[1:]):
            return _("Close the table? Everyone in the lobby will have to leave.")
        return None

    def draw(self, canvas: Canvas) -> None:
        lobby = self.lobby
        title = text_of(lobby.setup).title(lobby.setup)
        draw_header(canvas, shorten(lobby.table_name, canvas.width - width_of(title) - 4), title)
        width = min(canvas.width - 2, 96)
        body = canvas.part((canvas.width - width) // 2, 1, width, canvas.height - 1)
        body = body.middle(width, min(body.height, 34))
        if body.height >= 28:
            draw_logo(body.part(0, 0, width, 5))
            body = body.part(0, 6, width, body.height)
        y = lobby.setup.players + 2
        self._draw_seats(body.part(0, 0, width, y).box(title=_("Seats")))
        if lobby.hosting:
            for buttons in self._controls():
                draw_buttons(body, y, buttons)
                y += 1
        else:
            y += self._draw_terms(body.part(0, y, width, body.height))
        notes = list(self._notes())
        air = int(y + sum(len(wrap(text, width)) for text, _style in notes) + 7 <= body.height)
        y = body.passage(y + air, notes) + air
        chat = body.part(0, y, width, body.height - y).box(title=_("Chat"))
        chat.on_click("c")
        lines = [(line, style) for text, style in self.said for line in wrap(text, chat.width - 2)]
        if not lines and self.lobby.me is not None:
            lines = [(_("Press C to say hello."), "faint")]
        for row, (line, style) in enumerate(lines[max(0, len(lines) - chat.height) :]):
            chat.write(1, row, line, style)

    def _draw_seats(self, canvas: Canvas) -> None:
        lobby = self.lobby
        for seat in range(lobby.setup.players):
            row = canvas.part(0, seat, canvas.width, 1)
            row.on_click(str(seat + 1))
            if lobby.hosting and seat == self._seat:
                row.fill("accent.tint")
                row.write(0, 0, "►", "accent bold")
            x = row.write(2, 0, f"{seat + 1}  ", "faint")
            row.line(0, [(self._board.side(lobby.setup, seat) + " ", "faint")], "right")
            if (occupant := lobby.seats[seat]) is None:
                row.write(x, 0, _("waiting for a player…"), "faint")
                continue
            x = row.write(x, 0, shorten(occupant.name, 24), "text bold")
            for applies, word, style in (
                (seat == lobby.me, _("you"), "good"),
                (seat == 0, _("host"), "gold"),
                (occupant.runner is not None, _("bot"), "accent"),
                (occupant.new_key, _("new key!"), "bad bold"),
            ):
                if applies:
                    x = row.write(x + 2, 0, word, style)

    def _draw_terms(self, canvas: Canvas) -> int:
        """What the host has chosen. Returns the rows used."""
        told = *self._board.terms(self.lobby.setup), *self._timer()
        terms = [wrap(it, canvas.width - 6) for it in told or [_("Press ? to read them.")]]
        lines = [("  " if place else "• ") + line for it in terms for place, line in enumerate(it)]
        inside = canvas.part(0, 0, canvas.width, len(lines) + 2).box(title=_("Rules"))
        inside.on_click("?")
        for y, line in enumerate(lines):
            inside.write(1, y, line)
        return len(lines) + 2

    def _timer(self) -> list[str]:
        text = _("Timer: {timer}").format(timer=timer_name(self.lobby.timer))
        return [text] if self._board.timed else []

    def _notes(self) -> Iterator[Span]:
        lobby = self.lobby
        if lobby.addresses:
            yield _("Friends nearby see this table. Or they can type:"), "text"
            code = f" --code {lobby.code}" if lobby.code else ""
            for address in lobby.addresses[:3]:
                yield f"bulbous join {address}{code}", "gold bold"
        elif lobby.code:
            yield _("The table's code: {code}").format(code=lobby.code), "gold bold"
        if strangers := [
            occupant.name for occupant in lobby.seats if occupant and occupant.new_key
        ]:
            yield wording.new_key_text(wording.listed(strangers)), "bad"
        else:
            yield _("The game starts when every seat is taken."), "faint"

    def _controls(self) -> list[list[Button]]:
        taken = self.lobby.seats[self._seat] is not None
        level = _("Level: {level}").format(
            level=level_names().get(self._level, shorten(self._level, 16))
        )
        timer = [Button("t", text) for text in self._timer()]
        sides = [self._board.side(self.lobby.setup, seat) for seat in range(len(self.lobby.seats))]
        in_teams = bool(sides[0]) and sides.count(sides[0]) > 1
        move = _("Move, to change partners") if in_teams else _("Move to the next seat")
        return [
            [Button("b", _("Add a bot")), Button("v", level), *timer],
            [
                Button("x", _("Remove"), taken),
                Button("m", move, taken and len(self.lobby.seats) > 2),
            ],
        ]

    def press(self, key: str) -> None:
        lobby, seated = self.lobby, self.lobby.seats[self._seat] is not None
        if not lobby.hosting:
            return
        match key:
            case "up" | "down":
                others = range(1, lobby.setup.players)
                self._seat = following(others, self._seat, -1 if key == "up" else 1)
            case "2" | "3" | "4" if int(key) <= lobby.setup.players:
                self._seat = int(key) - 1
            case "b":
                self.session.send(AddBot(self._level))
            case "v":
                self._level = following(list(level_names()), self._level)
            case "t" if self._board.timed:
                self.session.send(SetTimer(following(TIMERS, lobby.timer)))
            case "x" | "delete" if seated:
                self.session.send(RemoveSeat(self._seat))
            case "m" if seated and lobby.setup.players > 2:
                other = following(range(1, lobby.setup.players), self._seat)
                self.session.send(SwapSeats(self._seat, other))
                self._seat = other

    def footer(self) -> list[Button]:
        chat = [] if self.lobby.me is None else [Button("c", _("chat"))]
        return [Button("?", _("rules")), *chat, Button("q", _("leave"))]

    def help(self) -> Page:
        hosts = [(button.key.upper(), button.label) for row in self._controls() for button in row]
        keys = [("↑ ↓", _("Choose a seat.")), *hosts] if self.lobby.hosting else []
        return Help(self.lobby.setup, [*keys, ("C", _("Chat."))])
