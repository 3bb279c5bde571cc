"""The league: the games of a season in order, and a ranking of the players for each game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bulbous_p2p.audit.results import GameResult
from bulbous_p2p.engine import registry
from bulbous_p2p.league.club import Club
from bulbous_p2p.league.members import HeadToHead, Member, members_of
from bulbous_p2p.league.ratings import Rating, rate

PROVISIONAL_GAMES = 5
"""A rating from fewer games is provisional."""


@dataclass(frozen=True, slots=True)
class Season:
    """Days in UTC, both included. An undated game is earlier than any day."""

    since: date | None = None
    until: date | None = None

    def holds(self, result: GameResult) -> bool:
        if result.date is None:
            return self.since is None
        return (self.since or date.min) <= result.date.date() <= (self.until or date.max)


@dataclass(frozen=True, slots=True)
class Entry:
    """One player's line in a ranking."""

    member: Member
    history: Sequence[tuple[int, Rating]]
    """After each rated game: its index in the ranking's `results`, and the rating."""
    rank: int | None = None

    @property
    def rating(self) -> int | None:
        return self.history[-1][1].points if self.history else None

    @property
    def provisional(self) -> bool:
        return 0 < len(self.history) < PROVISIONAL_GAMES


class Ranking:
    """The players of one game, by rating. Those who have none come last, unranked."""

    def __init__(self, game: str, results: Sequence[GameResult]) -> None:
        self.game, self.title, self.results = game, registry.find(game).title, results
        self.members = members_of(results)
        ratings: dict[str, Rating] = {}
        histories: dict[str, list[tuple[int, Rating]]] = {key: [] for key in self.members}
        for number, result in enumerate(results):
            for key, rating in rate(result, ratings).items():
                ratings[key] = rating
                histories[key].append((number, rating))
        entries = [Entry(member, histories[member.key]) for member in by_wins(self.members)]
        entries.sort(key=lambda it: (it.rating is None, -(it.rating or 0)))
        ranks: dict[int, int] = {}
        self.entries = {
            it.member.key: it
            if it.rating is None
            else replace(it, rank=ranks.setdefault(it.rating, place))
            for place, it in enumerate(entries, 1)
        }

    def shown(self, bots: bool) -> list[Entry]:
        return [it for it in self.entries.values() if bots or not it.member.hosted]

    def opponents(self, member: Member, bots: bool) -> list[tuple[Member, HeadToHead]]:
        """In the order of the ranking."""
        met = (it.member for it in self.shown(bots) if it.member.key in member.against)
        return [(other, member.against[other.key]) for other in met]


class League:
    def __init__(
        self,
        results: Iterable[GameResult],
        club: Club | None = None,
        season: Season | None = None,
        game: str | None = None,
    ) -> None:
        """Raises `Problem` if the club's file does not fit the games."""
        self.club, self.season = club or Club(), season or Season()
        played = sorted((it for it in results if it.seats), key=_order)
        corrected, self.changes = self.club.apply(played)
        wanted = [it for it in corrected if game in (None, it.game)]
        self.results = [it for it in wanted if self.season.holds(it)]
        self.undated_left_out = sum(not it.date for it in wanted) if self.season.since else 0
        self.members = members_of(self.results)
        games = sorted(
            {it.game for it in self.results}, key=lambda it: (it != registry.DEFAULT, it)
        )
        self.rankings = [
            Ranking(name, [it for it in self.results if it.game == name]) for name in games
        ]


def _order(result: GameResult) -> tuple[bool, float, str]:
    """Undated games first, then by date, and then by id."""
    return result.date is not None, result.date.timestamp() if result.date else 0, result.table


def by_wins(members: dict[str, Member]) -> list[Member]:
    """By most wins, and then fewest losses."""
    return sorted(members.values(), key=lambda it: (-it.wins, it.losses, it.known_as, it.key))
