"""A seat for a program in any language: one JSON object a line out, one line a move in."""

import json
import re
import time
from dataclasses import fields, is_dataclass, replace
from typing import Any

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Decide, Illegal, Move, Over
from bulbous_p2p.errors import Problem
from bulbous_p2p.net.running_score import RunningScore
from bulbous_p2p.session.commands import AskRematch, Say
from bulbous_p2p.session.updates import (
    AtTable,
    AudienceInfo,
    InLobby,
    Newcomer,
    Notice,
    Nudged,
    Said,
    Update,
)
from bulbous_p2p.ui import evening, evening_commands, seat_commands, vacancies
from bulbous_p2p.ui.line_client import LineClient, new_events
from bulbous_p2p.wording.game_text import NotUnderstood, text_of
from bulbous_p2p.wording.offences import offence_text


def emit(kind: str, **values: object) -> None:
    print(json.dumps({"type": kind, **values}, default=_plain), flush=True)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return str(value)


def parsed(line: str) -> object:
    """A line is JSON, or else a move just as a person would type it."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return line


def _offered(table: AtTable) -> dict[str, Move]:
    """The legal moves, by their notation."""
    assert table.view
    game_text = text_of(table.state.setup)
    return {game_text.notation(move, table.view): move for move in table.view.moves()}


def _about_seats(request: object) -> tuple[str, str] | None:
    """The words that a person would type for it."""
    match request:
        case {"vote": str(choice)}:
            return "vote", choice
        case {"auto": str() | None as level}:
            return "auto", "off" if level is None else level
        case {"sit": False}:
            return "sit", "off"
        case dict():
            verbs = (it for it in ("resign", "sit", "nudge") if request.get(it) is True)
            return next(((verb, "") for verb in verbs), None)
    return None


def _about_the_evening(request: object) -> tuple[str, str] | None:
    match request:
        case {"queue": bool(wanted)}:
            return "queue", "on" if wanted else "off"
        case {"spectator_chat": bool(allowed)}:
            return "spectators", "on" if allowed else "off"
        case {"hold": True}:
            return "hold", ""
        case {"start": True}:
            return "start", ""
        case {"again": bool(wanted)}:
            return "again", "on" if wanted else "off"
    return None


def _score(score: RunningScore) -> dict[str, object]:
    return {"games": score.games, "players": score.ranked()}


def _tell_of_lobby(lobby: InLobby) -> None:
    emit(
        "lobby",
        table=lobby.table_name,
        players=[occupant and occupant.name for occupant in lobby.seats],
        seat=lobby.me,
        addresses=lobby.addresses,
        code=lobby.code,
        protocol=lobby.protocol,
        clock=lobby.clock,
        behind=lobby.behind,
        kept=[lobby.kept.get(seat) for seat in range(len(lobby.seats))],
        starter=registry.starter(lobby.setup),
        score=_score(lobby.score),
        held=lobby.held,
        starts_in=lobby.starts_in or None,
    )


def _fields_of(newcomer: Newcomer) -> dict[str, object]:
    return {name: getattr(newcomer, name) for name in ("seat", "name", "before", "reason")}


def _own_seat(table: AtTable) -> dict[str, object]:
    return {
        "seat": table.view.seat if table.view else None,
        "auto": table.bot_plays,
        "replaced": table.was_replaced,
        "can_sit": table.can_take_seat,
        "asking": table.asking_for_seat,
    }


def _tell_of_seats(table: AtTable, before: AtTable | None) -> None:
    for newcomer in table.newcomers[len(before.newcomers) if before else 0 :]:
        emit("replaced", **_fields_of(newcomer))
    for seat in table.resigned:
        if not (before and seat in before.resigned):
            emit("resigned", seat=seat)
    if (
        _own_seat(table) != _own_seat(before)
        if before
        else table.was_replaced or table.can_take_seat
    ):
        emit("seat", **_own_seat(table))
    if before and before.poll and not table.poll:
        emit("vote_closed")
    if (poll := table.poll) and poll != (before and before.poll):
        emit(
            "vote",
            vacant=[{"seat": seat, "reason": it} for seat, it in sorted(poll.vacant.items())],
            choices=[{"seat": seat, "choice": it} for seat, it in sorted(poll.choices.items())],
            may_vote=poll.may_vote,
            replacements=poll.replacements,
            asking=poll.asking,
        )


class JsonClient(LineClient):
    """docs/writing-a-bot.md describes every line, and they are a public interface."""

    _spectators = AudienceInfo()
    _plays_again = False

    def run(self) -> AtTable | None:
        table = super().run()
        if not (table and table.finished):
            emit("left", transcript=table and table.transcript)
        return table

    def show(self, update: Update, before: AtTable | None) -> None:
        match update:
            case InLobby():
                _tell_of_lobby(update)
                self._tell_of_spectators(update.audience)
            case AtTable():
                self._tell(update, before)
                self._tell_of_spectators(update.audience)
            case Said(name, text, by_spectator):
                emit("chat", name=name, text=text, spectator=by_spectator)
            case Nudged(name):
                emit("nudged", name=name)
            case Notice(text):
                emit("notice", text=text)

    def _tell_of_spectators(self, audience: AudienceInfo | None) -> None:
        if audience and (news := replace(audience, is_ours=False)) != self._spectators:
            self._spectators = news
            emit("spectators", chat=news.may_chat, queue=news.queue, queued=news.queued)

    def _tell(self, table: AtTable, before: AtTable | None) -> None:
        setup = table.state.setup
        if before is None:
            seat = table.view.seat if table.view else None
            emit(
                "start",
                game=setup.game,
                options=dict(setup.options),
                players=table.names,
                seat=seat,
                plays_on=table.plays_on,
                clock=table.clock,
            )
        for index, event in new_events(table, before):
            name = re.sub("(?<!^)(?=[A-Z])", "_", type(event).__name__).lower()
            text = " ".join(line.strip() for line in vacancies.event_lines(table, index, event))
            emit("event", event=name, details=event, text=text)
        for seat, occupant in enumerate(table.seats):
            if occupant.presence != (before.seats[seat].presence if before else "here"):
                emit("presence", seat=seat, presence=occupant.presence)
        _tell_of_seats(table, before)

    def ask(self) -> None:
        assert self.table
        assert self.prompt
        view, state = self.table.view, self.table.state
        ends = self.table.clock_ends
        assert view
        assert isinstance(state.need, Decide)
        emit(
            "prompt",
            step=self.prompt.step,
            topic=state.need.topic,
            seconds=self.prompt.seconds,
            clock=ends and max(0.0, round(ends - time.monotonic(), 1)),
            view={"seat": view.seat, "hand": view.hand, "seals": view.seals, **state.summary()},
            moves=list(_offered(self.table)),
        )

    def is_aside(self, line: str) -> bool:
        request = parsed(line)
        if _about_seats(request):
            return self.table is not None
        if _about_the_evening(request):
            return self.now is not None
        return isinstance(request, dict) and "say" in request and bool(self.table or self.lobby)

    def obey(self, line: str) -> None:
        match request := parsed(line):
            case {"say": str(text)}:
                self.session.send(Say(text))
            case _ if asked := _about_seats(request):
                try:
                    self.send(seat_commands.command_for(self.table, *asked))
                except Problem as problem:
                    emit("error", code="refused", reason=str(problem))
            case _ if asked := _about_the_evening(request):
                self._arrange(*asked)
            case _ if self.prompt is None or self.table is None:
                emit("error", code="out-of-turn", reason="No prompt is open.")
            case {"step": step} if step != self.prompt.step:
                # A late answer. To repeat the open prompt would have it answered twice.
                emit("error", code="stale", reason=f"The open prompt has step {self.prompt.step}.")
            case _:
                self._play(
                    self.table, request.get("move") if isinstance(request, dict) else request
                )

    def _arrange(self, verb: str, rest: str) -> None:
        if verb == "again":
            self._plays_again = rest == "on"
            if self.table and self.table.finished and not self.table.in_tournament:
                self.done = not self._stays(self.table)
            return
        try:
            self.send(evening_commands.command_for(self.now, verb, rest))
        except Problem as problem:
            emit("error", code="refused", reason=str(problem))

    def _stays(self, end: AtTable) -> bool:
        """`again` is good for one game. A spectator follows a rematch without asking."""
        again, self._plays_again = self._plays_again and not end.in_tournament, False
        if again:
            self.session.send(AskRematch())
        return again or evening.is_queued(end)

    def _play(self, table: AtTable, wanted: object) -> None:
        assert table.view
        game_text, offered = text_of(table.state.setup), _offered(table)
        try:
            move: Move
            if isinstance(wanted, str):
                move = offered.get(wanted) or game_text.parse(wanted, table.view)
            elif type(wanted) is int and 0 <= wanted < len(offered):
                move = list(offered.values())[wanted]
            else:
                raise NotUnderstood('Send one of "moves", or its index, or {"move": ...}.')
            table.view.check(move)
        except NotUnderstood as confusion:
            self._refuse("not-understood", str(confusion))
        except Illegal as illegal:
            self._refuse(illegal.code, game_text.refusal(illegal))
        else:
            self.answer(move)

    def _refuse(self, code: str, reason: str) -> None:
        emit("error", code=code, reason=reason)
        self.ask()

    def lapsed(self) -> None:
        assert self.prompt
        emit("timeout", step=self.prompt.step)

    def ended(self) -> None:
        assert self.table
        table, need = self.table, self.table.state.need
        report: dict[str, object] = {"verdict": "cheated" if table.offence else "valid"}
        if isinstance(need, Over):
            report |= {"totals": need.totals, "winners": need.winners}
        elif not table.offence:
            report["verdict"] = "unfinished"
        report |= {"resigned": table.resigned, "replaced": list(map(_fields_of, table.newcomers))}
        report |= {"rated": table.rated, "date": table.date and f"{table.date:%Y-%m-%dT%H:%M:%SZ}"}
        if offence := table.offence:
            reason = offence_text(offence, table.names, table.state.setup)
            report |= {"seat": offence.seat, "step": offence.step, "offence": offence.code}
            report["reason"] = reason
        emit("end", **report, score=_score(table.score), transcript=table.transcript)
        self.done = not self._stays(table)
