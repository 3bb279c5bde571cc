import secrets
from contextlib import closing

import ifaddr
import pytest

from bulbous_p2p.cli.loose_words import _with_code_joined
from bulbous_p2p.errors import Problem
from bulbous_p2p.net import adapters, addresses
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.messages import Knock
from bulbous_p2p.net.sockets import SocketNetwork
from bulbous_p2p.net.typed_address import looks_like_address, typed
from bulbous_p2p.table.limits import CHAT_CHARACTERS
from tools.lab.processes import until


@pytest.fixture
def computer(monkeypatch):
    """Gives this computer made-up adapters, numbered from 1. Nothing is bound to them."""

    def ip(text, index):
        host, prefix = text.split("/")
        zone = index * host.startswith("fe80")
        return ifaddr.IP((host, 0, zone) if ":" in host else host, int(prefix), "")

    def have(listed):
        made = [
            ifaddr.Adapter(name, name, [ip(it, index) for it in texts.split()], index)
            for index, (name, texts) in enumerate(listed.items(), 1)
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        return [str(it.ip) for it in addresses.offered(adapters.in_use(None))]

    monkeypatch.setattr(adapters, "_can_bind", lambda own: True)
    monkeypatch.setattr(adapters, "_leads_nowhere", lambda *adapter: False)
    monkeypatch.setattr(adapters, "_with_default_route", set)
    return have


SPELLINGS = {
    "10.77.0.1:28520": [
        *("10.77.0.1", " 10.77.0.1", "10.77.0.1.", "tcp://10.77.0.1:28520", "10.77.0.1 28520"),
        *("http://10.77.0.1/", "10.77.0.1.:28520", "10.77.0.1: 28520", "10,77,0,1", "010.077.0.1"),
        *(
            "１０.７７.０.１：２８５２０",
            "\u200e10.77.0.1\n",
            "'10.77.0.1:28520',",
            "::ffff:10.77.0.1",
        ),
        *("bulbous join 10.77.0.1:28520", "(10.77.0.1)", "10.77.0.1 port 28520"),
    ],
    "127.0.0.1:65535": ["localhost:65535", "LocalHost 65535"],
    "[fd77::1]:28520": ["fd77::1", "[FD77:0::1]", '"[fd77::1]:28520"', "fd77::1:28520"],
    "[fd77::1]:4000": ["fd77::1 4000", "tcp://[fd77::1]:4000/", "fd77:0:0:0:0:0:0:1:4000"],
    "[fe80::1%1]:28520": ["fe80::1", "fe80::1%en0", "[fe80::1%17]:28520"],
}


@pytest.mark.parametrize(
    ("text", "meant"), [(text, meant) for meant, texts in SPELLINGS.items() for text in texts]
)
def test_a_typed_address_is_understood(computer, text, meant):
    computer({"eth0": "fe80::2/64"})
    assert looks_like_address(text)
    assert [str(it) for it in typed(text, None)] == [meant]


@pytest.mark.parametrize(
    "text",
    [
        *("1.2.3.4:", "1.2.3.4:0", "1.2.3.4:70000", "1.2.3.4:x", "300.1.1.1", "224.0.0.251", ""),
        *("::", "ff02::fb", "[fd77::1]:0", "fd77::x", "19:30"),
    ],
)
def test_a_mistyped_address_is_explained(text, monkeypatch):
    monkeypatch.delattr("socket.getaddrinfo")
    with pytest.raises(Problem, match="as the host's screen shows it"):
        typed(text, None)


@pytest.mark.parametrize("name", ["Kitchen", "hi...", "Room 2", "1.5", "19:30", "1:2:3", "cafe"])
def test_a_tables_name_is_not_taken_for_an_address(name):
    assert not looks_like_address(name)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("--code 7GK2 M9XD 4QPA Kitchen", ["--code", "7GK2 M9XD 4QPA", "Kitchen"]),
        ("Den --code=7GK2 - M9XD - 4QPA -h", ["Den", "--code=7GK2 - M9XD - 4QPA", "-h"]),
        ("--code 7GK2-M9XD-4QPA Room 2", ["--code", "7GK2-M9XD-4QPA", "Room", "2"]),
        ("--code 7GK2 M9XD --name Ana", ["--code", "7GK2", "M9XD", "--name", "Ana"]),
    ],
)
def test_a_code_needs_no_quotes(line, meant):
    assert _with_code_joined(line.split()) == meant


