"""Results written by hand, for what comes after the audit."""

from datetime import UTC, datetime
from hashlib import sha256
from itertools import count

from bulbous_p2p.audit.results import GameResult, SeatResult

_tables = count()


def key(name):
    return sha256(name.encode()).hexdigest()


def result(*names, day=None, game="bulbous", hosted=(), rated=True):
    """The names are in the order of their places. The first seat runs the `hosted` bots."""
    seats = tuple(
        SeatResult(
            *(seat, key(name), name, 0 if name in hosted else None, seat),
            *("lost" if seat else "won", seat + 1, 30 - 7 * seat),
        )
        for seat, name in enumerate(names)
    )
    date = day and datetime.fromisoformat(day).replace(tzinfo=UTC)
    return GameResult(key(f"table {next(_tables)}"), game, date, rated, seats)


def evenings(*games):
    """One game a day, each given as its names."""
    return [result(*names, day=f"2026-03-{day:02}") for day, names in enumerate(games, 1)]
