"""What Bakugan adds to the coach."""

from random import Random

from bulbous_p2p.coach.advisers import Adviser
from bulbous_p2p.engine.contract import Secret
from bulbous_p2p.engine.open_game import NEVER_OPENED, OpenGame
from bulbous_p2p.games.bakugan.bots.guessing import guess
from bulbous_p2p.games.bakugan.state import Bakugan


class BakuganAdviser(Adviser[Bakugan]):
    def guess_seals(self, game: OpenGame[Bakugan], rng: Random) -> None:
        for seat, seals in enumerate(game.seals):
            if NEVER_OPENED in seals.values():
                kit = guess(game.view((seat + 1) % len(game.seals)), rng)[seat]
                seals.update({slot: Secret((kit[slot].name,)) for slot in seals})


ADVISER = BakuganAdviser()
