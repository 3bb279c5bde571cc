import socket
from contextlib import closing
from dataclasses import replace

import pytest

from bulbous_p2p import __version__
from bulbous_p2p.net import card
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.card import OtherVersion
from bulbous_p2p.table.charter import PROTOCOL
from tests.net.cards import Kiosk, a_card, of_protocol


def test_of_several_addresses_the_one_that_answers_is_kept(interface):
    with (
        socket.create_server((interface, 0)) as mute,
        closing(Kiosk(interface, b"SSH-2.0")) as other,
        closing(Kiosk(interface, card.to_bytes(a_card()))) as table,
    ):
        candidates = [Address(*mute.getsockname()), other.address, table.address]
        listing = card.fetch(candidates, interface, timeout=1000)
    assert (listing.address, listing.card) == (table.address, a_card())


@pytest.mark.parametrize(
    "raw",
    [b"", card.to_bytes(a_card())[:-1], card.to_bytes(a_card("\x1b[2J")), bytes(1_000_000)],
    ids=["empty", "cut", "escape codes", "huge"],
)
def test_what_is_not_a_card_is_no_table(interface, raw):
    with closing(Kiosk(interface, raw)) as kiosk:
        assert card.fetch([kiosk.address], interface, timeout=1000) is None


@pytest.mark.parametrize(
    ("theirs", "advice"), [(PROTOCOL + 1, "Upgrade your"), (PROTOCOL - 1, "host should upgrade")]
)
def test_another_protocol_is_refused_naming_both_and_who_should_upgrade(theirs, advice):
    with pytest.raises(OtherVersion, match=f"(?s)protocol {theirs},.* speaks {PROTOCOL}.*{advice}"):
        card.from_bytes(of_protocol(theirs))


@pytest.mark.parametrize(
    ("release", "advice"), [("99.0.0", "Upgrade your"), ("0.0.1", "host should upgrade")]
)
def test_so_is_another_revision_of_the_rules(release, advice):
    theirs = a_card(release=release, setup=replace(a_card().setup, revision=99))
    with pytest.raises(OtherVersion, match=f"(?s){release} .* {__version__} .*{advice}"):
        card.from_bytes(card.to_bytes(theirs))
