"""What a transcript proves about a tournament's table, and the result that follows from it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations

from bulbous_p2p.audit import results
from bulbous_p2p.audit.copies import audit_together
from bulbous_p2p.store import transcript
from bulbous_p2p.table.charter import Charter
from bulbous_p2p.table.entry import Entry, Unsigned, step_of
from bulbous_p2p.table.limits import RECORD_BYTES
from bulbous_p2p.tournament.records import (
    ABSENT,
    CHEATED,
    PLAYED,
    REPLACED,
    RESIGNED,
    STAYED,
    Result,
)
from bulbous_p2p.tournament.tally import BYE, points_for


@dataclass(frozen=True, slots=True)
class Game:
    """One audited transcript. Seats are those of its first table."""

    charter: Charter
    marks: tuple[str, ...]
    places: tuple[int, ...] | None
    """Lower is better. None unless the game has a result that scores."""
    present: frozenset[int]
    """The seats that signed anything."""
    begun: frozenset[int]
    """The seats that signed step 1 at the first table."""


def examine(data: bytes) -> Game | None:
    """None unless it is a transcript, finished or not. It takes as long as an audit."""
    try:
        parsed = transcript.parse(data)
    except transcript.NotATranscript:
        return None
    return game_of(parsed, results.result_of(audit_together([parsed])))


def in_order(charter: Charter, entries: Iterable[bytes]) -> bytes:
    """A transcript whose bytes depend only on which entries it holds."""
    return transcript.to_bytes(charter, sorted(entries))


def joined(copies: Sequence[bytes]) -> bytes:
    """One transcript from copies of a game.

    The shortest come first, so that a copy that is padded to the limit crowds out no other.
    """
    whole, entries = b"", set[bytes]()
    for copy in map(transcript.parse, sorted(copies, key=lambda it: (len(it), it))):
        data = in_order(copy.charter, entries.union(copy.entries))
        if len(data) <= RECORD_BYTES or not whole:
            whole, entries = data, entries.union(copy.entries)
    return whole


def game_of(parsed: transcript.Transcript, audited: results.GameResult | None) -> Game | None:
    if audited is None:
        return None
    charter, seats = parsed.charter, {it.seat: it for it in audited.seats}
    outcomes = [seats[it].outcome if it in seats else "" for it in range(len(charter.players))]
    marks = tuple(it if it in (CHEATED, RESIGNED, REPLACED) else PLAYED for it in outcomes)
    is_decided = "won" in outcomes or "lost" in outcomes or marks.count(PLAYED) <= 1
    places = tuple((it in seats and seats[it].place) or 0 for it in range(len(marks)))
    scores = audited.rated and is_decided and len(seats) == len(marks)
    begun = _signers_of_step_1(charter, parsed.entries)
    return Game(charter, marks, places if scores else None, frozenset(seats), begun)


def _signers_of_step_1(charter: Charter, records: Sequence[bytes]) -> frozenset[int]:
    signers = set()
    for raw in records:
        if raw.startswith(charter.table_id) and step_of(raw) == 1:
            with suppress(Unsigned):
                entry = Entry.parse(charter.domain, raw)
                entry.authenticate(charter)
                signers.add(entry.seat)
    return frozenset(signers)


@dataclass(frozen=True, slots=True)
class Cited:
    """A game that was played at a sheet's table. `members` are its seats' entrants."""

    address: bytes
    game: Game
    members: tuple[int, ...]

    @property
    def begun(self) -> set[int]:
        return {self.members[seat] for seat in self.game.begun}

    def played_twice(self, other: "Cited") -> set[int]:
        return self.begun & other.begun if self.members != other.members else set()


def in_citing_order(games: Sequence[Cited]) -> list[Cited]:
    """Of the games of one seating: the one that counts, and any that proves a second sitting."""

    def merit(game: Cited, cheats: Collection[int] = ()) -> tuple[bool, bool, int, int]:
        has_honest_seat = any(it not in cheats for it in game.members)
        return has_honest_seat, bool(game.game.places), len(game.begun), len(game.members)

    pairs = [[one, other] for one, other in permutations(games, 2) if one.played_twice(other)]
    if pairs:
        return max(pairs, key=lambda it: merit(it[0], it[0].played_twice(it[1])))
    return sorted(games, key=merit)[-1:]


def result_of(table: Sequence[int], cited: Sequence[Cited], stayed: Collection[int]) -> Result:
    """If the first of `cited` has no places, the table is closed, and `stayed` get a bye."""
    marks: dict[int, str] = {}
    places = None
    if cited:
        first = cited[0]
        marks = dict(zip(first.members, first.game.marks, strict=True))
        marks |= dict.fromkeys(first.played_twice(cited[-1]), CHEATED)
        places = first.game.places and dict(zip(first.members, first.game.places, strict=True))
    if places:
        points = _points(marks, places)
    else:
        marks = {it: mark for it, mark in marks.items() if mark in (CHEATED, RESIGNED)}
        points = {it: BYE for it in stayed if it not in marks}
        marks |= dict.fromkeys(points, STAYED)
    return Result(
        tuple(it.address for it in cited),
        not places,
        cited[0].game.charter.table_id if cited else None,
        tuple(marks.get(entrant, ABSENT) for entrant in table),
        tuple(points.get(entrant, 0) for entrant in table),
    )


def _points(marks: Mapping[int, str], places: Mapping[int, int]) -> dict[int, int]:
    """A replaced seat is nobody's opponent, so that nobody gains by voting it out."""
    last = max(places.values()) + 1
    counted = {
        entrant: places[entrant] if mark == PLAYED else last
        for entrant, mark in marks.items()
        if mark != REPLACED
    }
    scores = {it: points_for(place, list(counted.values())) for it, place in counted.items()}
    return scores if PLAYED in marks.values() else {}
