"""What a verdict means for each player: a place and an outcome, small enough to keep."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.engine import registry
from bulbous_p2p.table.charter import Charter

Outcome = Literal["won", "lost", "cheated", "resigned", "replaced", "stopped", "unfinished"]
LOSSES: tuple[Outcome, ...] = ("lost", "cheated", "resigned")


@dataclass(frozen=True, slots=True)
class SeatResult:
    """How the game went for one player of the first table."""

    seat: int
    key: str
    """The identity key, in hexadecimal."""
    name: str
    runner: int | None
    """For a bot, the seat whose computer ran it, which may be its own."""
    side: int
    """The first seat of its team, or else its own."""
    outcome: Outcome
    place: int | None
    total: int | None

    @property
    def is_hosted_bot(self) -> bool:
        """Whether another seat's computer ran it."""
        return self.runner not in (None, self.seat)


@dataclass(frozen=True, slots=True)
class GameResult:
    table: str
    """The game's id, in hexadecimal."""
    game: str
    date: datetime | None
    rated: bool
    """Two or more computers sat at it, and its line of tables is one that is rated."""
    seats: tuple[SeatResult, ...]
    """Anyone can write a charter that names anyone, so only those who signed something."""


def places(verdict: Verdict) -> tuple[int | None, ...]:
    """Each seat's place, from 1. Equals share one, as in 1, 2, 2, 4, and so do partners.

    A resigner or a cheat is last. If the game has no result, the others are level above them.
    A seat that was replaced without resigning has no place. Nor has any seat of a game that has
    no result and that nobody forfeited.
    """
    forfeited = _cheats(verdict) | set(verdict.resigned)
    seats = range(len(verdict.players))
    if verdict.charter is None or (verdict.winners is None and not forfeited):
        return (None,) * len(seats)
    totals, winners = verdict.totals or (0,) * len(seats), verdict.winners or ()
    merits = {
        seat: (0, False, 0)
        if seat in forfeited
        else (1, seat in winners, 0 if seat in winners else sum(totals[it] for it in side))
        for side in _sides(verdict.charter)
        for seat in side
        if not _was_replaced(verdict, seat)
    }
    return tuple(
        1 + sum(other > merits[seat] for other in merits.values()) if seat in merits else None
        for seat in seats
    )


def result_of(verdict: Verdict) -> GameResult | None:
    """None if the verdict names no table."""
    if (charter := verdict.charter) is None:
        return None
    side_of = {seat: min(side) for side in _sides(charter) for seat in side}
    seats = []
    for (seat, player), place in zip(enumerate(charter.players), places(verdict), strict=True):
        if seat in verdict.speakers:
            outcome = _outcome(verdict, seat)
            total = verdict.totals[seat] if verdict.totals and outcome in ("won", "lost") else None
            who = seat, player.identity.raw.hex(), player.name, player.runner, side_of[seat]
            seats.append(SeatResult(*who, outcome, place, total))
    rated = verdict.rated and len({charter.peer_of(it.seat) for it in seats}) > 1
    return GameResult(charter.table_id.hex(), charter.setup.game, verdict.date, rated, tuple(seats))


def _sides(charter: Charter) -> Sequence[Sequence[int]]:
    return registry.find(charter.setup.game).sides(charter.setup)


def _cheats(verdict: Verdict) -> set[int]:
    """Two entries that a referee ignores, such as stray closings, convict nobody."""
    return {*verdict.convicted, *(verdict.equivocators if verdict.offence else ())}


def _was_replaced(verdict: Verdict, seat: int) -> bool:
    """Whether the others gave the seat away, with no resignation or conviction of its player."""
    forfeited = seat in verdict.resigned or seat in _cheats(verdict)
    return not forfeited and any(it.seat == seat for it in verdict.replaced)


def _outcome(verdict: Verdict, seat: int) -> Outcome:
    if _was_replaced(verdict, seat):
        return "replaced"
    if seat in _cheats(verdict):
        return "cheated"
    if seat in verdict.resigned:
        return "resigned"
    if verdict.winners is not None:
        return "won" if seat in verdict.winners else "lost"
    # No win for the others, or a friend with a throwaway key could hand out any number.
    return "stopped" if verdict.offence else "unfinished"
