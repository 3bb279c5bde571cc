"""Tries a kit against each of the ready ones, with the same bot in both seats."""

from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.engine.contract import Move, Setup
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.ruleset import rule_set

GAMES = 100
"""Against each ready kit. Over all six, a share is then good to about 4 points either way."""


def duel_of(setup: Setup) -> Setup:
    """The same rules, for two players who toss for the first turn."""
    return GAME.setup_at(setup.revision, 2, {**dict(setup.options), "first": "tossed"})


def share_won(match: Match, games: int) -> float:
    """By the first of the match's bots."""
    results = (match.play(number)[1] for number in range(games))
    return sum((it.seats[0] in it.winners) / len(it.winners) for it in results) / games


def trial(kit: Move, setup: Setup, games: int, level: str = "steady") -> dict[str, float]:
    """The share of games won against each ready kit. The seeds are fixed, so a trial repeats."""
    return {
        name: share_won(Match(duel_of(setup), (level, level), seed, (kit, rival)), games)
        for seed, (name, rival) in enumerate(kits.ready(rule_set(setup)).items())
    }
