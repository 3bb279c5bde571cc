"""The public Python API: audit a transcript, walk its events, and play the rules.

What this module lists in `__all__` keeps working. Everything else in the package may change.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from bulbous_p2p.audit import export
from bulbous_p2p.audit.retelling import Retelling
from bulbous_p2p.audit.verdict import Verdict, audit_bytes, audit_file
from bulbous_p2p.games import registry
from bulbous_p2p.games.contract import Decide, Illegal, Move, Over, View
from bulbous_p2p.games.open_game import Decided, OpenGame

__all__ = [
    "Game",
    "Illegal",
    "Move",
    "Step",
    "Verdict",
    "View",
    "audit_bytes",
    "audit_file",
    "open_record",
    "walk",
]


@dataclass(frozen=True, slots=True)
class Step:
    """A toss, a shuffle, a deal, a decision or an opening of seals, and how things stood after."""

    moves: Mapping[int, Move]
    """By seat, if this was a decision."""
    lines: tuple[str, ...]
    """What everyone saw happen, in words."""
    hands: tuple[tuple[str, ...], ...]
    totals: tuple[int, ...]


def walk(verdict: Verdict) -> Iterator[Step]:
    """The game that was audited, as far as it was verified. A card never seen is `?`."""
    retelling = Retelling(_with_a_game(verdict))
    for beat in retelling.beats():
        told = (retelling.voice.event(event, verdict.players) for event in beat.events)
        moves = {choice.seat: choice.move for choice in beat.choices}
        yield Step(moves, tuple(line for lines in told for line in lines), beat.hands, beat.totals)


def open_record(verdict: Verdict) -> dict[str, Any]:
    """The game that was audited, as `bulbous export` prints it."""
    return export.open_record(_with_a_game(verdict))


def _with_a_game(verdict: Verdict) -> Verdict:
    if verdict.referee is None:
        raise ValueError(verdict.reason)
    return verdict


class Game:
    """A game in memory, with no cryptography. It shuffles, deals and tosses by itself.

    The options are those of `bulbous play`. A setup that makes no sense raises `Illegal`.
    """

    def __init__(
        self,
        name: str = "bulbous",
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: str,
    ) -> None:
        self._game = OpenGame(registry.start(registry.find(name).setup(players, **options)))
        self._luck = Random(seed)
        self._need = self._game.advance(self._luck)
        self._made: dict[int, Move] = {}

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must move, in any order. There are none once the game is over."""
        seats = self._need.seats if isinstance(self._need, Decide) else ()
        return tuple(seat for seat in seats if seat not in self._made)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's score, if the game ended now."""
        return self._game.state.standing()

    @property
    def winners(self) -> tuple[int, ...] | None:
        return self._need.winners if isinstance(self._need, Over) else None

    def view(self, seat: int) -> View[Any]:
        """What a seat knows now. Later moves do not change it."""
        live = self._game.view(seat)
        return View(live.state.copy(), seat, live.hand, dict(live.seals))

    def play(self, seat: int, move: Move) -> None:
        """Make a move, or raise `Illegal` and change nothing."""
        if not isinstance(self._need, Decide) or seat not in self.waiting_for:
            raise Illegal("out-of-turn", "It is not this player's turn.")
        self._game.view(seat).check(move)
        self._made[seat] = self._need.mixed(move, self._luck.shuffle)
        if not self.waiting_for:
            self._game.retell(Decided(dict(sorted(self._made.items()))))
            self._need, self._made = self._game.advance(self._luck), {}
