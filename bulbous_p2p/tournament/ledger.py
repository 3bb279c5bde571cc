"""A tournament's chain of sheets. The organiser and its checkers derive a sheet with one method."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from bulbous_p2p.i18n import _
from bulbous_p2p.session.room import Standing
from bulbous_p2p.table.charter import Charter, Player
from bulbous_p2p.table.limits import ENTRANTS
from bulbous_p2p.tournament import seating
from bulbous_p2p.tournament.games import Cited, Game, result_of
from bulbous_p2p.tournament.records import (
    DOMAIN,
    PROTOCOL,
    STAYED,
    Announcement,
    Result,
    Sheet,
    Signup,
)
from bulbous_p2p.tournament.tally import Round, Tally


class BadSheet(Exception):
    """The organiser signed a sheet that cannot be derived. `code` is for programs."""

    def __init__(self, code: str, number: int, reason: str) -> None:
        text = _("The organiser's sheet {number} is refused. {reason}")
        super().__init__(text.format(number=number, reason=reason))
        self.code = code


def is_majority(members: Collection[int], table: Collection[int]) -> bool:
    """Whether these may play without the rest. Any two such groups have someone in common."""
    return 2 * len(members) > len(table)


class Ledger:
    def __init__(self, announcement: Announcement) -> None:
        self.announcement = announcement
        self.sheets: list[Sheet] = []
        self.entrants: list[Signup] = []
        self.removed: set[int] = set()
        self.rounds: list[Round] = []
        self.standings: tuple[Standing, ...] = ()
        """After the rounds that have a result. Equals share a rank."""

    @classmethod
    def of_own(cls, announcement: Announcement, accepted: Iterable[Sheet]) -> Self:
        """From sheets that we checked before we stored them."""
        ledger = cls(announcement)
        for sheet in accepted:
            ledger._add(sheet)
        return ledger

    @property
    def tables(self) -> Sequence[seating.Table]:
        """Of the round that is being played."""
        return self.sheets[-1].tables if self.sheets else ()

    @property
    def is_over(self) -> bool:
        return bool(self.sheets) and not self.tables

    @property
    def is_last_round(self) -> bool:
        return len(self.sheets) >= self.announcement.rounds + self.announcement.final

    def is_final(self, number: int) -> bool:
        return number > self.announcement.rounds

    def number_of(self, transport: bytes) -> int | None:
        return next((n for n, it in enumerate(self.entrants) if it.transport == transport), None)

    def charter(self, members: Sequence[int]) -> Charter:
        """The one first table that these entrants can have in this round."""
        terms, sheet = self.announcement, self.sheets[-1].address
        players = []
        for seat, it in enumerate(self.entrants[member] for member in members):
            nonce = DOMAIN.digest("nonce", sheet, it.identity.raw)
            runner = seat if it.bot else None
            players.append(Player(it.name, it.identity, it.transport, nonce, runner))
        setup = terms.setup_for(len(players))
        return Charter(PROTOCOL, terms.name, setup, terms.timer, tuple(players), terms.clock, sheet)

    def may_play(self, table: int, members: Sequence[int]) -> bool:
        seated = self.tables[table]
        in_order = [it for it in seated if it in members] == list(members)
        return in_order and is_majority(members, seated)

    def cite(self, table: int, address: bytes, game: Game | None) -> Cited | None:
        """None unless the game was played at that table of this round."""
        if game is None:
            return None
        seated, keys = self.tables[table], {it.identity for it in game.charter.players}
        members = tuple(it for it in seated if self.entrants[it].identity in keys)
        if not is_majority(members, seated) or game.charter != self.charter(members):
            return None
        agreed = members == seated or len(game.present) == len(members)
        return Cited(address, game, members) if agreed else None

    # The next sheet

    def draft(
        self,
        results: Sequence[Result],
        entered: Iterable[Signup] = (),
        removed: Iterable[int] = (),
        absent: Iterable[int] = (),
        ending: bool = False,
    ) -> Sheet:
        """Unsigned. The arguments are all that the organiser has a say in."""
        terms, known = self.announcement, set(range(len(self.entrants)))
        new = tuple(sorted(entered, key=lambda it: it.identity.raw))
        out = known.intersection(removed) - self.removed
        away = known.intersection(absent) - self.removed - out
        tally = Tally([*self.rounds, *self._round(results)])
        ranked = self._ranked([*self.entrants, *new], tally)
        ranked = [it for it in ranked if it not in self.removed | out | away]
        number, largest = len(self.sheets) + 1, terms.setup.players
        tables: tuple[seating.Table, ...] = ()
        bye = None
        if not (ending or self.is_last_round or len(ranked) < 2):
            ranked = ranked[:largest] if self.is_final(number) else ranked
            bye = seating.choose_bye(ranked, largest, tally.byes, tally.seated)
            ranked = [it for it in ranked if it != bye]
            looks_ahead = largest == 2 and bye is None and number < terms.rounds
            tables = seating.seat(ranked, largest, tally.points, tally.met, looks_ahead)
        previous = self.sheets[-1].address if self.sheets else terms.id
        left_out = tuple(sorted(out)), tuple(sorted(away))
        return Sheet(terms.id, number, previous, tuple(results), new, *left_out, tables, bye)

    def _round(self, results: Sequence[Result]) -> list[Round]:
        return [
            Round(it.tables, it.bye, results, self.is_final(it.number)) for it in self.sheets[-1:]
        ]

    def _ranked(self, entrants: Sequence[Signup], tally: Tally) -> list[int]:
        """Equals are ordered by a lot that was fixed before anyone signed up."""

        def order(number: int) -> tuple[tuple[int, ...], bytes]:
            key = entrants[number].identity.raw
            return tally.merit(number), DOMAIN.digest("lot", self.announcement.id, key)

        return sorted(range(len(entrants)), key=order)

    def accept(self, sheet: Sheet, games: Mapping[bytes, Game | None]) -> None:
        """Check and add the next sheet that the organiser signed. Raises `BadSheet`.

        `games` has what `examine` made of each record that it cites.
        """
        previous = self.sheets[-1].address if self.sheets else self.announcement.id
        if self.is_over or (sheet.number, sheet.previous) != (len(self.sheets) + 1, previous):
            raise BadSheet("chain", sheet.number, _("It does not follow the sheet before it."))
        self._check_entered(sheet)
        self._check_results(sheet, games)
        choices = sheet.entered, sheet.removed, sheet.absent, not sheet.tables
        if sheet != replace(self.draft(sheet.results, *choices), signature=sheet.signature):
            reason = _("Its seating is not the one that follows from the standings.")
            raise BadSheet("seating", sheet.number, reason)
        self._add(sheet)

    def _add(self, sheet: Sheet) -> None:
        self.rounds += self._round(sheet.results)
        self.sheets.append(sheet)
        self.entrants += sheet.entered
        self.removed.update(sheet.removed)
        self.standings = self._standings()

    def _check_entered(self, sheet: Sheet) -> None:
        for signup in sheet.entered:
            if not signup.is_for(self.announcement.id):
                reason = _("It enters {name}, who did not sign up.").format(name=signup.name)
                raise BadSheet("entrant", sheet.number, reason)
        everyone = [*self.entrants, *sheet.entered]
        parts = zip(*((it.name, it.identity, it.transport) for it in everyone), strict=True)
        if len(everyone) > ENTRANTS or any(len(set(part)) < len(everyone) for part in parts):
            reason = _("It enters someone twice, or more than {limit} in all.")
            raise BadSheet("entrant", sheet.number, reason.format(limit=ENTRANTS))

    def _check_results(self, sheet: Sheet, games: Mapping[bytes, Game | None]) -> None:
        if len(sheet.results) != len(self.tables):
            raise BadSheet("result", sheet.number, _("It lacks a result for each table."))
        for number, (table, result) in enumerate(zip(self.tables, sheet.results, strict=True)):
            cited = [it for at in result.records if (it := self.cite(number, at, games[at]))]
            if len(cited) < len(result.records):
                reason = _("For table {table}, it cites a game that was not played there.")
                raise BadSheet("record", sheet.number, reason.format(table=number + 1))
            stayed = [it for it, mark in zip(table, result.marks, strict=False) if mark == STAYED]
            if result != result_of(table, cited, stayed):
                reason = _("Its result for table {table} is not what the transcript proves.")
                raise BadSheet("result", sheet.number, reason.format(table=number + 1))

    def _standings(self) -> tuple[Standing, ...]:
        tally, ranks, rows = Tally(self.rounds), dict[object, int](), []
        numbers = range(len(self.entrants))
        order = sorted(numbers, key=lambda it: (tally.merit(it), self.entrants[it].name))
        for place, it in enumerate(order, 1):
            rank, signup = ranks.setdefault(tally.merit(it), place), self.entrants[it]
            counts = tally.points[it], tally.opponents_points[it], tally.games[it]
            who = signup.name, signup.identity.raw.hex(), signup.bot
            rows.append(Standing(rank, *who, *counts, it in self.removed))
        return tuple(rows)


def two_sheets(number: int) -> BadSheet:
    reason = _("The organiser signed two different sheets with that number, and both are kept.")
    return BadSheet("two-sheets", number, reason)
