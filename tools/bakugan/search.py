"""Searches for the kit that wins most against the ready ones, with `steady` in both seats.

python -m tools.bakugan.search --minutes 10
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from random import Random

import click

from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.effects import Favour
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, Gate, Piece
from bulbous_p2p.games.bakugan.ruleset import RuleSet, rule_set
from tools.bakugan import quick

Pieces = list[Piece]

CLIMBS = 12
"""Half start from a ready kit, and half from one that has been changed beyond recognition."""
FRESH_GAMES = 24_000


class Search:
    def __init__(self, rules: RuleSet, seed: int) -> None:
        self.rules, self.rng, self.games = rules, Random(seed), 0
        self.ready = [kits.pieces_of(kit) for kit in kits.ready(rules).values()]
        self._rivals = [quick.Kit(kit) for kit in self.ready]
        self._alike = {piece: kits.replacements(rules, piece) for piece in PIECES.values()}

    def share(self, kit: Pieces, games: int) -> float:
        """No game is played twice, so each measurement is on fresh luck."""
        self.games += games
        return quick.share(quick.Kit(kit), self._rivals, games, self.rng.random)

    def ready_shares(self) -> dict[str, float]:
        """Of 2,400 games for each, which is good to 2 points either way."""
        return {
            name: quick.share(kit, [it for it in self._rivals if it != kit], 2400, self.rng.random)
            for name, kit in zip(kits.ready(self.rules), self._rivals, strict=True)
        }

    def is_legal(self, kit: Pieces) -> bool:
        if self.rules.cost(kit) > self.rules.budget:
            return False
        try:
            kits.check_whole(self.rules, kit)
        except Illegal:
            return False
        return True

    def changed(self, kit: Pieces) -> Pieces:
        """In a few pieces, mostly to some of its own attribute. A gold gate brings its figure."""
        rng, kit = self.rng, kit.copy()
        figures = self.rules.slots["figures"]
        attribute = _attribute_of(kit[rng.choice(figures)])
        for slot in rng.sample(range(len(kit)), rng.choice((1, 2, 2, 3, 4))):
            alike = self._alike[kit[slot]]
            suited = [it for it in alike if _attribute_of(it) in (attribute, None)]
            kit[slot] = piece = rng.choice(suited if suited and rng.random() < 0.75 else alike)
            for effect in piece.effects if isinstance(piece, Gate) else ():
                if isinstance(effect, Favour) and PIECES[effect.figure] not in kit:
                    kit[rng.choice(figures)] = PIECES[effect.figure]
        return kit

    def neighbour(self, kit: Pieces, holding: Piece | None = None) -> Pieces:
        """A legal one. Those that leave many points unspent are mostly passed over."""
        while True:
            other = self.changed(kit)
            thrifty = self.rules.cost(other) < 0.92 * self.rules.budget
            if thrifty and self.rng.random() < 0.9:
                continue
            if other != kit and (not holding or holding in other) and self.is_legal(other):
                return other

    def climb(self, kit: Pieces, progress: Callable[[], float]) -> Pieces:
        """Simulated annealing, until `progress` reaches 1. A poor start cuts a trial short."""
        value = self.share(kit, 1920)
        while (done := progress()) < 1:
            other = self.neighbour(kit)
            needed = value + 0.01 * (1 - done) * math.log(1 - self.rng.random())
            trials = ((96, 0.06), (384, 0.02), (1440, 0.0))
            if all(self.share(other, games) > needed - doubt for games, doubt in trials):
                kit, value = other, self.share(other, 1920)
            elif self.rng.random() < 0.03:  # or one lucky measurement would hold the climb up
                value = (value + self.share(kit, 1920)) / 2
        return kit

    def best_kits(self, seconds: float) -> Iterator[Pieces]:
        """The end of each climb, in about this much CPU time in all."""
        for number in range(CLIMBS):
            kit, began = self.ready[number // 2 % len(self.ready)], time.process_time()
            for _ in range(number % 2 * 12):
                kit = self.neighbour(kit)

            def progress(began: float = began) -> float:
                return (time.process_time() - began) * CLIMBS / seconds

            yield self.climb(kit, progress)

    def kit_with(self, piece: Piece, good: Sequence[Pieces], goal: float) -> float:
        """The share won by the best kit found that holds this piece. It stops at the goal."""
        starts = [
            [*kit[:slot], piece, *kit[slot + 1 :]] if piece not in kit else kit
            for kit in good
            for slot, held in enumerate(kit)
            if kits.sort_of(held) == kits.sort_of(piece)
        ]
        starts = self.rng.sample(starts, min(len(starts), 40))
        legal = (kit if self.is_legal(kit) else self._mended(kit, piece) for kit in starts)
        tried = sorted(((self.share(kit, 96), kit) for kit in legal if kit), key=lambda it: -it[0])
        value, kit = max(((self.share(it, 960), it) for _, it in tried[:4]), key=lambda it: it[0])
        for _ in range(150):
            if value > goal + 0.04:
                break
            other = self.neighbour(kit, holding=piece)
            if self.share(other, 144) > value and (won := self.share(other, 960)) > value:
                kit, value = other, won
        return self.share(kit, 2400)

    def _mended(self, kit: Pieces, holding: Piece) -> Pieces | None:
        others = (self.changed(kit) for _ in range(200))
        return next((it for it in others if holding in it and self.is_legal(it)), None)


def _attribute_of(piece: Piece) -> str | None:
    if isinstance(piece, Gate) and piece.metal != "copper" and len(set(piece.bonuses)) > 1:
        return max(ATTRIBUTES, key=piece.bonus)
    return getattr(piece, "attribute", None)


def _named(kit: Pieces) -> str:
    return " ".join(piece.name for piece in kit)


@click.command(help=__doc__)
@click.option("--minutes", default=10.0, help="Of CPU time, on one core.")
@click.option("--season", default="3", type=click.Choice(["1", "2", "3"]))
@click.option("--big-game", is_flag=True)
@click.option("--revision", default=max(GAME.revisions))
@click.option("--pieces", is_flag=True, help="Then look for a kit that wins 45% with each piece.")
@click.option("--seed", default=1)
def main(
    minutes: float, season: str, big_game: bool, revision: int, pieces: bool, seed: int
) -> None:
    rules = rule_set(GAME.setup_at(revision, 2, {"season": season, "big": big_game}))
    search, found = Search(rules, seed), []
    shares_of_ready = (f"{name} {won:.0%}" for name, won in search.ready_shares().items())
    print("Against the other five:", ", ".join(shares_of_ready), flush=True)
    for kit in search.best_kits(60 * minutes) if minutes else ():
        found.append((search.share(kit, FRESH_GAMES // 4 // rules.scale), kit))
        print(f"{found[-1][0]:.1%} after {time.process_time():.0f} s: {_named(kit)}", flush=True)
    if found:
        best = max(found, key=lambda it: it[0])[1]
        won = search.share(best, FRESH_GAMES)
        print(f"The best in {search.games:,} games wins {won:.1%} of {FRESH_GAMES:,} fresh ones:")
        print(_named(best), flush=True)
    if pieces:
        good = [*search.ready, *(kit for _, kit in found)]
        allowed = {it for held in good[0] for it in kits.replacements(rules, held)}
        shares = {it: search.kit_with(it, good, 0.45) for it in PIECES.values() if it in allowed}
        weak = [f"{piece.name} {won:.0%}" for piece, won in shares.items() if won < 0.45]
        print(f"{len(shares) - len(weak)} of {len(shares)} pieces are in a kit that wins 45%.")
        print("The rest:", ", ".join(weak) or "none")


if __name__ == "__main__":
    main()
