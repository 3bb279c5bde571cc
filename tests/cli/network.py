"""Real processes on loopback, out of earshot of other tests."""

import os
import re
import secrets

import pytest

from tests.net.loopback import own_address
from tools.lab.namespaces import Namespace, Unavailable
from tools.lab.processes import Player

AUTO = ("--auto", "steady")

posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals or terminals")


class Network:
    """A network namespace if we may make one. If not, an address and a table name of its own."""

    def __init__(self, folder):
        self._folder, self._players = folder, []
        self.table = f"T{secrets.token_hex(4)}"
        try:
            self._namespace, self.interface = Namespace(), "127.0.0.1"
        except Unavailable as lack:
            self._namespace, self.interface, self._lack = None, own_address(), lack

    def needs_silence(self):
        if not self._namespace:
            pytest.skip(f"other tests' tables would be heard without a namespace ({self._lack})")

    @property
    def the_table(self):
        """The argument with which mDNS finds the table: none, if it is sure to be the only one."""
        return () if self._namespace else (self.table,)

    def player(self, name):
        enter = self._namespace.enter if self._namespace else ()
        self._players.append(Player(name, self._folder, enter, self.interface))
        return self._players[-1]

    def players(self, *names):
        return [self.player(name) for name in names]

    def host(self, player, *options):
        """Returns the address on the host's screen."""
        player.sit("host", "--table", self.table, *options)
        return self.address_of(player.latest)

    def address_of(self, process):
        return process.expect(rf"{re.escape(self.interface)}:\d+\b(?=[\s\"])")[0]

    def close(self):
        for player in self._players:
            player.close()
        if self._namespace:
            self._namespace.close()


def program(player, *arguments):
    """A seat that takes its moves from `play`, so that a test can hold the game where it likes."""
    return player.run(*arguments, "--json", "--name", player.name, "--out", player.out)


def play(process, moves):
    """Make this many moves, and stop at the next prompt."""
    process.type(*["0"] * moves)
    for _prompt in range(moves + 1):
        process.expect('"type": "prompt"')
