import re
from contextlib import ExitStack, closing

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.net import discovery, mdns, table_info
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.mdns import Mdns
from bulbous_p2p.net.table_info import OtherVersion
from tests.net.cards import Kiosk, a_card, of_protocol
from tools.lab.processes import until


@pytest.fixture
def announce(interface):
    with ExitStack() as stack:

        def announce(raw):
            kiosk = stack.enter_context(closing(Kiosk(interface, raw)))
            advert = stack.enter_context(closing(Mdns(interface, (kiosk.address.port, None))))
            assert re.fullmatch("[a-z0-9-]+", advert.name)
            return kiosk

        yield announce


def names(browser):
    return [it.info.name for it in browser.tables()]


def test_long_dotted_and_duplicate_names_are_all_found(interface, announce):
    for table in (a_card("hi..."), a_card("hi...", key=a_card().key), a_card("Ї" * 24)):
        announce(table_info.to_bytes(table))
    with closing(Browser(interface)) as browser:
        until(lambda: names(browser) == ["hi...", "hi...", "Ї" * 24], lambda: names(browser))


def test_a_killed_host_leaves_the_list_though_its_advert_stays(interface, announce, monkeypatch):
    monkeypatch.setattr(discovery, "_REFRESH", 0.5)
    kiosk = announce(table_info.to_bytes(a_card()))
    with closing(Browser(interface)) as browser:
        until(browser.tables, lambda: "never listed")
        kiosk.close()
        until(lambda: not browser.tables(), lambda: "still listed")


def test_a_running_game_is_listed_once_after_the_open_tables(interface, announce):
    for seat in ("A", "B"):
        announce(table_info.to_bytes(a_card("Attic", table_id=bytes(32), key=a_card(seat).key)))
    announce(table_info.to_bytes(a_card()))
    with closing(Browser(interface)) as browser:
        until(lambda: len(browser.peers()) == 3, browser.peers)
        assert names(browser) == ["Kitchen", "Attic"]


def test_a_table_that_has_just_started_is_not_also_open(interface, announce, monkeypatch):
    monkeypatch.setattr(discovery, "_REFRESH", 1000)
    host = announce(table_info.to_bytes(a_card()))
    with closing(Browser(interface)) as browser:
        until(browser.tables, lambda: "never listed")
        host.raw = table_info.to_bytes(a_card(table_id=bytes(32)))
        announce(table_info.to_bytes(a_card(table_id=bytes(32), key=a_card("Guest").key)))
        until(lambda: len(browser.peers()) == 2, browser.peers)
        assert [it.info.started for it in browser.settled_tables()] == [True]


def test_another_version_is_refused_without_waiting_out_the_search(interface, announce):
    announce(of_protocol(99))
    with pytest.raises(OtherVersion, match="protocol 99"):
        discovery.search(interface, lambda listing: True, seconds=1000)


def test_finding_nothing_says_what_to_try(interface):
    with pytest.raises(Problem, match=r"(?s)No table answered within 0\.2 s.*bulbous join ADDRESS"):
        discovery.search(interface, lambda listing: True, seconds=0.2)


def test_mdns_that_cannot_start_is_named_as_the_cause(interface, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("No such device")

    monkeypatch.setattr("zeroconf.Zeroconf", refuse)
    with closing(Browser(interface)) as browser:
        until(lambda: browser.failure, lambda: "no failure")
        assert "not working on this computer: No such device" in discovery.nothing_found(browser, 5)


def test_the_advert_is_made_again_when_our_addresses_change(interface, monkeypatch):
    own = [interface]
    monkeypatch.setattr(mdns, "own_hosts", lambda given: [given] if given else list(own))
    monkeypatch.setattr(mdns, "_LOOK_FOR_CHANGES", 0.1)
    heard = set()
    with (
        closing(Mdns(None, (9, None))),
        closing(Mdns(interface, found=lambda name, found: heard.update(it.host for it in found))),
    ):
        until(lambda: interface in heard, lambda: heard)
        own[:] = ["127.0.0.1"]
        until(lambda: "127.0.0.1" in heard, lambda: heard)
