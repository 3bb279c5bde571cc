"""The phase in which we host a lobby."""

from collections.abc import Mapping
from dataclasses import replace
from random import SystemRandom

from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net.lobby import Lobby, charter_of
from bulbous_p2p.net.messages import Message, Refuse, Roster, Talk
from bulbous_p2p.session.options import fresh_credentials
from bulbous_p2p.session.phase import Phase, SessionContext
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import InLobby, Said
from bulbous_p2p.store.home import Identity, LobbyLock
from bulbous_p2p.table.charter import Credentials
from bulbous_p2p.table.text import likeness

_BOT_NAMES = ("Fern", "Moss", "Reed", "Sage", "Ivy", "Rowan", "Clover", "Thorn")


class Hosting(Phase):
    """`bots` and `invited` give seats to levels, and keep seats for transport keys."""

    def __init__(
        self,
        context: SessionContext,
        table_name: str,
        setup: Setup,
        timer: int,
        bots: Mapping[int, str],
        invited: Mapping[bytes, int] | None = None,
    ) -> None:
        self._context, self._invited = context, invited or {}
        self._identity = Identity.load()
        transport = context.network.transport if context.network else None
        self._own = fresh_credentials(self._identity.secret, transport)
        self._bots: list[tuple[Credentials, str]] = []
        self._shown: InLobby | None = None
        self._addresses: tuple[str, ...] = ()
        host = self._own.player(context.me.name, 0 if context.me.auto else None)
        self.lobby = Lobby(
            table_name, setup, timer, host, context.access_key, context.send, self._talked
        )
        for seat, level in bots.items():
            self.add_bot(level, seat)
        self._lock = LobbyLock(host.transport) if context.network else None

    def add_bot(self, level: str, seat: int | None = None) -> None:
        roster = self.lobby.roster()
        make_bot(level, roster.setup.game, SystemRandom())  # a bad one is refused before the game
        # Two bots of different levels would otherwise both be Fern.
        taken = {likeness(player.name).split(" ")[-1] for player in roster.players if player}
        title = level.capitalize() if level in LEVELS else "Bot"
        name = next(f"{title} {own}" for own in _BOT_NAMES if likeness(own) not in taken)
        credentials = fresh_credentials(self._identity.for_another(name))
        self._bots.append((credentials, level))
        self.lobby.add_bot(credentials.player(name, runner=0), seat)

    def begin(self, now: float) -> None:
        self.lobby.invite(self._invited, now)
        self.each_second(now)

    def receive(self, key: bytes, message: Message, now: float) -> None:
        self.lobby.receive(key, message, now)

    def each_second(self, now: float) -> None:
        self.lobby.tick(now)
        if self._context.network:
            self._addresses = self._context.network.info_addresses()

    def proceed(self, now: float) -> None:
        roster = self.lobby.roster()
        if None in roster.players or self._shown:
            self._show(roster)
        if None not in roster.players:
            self._start()

    def _show(self, roster: Roster) -> None:
        context = self._context
        seen = context.in_lobby(roster, 0)
        update = replace(seen, addresses=self._addresses, code=context.code, level=context.level)
        if update != self._shown:
            self._shown = update
            if context.network:
                seated = sum(player is not None for player in roster.players)
                context.network.show_info(
                    roster.name, roster.setup, seated, context.access_key, None
                )
            context.updates.put(update)

    def _start(self) -> None:
        context = self._context
        start = self.lobby.start(context.network.link_addresses() if context.network else ())
        if start is None:
            return
        charter = charter_of(self.lobby.roster())
        bots = [(own, level) for own, level in self._bots if own.seat_in(charter) is not None]

        def sit_down() -> Phase:
            game = Playing.new(context, charter, self._own, bots, start.addresses)
            self.lobby.announce(start)  # only now that our own keys are stored
            return game

        context.next_phase = sit_down

    def say(self, text: str) -> None:
        self.lobby.talk(Talk(self._context.me.name, text))

    def leave(self, now: float) -> None:
        self.lobby.announce(Refuse("closed"))

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _talked(self, talk: Talk) -> None:
        self._context.updates.put(Said(talk.name, talk.text))
