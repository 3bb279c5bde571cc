"""Counts cards: what the public history says about where each hidden card is."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from bulbous_p2p.engine.contract import Card, Event, SeatReplaced
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.pieces import COLOURS, CREATURES, DECK, PLAYABLE
from bulbous_p2p.games.bulbous.state import Bulbous

SEATS = 4
PILE = SEATS
CARD_INDEX = {card: index for index, card in enumerate(DECK)}
CREATURE_INDEX = {name: index for index, name in enumerate(CREATURES)}

# How far a move shakes the belief that a player has (more) cards for the contested creature.
_AFTER_BET, _AFTER_SWAP, _AFTER_PASS = 0.25, 0.15, 0.6
_DOUBT = {
    (colour, factor): np.array([factor if c in PLAYABLE[colour] else 1 for c in DECK], np.float32)
    for colour in COLOURS
    for factor in (_AFTER_BET, _AFTER_SWAP, _AFTER_PASS)
}


class Count:
    """A spectator's notes on one game. They come from its log alone, and only grow with it."""

    def __init__(self) -> None:
        self.where = np.zeros((SEATS + 1, len(DECK)), np.float32)
        """For each seat and the pile, a weight for each card. A card on show has none."""
        self.bulbs = np.zeros((len(CREATURES), SEATS), np.float32)
        self.habits = np.zeros((SEATS, 4), np.float32)
        """Each seat's bets, swaps, passes, and cards bet."""
        self.bonuses = [0] * SEATS
        """Each seat's score, apart from its bulbs."""
        self._read = 0
        self._held = [0] * (SEATS + 1)
        self._old_pile = (0, self.where[PILE].copy())
        self._colour = COLOURS[0]
        self._turns = 0
        self._unopposed: int | None = None
        self._newcomers: tuple[int, ...] = ()

    def catch_up(self, state: Bulbous) -> None:
        for event in state.log[self._read :]:
            self._note(event, state)
        self._read = len(state.log)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.where, twin.bulbs = self.where.copy(), self.bulbs.copy()
        twin.habits, twin.bonuses = self.habits.copy(), self.bonuses.copy()
        twin._held = self._held.copy()
        return twin

    def _note(self, event: Event, state: Bulbous) -> None:
        # Seats that are replaced together are logged one after the other.
        self._newcomers = (*self._newcomers, event.seat) if isinstance(event, SeatReplaced) else ()
        match event:
            case events.Drew():
                self._draw(event.seat, event.count)
            case events.BetPlaced():
                self.habits[event.seat, 0] += 1
                self.habits[event.seat, 3] += event.count
                # With nobody left to beat, a small bet says nothing about the rest of the hand.
                self._unopposed = event.seat if self._turns == state.players - 1 else None
            case events.Swapped():
                self.habits[event.seat, 1] += 1
                self._show(event.seat, event.cards)
                self._keep_out(event.seat, _AFTER_SWAP)
            case events.Passed():
                self.habits[event.seat, 2] += 1
                self._keep_out(event.seat, _AFTER_PASS)
            case events.TrickBegan():
                self._colour, self._turns = CREATURES[event.creature].colour, 0
            case events.BetsRevealed():
                for seat, cards in event.bets:
                    self._show(seat, cards)
                    if seat != self._unopposed:
                        self.where[seat] *= _DOUBT[self._colour, _AFTER_BET]
            case events.TrickEnded() if event.placed:
                self.bulbs[CREATURE_INDEX[event.creature], event.winner] += 1
                if event.completed:
                    for seat, score in enumerate(state.scores()):
                        self.bonuses[seat] = score.total - score.bulbs
            case events.Discarded():
                self._show(event.seat, event.cards)
            case events.TieBreaksRevealed():
                for seat, cards in event.added:
                    self._show(seat, cards)
            case events.PileShuffled():
                self._old_pile = (self._held[PILE], self.where[PILE].copy())
                self._held[PILE] = len(event.cards)
                self.where[PILE] = 0
                self.where[PILE, [CARD_INDEX[card] for card in event.cards]] = 1
            case SeatReplaced():
                self.habits[event.seat] = 0
                self._mix([*set(self._newcomers), PILE])

    def _mix(self, places: list[int]) -> None:
        """Each card that any of them may have held is now as likely in one as in another."""
        weights, held = self.where[places], np.array(self._held)[places, None]
        pool = (weights * held / (weights.sum(1, keepdims=True) + 1e-9)).sum(0)
        last, old_pile = self._old_pile
        if last:
            pool += old_pile * (last / old_pile.sum())
        self.where[places] = pool * held / (pool.sum() + 1e-9)

    def _show(self, seat: int, cards: Iterable[Card]) -> None:
        for card in cards:
            self.where[:, CARD_INDEX[card]] = 0
            self._held[seat] -= 1

    def _keep_out(self, seat: int, factor: float) -> None:
        self._turns += 1
        self.where[seat] *= _DOUBT[self._colour, factor]

    def _draw(self, seat: int, count: int) -> None:
        hand, pile = self.where[seat], self.where[PILE]
        hand *= self._held[seat] / (hand.sum() + 1e-9)
        self._held[seat] += count
        # A draw that a reshuffle interrupted began with the last cards of the old pile.
        last, old_pile = self._old_pile
        if last:
            hand += old_pile * (last / old_pile.sum())
            self._old_pile = (0, old_pile)
        hand += pile * ((count - last) / (pile.sum() + 1e-9))
        self._held[PILE] -= count - last


class Counter:
    """Keeps a count from one decision to the next, so that each event is read once."""

    def __init__(self) -> None:
        self._count = Count()
        self._counted: list[Event] = []

    def at(self, state: Bulbous) -> Count:
        """It starts again for another game, or an earlier moment of this one."""
        if state.log[: len(self._counted)] != self._counted:
            self._count = Count()
        self._count.catch_up(state)
        self._counted = list(state.log)
        return self._count
