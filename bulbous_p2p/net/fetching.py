"""Fetches a table's public card from whichever of its addresses answers."""

import selectors
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from bulbous_p2p.errors import Problem
from bulbous_p2p.net import table_info
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.table_info import LONGEST, Listing, OtherVersion
from bulbous_p2p.table.codec import Malformed

_HEAD_START = 0.05  # for which an answer waits for one at an address that we prefer


def fetch(
    candidates: Sequence[Address], interface: str | None, timeout: float, key: bytes | None = None
) -> Listing | None:
    """Try every address at once. Raises `OtherVersion` if only such a table answers.

    Two computers may have the same address, such as Docker's 172.17.0.1, so that somebody else
    answers there. If we know the peer's `key`, no other card counts.
    """
    deadline = time.monotonic() + timeout
    order = sorted(candidates, key=lambda it: it.preference)
    best: Listing | None = None
    other: OtherVersion | None = None
    with ExitStack() as sockets, selectors.DefaultSelector() as selector:
        for address in order:
            with suppress(OSError, Problem):
                caller = sockets.enter_context(address.connect(interface))
                # Windows tells of a refusal only if the socket is watched for writing.
                selector.register(caller, selectors.EVENT_WRITE, (caller, address, bytearray()))

        def may_improve() -> bool:
            waiting = (it.data[1].preference for it in selector.get_map().values())
            return any(not best or it < best.address.preference for it in waiting)

        while may_improve() and (left := deadline - time.monotonic()) > 0:
            for ready, events in selector.select(left):
                caller, address, received = ready.data
                try:
                    chunk = caller.recv(LONGEST)
                except BlockingIOError:
                    chunk = None
                except OSError:
                    chunk = b""
                received += chunk or b""
                if chunk != b"" and len(received) <= LONGEST:
                    if events & selectors.EVENT_WRITE:
                        selector.modify(caller, selectors.EVENT_READ, ready.data)
                    continue
                selector.unregister(caller)
                try:
                    info = table_info.from_bytes(bytes(received))
                except OtherVersion as error:
                    other = error
                except Malformed:
                    pass
                else:
                    is_better = not best or order.index(address) < order.index(best.address)
                    if key in (None, info.key) and is_better:
                        best = Listing(address, info)
                        deadline = min(deadline, time.monotonic() + _HEAD_START)
    if other and not best:
        raise other
    return best
