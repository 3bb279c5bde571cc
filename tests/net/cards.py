"""A socket that hands out whatever bytes a test likes, where a table's card would be."""

import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace

from bulbous_p2p import __version__
from bulbous_p2p.crypto.signing import transport_key
from bulbous_p2p.engine import registry
from bulbous_p2p.net import table_info
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.table_info import TableInfo


def a_card(name="Kitchen", **changes):
    setup, key = registry.find("bulbous").setup(), transport_key(name.encode().ljust(32)[:32])
    return replace(TableInfo(__version__, name, setup, 1, None, None, key, 9), **changes)


def of_protocol(number):
    return table_info.to_bytes(a_card())[:8] + number.to_bytes(2) + b"anything at all"


class Kiosk:
    def __init__(self, host, raw, delay=0):
        self._listener = socket.create_server((host, 0))
        self._listener.settimeout(0.05)
        self.address = Address(host, self._listener.getsockname()[1])
        self.raw, self._delay = raw, delay
        self._open = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _serve(self):
        with self._listener:
            while self._open:
                with suppress(OSError), self._listener.accept()[0] as caller:
                    time.sleep(self._delay)
                    caller.sendall(self.raw)

    def close(self):
        self._open = False
        self._thread.join()
