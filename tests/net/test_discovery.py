import re
from contextlib import ExitStack, closing

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.net import adapters, discovery, mdns, table_info
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.mdns import Announcement, Mdns, Service
from bulbous_p2p.net.table_info import OtherVersion
from tests.net.cards import Kiosk, a_card, of_protocol
from tools.lab.processes import until


@pytest.fixture
def announce(interface):
    with ExitStack() as stack:

        def announce(raw):
            kiosk = stack.enter_context(closing(Kiosk(interface, raw)))
            advert = stack.enter_context(closing(Mdns(interface, Announcement(kiosk.address.port))))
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


def test_two_tables_are_seen_without_waiting_for_held_back_answers(
    interface, announce, monkeypatch
):
    for name in ("Attic", "Kitchen"):
        announce(table_info.to_bytes(a_card(name)))
    with closing(Browser(interface)) as browser:
        until(lambda: len(browser.tables()) == 2, browser.tables)
    monkeypatch.setattr(discovery, "_STRAGGLERS", 1000)
    monkeypatch.setattr(discovery, "_ONE_SHOT", 2)  # the responders share this busy process
    monkeypatch.setattr(Mdns, "_on_change", lambda *arguments, **named: None)
    found = discovery.search(interface, lambda listing: True, seconds=100)
    assert [it.info.name for it in found] == ["Attic", "Kitchen"]


def test_a_table_is_found_where_a_firewall_drops_unicast_answers(interface, announce, monkeypatch):
    monkeypatch.setattr("bulbous_p2p.net.one_shot.Question.ask", lambda self: None)
    announce(table_info.to_bytes(a_card()))
    assert len(discovery.search(interface, lambda listing: True, seconds=100)) == 1


def test_a_table_of_release_1_is_not_sought_at_an_address_that_is_ours_too(interface, monkeypatch):
    tried = []
    monkeypatch.setattr(discovery, "fetch", lambda found, *rest: tried.append(found))
    monkeypatch.setattr(adapters, "listed", lambda: [adapters.loopback("127.17.0.1")])
    shared, its_own = Address("127.17.0.1", 9), Address("127.77.0.2", 9)
    with closing(Browser(interface)) as browser:
        browser.follow(Service("theirs", (shared, its_own)))
        assert until(lambda: tried, lambda: "never tried")[0] == (its_own,)


@pytest.mark.parametrize(
    ("asker", "answered"), [("127.0.0.9", True), ("10.77.0.2", False), ("fe80::2", False)]
)
def test_confined_to_loopback_only_loopback_is_answered(asker, answered):
    assert mdns.is_neighbour(asker, 2, [adapters.loopback()]) == answered


def test_finding_nothing_says_what_to_try(interface):
    with pytest.raises(Problem, match=r"(?s)No table answered within 0\.2 s.*bulbous join ADDRESS"):
        discovery.search(interface, lambda listing: True, seconds=0.2)


def test_mdns_that_cannot_start_is_named_as_the_cause(interface, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("No such device")

    monkeypatch.setattr("zeroconf.Zeroconf.__init__", refuse)
    with closing(Browser(interface)) as browser:
        until(lambda: browser.failure, lambda: "no failure")
        assert "not working on this computer: No such device" in discovery.nothing_found(browser, 5)


def test_the_advert_is_made_again_when_our_addresses_change(interface, monkeypatch):
    own = [interface]
    monkeypatch.setattr(adapters, "in_use", lambda given: [adapters.loopback(given or own[0])])
    monkeypatch.setattr(mdns, "_LOOK_FOR_CHANGES", 0.1)
    heard = set()
    with (
        closing(Mdns(None, Announcement(9))),
        closing(Mdns(interface, found=lambda it: heard.update(at.host for at in it.addresses))),
    ):
        until(lambda: interface in heard, lambda: heard)
        own[:] = ["127.0.0.1"]
        until(lambda: "127.0.0.1" in heard, lambda: heard)
