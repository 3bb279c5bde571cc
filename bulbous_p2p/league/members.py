"""Each player's record over many games: outcomes, scores, streaks and opponents."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from bulbous_p2p.audit.results import LOSSES, GameResult, Outcome, SeatResult


@dataclass(slots=True)
class HeadToHead:
    """How often a player placed above, level with and below one opponent."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind

    def __add__(self, other: "HeadToHead") -> "HeadToHead":
        return HeadToHead(
            self.ahead + other.ahead, self.level + other.level, self.behind + other.behind
        )

    def __str__(self) -> str:
        return f"{self.ahead}-{self.level}-{self.behind}"


@dataclass(slots=True)
class Member:
    key: str
    bot: bool = False
    hosted: bool = True
    """In every game, it was a bot that another seat ran."""
    names: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    best_score: int | None = None
    streak: int = 0
    """The wins since the last loss."""
    best_streak: int = 0
    against: dict[str, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))
    """By the opponent's key."""

    @property
    def wins(self) -> int:
        return self.outcomes["won"]

    @property
    def losses(self) -> int:
        return sum(self.outcomes[outcome] for outcome in LOSSES)

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def known_as(self) -> list[str]:
        """The most used first."""
        return sorted(self.names, key=lambda name: (-self.names[name], name))

    @property
    def name(self) -> str:
        return self.known_as[0]

    def add(self, seat: SeatResult, result: GameResult) -> None:
        self.bot |= seat.runner is not None
        self.hosted &= seat.is_hosted_bot
        self.names[seat.name] += 1
        self.outcomes[seat.outcome] += 1
        if seat.total is not None and (self.best_score is None or seat.total > self.best_score):
            self.best_score = seat.total
        self.streak = 0 if seat.outcome in LOSSES else self.streak + (seat.outcome == "won")
        self.best_streak = max(self.best_streak, self.streak)
        for other in result.seats:
            finished = {seat.outcome, other.outcome} <= {"won", *LOSSES}
            if finished and seat.place and other.place and other.side != seat.side:
                record = self.against[other.key]
                record.ahead += seat.place < other.place
                record.level += seat.place == other.place
                record.behind += seat.place > other.place


def members_of(results: Iterable[GameResult]) -> dict[str, Member]:
    """By key. The results come in the order in which they were played."""
    members: dict[str, Member] = {}
    for result in results:
        for seat in result.seats:
            if seat.key not in members:
                members[seat.key] = Member(seat.key)
            members[seat.key].add(seat, result)
    return members
