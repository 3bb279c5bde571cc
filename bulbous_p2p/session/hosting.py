"""The phase in which we host a lobby."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from bulbous_p2p.bots.registry import make_bot, title
from bulbous_p2p.net.access import AccessKey, new_code
from bulbous_p2p.net.lobby import Lobby, charter_of
from bulbous_p2p.net.messages import KeptSeat, Message, Refuse, Roster, Talk
from bulbous_p2p.net.network import Advert
from bulbous_p2p.net.terms import Terms
from bulbous_p2p.session.audience import Company
from bulbous_p2p.session.commands import (
    AddBot,
    Command,
    HoldStart,
    RemoveSeat,
    SetClock,
    SetTimer,
    StartGame,
    SwapSeats,
)
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.options import bot_name
from bulbous_p2p.session.phase import Agreed, Phase
from bulbous_p2p.session.updates import InLobby, Said
from bulbous_p2p.store.home import LobbyLock
from bulbous_p2p.table.charter import Credentials
from bulbous_p2p.table.limits import TIMER_SECONDS
from bulbous_p2p.table.text import without_joiners
from bulbous_p2p.table.versions import version_of

COUNTDOWN = 5
"""Seconds in which the people at the full screen see who has come, before the game starts."""


class Hosting(Phase):
    """`bots` has a level for each seat that one takes, and `invited` the last game's players."""

    def __init__(
        self,
        context: SessionContext,
        terms: Terms,
        bots: Mapping[int, str],
        invited: Sequence[KeptSeat] = (),
        identity: bytes | None = None,
    ) -> None:
        self._context, self._network, self._invited = context, context.network, invited
        if context.access_key and not context.code:  # release 1.0 stored no code with a seat
            context.code = new_code(context.rng)
            new = AccessKey.with_code(context.code, context.rng.randbytes(32))
            context.access_key = replace(new, former=context.access_key)
        context.protocol = terms.protocol
        self._own = context.credentials(identity or context.identity.secret)
        self._bots: list[tuple[Credentials, str]] = []
        self._shown: InLobby | None = None
        host = self._own.player(context.me.name, 0 if context.me.auto else None)
        self.lobby = Lobby(terms, host, context.access_key, self._network.send, self._talked)
        self.lobby.score = context.score
        self._held = False
        self._starts: tuple[int, float] | None = None  # which edition of the roster, and when
        self.announce = self.lobby.announce
        for seat, level in bots.items():
            self._add_bot(level, seat)
        self._lock = LobbyLock(host.transport, context.disk) if self._network.is_online else None

    def begin(self, now: float) -> None:
        self.lobby.invite(self._invited, now)
        self.lobby.tick(now)

    def receive(self, key: bytes, message: Message, now: float) -> None:
        self.lobby.receive(key, message, now)

    def each_second(self, now: float) -> None:
        self.lobby.tick(now)

    def obey(self, command: Command, now: float) -> None:
        match command:
            case AddBot(level):
                self._add_bot(level)
            case RemoveSeat(seat):
                self.lobby.remove(seat)
            case SwapSeats(one, other):
                self.lobby.swap(one, other)
            case SetTimer(seconds):
                self.lobby.change(replace(self.lobby.terms, timer=_bounded(seconds)))
            case SetClock(seconds):
                self.lobby.change(replace(self.lobby.terms, clock=_bounded(seconds)))
            case HoldStart():
                self._held = True
            case StartGame():
                self._held, self._starts = False, (self.lobby.roster().edition, now)

    def _add_bot(self, level: str, seat: int | None = None) -> None:
        context, roster = self._context, self.lobby.roster()
        make_bot(level, roster.setup.game, context.rng)  # a bad one is refused before the game
        name = bot_name(title(level), [player.name for player in roster.players if player])
        credentials = context.credentials(context.identity.for_another(name), is_bot=True)
        seated = {player.nonce for player in roster.players if player}
        self._bots = [*(it for it in self._bots if it[0].nonce in seated), (credentials, level)]
        self.lobby.add_bot(credentials.player(name, runner=0), seat)

    def proceed(self, now: float) -> Agreed | None:
        queue = self._context.audience.queue
        self.lobby.seat_queue(queue, now)
        if bot := self.lobby.bot_to_bring_back(queue):
            for level in [level for own, level in self._bots if own.nonce == bot.nonce]:
                self._add_bot(level)
        starts_in = self._count_down(now)
        self.lobby.count_down(starts_in, self._held)
        roster, waits = self.lobby.roster(), starts_in or self._held
        if None in roster.players or self._shown or waits:
            self._show(roster)
        if waits or (start := self.lobby.start(self._network.link_addresses())) is None:
            return None
        charter = charter_of(roster)
        bots = {own: level for own, level in self._bots if own.seat_in(charter) is not None}
        return Agreed(charter, start, (self._own, *bots), tuple(bots.values()))

    def _count_down(self, now: float) -> int:
        """The whole seconds that are left. Any change of the roster starts it again."""
        roster, guests = self.lobby.roster(), self.lobby.guests_on_screen()
        is_watched = bool(guests) and (self._context.me.on_screen or any(guests))
        if self._held or None in roster.players or not is_watched:
            self._starts = self.due = None
            return 0
        if self._starts is None or self._starts[0] != roster.edition:
            self._starts = roster.edition, now + COUNTDOWN
        left = max(0, min(COUNTDOWN, ceil(self._starts[1] - now)))
        self.due = self._starts[1] - (left - 1) if left else None
        return left

    def company(self) -> Company | None:
        return Company(*self.lobby.company()) if self._network.is_online else None

    def _show(self, roster: Roster) -> None:
        context, addresses = self._context, self._network.info_addresses()
        seen = context.in_lobby(roster, 0, hosting=True)
        update = replace(seen, addresses=addresses, code=context.code, level=context.level)
        if update != self._shown:
            self._shown = update
            seated = sum(player is not None for player in roster.players)
            protocol, setup = self.lobby.oldest
            name = roster.name if version_of(protocol).plays_on else without_joiners(roster.name)
            self._network.advertise(Advert(name, setup, seated, context.salt, None, protocol))
            context.publish(update)

    def say(self, line: str) -> None:
        self.lobby.talk(Talk(self._context.me.name, line))

    def leave(self, now: float) -> None:
        self.lobby.announce(Refuse("closed"))

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _talked(self, talk: Talk) -> None:
        self._context.publish(Said(talk.name, talk.text))


def _bounded(seconds: int) -> int:
    return max(0, min(seconds, TIMER_SECONDS))
