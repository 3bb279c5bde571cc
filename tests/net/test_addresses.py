import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.net import addresses
from bulbous_p2p.net.addresses import DEFAULT_PORT, Address


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("192.168.1.20", Address("192.168.1.20", DEFAULT_PORT)),
        (" 192.168.1.20:4000 ", Address("192.168.1.20", 4000)),
        ("localhost:65535", Address("127.0.0.1", 65535)),
    ],
)
def test_a_typed_address_is_understood(text, address):
    assert addresses.looks_like_address(text.strip())
    assert addresses.typed(text, None) == [address]


@pytest.mark.parametrize(
    "text", ["1.2.3.4:", "1.2.3.4:0", "1.2.3.4:70000", "1.2.3.4:x", "300.1.1.1", "224.0.0.251", ""]
)
def test_a_mistyped_address_is_explained(text):
    with pytest.raises(Problem, match="as the host's screen shows it"):
        addresses.typed(text, None)


@pytest.mark.parametrize("name", ["Kitchen", "hi...", "Room 2", "1.5"])
def test_a_tables_name_is_not_taken_for_an_address(name):
    assert not addresses.looks_like_address(name)


def test_confined_to_loopback_nothing_else_is_dialled_or_looked_up(monkeypatch):
    monkeypatch.delattr("socket.gethostbyname_ex")
    for text in ("192.168.1.20", "laptop.local"):
        with pytest.raises(Problem):
            addresses.typed(text, "127.0.0.1")
    offered = ["192.168.1.20:1", "127.0.0.1:2"]
    assert addresses.claimed(offered, "127.0.0.1") == [Address("127.0.0.1", 2)]


def test_of_what_a_peer_claims_only_a_few_plain_addresses_are_kept():
    junk = ["ipc:///tmp/x", "example.org:80", "10.0.0.1:0", "0.0.0.0:5", "10.0.0.1:1;10.0.0.2:2"]
    assert addresses.claimed(junk, None) == []
    assert len(addresses.claimed([f"10.0.0.{n}:5" for n in range(1, 99)], None)) == 8


def test_every_address_is_offered_since_any_may_be_a_vpn(monkeypatch):
    adapters = {"127.0.0.1": "lo", "172.17.0.1": "docker0", "192.168.1.20": "wlan0"}
    monkeypatch.setattr(addresses, "interfaces", lambda: adapters)
    assert addresses.own_hosts(None) == ["172.17.0.1", "192.168.1.20"]
    assert addresses.own_hosts("192.168.1.20") == ["192.168.1.20"]


@pytest.mark.parametrize("wrong", ["wlan0", "0.0.0.0", "203.0.113.9"])
def test_an_interface_that_is_not_ours_is_refused_with_those_that_are(wrong):
    with pytest.raises(Problem, match=r"one of: .*127\.0\.0\.1"):
        addresses.check_interface(wrong)


def test_a_busy_port_gives_way_to_the_next_or_is_explained(interface):
    with addresses.listen(interface, 0) as first:
        busy = first.getsockname()[1]
        with addresses.listen(interface, busy, 0) as second:
            assert second.getsockname()[1] != busy
        with pytest.raises(Problem, match=f"Port {busy} is busy"):
            addresses.listen(interface, busy)
