"""The spectators' chat, and their queue for the next game. It lasts from phase to phase.

The host passes the chat on, and says who is in the queue. Every seat hears who queues, since any
of them may come to be the host.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from bulbous_p2p.i18n import _
from bulbous_p2p.net.messages import AudienceMessage, Comment, Queue, Spectators
from bulbous_p2p.net.network import Network
from bulbous_p2p.session.updates import AudienceInfo, Said, Update
from bulbous_p2p.table.contacts import SILENCE
from bulbous_p2p.table.limits import SPECTATORS, Rate

PLACE_KEPT = 10.0
"""Seconds of silence after which a spectator loses its place in the queue."""


@dataclass(frozen=True, slots=True)
class Company:
    """Who is at a table or in its lobby, by transport key, as far as we know."""

    seats: Sequence[bytes]
    """The computers that play, with the host first. Ours is among them if we have a seat."""
    spectators: Collection[bytes] = ()
    """Those whom we have let in."""


@dataclass(slots=True)
class _Spectator:
    heard: float
    name: str | None = None
    """The first that it gave. One that could change would be chat which nobody can turn off."""
    rate: Rate = field(default_factory=lambda: Rate(per_second=1.5, burst=8))

    def named(self, name: str) -> str:
        self.name = self.name or name
        return self.name


class Audience:
    """With no `company`, as in a tournament or with no network, it does nothing."""

    def __init__(self, network: Network, publish: Callable[[Update], None]) -> None:
        self._network, self._publish = network, publish
        self._company: Company | None = None
        self.chat: bool | None = None
        """Whether spectators may chat, once a host has said. Until then they may."""
        self.queue: dict[bytes, str] = {}
        """The names of those who have told us that they queue, the first first."""
        self.queued_as: str | None = None
        """Our own name, while we queue."""
        self._spectators: dict[bytes, _Spectator] = {}
        self._told = Spectators(None, ())
        self._heard: tuple[bytes, Spectators, float] | None = None  # from the host
        self._passing, self._showing = Rate(per_second=4, burst=20), Rate(per_second=5, burst=30)

    @property
    def _is_seated(self) -> bool:
        return self._company is not None and self._network.key in self._company.seats

    @property
    def _is_host(self) -> bool:
        return self._company is not None and self._network.key == self._company.seats[0]

    def info(self) -> AudienceInfo | None:
        if self._company is None:
            return None
        queue = self._heard[1].queue if self._heard else ()
        if self._is_host:
            queue = tuple(self.queue.values())
        return AudienceInfo(
            self.chat is not False, queue, self.queued_as is not None, self._is_host
        )

    def follow(self, company: Company | None) -> None:
        self._company = company
        for key in company.seats if company else ():
            self.queue.pop(key, None)
        if self._is_seated:
            self.queued_as = None

    def each_second(self, now: float) -> None:
        if self._heard and now - self._heard[2] >= SILENCE:
            self._heard = None
        known = self._spectators.items()
        self._spectators = {key: it for key, it in known if now - it.heard < PLACE_KEPT}
        self.queue = {key: name for key, name in self.queue.items() if key in self._spectators}
        self._speak_up()

    def _speak_up(self) -> None:
        """A table with nothing to say about spectators sends nothing between its seats."""
        if (company := self._company) is None:
            return
        news = Spectators(self.chat, tuple(self.queue.values()))
        if not self._is_seated:
            self._send(company.seats, Queue(self.queued_as))
        elif self._is_host:
            self._send(self._spectators, news)
            if news != self._told or news.queue or self.chat is not None:
                self._send(company.seats, news)
            self._told = news
        elif self.chat is False:
            self._send(company.seats[:1], news)  # a host who has resumed does not know

    def _send(self, keys: Iterable[bytes], message: AudienceMessage) -> None:
        for key in keys:
            if key != self._network.key:
                self._network.send(key, message)

    # What the others say

    def receive(self, key: bytes, message: AudienceMessage, now: float) -> None:
        if (company := self._company) is None:
            return
        is_seat = key in company.seats
        is_spectator = not is_seat and self._is_seated and key in company.spectators
        match message:
            case Queue(name) if is_spectator:
                self._note(key, name, now)
            case Comment(name, text) if is_spectator and self._is_host and key in self._spectators:
                spectator = self._spectators[key]
                is_in_time = spectator.rate.allows(now) and self._passing.allows(now)
                if is_in_time and self.chat is not False:
                    name = spectator.named(name)
                    self._send((*company.seats, *company.spectators), Comment(name, text))
                    self._publish(Said(name, text, by_spectator=True))
            case Comment(name, text) if is_seat and self.chat is not False:
                if self._showing.allows(now):
                    self._publish(Said(name, text, by_spectator=True))
            case Spectators(chat) if self._is_host:
                if is_seat and chat is False and self.chat is None:
                    self.chat = False
            case Spectators() if key == company.seats[0] or (is_seat and not self._is_seated):
                self._believe(key, message, now)

    def _note(self, key: bytes, name: str | None, now: float) -> None:
        is_new, was = key not in self._spectators, self.queue.get(key)
        if is_new and len(self._spectators) >= SPECTATORS:
            return
        spectator = self._spectators.setdefault(key, _Spectator(now))
        spectator.heard = now
        if name is None:
            self.queue.pop(key, None)
        elif was is None and spectator.rate.allows(now):
            self.queue[key] = spectator.named(name)
        if self._is_host and (is_new or self.queue.get(key) != was):  # the others hear in a second
            self._send([key], Spectators(self.chat, tuple(self.queue.values())))

    def _believe(self, host: bytes, news: Spectators, now: float) -> None:
        self._heard = host, news, now
        self.chat = self.chat if news.chat is None and self._is_seated else news.chat
        places = {name: place for place, name in enumerate(news.queue)}
        self.queue = dict(sorted(self.queue.items(), key=lambda it: places.get(it[1], SPECTATORS)))

    # What the client asks

    def queue_as(self, name: str | None) -> None:
        """With no name, leave the queue."""
        if name != self.queued_as and not self._is_seated:
            self.queued_as = name
            self._speak_up()

    def allow_chat(self, allowed: bool) -> None:
        if self._is_host:
            self.chat = allowed
            self._speak_up()

    def why_no_chat(self) -> str | None:
        """For a spectator."""
        if self._company is None:
            return _("Not sent: spectators only listen.")
        if self._heard is None:
            return _("Not sent: the host is away, or has a Bulbous too old for spectators' chat.")
        if self.chat is False:
            return _("Not sent: the host has turned the spectators' chat off.")
        return None

    def say(self, name: str, line: str) -> None:
        assert self._heard
        self._network.send(self._heard[0], Comment(name, line))
