"""A stranger in the lab, who pesters one table: `python -m tools.lab.stranger MODE ADDRESS`."""

import socket
import sys
import time
from contextlib import suppress
from itertools import cycle
from random import Random

import zmq
from zmq.utils import z85

from bulbous_p2p.net.addresses import claimed
from bulbous_p2p.net.fetching import fetch
from bulbous_p2p.net.messages import MESSAGES, Knock, Leave, Message, Refuse, Start, Talk
from bulbous_p2p.net.table_info import Listing
from bulbous_p2p.table.catch_up import Entries, Status

SECONDS = 30
PER_SECOND = 2000
CONNECTIONS = 150


def _dealer(context: zmq.Context[zmq.Socket[bytes]], table: Listing) -> zmq.Socket[bytes]:
    dealer = context.socket(zmq.DEALER)
    dealer.curve_publickey, dealer.curve_secretkey = zmq.curve_keypair()
    dealer.curve_serverkey = z85.encode(table.info.key)
    dealer.connect(f"tcp://{table.link}")
    return dealer


def junk(context: zmq.Context[zmq.Socket[bytes]], table: Listing) -> str:
    """Noise, deep nesting, and well-formed messages that a stranger has no business sending."""
    chance = Random(0)
    plausible: tuple[Message, ...] = (
        *(Knock(b""), Leave(), Refuse("closed"), Talk("Ana", "hello"), Start(b"", ())),
        *(Entries((chance.randbytes(300),) * 2, True), Status(0, (), (), None, (), (), False)),
    )
    noise = [chance.randbytes(size) for size in (0, 1, 50, 900, 4000, 20_000)]
    messages = cycle([*map(MESSAGES.encode, plausible), *noise, b"\x91" * 3000])
    dealers = cycle([_dealer(context, table) for _key in range(9)])
    began, sent = time.monotonic(), 0
    while (elapsed := time.monotonic() - began) < SECONDS:
        with suppress(zmq.Again):
            while sent < elapsed * PER_SECOND:
                next(dealers).send(next(messages), zmq.DONTWAIT)
                sent += 1
        for port in (table.address.port, table.info.port):
            with suppress(OSError), socket.create_connection((table.address.host, port), 1) as raw:
                raw.send(noise[3])
        time.sleep(0.05)
    return f"sent {sent} junk messages in {SECONDS} s"


def hoard(context: zmq.Context[zmq.Socket[bytes]], table: Listing) -> str:
    """Many connections, each with a multipart message that libzmq would hold until its end."""
    large, small = [zmq.Frame(bytes(200_000))] * 100, [b"x"] * 10_000
    dealers = [_dealer(context, table) for _key in range(CONNECTIONS)]
    began = time.monotonic()
    for turn in range(SECONDS // 10):
        for number, dealer in enumerate(dealers):
            dealer.send_multipart(small if turn or number % 3 else large, zmq.DONTWAIT, copy=False)
        time.sleep(10)
    lasted = time.monotonic() - began
    return f"held {CONNECTIONS} connections of multipart messages for {lasted:.0f} s"


def main(mode: str, address: str) -> None:
    table = fetch(claimed([address]), None, 30)
    if table is None:
        sys.exit(f"No table answered at {address}.")
    context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
    context.linger = 0
    print("pestering", flush=True)
    print({"junk": junk, "hoard": hoard}[mode](context, table))
    context.destroy()


if __name__ == "__main__":
    main(*sys.argv[1:])
