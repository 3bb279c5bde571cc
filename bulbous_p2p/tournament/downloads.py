"""Fetches records by their hashes, in parts, from whoever is said to have them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bulbous_p2p.net.room_messages import PART_BYTES, Part, Want
from bulbous_p2p.table.limits import RECORD_BYTES
from bulbous_p2p.tournament.records import address_of

AT_ONCE = 8
ASK_AGAIN = 1.0
GIVE_UP = 4.0
"""Seconds without a part, after which a source makes way for another.

A download that is older than this goes on, but a second source is tried beside it.
"""


@dataclass(slots=True)
class _Download:
    address: bytes
    began: float
    asked: float
    heard: float
    data: bytearray = field(default_factory=bytearray)


class Downloads:
    """One at a time from each source, so that one that lies holds up only itself."""

    def __init__(self, send: Callable[[bytes, Want], None]) -> None:
        self._send = send
        self._running: dict[bytes, _Download] = {}  # by source
        self._failed: dict[bytes, float] = {}  # when each source last let us down

    def fetch(self, wanted: Mapping[bytes, Sequence[bytes]], now: float) -> None:
        """`wanted` has the sources of each hash, the best first."""
        for source, download in list(self._running.items()):
            if download.address not in wanted:
                del self._running[source]
            elif now - download.heard > GIVE_UP:
                self._fail(source, now)
            elif now - download.asked > ASK_AGAIN:
                self._ask(source, now)
        running = {it.address for it in self._running.values() if now - it.began <= GIVE_UP}
        offers = [(at, it) for at, sources in wanted.items() if at not in running for it in sources]
        for address, source in sorted(offers, key=lambda it: self._failed.get(it[1], -1.0)):
            rested = now - self._failed.get(source, now - ASK_AGAIN - 1) > ASK_AGAIN
            is_free = source not in self._running and len(self._running) < AT_ONCE
            if rested and is_free and address not in running:
                running.add(address)
                self._running[source] = _Download(address, now, now, now)
                self._ask(source, now)

    def take(self, source: bytes, part: Part, now: float) -> bytes | None:
        """Returns the record, once it is whole and has the right hash."""
        download = self._running.get(source)
        if not download or (part.address, part.offset) != (download.address, len(download.data)):
            return None
        download.data += part.data
        download.heard = now
        if len(part.data) == PART_BYTES and len(download.data) < RECORD_BYTES:
            self._ask(source, now)
        elif address_of(data := bytes(download.data)) == download.address:
            del self._running[source]
            return data
        else:
            self._fail(source, now)
        return None

    def _ask(self, source: bytes, now: float) -> None:
        download = self._running[source]
        download.asked = now
        self._send(source, Want(download.address, len(download.data)))

    def _fail(self, source: bytes, now: float) -> None:
        del self._running[source]
        self._failed[source] = now
