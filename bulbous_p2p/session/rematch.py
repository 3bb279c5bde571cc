"""The ways from a table back to a lobby: a rematch, or a start that a guest never joined."""

from bulbous_p2p.engine import registry
from bulbous_p2p.i18n import _
from bulbous_p2p.net.messages import Join, KeptSeat, Leave, Message, Refuse, Roster, Start, Talk
from bulbous_p2p.net.terms import Terms
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.phase import FalseStart, Outcome, RematchAsked
from bulbous_p2p.session.updates import Said
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.contacts import SILENCE
from bulbous_p2p.table.peer import Peer

FALSE_STARTS = 8
"""How many a guest follows. Each leaves its files behind."""


class Rematch:
    """The host of the next game is whoever has opened a lobby, or else the lowest seat left."""

    def __init__(self, context: SessionContext, peer: Peer, journal: Journal) -> None:
        self._context, self._peer, self._journal = context, peer, journal
        self.wanting: set[int] = set()
        """The seats that are waiting for a rematch."""
        self._lobbies: dict[int, float] = {}  # when each seat last sent a roster
        self._asked: int | None = None
        self._gone: set[int] = set()

    @property
    def _charter(self) -> Charter:
        return self._peer.referee.charter

    @property
    def seat(self) -> int | None:
        return self._peer.seats[0].number if self._peer.is_seated else None

    def hear(self, seat: int, message: Message, finished: bool, now: float) -> Outcome | None:
        """Take a message of the lobby from another seat."""
        referee, context = self._peer.tables.first, self._context
        # Nothing was dealt, or even tossed. A damaged transcript may know less than a seat does.
        signed = max((it.last_step for it in self._peer.seats), default=0)
        unstarted = referee.step == 0 and signed <= 0 and not finished
        match message:
            case Leave() if unstarted and self.seat == 0 and seat in referee.waiting_for:
                return self._false_start(seat)
            case Roster(players=players) if unstarted and seat == 0 and None in players:
                is_new_lobby = message.host_nonce != referee.charter.players[0].nonce
                if is_new_lobby and context.false_starts < FALSE_STARTS:
                    return self._false_start()
            case Roster() | Start() if finished and self.seat is None:
                is_news = not isinstance(message, Start) or message.charter != referee.charter.raw
                return RematchAsked(seat) if is_news else None
            case Roster() if finished:
                self.wanting.add(seat)
                self._gone.discard(seat)
                self._lobbies[seat] = now
            case Talk(name, text) if finished and seat in self._lobbies:
                context.publish(Said(name, text))
            case Join():
                self.wanting.add(seat)
            case Leave() | Refuse():
                self.wanting.discard(seat)
                self._lobbies.pop(seat, None)
        return None

    def _false_start(self, leaver: int | None = None) -> FalseStart:
        self._context.false_starts += 1
        self._context.tell(_("A player left just as the game began, so the table is open again."))
        return FalseStart(leaver)

    def ask(self, now: float) -> RematchAsked | None:
        if self.seat is None:
            return None
        open_lobbies = [seat for seat, then in self._lobbies.items() if now - then < SILENCE]
        host = min(open_lobbies or self._staying() & self._peer.reachable())
        usual = min(self._charter.peers.values())
        if host == self.seat != usual and not (self._gone or self.wanting):
            self._asked = usual
            self.host_has_left()
            return None
        if host != self.seat and not open_lobbies:
            text = _("Asked {host} for a rematch.")
            self._context.tell(text.format(host=self._charter.names[host]))
        self._asked = host
        return RematchAsked(host)

    def host_has_left(self) -> None:
        if self._asked is not None:
            self._gone.add(self._asked)
            self._lobbies.pop(self._asked, None)
            self.wanting.discard(self._asked)
            self._context.tell(
                _("The host has left. Ask for a rematch again, and one who stayed will host it.")
                if min(self._staying() & self._peer.reachable()) != self.seat
                else _("The host has left. To host the next game, ask for a rematch again.")
            )

    def decline(self) -> None:
        for seat in self.wanting - self._lobbies.keys():
            self._context.network.send(self._charter.players[seat].transport, Refuse("closed"))

    def _staying(self) -> set[int]:
        seats = set(self._charter.peers.values()) - self._gone
        return {seat for seat in seats if seat == self.seat or not self._peer.notes.has_left(seat)}

    def terms(self) -> Terms:
        """Those of this game, with the next seat to start. A false start uses nobody's turn."""
        charter, game = self._charter, self._peer.referee.state.game
        setup, starter = charter.setup, None
        if self._context.score.games:
            last = registry.find(setup.game).who_started(game)
            starter = registry.starter(setup) if last is None else (last + 1) % setup.players
        if starter is not None:
            starter = 0 if starter == self.seat else starter or self.seat
            setup = registry.with_starter(setup, None) if charter.version.plays_on else setup
        limits = charter.timer, charter.clock
        return Terms(charter.name, setup, *limits, self._context.protocol, starter=starter)

    def guests(self, leaver: int | None) -> list[KeptSeat]:
        """The seats to keep. A new host changes places with seat 0."""
        assert self.seat is not None
        seats, players = sorted(self._staying() - {self.seat, leaver}), self._charter.players
        return [KeptSeat(it or self.seat, players[it].name, players[it].transport) for it in seats]

    def bots(self) -> dict[int, str]:
        assert self.seat is not None
        ours = (
            it for it in self._journal.levels.items() if self._charter.peer_of(it[0]) == self.seat
        )
        return {seat or self.seat: level for seat, level in ours}
