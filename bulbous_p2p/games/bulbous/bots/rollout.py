"""Plays a move in a guessed deal, and then the rest of its trick, in many games at once."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import Deal, Decide, Move, Open, Secret, Shuffle, View
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.bots import network
from bulbous_p2p.games.bulbous.bots.counting import Count
from bulbous_p2p.games.bulbous.bots.options import move_from, options
from bulbous_p2p.games.bulbous.bots.position import Decision
from bulbous_p2p.games.bulbous.bots.sampling import Guess
from bulbous_p2p.games.bulbous.moves import legal
from bulbous_p2p.games.bulbous.state import Bulbous


class Rollout:
    """It stops at the first decision after the trick, or after the creatures are activated."""

    def __init__(self, view: View[Bulbous], count: Count, guess: Guess, move: Move) -> None:
        self.state = view.state.copy()
        self.hands = [hand.copy() for hand in guess.hands]
        self.moves = {view.seat: move}
        self.taker: int | None = None
        self._count = count.copy()
        self._pile, self._luck = guess.pile.copy(), guess.luck
        self._sealed = {seat: Secret(cards=cards) for seat, cards in guess.bets.items()}
        self._done = False
        if self.state.phase == "activate":
            # When a newcomer is asked, the others may have sealed their creatures already.
            for seat in range(self.state.players):
                if self.state.vacancies(seat):
                    [self._sealed[seat]] = next(legal(self.state, seat, ())).secrets

    def next_decision(self) -> Decision | None:
        """Play on until a seat has a choice. Its move then belongs in `moves`."""
        state = self.state
        while not self._done and isinstance(state.need, Decide):
            for seat in state.need.seats:
                if seat not in self.moves:
                    view = View(state, seat, tuple(self.hands[seat]), {})
                    if len(choices := options(view)) > 1:
                        self._count.catch_up(state)
                        return Decision(view, self._count, choices)
                    self.moves[seat] = move_from(view, choices)
            self._make_moves()
        return None

    def _make_moves(self) -> None:
        state = self.state
        told, activating = len(state.log), state.phase == "activate"
        for seat, move in self.moves.items():
            for card in move.spent:
                self.hands[seat].remove(card)
            if move.secrets:
                [self._sealed[seat]] = move.secrets
        state.decided({seat: move.act for seat, move in self.moves.items()})
        self.moves = {}
        self._serve_needs()
        self._done = activating or state.settled
        for event in state.log[told:]:
            if isinstance(event, events.TrickEnded):
                self._done, self.taker = True, event.winner

    def _serve_needs(self) -> None:
        state = self.state
        while True:
            match state.need:
                case Deal(to):
                    for seat in to:
                        self.hands[seat].append(self._pile.pop())
                    state.dealt()
                case Open(slots):
                    state.opened({seat: {slot: self._sealed[seat]} for seat, slot in slots})
                case Shuffle(cards):
                    self._pile = sorted(cards, key=self._luck.__getitem__)
                    state.shuffled()
                case _:
                    return


def play_out(rollouts: Sequence[Rollout], weights: network.Weights) -> None:
    """In step, so that the network sees their decisions together."""
    while asked := [(it, decision) for it in rollouts if (decision := it.next_decision())]:
        rankings = network.ranked(weights, [decision for _, decision in asked])
        for (rollout, (view, _, _)), ranking in zip(asked, rankings, strict=True):
            rollout.moves[view.seat] = move_from(view, ranking)
        rollouts = [rollout for rollout, _ in asked]