def test_confined_to_loopback_nothing_else_is_dialled_or_looked_up(monkeypatch):
    monkeypatch.delattr("socket.getaddrinfo")
    for text in ("192.168.1.20", "laptop.local", "fd77::1", "fe80::1", "::ffff:10.0.0.1"):
        with pytest.raises(Problem):
            typed(text, "127.0.0.1")
    offered = ["192.168.1.20:1", "127.0.0.1:2", "[fe80::1%1]:3", "[::ffff:10.0.0.1]:4"]
    assert addresses.dialable(addresses.parsed(offered), "127.0.0.1") == [Address("127.0.0.1", 2)]


def test_of_what_a_peer_claims_only_a_few_plain_addresses_are_kept():
    junk = ["ipc:///tmp/x", "example.org:80", "10.0.0.1:0", "0.0.0.0:5", "10.0.0.1:1;10.0.0.2:2"]
    assert addresses.claimed([*junk, "[::]:5", "[ff02::1]:5", "[fe80::1%a;b]:5"]) == []
    assert len(addresses.claimed([f"10.0.0.{n}:5" for n in range(1, 99)])) == 8
    assert len(addresses.claimed([f"[fd77::{n}]:5" for n in range(1, 99)])) == 4
    assert addresses.claimed(["[fe80::1%7]:5"]) == [Address("fe80::1", 5)]


def test_a_link_local_address_is_tried_on_each_of_our_adapters(computer):
    computer({"docker0": "fe80::d/64", "wlan0": "fe80::2/64"})
    assert [it.zone for it in addresses.dialable([Address("fe80::1", 5)], None)] == [2, 1]
    assert [it.zone for it in addresses.dialable([Address("fe80::1", 5, 1)], None)] == [1]
    computer({"wlan0": "192.168.1.20/24"})
    with pytest.raises(Problem, match="needs IPv6"):
        typed("fe80::1", None)


@pytest.mark.parametrize(
    "name", ["br-{}", "virbr{}", "utun{}", "VMware Virtual Ethernet Adapter for VMnet{}", "lab{}"]
)
def test_adapters_that_lead_nowhere_never_crowd_out_the_real_one(computer, name):
    bridges = {name.format(n): f"172.{17 + n}.0.1/16" for n in range(9)}
    offered = computer({"lo": "127.0.0.1/8", **bridges, "wlan0": "192.168.1.20/24"})
    assert offered[:2] == ["192.168.1.20", "172.17.0.1"]
    assert len(offered) == 8


def test_ipv6_alone_comes_before_a_bridge_and_in_place_of_loopback(computer):
    card = "fe80::2/64 fd77::2/64 fd77::3/64"
    assert computer({"lo": "127.0.0.1/8", "eth0": card}) == ["fd77::2", "fe80::2"]
    assert computer({"docker0": "172.17.0.1/16", "eth0": "fe80::2/64"})[0] == "fe80::2"
    assert computer({"utun0": "fe80::2/64"})[0] == "127.0.0.1"


def test_the_longest_offer_fits_a_note_and_release_1_gets_only_ipv4(computer):
    six = "fd77:1111:2222:{}333:4444:5555:6666:7777/64"
    hosts = computer({f"eth{n}": f"192.168.10{n}.200/24 {six.format(n)}" for n in range(1, 10)})
    texts = [str(Address(host, 65535)) for host in hosts]
    assert len(" ".join(texts)) <= CHAT_CHARACTERS
    assert addresses.only_ipv4(texts) == tuple(f"192.168.10{n}.200:65535" for n in range(1, 9))


def test_a_link_works_over_ipv6():
    try:
        addresses.check_interface("::1")
    except Problem:
        pytest.skip("this computer has no IPv6 loopback")
    host, guest = (SocketNetwork(secrets.token_bytes(32), "::1") for _end in range(2))
    with closing(host), closing(guest):
        host.listen(0)
        assert host.link_addresses() == ()
        guest.dial(host.key, host.all_link_addresses())
        guest.send(host.key, Knock(b""))
        heard = until(lambda: list(host.receive(0.1)), lambda: "nothing came")
    assert heard == [(guest.key, Knock(b""))]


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
