"""Decides when there is nothing more to wait for at a table, and records how its game ended."""

from pathlib import Path

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.playing_on import PlayingOn
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Dismissed, Ended
from bulbous_p2p.table import lines
from bulbous_p2p.table.peer import Peer

CLOSING = 5.0
"""Seconds that we wait after the end: for missing seeds, and then for peers that are behind."""


class GameEnd:
    def __init__(self, context: SessionContext, peer: Peer, journal: Journal) -> None:
        self._context, self._peer, self._journal = context, peer, journal
        self._whole_file: Path | None = None
        self._over_since: float | None = None
        self._stopped_since: float | None = None
        self._was_replaced = self.finished = False
        self._score_before = context.score
        self._counted: Over | None = None

    @property
    def transcript(self) -> Path | None:
        return self._whole_file or self._journal.live_path

    def proceed(self, playing_on: PlayingOn, is_leaving: bool, now: float) -> None:
        """An offence may finish a game before its result arrives, so that is noted afresh."""
        peer, journal, result = self._peer, self._journal, self._peer.referee.result
        if result and self._over_since is None:
            self._over_since = now
        elif not result and self._over_since is not None:  # our own table goes on after all
            self.finished, self._over_since, self._whole_file = False, None, None
        has_come = self._has_come(playing_on, is_leaving, now)
        if has_come and not self.finished:
            self.finished, self._whole_file = True, journal.whole_file()
        self._count(result if self.finished else None)
        if has_come and not self._may_go_back():
            journal.record(Ended(result.totals, result.winners) if result else Ended((), ()))
        elif peer.own and peer.is_seated == self._was_replaced:
            self._was_replaced = not peer.is_seated
            journal.record(Dismissed(self._was_replaced))  # `resume` takes a game that we are in

    def _count(self, result: Over | None) -> None:
        """A result that is taken back leaves the running score again."""
        charter, before = self._peer.referee.charter, self._score_before
        if result != self._counted and not charter.sheet:
            self._counted = result
            self._context.score = before.after(charter.names, result) if result else before

    def _may_go_back(self) -> bool:
        """A minority has played on without us, and the rest of our table may yet be heard."""
        peer = self._peer
        return bool(peer.own) and not (peer.is_seated or lines.is_rated(peer.tables, peer.referee))

    def _has_come(self, playing_on: PlayingOn, is_leaving: bool, now: float) -> bool:
        peer, charter = self._peer, self._peer.referee.charter
        resigned, convicted = peer.tables.resigned(charter), peer.tables.convicted(charter)
        if self._over_since is not None:
            if self._may_go_back():
                return now - self._over_since > CLOSING
            silent = (it in resigned or peer.notes.has_left(it) for it in peer.referee.waiting_for)
            return bool(convicted) or all(silent) or now - self._over_since > CLOSING
        if not convicted:
            self._stopped_since = None
            return resigned.issuperset(charter.peers.values())
        self._stopped_since = self._stopped_since or now
        if playing_on.poll is None and not is_leaving:
            return True  # this game cannot go on without them
        return now - self._stopped_since > CLOSING and not playing_on.is_wanted()
