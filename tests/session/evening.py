"""Simulated computers whose seats are played by bots, on a LAN with no faults but the test's."""

from random import Random

from bulbous_p2p.engine import registry
from tools.simulation.computer import Computer
from tools.simulation.lan import Lan
from tools.simulation.plan import NAMES

CODE = "7GK2-M9XD-4QPA"


class Evening:
    def __init__(self, seed=0, game="bakugan", **options):
        self.lan, self._game, self._options = Lan(Random(seed)), game, options

    def computer(self, name, **options):
        return Computer(self.lan, name, **{"auto": "steady", "pace": 0.2, **options})

    def host(self, players, seat=None, **table):
        setup = registry.find(self._game).setup(players, **self._options)
        return self.computer("Ana", **seat or {}).host(setup, **table)

    def gather(self, players, seat=None, **table):
        """Returns the computers, by seat, once the game has begun."""
        computers = [host := self.host(players, seat, **table)]
        for name in NAMES[1 : players - table.get("bots", 0)]:
            computers.append(self.computer(name, **seat or {}).visit(host.port, table.get("code")))
            self.until(lambda: computers[-1].lobby or computers[-1].table)
        self.until(lambda: all(it.table and it.table.words for it in computers))
        return computers

    def finish(self, computers):
        self.until(lambda: all(it.table and it.table.finished for it in computers))
        return computers

    def until(self, holds, seconds=2000):
        assert self.lan.run_until(holds, seconds)
