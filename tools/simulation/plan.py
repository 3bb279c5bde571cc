"""What a seed decides before a run: the table, who can reach whom, and how bad things get."""

from dataclasses import dataclass
from random import Random

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup


@dataclass(frozen=True)
class Plan:
    setup: Setup
    runners: tuple[int, ...]
    """For each seat, the seat whose process plays it."""
    bot: str
    steps: int | None
    """When the faults stop. With None, they last until the game is over."""
    spectator: bool
    through_a_third: bool
    """The first two processes can never reach each other."""
    loss: float
    duplication: float
    delay: float
    """The longest that a message takes, in seconds. Each takes its own time, so they overtake."""
    trouble: float
    """The chance, at each decision, of a crash, a full disk or a partition."""
    cheats: tuple[int, ...]
    """The seats whose processes are dishonest. At least one other is honest."""
    offending: float
    """The chance, at each decision, that a cheat signs what it must not. With 0 they only lie."""

    @classmethod
    def drawn(cls, rng: Random) -> "Plan":
        players = rng.choice((2, 2, 3, 4))
        runners = list(range(players))
        if players > 2 and rng.random() < 0.3:
            runners[-1] = rng.randrange(players - 1)
        to_the_end = rng.random() < (0.3 if players == 2 else 0.1)
        processes = sorted(set(runners))
        cheats = rng.sample(processes, min(rng.choice((0, 0, 1, 2)), len(processes) - 1))
        return cls(
            _setup(rng, players),
            tuple(runners),
            bot="steady" if to_the_end else "random",
            steps=None if to_the_end else rng.randint(5, 90),
            spectator=rng.random() < 0.25,
            through_a_third=len(processes) > 2 and rng.random() < 0.5,
            loss=rng.choice((0, 0.05, 0.2, 0.4)),
            duplication=rng.choice((0, 0.1, 0.3)),
            delay=rng.choice((0.002, 0.05, 0.5, 2.0)),
            trouble=rng.choice((0.03, 0.1)) if to_the_end else rng.choice((0.1, 0.3, 0.6)),
            cheats=tuple(cheats),
            offending=rng.choice((0, 0.05, 0.3)) if cheats else 0,
        )


def _setup(rng: Random, players: int) -> Setup:
    if rng.random() < 0.5:
        big = "yes" if rng.random() < 0.1 else "no"
        return registry.find("bakugan").setup(players, season=rng.choice("123"), big=big)
    return registry.find("bulbous").setup(
        players,
        rules=rng.choice(("classic", "revised")),
        teams=rng.choice(("no", "yes")) if players == 4 else "no",
        symbol=rng.choice(("tossed", "circle", "triangle")) if players == 2 else "tossed",
    )
