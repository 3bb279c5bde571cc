"""The league as one HTML page, which needs no script and loads nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bulbous_p2p import i18n
from bulbous_p2p.audit import report
from bulbous_p2p.audit.results import GameResult, SeatResult
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.league import text
from bulbous_p2p.league.club import SHORT_ID
from bulbous_p2p.league.ratings import Rating
from bulbous_p2p.league.tables import Entry, League, Ranking

LISTED_GAMES = 20
_ROUND = 100


@dataclass(frozen=True, slots=True)
class Plot:
    """One player's rating over time. Places are percentages, from the top left."""

    points: list[tuple[float, float]]
    rows: list[tuple[int, float]]
    """A rating, and its height."""


def write(path: Path, league: League, bots: bool) -> None:
    """Raises `Problem`."""
    report.require_no_game(path)
    report.write(path, "w", as_html(league, bots))


def as_html(league: League, bots: bool) -> str:
    return (
        report.templates("bulbous_p2p.league")
        .get_template("league.html")
        .render(
            language=i18n.language(),
            label=_labels(),
            league=league,
            bots=bots,
            text=text,
            plotter=lambda ranking: partial(_plot, ranking, _scale(ranking)),
            day=_day,
            score=_score,
            by_place=lambda result: sorted(result.seats, key=lambda it: (not it.place, it.place)),
            listed_games=LISTED_GAMES,
            short=SHORT_ID,
        )
    )


def _day(result: GameResult) -> str:
    return result.date.date().isoformat() if result.date else _("no date")


def _score(seat: SeatResult) -> str:
    """The total, or else why there is none."""
    reasons = {
        "resigned": pgettext("in place of a score", "resigned"),
        "replaced": pgettext("in place of a score", "replaced"),
        "cheated": pgettext("in place of a score", "cheated"),
        "stopped": pgettext("a game, by an offence", "stopped"),
        "unfinished": _("unfinished"),
    }
    return reasons.get(seat.outcome, "") if seat.total is None else str(seat.total)


def _scale(ranking: Ranking) -> Sequence[int]:
    """The lowest rating, that of a newcomer, and the highest. Every plot has the same."""
    start = Rating().points
    points = [it.points for entry in ranking.entries.values() for _game, it in entry.history]
    low, high = min([start, *points]), max([start + 1, *points])
    return low // _ROUND * _ROUND, start, -(-high // _ROUND) * _ROUND


def _plot(ranking: Ranking, scale: Sequence[int], entry: Entry) -> Plot:
    """Across are the league's games in order, so that a holiday leaves no gap."""
    low, start, high = scale

    def down(points: int) -> float:
        return round(100 * (high - points) / (high - low), 1)

    line, last = [(entry.history[0][0], start)], len(ranking.results)
    for game, rating in entry.history:
        line += [(game, line[-1][1]), (game + 1, rating.points)]
    line.append((last, line[-1][1]))
    points = [(round(100 * game / last, 2), down(rating)) for game, rating in dict.fromkeys(line)]
    marks = (low, start, high) if 20 < down(start) < 80 else (low, high)
    return Plot(points, [(it, down(it)) for it in marks])


def _labels() -> dict[str, str]:
    """Kept here, and not in the template, so that one tool finds every text to translate."""
    return {
        "league": _("League"),
        "over_time": _("Ratings over time, and head to head"),
        "over_time_note": _(
            "Each line runs through the league's games in order. Under it is how often the player "
            "placed ahead of, level with and behind each opponent."
        ),
        "against": pgettext("league", "Against"),
        "latest": _("Latest games"),
        "none": _("No games were found in this season."),
        "about": _("About this page"),
        "method": _(
            "Everyone starts at 1000. A rating rises when you place above others, and more so if "
            "they are strong. Every game was audited from its signed transcript."
        ),
        "limit": _("A transcript proves what these keys signed, and not who held the keys."),
    }
