"""Sets a game of Bulbous up just so, and plays it in the words of an open record."""

from random import Random

import pytest

from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.pieces import CREATURES


def move(text):
    verb, *names = text.split()
    return moves.PASS if verb == "pass" else getattr(moves, verb)(*names)


class Stage:
    """Four seats are red, blue, green and yellow. Of two, seat 0 is Triangle."""

    def __init__(self, players=4, governor=0, active=None, **options):
        self.state = GAME.start(GAME.setup(players, **options))
        self.game = OpenGame(self.state)
        self.hands = self.game.hands
        self._luck = Random(0)
        self._given = set()
        self.state.tossed(governor)
        self.game.advance(self._luck)
        if active is None:
            active = [" ".join(f"{colour}-4" for colour in own) for own in self.state.colours]
        if active:
            self.play(*(f"activate {names}" for names in active))

    @property
    def asked(self):
        return self.state.need.topic, *self.state.need.seats

    def give(self, seat, cards):
        """Put these cards in a hand, in exchange for others, wherever they are."""
        self._given.update(cards.split())
        hand = self.hands[seat]
        for card in cards.split():
            if card not in hand:
                [place] = [
                    p for p in (*self.hands, self.game.pile, self.state.discards) if card in p
                ]
                spare = next((c for c in hand if c not in self._given), None)
                spare = spare or next(c for c in hand if c not in cards.split())
                place[place.index(card)], hand[hand.index(spare)] = spare, card

    def play(self, *texts):
        """One move for each seat that must decide."""
        self.game.decide(dict(zip(self.state.need.seats, map(move, texts), strict=True)))
        self.game.advance(self._luck)

    def refusal(self, attempt, seat=None):
        """The code with which a move is refused."""
        seat = self.state.need.seats[0] if seat is None else seat
        with pytest.raises(Illegal) as refused:
            self.game.view(seat).check(move(attempt) if isinstance(attempt, str) else attempt)
        return refused.value.code

    def target(self, creature=None):
        """Begin a trick, unless a declared order already has."""
        if self.state.phase == "target":
            order = sorted((c.name for c in self.state.waiting), key=lambda name: name != creature)
            self.play(" ".join(["target", *order[: self.state.targets_due()]]))
        assert creature in (None, self.state.contested.name)

    def trick(self, creature=None, bets=None):
        """Each seat in `bets` is given those cards and bets them. The others swap a card."""
        bets = bets or {}
        self.target(creature)
        for seat, cards in bets.items():
            self.give(seat, cards)
        for _ in range(self.state.players):
            seat = self.state.turn
            spare = min(self.hands[seat], key=self._given.__contains__)
            self.play(f"bet {bets[seat]}" if seat in bets else f"swap {spare}")

    def win(self, creature, seat):
        self.trick(creature, {seat: creature[0].upper() + "9"})

    def finish_round(self):
        """Nobody bets in the tricks that are left."""
        current = self.state.round
        while self.state.round == current and self.state.phase in ("target", "action"):
            self.trick()

    def put(self, creature, *seats):
        """Place bulbs without playing for them."""
        self.state.bulbs[CREATURES[creature]] = seats

    def keep_in_reserve(self, seat, names):
        self.state.reserves[seat] = tuple(CREATURES[name] for name in names.split())

    def bulbs(self, creature):
        return self.state.bulbs[CREATURES[creature]]

    def told(self, kind):
        return [event for event in self.state.log if isinstance(event, kind)]

    def offered(self, seat):
        """The creatures of each activation that a seat may choose."""
        return {" ".join(option.secrets[0].words) for option in self.game.view(seat).moves()}
