"""One player's own record: games, wins, best scores, streaks, and each friend and bot."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.league.club import SHORT_ID
from bulbous_p2p.league.members import HeadToHead, Member
from bulbous_p2p.league.tables import League
from bulbous_p2p.league.text import NONE, aligned, opponent_cells, rare_outcomes, rating_text
from bulbous_p2p.store import home


def own_keys(name: str | None) -> list[str]:
    """The key that a second player of that name has in this data folder, and then its own."""
    if not (home.folder() / "identity.json").exists():
        return []
    identity = home.Identity.load()
    secrets = [identity.for_another(name)] if name else []
    return [Signer(secret).public.raw.hex() for secret in (*secrets, identity.secret)]


class Stats:
    """The record of the first of `keys` that has played in the league."""

    def __init__(self, league: League, keys: Sequence[str]) -> None:
        joined = {it: first for first, group in league.changes.keys.items() for it in group}
        mine = (league.members.get(joined.get(key, key)) for key in keys)
        self.me = next(filter(None, mine), Member(""))
        self._games = [
            (it, it.entries[self.me.key]) for it in league.rankings if self.me.key in it.entries
        ]
        self.friends: list[tuple[Member, HeadToHead]] = []
        self.bots: dict[str, HeadToHead] = {}
        for key, record in sorted(self.me.against.items(), key=lambda it: (-it[1].games, it[0])):
            if (other := league.members[key]).hosted:
                level = other.name.rpartition(" ")[0] or other.name  # Steady Fern, Steady Moss...
                self.bots[level] = self.bots.get(level, HeadToHead()) + record
            else:
                self.friends.append((other, record))

    def as_json(self) -> dict[str, Any]:
        """Scripts rely on each field, for ever."""
        me = self.me
        return {
            "name": me.name if me.names else None,
            "key": me.key or None,
            **_counts(me),
            "by_game": {
                ranking.game: _counts(entry.member) | {"rating": entry.rating}
                for ranking, entry in self._games
            },
            "friends": [
                {"name": it.name, "key": it.key, "games": record.games, **asdict(record)}
                for it, record in self.friends
            ],
            "bots": [
                {"name": name, "games": it.games, **asdict(it)} for name, it in self.bots.items()
            ],
        }

    def sections(self) -> Iterator[list[str]]:
        """Tables, each as its headings and then its rows."""
        if not self._games:
            return
        yield list(aligned(self._summary(), left=(0,)))
        names = [it.name for it, _record in self.friends]
        friends = [
            (f"{it.name} ({it.key[:SHORT_ID]})" if names.count(it.name) > 1 else it.name, record)
            for it, record in self.friends
        ]
        groups = (_("Against friends"), friends), (_("Against bots"), list(self.bots.items()))
        tables = [opponent_cells(heading, met) for heading, met in groups if met]
        lines = aligned([row for table in tables for row in table], left=(0,))
        for table in tables:
            yield [next(lines) for _row in table]

    def _summary(self) -> list[list[str]]:
        """A column for each game, and one for all of them if there are several."""
        me, rare = self.me, rare_outcomes()
        parts = [outcome for outcome in rare if me.outcomes[outcome]]

        def column(title: str, it: Member, best: int | None, rating: str) -> list[str]:
            rate = f"{it.wins / it.games:.0%}" if it.games else NONE
            figures = it.games, it.wins, rate, NONE if best is None else best, it.streak
            more = it.best_streak, rating, *(it.outcomes[part] for part in parts)
            return [title, *map(str, (*figures, *more))]

        labels = [me.name, pgettext("league", "Games"), pgettext("league", "Won"), _("Win rate")]
        labels += [_("Best score"), _("Wins in a row now"), _("Most wins in a row")]
        labels += [pgettext("league", "Rating"), *(rare[part] for part in parts)]
        columns = [
            column(ranking.title, entry.member, entry.member.best_score, rating_text(entry))
            for ranking, entry in self._games
        ]
        if len(columns) > 1:
            columns.append(column(pgettext("of all games", "All"), me, None, NONE))
        return [list(row) for row in zip(labels, *columns, strict=True)]


def no_record_text() -> str:
    return _("You have no games yet. Play one, and your record will be here.")


def _counts(member: Member) -> dict[str, Any]:
    return {
        "games": member.games,
        "wins": member.wins,
        "losses": member.losses,
        "win_rate": member.wins / member.games if member.games else None,
        "best_score": member.best_score,
        "streak": member.streak,
        "best_streak": member.best_streak,
        **{outcome: member.outcomes[outcome] for outcome in rare_outcomes()},
    }
