"""The line-by-line client: complete, and all that a screen reader or a pipe needs."""

import time
from collections.abc import Callable
from functools import partial

from bulbous_p2p.bots.registry import ALL_LEVELS, LEVELS
from bulbous_p2p.coach import hints
from bulbous_p2p.engine.contract import Illegal, SeatReplaced
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import (
    AddBot,
    AskRematch,
    JoinQueue,
    RemoveSeat,
    Say,
    Session,
    SetClock,
    SetTimer,
    SwapSeats,
    TakeSeat,
)
from bulbous_p2p.session.updates import AtTable, AudienceInfo, InLobby, Notice, Nudged, Said, Update
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.table.text import clean
from bulbous_p2p.ui import coaching, evening, evening_commands, narration, seat_commands, vacancies
from bulbous_p2p.ui.idle_moves import IdleMoves
from bulbous_p2p.ui.last_prepared import LastPrepared
from bulbous_p2p.ui.line_client import LineClient, new_events
from bulbous_p2p.ui.line_editor import LineEditor, can_edit
from bulbous_p2p.ui.printing import print_wrapped
from bulbous_p2p.wording import table as words
from bulbous_p2p.wording.game_text import NotUnderstood, text_of

_RECAP = 12  # events retold to someone who arrives in the middle of a game
_LOBBY_COMMANDS = ("bot", "remove", "move", "timer", "clock")


