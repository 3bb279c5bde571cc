"""When an honest computer proposes a continuation, and which proposals it consents to.

`Seat.may_consent` is what keeps a seat on one line. This is what gets the game going again.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from bulbous_p2p.table import continuation
from bulbous_p2p.table.charter import Charter, Player
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.referee import Referee

GRACE = 3.0
"""Seconds that a proposal gets to gather its consents, before one that keeps every seat."""
NEWCOMER = 20.0
"""Seconds that a person gets to give their key, before the seat is offered again."""


@dataclass(frozen=True, slots=True)
class Wish:
    """What this computer has voted for."""

    reasons: Mapping[int, str]
    """By vacant seat."""
    person: bool
    """The lowest of them is for a person. Any others go to bots."""
    is_unanimous: bool


class Agreement:
    """`newcomers` gives a player for each vacant seat, or None while no person has asked."""

    def __init__(
        self, peer: Peer, newcomers: Callable[[Wish], Mapping[int, Player] | None]
    ) -> None:
        self._peer, self._tables, self._newcomers = peer, peer.tables, newcomers
        self._consented: tuple[bytes, float] = b"", 0.0

    def proceed(self, wish: Wish | None, all_are_here: bool, now: float) -> None:
        """For a peer that is seated at a table whose game goes on."""
        peer, table = self._peer, self._peer.referee
        for proposal in list(self._tables.referees.values()):
            if self._is_live(proposal) and self._suits(proposal.charter, wish):
                peer.consent(proposal.charter)
        if peer.referee is not table:
            return
        me, last = peer.seats[0].number, peer.seats[0].consents[-1]
        if self._consented[0] != last:
            self._consented = last, now
        age, ours = now - self._consented[1], self._tables.referees.get(last)
        if ours is None:
            return  # our transcript has lost it, and catch-up will bring it back
        if self._is_live(ours) and self._suits(ours.charter, wish):
            people = [it for it in ours.charter.newcomers if it in ours.charter.peers.values()]
            if age < NEWCOMER or not set(people) & set(ours.waiting_for):
                return
        if wish and wish.is_unanimous:
            stayers = set(table.charter.peers.values()) - wish.reasons.keys()
            if me == min(stayers) and (players := self._newcomers(wish)):
                self._propose({seat: (players[seat], why) for seat, why in wish.reasons.items()})
        elif all_are_here and me in (stranded := sorted(self._stranded(table))):
            if age >= GRACE * (1 + stranded.index(me)):  # in turn, since one may keep silent
                self._propose({})

    def _propose(self, newcomers: Mapping[int, tuple[Player, str]]) -> None:
        table = self._peer.referee
        previous = [self._tables.last_consent(table.charter, it) for it in table.state.everyone]
        with suppress(Malformed):  # a person asked with a stayer's name or key
            self._peer.consent(continuation.proposal(table, previous, newcomers))

    def _stranded(self, table: Referee) -> set[int]:
        """The computers that have left this table for a proposal, and so cannot play at it."""
        charter = table.charter
        left = (it for it in table.state.everyone if self._last(it) != charter.table_id)
        return set(map(charter.peer_of, left))

    def _last(self, seat: int) -> bytes:
        return self._tables.last_consent(self._peer.referee.charter, seat)

    def _is_live(self, proposal: Referee) -> bool:
        """Whether it goes on from our head, and each stayer can still consent to it."""
        continues, table = proposal.charter.continues, self._peer.referee
        if proposal.step or not continues or continues.anchor != table.state.head:
            return False
        return all(
            previous is None or self._last(seat) in (previous, proposal.charter.table_id)
            for seat, previous in enumerate(continues.previous)
        )

    def _suits(self, charter: Charter, wish: Wish | None) -> bool:
        continues = charter.continues
        assert continues
        if not charter.newcomers:  # it changes nothing, so it needs no vote
            needed = set(continues.previous) != {continues.parent}
            return needed and not (wish and wish.is_unanimous)
        if wish is None or set(charter.newcomers) != wish.reasons.keys():
            return False
        people = [min(charter.newcomers)] if wish.person else []
        bots = [seat for seat in charter.newcomers if seat not in people]
        runner = min(set(charter.peers.values()) - set(charter.newcomers))
        return (
            all(charter.peer_of(seat) == seat for seat in people)
            and all(charter.peer_of(seat) == runner for seat in bots)
            and self._tables.reasons(charter) == continues.reasons
        )
