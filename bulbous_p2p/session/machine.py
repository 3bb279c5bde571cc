"""A whole session as one state machine: its phases, and every way from one to the next.

It has no socket, thread or clock. The caller passes in messages, commands and the time.
"""

import logging

from bulbous_p2p.net.messages import AudienceMessage, Message
from bulbous_p2p.session.audience import Audience
from bulbous_p2p.session.chat import Chat
from bulbous_p2p.session.commands import AllowSpectatorChat, Command, JoinQueue, Say
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.hosting import Hosting
from bulbous_p2p.session.phase import (
    Agreed,
    FalseStart,
    Outcome,
    Phase,
    Refused,
    RematchAsked,
    Seated,
)
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.visiting import HOST_IS_GONE, Visiting, refusal
from bulbous_p2p.store.home import cannot_write

SECOND = 1.0
"""The only timer, for heartbeats and repairs. A healthy table never waits for it."""

log = logging.getLogger(__name__)


class SessionMachine:
    """If a method raises, only `close` may follow. Call `advance` after any of the others."""

    def __init__(self, context: SessionContext, first: Phase, now: float) -> None:
        self.context, self.phase = context, first
        self.previous: Playing | None = None
        """The last finished table. It goes on answering those who missed its end."""
        self._chat = Chat(context.tell)
        self._next_second = now + SECOND
        self._leaving = False

    def begin(self, now: float) -> None:
        self.phase.begin(now)
        self._audience().each_second(now)

    def _audience(self) -> Audience:
        self.context.audience.follow(self._talking().company())
        return self.context.audience

    def _talking(self) -> Phase:
        """Until the next lobby has opened, chat and the queue go on at the finished table."""
        is_waiting = isinstance(self.phase, Visiting) and self.phase.company() is None
        return self.previous if self.previous and is_waiting else self.phase

    def _next_phase(self, outcome: Outcome, now: float) -> Phase:
        match self.phase, outcome:
            case Hosting() as lobby, Agreed():
                game = self._sit_down(outcome, now)
                lobby.announce(outcome.start)  # only now that our own keys are stored
                return game
            case Visiting(), Agreed():
                return self._sit_down(outcome, now)
            case Visiting(), Refused(reason) if self.previous and reason in HOST_IS_GONE:
                game, self.previous = self.previous, None
                game.rematch.host_has_left()
                return game
            case Visiting() as lobby, Refused(reason):
                lobby.leave(now)
                raise refusal(reason, self.context.me.name)
            case Playing() as game, RematchAsked(host):
                if self.previous:
                    self.previous.close()
                self.previous = game
                return self._lobby_after(game, host)
            case Playing() as watched, Seated():
                return watched.as_newcomer(outcome)
            case Playing() as game, FalseStart(leaver):
                game.abandon()
                return self._lobby_after(game, 0, leaver)
        raise AssertionError(f"{type(self.phase).__name__} cannot end in {type(outcome).__name__}")

    def _sit_down(self, agreed: Agreed, now: float) -> Playing:
        if self.previous:
            self.previous.journal.stop_copying()
        try:
            return Playing.new(self.context, agreed)
        except OSError as error:
            self.phase.leave(now)  # so that nobody waits for us
            raise cannot_write(error) from None

    def _lobby_after(self, game: Playing, host: int, leaver: int | None = None) -> Phase:
        charter, rematch = game.charter, game.rematch
        if host != rematch.seat:
            key = charter.players[host].transport
            identity = None if rematch.seat is None else game.identity
            return Visiting(self.context, key, charter.setup, identity, is_rematch=True)
        guests = rematch.guests(leaver)
        return Hosting(self.context, rematch.terms(), rematch.bots(), guests, game.identity)

    def _follow(self, outcome: Outcome | None, now: float) -> bool:
        if outcome is None or self._leaving:
            return False
        ended, self.phase = self.phase, self._next_phase(outcome, now)
        log.debug("phase: %s, %s, %s", *(type(it).__name__ for it in (ended, outcome, self.phase)))
        if ended is not self.previous:
            ended.close()
        self.begin(now)
        return True

    def receive(self, key: bytes, message: Message, now: float) -> None:
        if isinstance(message, AudienceMessage):
            self._audience().receive(key, message, now)
            return
        is_late = self.previous is not None and self.previous.serve(key, message, now)
        if not (is_late and isinstance(self.phase, Playing)):
            self._follow(self.phase.receive(key, message, now), now)

    def obey(self, command: Command, now: float) -> None:
        match command:
            case Say(text):
                self._chat.add(text, self._talking())
                self._chat.send_due(self._talking(), now)
            case JoinQueue(wanted) if self._talking().company():
                self._audience().queue_as(self.context.me.name if wanted else None)
            case AllowSpectatorChat(allowed):
                self._audience().allow_chat(allowed)
            case _:
                self._follow(self.phase.obey(command, now), now)

    def advance(self, now: float) -> float:
        """Do all that is due. Returns when to call again, if nothing happens before."""
        if now >= self._next_second:
            self._next_second = now + SECOND
            self._follow(self.phase.each_second(now), now)
            self._audience().each_second(now)
        while self._follow(self.phase.proceed(now), now):
            pass
        self._chat.send_due(self._talking(), now)
        return min(self._next_second, self.phase.due or self._next_second)

    def leave(self, now: float) -> None:
        if not self._leaving:
            self._leaving = True
            self._chat.give_up()
            self._audience().queue_as(None)
            for phase in self._phases():
                phase.leave(now)

    def is_done(self, now: float) -> bool:
        return self._leaving and all(phase.is_done(now) for phase in self._phases())

    def close(self) -> None:
        for phase in self._phases():
            phase.close()

    def _phases(self) -> list[Phase]:
        return [self.phase, self.previous] if self.previous else [self.phase]
