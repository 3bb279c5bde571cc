"""The simulated clock, and a network that loses, doubles and delays messages."""

import heapq
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count
from random import Random

from bulbous_p2p.net.messages import MESSAGES, Message
from bulbous_p2p.net.network import Advert, Network

LATENCY = 0.001
_decode = lru_cache(256)(MESSAGES.decode)


class Lan:
    def __init__(self, rng: Random) -> None:
        self.rng, self.now = rng, 0.0
        self.faults = Counter[str]()
        self.loss = self.duplication = 0.0
        self.jitter = 0.0  # with any, messages overtake each other
        self.cut_until: dict[tuple[str, str], float] = {}  # by the names of sender and receiver
        self.ports: dict[bytes, Port] = {}
        self.overhear: Callable[[Port, Message], None] = lambda source, message: None
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def after(self, delay: float, action: Callable[..., object], *arguments: object) -> None:
        event = self.now + delay, next(self._order), partial(action, *arguments)
        heapq.heappush(self._events, event)

    def run_until(self, done: Callable[[], object], seconds: float) -> bool:
        """Returns whether it came to pass in that time."""
        deadline = self.now + seconds
        while not done():
            if not self._events or self._events[0][0] > deadline:
                self.now = deadline
                return False
            self.now, _, action = heapq.heappop(self._events)
            action()
        return True

    def wait(self, seconds: float) -> None:
        self.run_until(lambda: False, seconds)

    def carry(self, source: "Port", key: bytes, message: Message) -> None:
        self.overhear(source, message)
        target = self.ports.get(key)
        if target is None or self.now < self.cut_until.get((source.name, target.name), 0):
            return
        lost, doubled = self.rng.random() < self.loss, self.rng.random() < self.duplication
        self.faults["lost messages"] += lost
        self.faults["duplicated messages"] += doubled and not lost
        for _ in range(0 if lost else 1 + doubled):
            raw = MESSAGES.encode(message)
            self.after(
                LATENCY + self.rng.uniform(0, self.jitter), self._deliver, source.key, key, raw
            )

    def _deliver(self, source: bytes, key: bytes, raw: bytes) -> None:
        if target := self.ports.get(key):
            target.deliver(source, _decode(raw))


class Port(Network):
    """One process's end of the LAN. `post` stands between it and the wire."""

    is_online = True

    def __init__(
        self,
        name: str,
        secret: bytes,
        post: Callable[["Port", bytes, Message], None],
        deliver: Callable[[bytes, Message], None],
    ) -> None:
        super().__init__(secret)
        self.name, self.deliver, self._post = name, deliver, post
        self.advert: Advert | None = None

    def send(self, key: bytes, message: Message) -> None:
        self._post(self, key, message)

    def advertise(self, advert: Advert | None) -> None:
        self.advert = advert