class PlainClient(LineClient):
    """Unless it `narrates`, it tells only who is there and how the game ended."""

    def __init__(self, session: Session, listens: bool = True, narrates: bool = True) -> None:
        super().__init__(session, listens)
        self.editor = LineEditor() if self.is_live and can_edit() else None
        self._narrates = narrates
        self._idle, self._last_prepared = IdleMoves(), LastPrepared()
        self._waited_for: tuple[int, ...] = ()
        self._audience: AudienceInfo | None = None
        self._to_repeat = ""  # the command that was questioned, and is obeyed if it comes again
        self._cursor = False  # whether "> " is waiting at the end of the output
        self._bell = self.is_live and Preferences.load().bell
        self._commands: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "?": self._help,
            "say": lambda text: self.session.send(Say(text)),
            "quit": self._quit,
            "q": self._quit,
            "exit": self._quit,
            "rules": self._rules,
            "table": self._show_table,
            "cards": self._tracker,
            "hint": self._hint,
            "again": self._again,
            "review": self._review,
            "bot": self._add_bot,
            "remove": self._remove,
            "move": self._move_seat,
            "timer": self._set_timer,
            "clock": self._set_clock,
            **{verb: partial(self._about_seats, verb) for verb in seat_commands.VERBS},
            **{verb: partial(self._about_the_evening, verb) for verb in evening_commands.VERBS},
        }

    def _print(self, *lines: str) -> None:
        if lines:
            if self.editor:
                self.editor.hide()
            if self._cursor:
                print()
            self._cursor = False
            print_wrapped(lines)
            self._show_cursor()

    def _show_cursor(self) -> None:
        if self.is_live and self.prompt and not self._cursor and not self.done:
            self._cursor = True
            print("> ", end="", flush=True)
        if self.editor and not self.done:
            self.editor.show(margin=2 * self._cursor)

    # Telling

    def show(self, update: Update, before: AtTable | None) -> None:
        match update:
            case InLobby():
                self._print(*narration.lobby_lines(update, self.lobby))
                if self.lobby is None and self.is_live and None in update.seats:
                    self._print(_("The game starts when the seats are full. Type help for more."))
                if self.is_live and update.hosting:
                    self._print(*self._how_to_start(update))
                self._tell_of_spectators(update)
            case AtTable():
                self._tell(update, before)
                self._tell_of_spectators(update)
            case Said(text=text):
                self._print(f"<{evening.speaker(update)}> {text}")
            case Nudged(name):
                print("\a" * self._bell, end="")
                self._print(vacancies.nudge_text(name))
            case Notice(text, urges_move):
                print("\a" * (self._bell and urges_move), end="")
                self._print(text)

    def _how_to_start(self, lobby: InLobby) -> list[str]:
        if lobby.starts_in and not (self.lobby and self.lobby.starts_in):
            return [_('Type "hold" to wait, or "start" to begin at once.')]
        is_news = lobby.held and not (self.lobby and self.lobby.held)
        return [_('Type "start" when you are ready.')] * is_news

    def _tell_of_spectators(self, now: InLobby | AtTable) -> None:
        before, self._audience = self._audience, now.audience or self._audience
        self._print(*evening.audience_news(now.audience, before))
        is_new = now.audience and not (before or now.audience.queued)
        if is_new and self.is_live and evening.is_watching(now):
            self._print(_('Type "queue" to play in the next game.'))

    def _tell(self, table: AtTable, before: AtTable | None) -> None:
        lines = [] if before else [*narration.opening_lines(table)]
        if before is None and self.listens:
            lines.append(_("Type help to see what you can type."))
        if table.words and not (before and before.words) and not table.against_bots:
            lines.append(words.words_text(table.words))
        if not self._narrates:
            for index, event in new_events(table, before):
                if isinstance(event, SeatReplaced):
                    lines += vacancies.event_lines(table, index, event)
        else:
            game_text = text_of(table.state.setup)
            events = new_events(table, before)
            for index, event in events if before else events[-_RECAP:]:
                lines += [""] * (game_text.section_of(event) is not None)
                lines += vacancies.event_lines(table, index, event)
        lines += narration.presence_lines(table, before)
        if self._bell and table.poll and table.poll.may_vote and not (before and before.poll):
            print("\a", end="")
        if self.listens:
            lines += seat_commands.news(table, before)
        else:
            lines += vacancies.resignations(table, before)
        self._print(*lines, *self._waiting(table))

    def _waiting(self, table: AtTable) -> list[str]:
        """Said once for each wait, and only for people: bots and proofs take no time."""
        slow = tuple(
            seat
            for seat in table.waiting_for
            if table.seats[seat].presence != "here"
            or (table.deciders and table.seats[seat].runner is None)
        )
        me = table.view.seat if table.view else None
        if table.prompt or table.finished or table.poll or me in slow:
            slow = ()
        is_news = bool(set(slow) - set(self._waited_for))
        self._waited_for = slow
        if is_news and self._narrates:
            return [words.waiting_text([table.names[seat] for seat in slow])]
        return []

    def ask(self) -> None:
        assert self.table
        if move := self._idle.unasked(self.table):
            self.answer(move)
            return
        if self._bell and not self.table.against_bots:
            print("\a", end="")
        reason = filter(None, [self._idle.explanation(self.table)])
        self._print("", *self._position(self.table), *reason, *self._question())

    def _position(self, table: AtTable) -> list[str]:
        game_text = text_of(table.state.setup)
        return game_text.board(table.state, table.names) + (
            game_text.hand(table.view) if table.view else []
        )

    def _question(self) -> list[str]:
        if not (self.table and self.table.view and self.prompt):
            return []
        lines = text_of(self.table.state.setup).question(self.table.view)
        lines += self._last_prepared.offer(self.table.view)
        if self.prompt.seconds:
            lines.append(_("You have {count} s.").format(count=self.prompt.seconds))
        elif ends := self.table.clock_ends:
            lines.append(
                _("You have {count} s.").format(count=max(0, round(ends - time.monotonic())))
            )
        return lines

    def lapsed(self) -> None:
        self.prompt, prompt = None, self.prompt
        self._print(_("Time is up."))
        self.prompt = prompt

    def ended(self) -> None:
        assert self.table
        self._print("", *narration.ending_lines(self.table))
        if self.listens:
            self._print(*coaching.ladder_news(self.table))
        if self.is_live and self.table.transcript:
            self._print(_('Type "review" for the graph of the game, and the costliest moves.'))
        self._print(*filter(None, [evening.queue_text(self.table.audience)]))
        if self.table.view and self.is_live:
            self._print(_('Type "again" for a rematch, or press Enter to leave.'))
        elif self.is_live and self.table.transcript:
            self._print(_("Stay to watch the next game, or press Enter to leave."))
        elif not evening.is_queued(self.table):
            self.done = self.next_line() not in ("again", "review")

    # Listening

    def is_aside(self, line: str) -> bool:
        verb = line.partition(" ")[0].lower()
        if self.lobby:
            return verb in ("say", "help", "quit", "q", *_LOBBY_COMMANDS, *evening_commands.VERBS)
        finished = self.table is not None and self.table.finished
        return self.table is not None and (
            verb in ("say", "queue", "spectators", *seat_commands.VERBS)
            or (finished and verb in ("again", "review"))
        )

    def obey(self, line: str) -> None:
        self._cursor = False
        if self.prompt and not self.is_live:
            print(f"> {clean(line)}")
        verb, _space, rest = line.removeprefix("/").partition(" ")
        command = self._commands.get(verb.lower())
        if command != self._commands.get(self._to_repeat):
            self._to_repeat = ""
        if command and (self.lobby or verb.lower() not in _LOBBY_COMMANDS):
            command(rest.strip())
        elif self.table and self.table.finished and not line:
            self.done = True
        elif line:
            self._try_move(line)
        self._show_cursor()

    def _try_move(self, line: str) -> None:
        table = self.table
        if table is None:
            self._print(_("The game has not started. Type help for what you can do."))
            return
        game_text = text_of(table.state.setup)
        if answer := game_text.look_up(line, table.state.setup):
            self._print(*answer)
        elif not (self.prompt and table.view):
            self._print(_("There is no move for you to make now. To chat, start with say."))
        else:
            try:
                move = game_text.parse(self._last_prepared.expand(line, table.view), table.view)
                table.view.check(move)
            except NotUnderstood as confusion:
                self._print(clean(str(confusion)))
            except Illegal as illegal:
                self._print(game_text.refusal(illegal), _("Try again, or type help."))
            else:
                self._last_prepared.note(move, table.view)
                self.answer(move)

    def _help(self, _rest: str) -> None:
        lines = [_("say TEXT: chat"), _("rules: how to play")]
        lines.append(_("table: the table, and who is there"))
        if self.table:
            lines.append(_("cards: what is still unseen"))
            lines += [_("hint: a good move, and why")] if self.table.against_bots else []
            lines += seat_commands.help_lines(self.table)
        if self.lobby and self.lobby.hosting:
            lines += [
                _("bot [LEVEL]: fill a seat ({levels})").format(levels=", ".join(LEVELS)),
                _("remove SEAT: free a seat"),
                _("move SEAT SEAT: exchange two seats; in teams, partners sit 1 with 3, 2 with 4"),
                _("timer SECONDS: the time for a tie-break, or 0 for no limit"),
                _("clock SECONDS: the time for each decision, or 0 for no limit"),
            ]
        lines += evening_commands.help_lines(self.now)
        lines.append(_("quit: leave; a game in progress can be resumed"))
        self._print(*(f"  {line}" for line in lines), *self._question())

    def _is_meant(self, verb: str, *question: str) -> bool:
        """A person is asked to type it a second time. A script is taken at its word."""
        if self.is_live and self._to_repeat != verb:
            self._to_repeat = verb
            self._print(*question)
            return False
        self._to_repeat = ""
        return True

    def _quit(self, _rest: str) -> None:
        table = self.table
        ways = seat_commands.ways_to_leave(table) if table and not table.against_bots else []
        again = _("quit: leave for now; your seat is kept, and you can resume the game")
        question = _("Leave the table? Type one of these:"), *(f"  {it}" for it in (again, *ways))
        self.done = not ways or self._is_meant("quit", *question)

    def _about_seats(self, verb: str, rest: str) -> None:
        try:
            command = seat_commands.command_for(self.table, verb, rest.lower())
        except Problem as problem:
            self._print(str(problem))
            return
        warning = _('Resigning cannot be undone. Type "resign" again if you mean it.')
        if verb != "resign" or self._is_meant(verb, warning):
            self.send(command)
        if command == TakeSeat(False):
            self._print(_("You no longer ask for a seat."))
        if self.table and verb == "nudge":
            self._print(vacancies.nudging_text(self.table))

    def _about_the_evening(self, verb: str, rest: str) -> None:
        try:
            self.send(command := evening_commands.command_for(self.now, verb, rest.lower()))
        except Problem as problem:
            self._print(str(problem))
            return
        if command == JoinQueue(False):
            self._print(_("You are not in the queue."))

    def _rules(self, _rest: str) -> None:
        if setup := self.table.state.setup if self.table else self.lobby and self.lobby.setup:
            self._print(*narration.rules_lines(setup), "", *self._question())

    def _show_table(self, _rest: str) -> None:
        if table := self.table:
            lines = text_of(table.state.setup).put_aside(table.state, table.names)
            lines += self._position(table)
            lines += [narration.away_text(it) for it in table.seats if it.presence != "here"]
            lines += seat_commands.poll_lines(table) or vacancies.resignations(table, None)
            lines += [evening.score_text(table.score)] * bool(table.score.games)
            lines += filter(None, [evening.queue_text(table.audience)])
            lines += [words.words_text(table.words)] if table.words else []
            lines += [words.verified_text(table.checked)] if table.transcript else []
            awaited = [table.names[seat] for seat in table.waiting_for]
            waiting = [words.waiting_text(awaited)] if awaited else []
            self._print(*lines, *(self._question() or waiting))
        elif self.lobby:
            self._print(*narration.lobby_lines(self.lobby, None))

    def _tracker(self, _rest: str) -> None:
        if table := self.table:
            self._print(*text_of(table.state.setup).tracker(table.state, table.view, table.names))

    def _hint(self, _rest: str) -> None:
        table = self.table
        if table and table.view and self.prompt and table.against_bots:
            if hint := hints.hint(table.view, table.names):
                spelt = text_of(table.state.setup).spell(hint.move, table.view)
                advice = _("A strong player would type: {move}").format(move=spelt)
                self._print(advice, *filter(None, [hint.reason]))
            else:
                self._print(hints.no_hint())
        else:
            self._print(_("Hints are for your turn, in games against bots."))

    def _review(self, _rest: str) -> None:
        from bulbous_p2p.audit.reviewing import past_game  # it brings the whole auditor

        table = self.table
        if not (table and table.finished and table.transcript):
            self._print(_("A review is for a recorded game, once it has ended."))
            return
        try:
            game = past_game(str(table.transcript))
            self._print(*coaching.review_lines(game, table.view.seat if table.view else None))
        except Problem as problem:
            self._print(str(problem))

    def _again(self, _rest: str) -> None:
        if self.table and self.table.finished and self.table.view:
            self.session.send(AskRematch())
        else:
            self._print(_("A rematch is for the players, once the game has ended."))

    def _add_bot(self, level: str) -> None:
        assert self.lobby
        if self._as_host(level.lower() in ("", *ALL_LEVELS)):
            self.session.send(AddBot(level.lower() or self.lobby.level))

    def _remove(self, text: str) -> None:
        seats = self._seats(text)
        if self._as_host(len(seats) == 1):
            self.session.send(RemoveSeat(*seats))

    def _move_seat(self, text: str) -> None:
        seats = self._seats(text)
        if self._as_host(len(seats) == 2):
            self.session.send(SwapSeats(*seats))

    def _set_timer(self, text: str) -> None:
        if self._as_host(text.isdecimal() and len(text) < 5):
            self.session.send(SetTimer(int(text)))

    def _set_clock(self, text: str) -> None:
        if self._as_host(text.isdecimal() and len(text) < 5):
            self.session.send(SetClock(int(text)))

    def _seats(self, text: str) -> list[int]:
        """Guests' seats, by number from 2 or by name. None at all if one is not understood."""
        assert self.lobby
        seats: dict[str, int] = {}
        for seat, occupant in enumerate(self.lobby.seats[1:], 1):
            seats |= {str(seat + 1): seat, occupant.name.lower() if occupant else "": seat}
        wanted = [text.lower()] if text and text.lower() in seats else text.lower().split()
        return [seats[it] for it in wanted] if set(wanted) <= seats.keys() else []

    def _as_host(self, understood: bool) -> bool:
        assert self.lobby
        if not self.lobby.hosting:
            self._print(_("Only the host can do that."))
        elif not understood:
            self._print(_("That was not understood. The host stays in seat 1. You can type:"))
            self._help("")
        return self.lobby.hosting and understood
