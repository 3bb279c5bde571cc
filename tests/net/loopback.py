"""Keeps tests that run side by side from hearing each other, or wanting the same port."""

import secrets
import sys

import pytest

from bulbous_p2p.net import mdns


@pytest.fixture
def interface(monkeypatch):
    """An mDNS service type of this test's own and, on Linux, a loopback address too."""
    monkeypatch.setattr(mdns, "SERVICE", f"_t{secrets.token_hex(6)}._tcp.local.")
    return own_address()


def own_address():
    if sys.platform != "linux":
        return "127.0.0.1"
    return "127." + ".".join(str(1 + secrets.randbelow(250)) for _ in range(3))
