import socket
from contextlib import closing
from dataclasses import replace

import pytest

from bulbous_p2p import __version__
from bulbous_p2p.net import table_info
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.fetching import fetch
from bulbous_p2p.net.table_info import OtherVersion
from bulbous_p2p.table.versions import V1, VERSIONS
from tests.net.cards import Kiosk, a_card, of_protocol


def test_of_several_addresses_the_one_that_answers_is_kept(interface):
    with (
        socket.create_server((interface, 0)) as mute,
        closing(Kiosk(interface, b"SSH-2.0")) as other,
        closing(Kiosk(interface, table_info.to_bytes(a_card()))) as table,
    ):
        candidates = [Address(*mute.getsockname()), other.address, table.address]
        listing = fetch(candidates, interface, timeout=1000)
    assert (listing.address, listing.info) == (table.address, a_card())


@pytest.mark.parametrize("stranger", [table_info.to_bytes(a_card("Attic")), of_protocol(99)])
def test_an_answer_counts_only_if_it_is_from_the_peer_that_was_sought(interface, stranger):
    with (
        closing(Kiosk(interface, stranger)) as wrong,
        closing(Kiosk(interface, table_info.to_bytes(a_card()), delay=0.1)) as slow,
    ):
        listing = fetch([wrong.address, slow.address], interface, 1000, a_card().key)
    assert listing.address == slow.address


def test_a_refusal_ends_the_attempt_at_once(interface):
    with socket.create_server((interface, 0)) as closed:
        address = Address(*closed.getsockname())
    assert fetch([address], interface, timeout=1000) is None


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        table_info.to_bytes(a_card())[:-1],
        table_info.to_bytes(a_card("\x1b[2J")),
        bytes(1_000_000),
    ],
    ids=["empty", "cut", "escape codes", "huge"],
)
def test_what_is_not_a_card_is_no_table(interface, raw):
    with closing(Kiosk(interface, raw)) as kiosk:
        assert fetch([kiosk.address], interface, timeout=1000) is None


@pytest.mark.parametrize(
    ("theirs", "advice"),
    [(max(VERSIONS) + 1, "Upgrade your"), (V1.number - 1, "host should upgrade")],
)
def test_another_protocol_is_refused_naming_both_and_who_should_upgrade(theirs, advice):
    with pytest.raises(
        OtherVersion, match=f"(?s)protocol {theirs},.* speaks {max(VERSIONS)}.*{advice}"
    ):
        table_info.from_bytes(of_protocol(theirs))


@pytest.mark.parametrize(
    ("release", "advice"), [("99.0.0", "Upgrade your"), ("0.0.1", "host should upgrade")]
)
def test_so_is_another_revision_of_the_rules(release, advice):
    theirs = a_card(release=release, setup=replace(a_card().setup, revision=99))
    with pytest.raises(OtherVersion, match=f"(?s){release} .* {__version__} .*{advice}"):
        table_info.from_bytes(table_info.to_bytes(theirs))
