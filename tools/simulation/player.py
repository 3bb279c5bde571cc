"""The person at a simulated computer, who does what the screen and the others in the room say."""

from pathlib import Path
from typing import Protocol

from bulbous_p2p.bots.registry import Bot
from bulbous_p2p.session.commands import AddBot, Answer, AskRematch, Say
from bulbous_p2p.session.updates import AtTable, Update
from bulbous_p2p.store import transcript
from bulbous_p2p.store.journal import read_seat
from bulbous_p2p.table.charter import Charter
from tools.simulation.computer import Computer
from tools.simulation.lan import Port
from tools.simulation.plan import Plan

PATIENCE = 40
"""Seconds after which a player gives up on a lobby, or asks a friend for the transcript."""


class Room(Protocol):
    """What the players know by talking to each other."""

    plan: Plan
    resting: bool

    def wants_another_game(self) -> bool: ...

    def is_dead(self, charter: Charter) -> bool:
        """Whether a seat was lost before its keys were stored, so that the game cannot begin."""

    def whole_game(self, charter: Charter) -> list[bytes]:
        """The entries of a friend who has finished it, if one has."""

    def before_decision(self, computer: Computer) -> None: ...


class Player:
    def __init__(self, room: Room, computer: Computer, bot: Bot, plays: bool) -> None:
        self.room, self.computer, self.plays = room, computer, plays
        self._lan, self._bot = computer.lan, bot
        self._seen: object = None
        self._since = 0.0
        self._finished: set[bytes] = set()
        computer.watcher = self._notice
        self._lan.after(self._lan.rng.uniform(0, 1 if plays else 20), self._each_second)

    def _notice(self, update: Update) -> None:
        if isinstance(update, AtTable) and update.prompt:
            self._lan.after(self._lan.rng.uniform(0, 0.05), self._decide)

    def _decide(self) -> None:
        """A seat asked again after a crash may well choose another move."""
        table = self.computer.table
        if table and table.view and table.prompt and not self.room.resting:
            self.room.before_decision(self.computer)
            self.computer.send(Answer(table.prompt, self._bot.choose(table.view)))

    def _each_second(self) -> None:
        self._lan.after(1, self._each_second)
        computer, room = self.computer, self.room
        game, lobby = computer.game, computer.lobby
        seen = computer.machine, game and game.peer.referee.step, bool(lobby)
        if seen != self._seen:
            self._seen, self._since = seen, self._lan.now
        is_bored = self._lan.now - self._since > PATIENCE * self._lan.rng.uniform(1, 2)
        if computer.machine is None:
            self.come_in()
        elif game and computer.table and computer.table.finished:
            self._finished.add(game.charter.table_id)
            if room.wants_another_game() and self._lan.rng.random() < 0.5:
                computer.leave() if is_bored else computer.send(AskRematch())
        elif is_bored and (not game or room.is_dead(game.charter) or room.whole_game(game.charter)):
            computer.leave()
        elif lobby and lobby.hosting:
            if sum(1 for it in lobby.seats if it and it.runner is not None) < room.plan.bots:
                computer.send(AddBot("random"))
        elif self.plays and self._lan.rng.random() < 0.02:
            computer.send(Say("olá"))

    def come_in(self) -> None:
        computer, plan = self.computer, self.room.plan
        if computer.machine:
            return
        ports = [it for it in self._lan.ports.values() if it.advert and self._can_reach(it)]
        lobbies = [it for it in ports if it.advert and not it.advert.table_id]
        if not self.plays:
            if ports:
                computer.visit(self._lan.rng.choice(ports), plan.code, to_sit=False)
        elif last := self._last_game():
            path, charter = last
            is_stuck = self._lan.rng.random() < 0.2
            computer.resume(path, self.room.whole_game(charter) if is_stuck else ())
        elif lobbies:
            computer.visit(lobbies[0], plan.code)
        elif computer.name == plan.host:
            computer.host(plan.setup, plan.bots, plan.code)

    def _can_reach(self, port: Port) -> bool:
        return self._lan.cut_until.get((self.computer.name, port.name), 0) <= self._lan.now

    def _last_game(self) -> tuple[Path, Charter] | None:
        """Unless it is dead, or over with another to be played."""
        for path in reversed(self.computer.seat_files()):
            charter = read_seat(self.computer.disk, path)[2]
            if not self.room.is_dead(charter):
                is_over = charter.table_id in self._finished and self.room.wants_another_game()
                return None if is_over else (path, charter)
        return None

    def spoil_transcript(self, backups: dict[Path, bytes]) -> Path | None:
        """Cut or alter that of the latest game, or put back an older copy."""
        disk, rng = self.computer.disk, self._lan.rng
        last = self._last_game()
        if last is None or last[1].table_id in self._finished:
            return None
        path = last[0].with_suffix(transcript.SUFFIX)
        if not disk.exists(path):
            return None
        data = disk.read(path)
        at, stale, backups[path] = rng.randint(0, len(data)), backups.get(path, b""), data
        disk.put(path, rng.choice((stale, data[:at], data[:at] + b"?" + data[at + 1 :])))
        return path
