"""Real sessions on loopback, in this process. They share a data folder, as on one computer."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bulbous_p2p.engine import registry
from bulbous_p2p.net import discovery
from bulbous_p2p.net.sockets import SocketNetwork
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import Answer
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.updates import AtTable, Closed, InLobby, Notice
from tools.lab.processes import PATIENCE, until


class Client:
    """Keeps every update. Each `until` goes on from where the last one stopped."""

    def __init__(self, session):
        self.session, self.seen = session, []
        self.table = self.lobby = None

    def until(self, kind, holds=lambda update: True):
        while True:
            self.seen.append(update := self.session.updates.get(timeout=PATIENCE))
            if isinstance(update, AtTable):
                self.table = update
            elif isinstance(update, InLobby):
                self.lobby = update
            if isinstance(update, kind) and holds(update):
                return update
            assert not isinstance(update, Closed), update

    def seats(self, *names):
        return self.until(InLobby, lambda it: tuple(s and s.name for s in it.seats) == names)

    def prompted(self):
        return self.until(AtTable, lambda it: it.prompt)

    def move(self):
        """Answer the open prompt with the first legal move."""
        self.session.send(Answer(self.table.prompt, self.table.view.moves()[0]))

    def sees(self, seat, presence):
        return self.until(AtTable, lambda it: it.seats[seat].presence == presence)

    def finishes(self):
        return self.until(AtTable, lambda it: it.finished)

    def notice(self):
        return self.until(Notice).text

    def problem(self):
        return self.until(Closed).problem


class Caller:
    """A changed client, which sends whatever the test likes."""

    def __init__(self, interface, listing, transport=None):
        self.network = SocketNetwork(transport or secrets.token_bytes(32), interface)
        self.network.dial(listing.info.key, [str(listing.link)])
        self.key, self.table, self.heard = self.network.links.key, listing.info.key, []

    def send(self, *messages):
        for message in messages:
            self.network.send(self.table, message)

    def until(self, kind):
        deadline = time.monotonic() + PATIENCE
        while not (found := [it for it in self.heard if isinstance(it, kind)]):
            assert time.monotonic() < deadline
            self.heard += [message for _key, message in self.network.receive(1)]
        return found[0]


class Party:
    def __init__(self, interface):
        self.interface = interface
        self._clients, self._callers = [], []

    def _add(self, session):
        self._clients.append(Client(session))
        return self._clients[-1]

    def me(self, name, **options):
        return SeatOptions(name, interface=self.interface, pace=0, **options)

    def host(self, game="bulbous", players=2, auto=None, options=None, **table):
        setup = registry.find(game).setup(players, **(options or {}))
        host = self._add(start.host(setup, self.me("Ana", auto=auto), port=0, **table))
        self.address = host.until(InLobby).addresses[0]
        return host

    def play(self):
        return self._add(start.play(registry.find("bulbous").setup(2), self.me("Solo")))

    def listing(self, address=None):
        return discovery.look_up(address or self.address, self.interface, PATIENCE)

    def peers(self, count):
        """Every seat of the running game, found by mDNS."""
        browser = discovery.Browser(self.interface)

        def started():
            found = {it.info.key: it for it in browser.peers() if it.info.started}
            return len(found) == count and list(found.values())

        try:
            return until(started, browser.peers)
        finally:
            browser.close()

    def join(self, name, code=None, at=None, **options):
        return self._add(start.join(at or self.listing(), self.me(name, **options), code))

    def watch(self, listing=None, code=None):
        return self._add(start.watch(listing or self.listing(), self.me("Watcher"), code))

    def resume(self, path: Path, **options):
        return self._add(start.resume(path, self.me("Anyone", **options)))

    def caller(self, listing=None, transport=None):
        self._callers.append(Caller(self.interface, listing or self.listing(), transport))
        return self._callers[-1]

    def at_first_decision(self, **table):
        ana = self.host(**table)
        rui = self.join("Rui", ana.lobby.code)
        ana.prompted()
        rui.prompted()
        return ana, rui

    def close(self):
        for caller in self._callers:
            caller.network.close()
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda client: client.session.leave(), self._clients))
