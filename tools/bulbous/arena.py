"""Plays many games in step, so that a network sees their decisions together: ten times faster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from bulbous_p2p.bots.registry import Bot
from bulbous_p2p.engine.contract import Decide, Move, Setup, View
from bulbous_p2p.engine.open_game import Decided, OpenGame
from bulbous_p2p.games.bulbous import scoring
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import Count
from bulbous_p2p.games.bulbous.bots.features import Features, features
from bulbous_p2p.games.bulbous.bots.options import Option, brisk_options, move_from
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.ruleset import LAST_ROUND
from bulbous_p2p.games.bulbous.state import Bulbous


@dataclass(frozen=True, eq=False)
class Policy:
    """A seat that a network plays."""

    weights: network.Weights
    temperature: float = 0
    options: Callable[[View[Bulbous]], list[Option]] = brisk_options


class Table:
    """A game that stops whenever a network has a choice."""

    longest = LAST_ROUND

    def __init__(self, setup: Setup, players: Sequence[Policy | Bot], rng: Random) -> None:
        self.game = OpenGame(Bulbous(setup))
        self.state = self.game.state
        self.players = players
        self.count = Count()
        self.moves: dict[int, Move] = {}
        self._rng = rng

    def next_decision(self) -> tuple[Policy, Decision] | None:
        game, state = self.game, self.state
        while isinstance(need := game.advance(self._rng), Decide):
            if state.settled or state.round > self.longest:
                break
            if not self.moves:
                self.before_decision()
            for seat in need.seats:
                if seat in self.moves:
                    continue
                view, player = game.view(seat), self.players[seat]
                if not isinstance(player, Policy):
                    self.moves[seat] = player.choose(view)
                elif len(choices := player.options(view)) == 1:
                    self.moves[seat] = move_from(view, choices)
                else:
                    self.count.catch_up(state)
                    return player, Decision(view, self.count, choices)
            game.resolve(Decided(self.moves))
            self.moves = {}
        self.count.catch_up(state)
        return None

    def before_decision(self) -> None:
        """For a table that keeps a record."""

    def win_shares(self) -> list[float]:
        """By seat. Partners each have their team's."""
        state = self.state
        winners = scoring.winners(state.rules, state.standing())
        share = len(state.rules.sides[0]) / len(winners)
        return [share * (seat in winners) for seat in range(state.players)]


T = TypeVar("T", bound=Table)


class Asked(NamedTuple, Generic[T]):
    table: T
    policy: Policy
    decision: Decision


class Answered(NamedTuple, Generic[T]):
    """The decisions that one network has just made. Their tables have not yet moved on."""

    asked: list[Asked[T]]
    seen: Features
    layers: network.Layers
    picks: np.ndarray


class Arena(Generic[T]):
    def __init__(self, tables: Iterator[T], size: int, seed: int) -> None:
        self._coming, self._size = tables, size
        self._noise = np.random.default_rng(seed)
        self.tables: list[T] = []
        self.ended: list[T] = []

    def step(self) -> list[Answered[T]]:
        """Make one decision at each table. Empty when every game has ended."""
        asked: list[Asked[T]] = []
        while len(asked) < self._size:
            table = self.tables.pop() if self.tables else next(self._coming, None)
            if table is None:
                break
            if found := table.next_decision():
                asked.append(Asked(table, *found))
            else:
                self.ended.append(table)
        self.tables = [it.table for it in asked]
        groups: dict[int, list[Asked[T]]] = {}
        for it in asked:
            groups.setdefault(id(it.policy.weights), []).append(it)
        return [self._answer(group) for group in groups.values()]

    def _answer(self, asked: list[Asked[T]]) -> Answered[T]:
        decisions = [it.decision for it in asked]
        seen = features(decisions)
        layers = network.forward(asked[0].policy.weights, seen)
        heat = np.array([it.policy.temperature for it in asked]).repeat(seen.sizes)
        # Ranking by score plus Gumbel noise draws the first option with the odds of a softmax.
        drawn = (-layers.scores - heat * self._noise.gumbel(size=len(heat))).tolist()
        start, picks = 0, []
        for table, _, (view, _, choices) in asked:
            order = sorted(range(len(choices)), key=drawn[start : start + len(choices)].__getitem__)
            table.moves[view.seat] = move_from(view, [choices[index] for index in order])
            picks.append(order[0])
            start += len(choices)
        return Answered(asked, seen, layers, np.array(picks))

    def play_all(self) -> Iterator[T]:
        """Each table, as its game ends."""
        while self.step() or self.ended:
            yield from self.ended
            self.ended = []
