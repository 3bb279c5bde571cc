"""This computer's decisions: whom to ask for each, and what to do when the clock runs out."""

from collections.abc import Mapping

from bulbous_p2p.engine.contract import Decide, Illegal, Move
from bulbous_p2p.engine.registry import prepared_move
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.deciders import Deciders
from bulbous_p2p.session.snapshot import steps_so_far
from bulbous_p2p.session.turn_clock import TurnClock, harmless_move
from bulbous_p2p.session.updates import Notice, Prompt
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.wording.game_text import explain


class Turns:
    """`levels` are those of the bots that we run, by seat."""

    def __init__(self, context: SessionContext, peer: Peer, levels: Mapping[int, str]) -> None:
        self._context, self._peer = context, peer
        own = {peer.seats[0].number: context.me.auto} if peer.seats and context.me.auto else {}
        self.deciders = Deciders(context, peer, {**levels, **own}, self._prepared())
        self.clock = TurnClock(peer.referee.charter.clock)

    def _prepared(self) -> Move | None:
        """It may not suit the revision that the lobby came to. The player is then asked."""
        name = self._context.me.prepared
        try:
            return prepared_move(name, self._peer.referee.charter.setup) if name else None
        except Problem as problem:
            self._context.tell(str(problem).partition("\n")[0])
            return None

    def prompt(self) -> Prompt | None:
        peer = self._peer
        seat, need = peer.seats[0] if peer.is_seated else None, peer.referee.state.game.need
        if seat is None or seat not in peer.deciders() or self.deciders.is_automatic(seat):
            return None
        assert isinstance(need, Decide)
        return Prompt(steps_so_far(peer), (need.lapse and peer.referee.charter.timer) or None)

    def play(self, move: Move) -> bool:
        """The player's answer to the prompt. Returns whether it was legal."""
        try:
            self._peer.play(self._peer.seats[0], move)
        except Illegal as illegal:
            self._context.tell(explain(illegal))
            return False
        return True

    def waited(self, now: float) -> float:
        """How long the open step has been open. The clock starts again if it is a new one."""
        self.clock.follow((self._peer.referee.state.head, self._peer.caught_up), now)
        return now - self.clock.started

    def proceed(self, now: float) -> float | None:
        """Make the moves that no person makes. Returns when the next is due."""
        peer, clock, due = self._peer, self.clock, self.deciders.proceed(now)
        self.waited(now)
        if clock.ends is None or self.prompt() is None:
            return due
        if now >= clock.ends:
            self._context.tell(_("Your time ran out, so a harmless move was made for you."))
            peer.play(peer.seats[0], harmless_move(peer.seats[0].view()))
            return now
        if clock.warns(now):
            text = _("You have {count} s left for this move.")
            warning = text.format(count=round(clock.ends - now))
            self._context.publish(Notice(warning, urges_move=True))
        return min(it for it in (due, clock.due) if it is not None)
