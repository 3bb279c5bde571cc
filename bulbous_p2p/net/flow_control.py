"""Stands between the network and our ROUTER, and bounds what anyone can make libzmq hold.

libzmq accepts any number of connections, and counts its queues in whole messages. So a stranger
could fill our memory with one multipart message that never ends. The proxy relays each
connection's bytes, still encrypted, and stops reading while too many bytes or frames have not
come out as messages.
"""

import socket
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress

from bulbous_p2p.table.limits import MESSAGE_BYTES

MOST_CONNECTIONS = 64
WINDOW = MESSAGE_BYTES + 4096
"""Bytes that one connection may have waiting, each way: a whole message, and a handshake."""
MOST_FRAMES = 32
"""Frames that may be waiting. However small, each can keep a whole read buffer of libzmq's."""
IDLE = 10.0
"""Seconds without a whole message, after which a connection is cut."""
_MOST_CLOSING = 16
_FRAMING = 42  # what ZMTP and CURVE add to a message, at most
_GREETING, _LONG = 64, 0x02  # its size, and the flag of a frame whose size takes eight bytes
_CHUNK = 16 * 1024
_LOOK_UP_EVERY = 0.5 if sys.platform == "win32" else None
"""On Windows, `shutdown` does not wake a thread that is blocked on the socket."""


class FrameCounter:
    """Finds where the frames of a ZMTP 3 stream begin. Their headers are not encrypted (RFC 23)."""

    def __init__(self) -> None:
        self._to_skip, self._header = _GREETING, b""

    def count(self, chunk: bytes) -> int:
        """The headers that end in the stream's next bytes."""
        data, at, frames = self._header + chunk, self._to_skip, 0
        while at < len(data) and (body := at + (9 if data[at] & _LONG else 2)) <= len(data):
            at, frames = body + int.from_bytes(data[at + 1 : body]), frames + 1
        self._to_skip, self._header = max(0, at - len(data)), data[at:]
        return frames


class Connection:
    """Relayed by one thread each way. It is `over` once libzmq has let go of its end too."""

    def __init__(self, outer: socket.socket, inner: socket.socket, host: str, now: float) -> None:
        self.host, self.made = host, now
        self.heard: float | None = None
        self.trusted = self.is_cut = False
        self.over = threading.Event()
        self._outer, self._inner = outer, inner
        self._unread = self._unsent = self._frames = 0
        self._room = threading.Condition()
        self._inward = threading.Thread(target=self._relay_in, name="relay", daemon=True)
        self._inward.start()
        threading.Thread(target=self._relay_out, name="relay", daemon=True).start()

    @property
    def is_full(self) -> bool:
        return self._unread >= WINDOW or self._frames >= MOST_FRAMES

    def delivered(self, size: int, now: float) -> None:
        """A message came out of the ROUTER, which makes room for as much again."""
        with self._room:
            self.heard = now
            self._unread = max(0, self._unread - size - _FRAMING)
            self._frames -= 1
            self._room.notify()

    def may_send(self, size: int) -> bool:
        """Books room for a message, unless the other end has stopped reading."""
        with self._room:
            if self.is_cut or self._unsent + size > WINDOW:
                return False
            self._unsent += size
            return True

    def cut(self) -> None:
        with self._room:
            if not self.is_cut:
                self.is_cut = True
                self._room.notify()
                with suppress(OSError):
                    self._outer.shutdown(socket.SHUT_RDWR)

    def _relay_in(self) -> None:
        counter = FrameCounter()
        with suppress(OSError):
            while (room := self._wait_for_room()) and (chunk := self._receive(room)):
                with self._room:
                    self._unread += len(chunk)
                    self._frames += counter.count(chunk)
                self._inner.sendall(chunk)
        with suppress(OSError):
            self._inner.shutdown(socket.SHUT_WR)

    def _receive(self, most: int) -> bytes:
        while not self.is_cut:
            try:
                return self._outer.recv(most)
            except TimeoutError as error:
                if error.errno:  # the connection's own time-out, and not ours
                    raise
        return b""

    def _send(self, chunk: bytes) -> None:
        while chunk and not self.is_cut:
            with suppress(TimeoutError):
                chunk = chunk[self._outer.send(chunk) :]

    def _wait_for_room(self) -> int:
        with self._room:
            self._room.wait_for(lambda: self.is_cut or not self.is_full)
            return 0 if self.is_cut else min(_CHUNK, WINDOW - self._unread)

    def _relay_out(self) -> None:
        with self._outer, self._inner:
            with suppress(OSError):
                while chunk := self._inner.recv(_CHUNK):
                    with suppress(OSError):  # its last words may still be on their way in
                        self._send(chunk)
                    with self._room:
                        self._unsent = max(0, self._unsent - len(chunk))
            self.cut()
            self._inward.join()
        self.over.set()


class FlowControlProxy:
    """Owns `listener`, and relays to `router`. Only one thread may call it."""

    def __init__(
        self, listener: socket.socket, router: tuple[str, int], most: int | None = None
    ) -> None:
        self.listener, self._router, self._most = listener, router, most or MOST_CONNECTIONS
        self._connections: dict[int, Connection] = {}  # by the port that the ROUTER sees
        _allow_open_files(1024)

    def accept(self, now: float) -> None:
        """Take one waiting connection. When we are full, the least deserving makes way."""
        self._forget()
        with suppress(OSError), ExitStack() as on_failure:
            outer, (host, *_port_and_zone) = self.listener.accept()
            on_failure.enter_context(outer)
            if len(self._connections) >= self._most + _MOST_CLOSING:
                return
            self._make_way()
            inner = socket.create_connection(self._router, 1, (self._router[0], 0))
            on_failure.enter_context(inner)
            outer.settimeout(_LOOK_UP_EVERY)
            inner.settimeout(None)
            for end in (outer, inner):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = inner.getsockname()[1]
            self._connections[port] = Connection(outer, inner, host, now)
            on_failure.pop_all()

    def behind(self, descriptor: int) -> Connection | None:
        """The connection that libzmq reads through this file descriptor, if it still does."""
        with suppress(OSError):
            borrowed = socket.socket(fileno=descriptor)
            try:
                if borrowed.getsockname() == self._router:
                    return self._connections.get(borrowed.getpeername()[1])
            finally:
                borrowed.detach()
        return None

    def sweep(self, now: float) -> None:
        self._forget()
        for connection in self._connections.values():
            if now - (connection.heard or connection.made) > IDLE:
                connection.cut()

    def close(self, linger: float) -> None:
        """Call it after closing the ROUTER. Its last words get this long to pass through."""
        self.listener.close()
        deadline = time.monotonic() + linger
        for connection in self._connections.values():
            connection.over.wait(deadline - time.monotonic())
            connection.cut()

    def _forget(self) -> None:
        still = self._connections.items()
        self._connections = {port: it for port, it in still if not it.over.is_set()}

    def _make_way(self) -> None:
        """A stranger's before a seat's, from the busiest address, silent first, oldest first."""
        open_ = [it for it in self._connections.values() if not it.is_cut]
        if len(open_) >= self._most:
            crowd = Counter(it.host for it in open_)
            min(open_, key=lambda it: (it.trusted, -crowd[it.host], bool(it.heard), it.made)).cut()


def _allow_open_files(count: int) -> None:
    """A connection takes three, and macOS allows 256 unless asked: the journal must get one too."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
