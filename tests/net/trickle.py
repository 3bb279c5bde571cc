"""Prints the megabytes that a `Links` takes when one endless message comes a frame at a time."""

import os
import socket
import threading
import time
from pathlib import Path

import zmq
from zmq.utils import z85

from bulbous_p2p.net.links import Links

FRAMES, FRAME_BYTES = 3000, 36


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def relay(source, sink, size, count):
    for _ in range(count):
        sink.sendall(source.recv(size))
        time.sleep(0.0003)


def main():
    host, door = Links(os.urandom(32), "127.0.0.1"), socket.create_server(("127.0.0.1", 0))
    inward = socket.create_connection(("127.0.0.1", host.listen(0)))
    inward.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    dealer = zmq.Context().socket(zmq.DEALER)
    dealer.curve_publickey, dealer.curve_secretkey = zmq.curve_keypair()
    dealer.curve_serverkey = z85.encode(host.key)
    dealer.connect(f"tcp://127.0.0.1:{door.getsockname()[1]}")
    dealer.send_multipart([b"x"] * 2 * FRAMES)
    outward, _address = door.accept()
    before = megabytes()
    threading.Thread(target=relay, args=(inward, outward, 4096, FRAMES), daemon=True).start()
    (slow := threading.Thread(target=relay, args=(outward, inward, FRAME_BYTES, FRAMES))).start()
    while slow.is_alive():
        list(host.receive(0.05))
    print(megabytes() - before, flush=True)
    os._exit(0)  # the sockets would linger


if __name__ == "__main__":
    main()
