"""The public Python API: audit a transcript, walk its events, and play the rules.

What docs/api.md describes keeps working. Everything else in the package may change.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from os import PathLike
from random import Random
from typing import Any, Literal

from bulbous_p2p.audit import export as _export
from bulbous_p2p.audit import replay as _replay
from bulbous_p2p.audit import verdict as _verdict
from bulbous_p2p.engine import contract as _contract
from bulbous_p2p.engine import open_game as _open_game
from bulbous_p2p.engine import registry as _registry
from bulbous_p2p.engine.contract import Illegal, Move, View
from bulbous_p2p.wording import game_text as _game_text
from bulbous_p2p.wording import self_test as _self_test

__all__ = ["Audit", "Game", "Illegal", "Move", "Step", "View", "audit"]


@dataclass(frozen=True, slots=True)
class Step:
    """A toss, a shuffle, a deal, a decision or an opening of seals, and how things stood after."""

    moves: Mapping[int, Move]
    """By seat, if this was a decision."""
    lines: tuple[str, ...]
    """What everyone saw happen, in words."""
    hands: tuple[tuple[str, ...], ...]
    totals: tuple[int, ...]


class Audit:
    """What a transcript proves. `audit` makes one. The fields are those of `audit --json`."""

    def __init__(self, found: _verdict.Verdict, /) -> None:
        self._found = found
        self.verdict: Literal["valid", "cheated", "unfinished", "damaged"] = found.verdict
        self.reason: str = found.reason
        self.table: str | None = found.table_id.hex() if found.table_id else None
        self.head: str | None = found.head.hex() if found.head else None
        self.players: tuple[str, ...] = found.players
        self.totals: tuple[int, ...] | None = found.totals
        self.winners: tuple[int, ...] | None = found.winners
        self.date: str | None = found.iso_date
        self.resigned: tuple[int, ...] = found.resigned
        self.replaced: tuple[dict[str, Any], ...] = tuple(map(asdict, found.replaced))
        self.waiting_for: tuple[int, ...] = found.waiting_for
        self.seat: int | None = found.offence.seat if found.offence else None
        self.step: int | None = found.offence.step if found.offence else None
        self.offence: str | None = found.offence.code if found.offence else None

    def __repr__(self) -> str:
        return f"<Audit {self.verdict}, players={self.players}, totals={self.totals}>"

    def walk(self) -> Iterator[Step]:
        """The game, as far as it was verified. A card that was never seen is `?`."""
        if self.table is None:
            return
        replay = _replay.Replay(self._found)
        for beat in replay.beats():
            names = [self._found.occupants[it][1] for it in beat.seated]
            told = (replay.game_text.event(event, names) for event in beat.events)
            lines = tuple(line for lines in told for line in lines)
            moves = {choice.seat: choice.move for choice in beat.choices}
            yield Step(moves, lines, beat.hands, beat.totals)

    def record(self) -> dict[str, Any] | None:
        """The game as `bulbous export` prints it, or None if the file names no table."""
        return None if self.table is None else _export.open_record(self._found)


def audit(transcript: str | PathLike[str] | bytes, /) -> Audit:
    """Check a transcript, given its path or its bytes.

    Raises `OSError` if it cannot be read, and `RuntimeError` if this computer fails the self-test.
    """
    _self_test.require_self_test()
    if isinstance(transcript, bytes | bytearray | memoryview):
        return Audit(_verdict.audit_bytes(bytes(transcript)))
    return Audit(_verdict.audit_file(transcript))


class Game:
    """A game in memory, with no cryptography. It shuffles, deals and tosses by itself.

    A setup that makes no sense raises `Illegal`.
    """

    def __init__(
        self,
        game: str = "bulbous",
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: str | int | bool,
    ) -> None:
        setup = _registry.find(game).setup(players, **options)
        self._game = _open_game.OpenGame(_registry.start(setup))
        self._luck = Random(seed)
        self._need = self._game.advance(self._luck)
        self._made: dict[int, Move] = {}

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must move, in any order. There are none once the game is over."""
        seats = self._need.seats if isinstance(self._need, _contract.Decide) else ()
        return tuple(seat for seat in seats if seat not in self._made)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's score, if the game ended now."""
        return self._game.state.standing()

    @property
    def winners(self) -> tuple[int, ...] | None:
        return self._need.winners if isinstance(self._need, _contract.Over) else None

    def view(self, seat: int) -> View[Any]:
        """What a seat knows now. Later moves do not change it."""
        if seat not in range(len(self._game.hands)):
            raise IndexError(f"there is no seat {seat!r} at this table")
        live = self._game.view(seat)
        return View(live.state.copy(), seat, live.hand, dict(live.seals))

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move, or one typed as in `--plain`; or raise `Illegal` and change nothing."""
        if not isinstance(self._need, _contract.Decide) or seat not in self.waiting_for:
            raise Illegal("out-of-turn", "It is not this player's turn.")
        view = self._game.view(seat)
        if isinstance(move, str):
            move = _understood(move, view)
        view.check(move)
        self._made[seat] = self._need.mixed(move, self._luck.shuffle)
        if not self.waiting_for:
            self._game.resolve(_open_game.Decided(dict(sorted(self._made.items()))))
            self._need, self._made = self._game.advance(self._luck), {}


def _understood(typed: str, view: View[Any]) -> Move:
    try:
        return _game_text.text_of(view.state.setup).parse(typed, view)
    except _game_text.NotUnderstood as error:
        raise Illegal("not-understood", "{reason}", reason=error) from None
