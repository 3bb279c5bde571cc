"""The ways from a table back to its lobby: a rematch, or a start that a guest never joined."""

from collections.abc import Mapping
from dataclasses import replace

from bulbous_p2p.i18n import _
from bulbous_p2p.net.messages import Join, Leave, Message, Refuse, Roster, Talk
from bulbous_p2p.session.phase import Phase, SessionContext
from bulbous_p2p.session.updates import Said
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.table.peer import Peer

_HOST = 0
FALSE_STARTS = 8
"""How many a guest follows. Each leaves its files behind."""


class Rematch:
    """For a peer with a seat. `bots` gives the level of each bot that it runs, by seat."""

    def __init__(
        self, context: SessionContext, peer: Peer, journal: Journal, bots: Mapping[int, str]
    ) -> None:
        self._context, self._peer, self._journal, self._bots = context, peer, journal, bots
        self._charter, self._me = peer.referee.charter, peer.seats[0].number
        self.wanting: set[int] = set()
        """The seats that are waiting for a rematch."""

    def hear(self, seat: int, message: Message, finished: bool) -> None:
        """Take a message of the lobby from another seat."""
        referee = self._peer.referee
        # Nothing was dealt, or even tossed. A damaged transcript may know less than the seat does.
        unstarted = referee.step == 0 and self._peer.seats[0].last_step <= 0 and not finished
        match message:
            case Leave() if unstarted and self._me == _HOST and seat in referee.waiting_for:
                self._start_again(without=seat)
            case Roster(players=players) if unstarted and seat == _HOST and None in players:
                if self._context.false_starts < FALSE_STARTS:
                    self._start_again()
            case Roster() if finished and seat == _HOST:
                self.wanting.add(seat)
            case Talk(name, text) if finished and seat == _HOST:
                self._context.updates.put(Said(name, text))
            case Join():
                self.wanting.add(seat)
            case Leave() | Refuse():
                self.wanting.discard(seat)

    def rematch(self) -> None:
        if self._me != _HOST and self._peer.notes.has_left(_HOST):
            self._context.tell(
                _("The host has left. To play again, one of you can run: bulbous host")
            )
            return
        if self._me != _HOST and _HOST not in self.wanting:
            self._context.tell(
                _("Asked {host} for a rematch.").format(host=self._charter.names[_HOST])
            )
        self._context.next_phase = self._lobby

    def decline(self) -> None:
        for seat in self.wanting if self._me == _HOST else ():
            self._context.send(self._charter.players[seat].transport, Refuse("closed"))

    def _start_again(self, without: int | None = None) -> None:
        """A guest left while the charter was on its way, so this table can never be played."""
        self._context.false_starts += 1

        def forget_and_regroup() -> Phase:
            self._journal.abandon()
            return self._lobby(without)

        self._context.tell(_("A player left just as the game began, so the table is open again."))
        self._context.next_phase = forget_and_regroup

    def _lobby(self, without: int | None = None) -> Phase:
        # Imported here because the phases form a ring: each leads to the other.
        from bulbous_p2p.session.hosting import Hosting
        from bulbous_p2p.session.visiting import Visiting

        context, charter, keys = self._context, self._charter, self._journal.keys
        assert keys
        context.me = replace(context.me, name=charter.names[self._me])
        if self._me != _HOST:
            host = charter.players[_HOST].transport
            return Visiting(context, host, charter.setup, keys.seats[0].identity)
        staying = {
            key: seat
            for key, seat in charter.peers.items()
            if seat not in (_HOST, without) and not self._peer.notes.has_left(seat)
        }
        return Hosting(context, charter.name, charter.setup, charter.timer, self._bots, staying)
