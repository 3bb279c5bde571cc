"""What a seed decides before a run: the table, who can reach whom, and how bad things get."""

from dataclasses import dataclass
from random import Random

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from tools.simulation import high_card

NAMES = ("Ana", "Rui", "Olha", "Taras")


@dataclass(frozen=True)
class Plan:
    setup: Setup
    bots: int
    """How many seats the host gives to bots."""
    bot: str
    """How the people play."""
    games: int
    """All but the last are played to the end."""
    steps: int | None
    """Of the last game, when the faults stop. With None, they last until it is over."""
    code: str | None
    spectator: bool
    through_a_third: bool
    """Two guests can never reach each other."""
    loss: float
    duplication: float
    delay: float
    """The longest that a message takes, in seconds. Each takes its own time, so they overtake."""
    trouble: float
    """The chance, at each decision, of a crash, a full disk or a partition."""
    cheats: tuple[str, ...]
    """Whose computers are dishonest. At least one other is honest."""
    offending: float
    """The chance, at each decision, that a cheat signs what it must not. With 0 they only lie."""

    host = NAMES[0]

    @property
    def names(self) -> tuple[str, ...]:
        return NAMES[: self.setup.players - self.bots]

    @classmethod
    def drawn(cls, rng: Random, small: bool = False) -> "Plan":
        players = rng.choice((2, 2, 3, 4))
        setup, bots = _setup(rng, players), int(players > 2 and rng.random() < 0.3)
        if small:
            setup = high_card.GAME.setup(players)
        people = NAMES[: players - bots]
        is_quick = setup.game != "bulbous"
        games = 2 if rng.random() < (0.3 if is_quick else 0.03) else 1
        to_the_end = small or rng.random() < (0.3 if players == 2 else 0.1)
        is_long = (to_the_end or games > 1) and not small
        cheats = rng.sample(people, min(rng.choice((0, 0, 1, 2)), len(people) - 1))
        return cls(
            setup,
            bots,
            bot="steady" if is_long else "random",
            games=games,
            steps=None if to_the_end else rng.randint(5, 90),
            code="7GK2-M9XD-4QPA" if rng.random() < 0.1 else None,
            spectator=rng.random() < 0.25,
            through_a_third=len(people) > 2 and rng.random() < 0.5,
            loss=rng.choice((0, 0.05, 0.2, 0.4)),
            duplication=rng.choice((0, 0.1, 0.3)),
            delay=rng.choice((0.002, 0.05, 0.5, 2.0)),
            trouble=rng.choice((0.03, 0.1)) if is_long else rng.choice((0.1, 0.3, 0.6)),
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
