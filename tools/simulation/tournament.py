"""Plays whole tournaments from a seed, with crashes, leavers, latecomers and a lossy network."""

import time
from collections import Counter

import click

from bulbous_p2p.engine import registry
from bulbous_p2p.session.commands import Resign
from tools.simulation.club import Club, Member, audited_once

TROUBLE = 60
"""Simulated seconds in which things go wrong."""


def run(seed: int, entrants: int = 0, game: str = "bakugan", rounds: int = 0) -> Counter[str]:
    """Returns what happened. Raises `AssertionError` if a promise is broken."""
    with audited_once():
        club = Club(seed, keeps_updates=False, replace_after=90 if seed % 2 else None)
        lan, rng = club.lan, club.lan.rng
        count, setup = (
            entrants or rng.randint(3, 7),
            registry.find(game).setup(4 if entrants > 8 else rng.randint(2, 4)),
        )
        lan.loss, lan.duplication, lan.jitter = rng.choice(((0, 0, 0), (0.05, 0.05, 0.05)))
        late = rng.randint(0, 1)
        club.open(setup, count - late, rounds or rng.randint(1, 3), final=rng.random() < 0.3)
        gone = rng.sample(
            club.members[1:], rng.randint(0, (count - late - 1) // 3) if count < 9 else 3
        )

        def die(member: Member) -> None:
            lan.faults["crashes of the organiser" if member is club.members[0] else "crashes"] += 1
            member.stop(power_cut=rng.random() < 0.5)
            if member not in gone:
                lan.after(rng.choice((0.1, 2, 20, 70)), member.come_back)

        def crash_soon(member: Member) -> None:
            if member.machine:
                member.died, member.fuse = lambda: die(member), rng.randint(0, 60)

        def go(member: Member) -> None:
            lan.faults["leavers"] += 1
            if rng.random() < 0.3:
                member.stop(power_cut=False)
                return
            if rng.random() < 0.6:
                member.send(Resign())
            member.leave()

        for member in (club.members[0], *rng.choices(club.members, k=min(count, 12))):
            lan.after(rng.uniform(0, TROUBLE) * rng.random(), crash_soon, member)
        club.play_until(lambda: any(it.room and it.room.round for it in club.members))
        for member in gone:
            lan.after(rng.uniform(0, TROUBLE) * rng.random() ** 3, go, member)
        if late:
            club.member().enter()
        lan.wait(TROUBLE + 1)
        for member in club.members:
            member.fuse = None
        club.play_until(lambda: (room := club.members[0].room) and room.over)
        lan.wait(75)  # until all who crashed are back
        staying = [it for it in club.members if it not in gone and it.machine]
        turned_away = [it for it in club.members if it not in gone and not it.machine]
        assert all("last round has begun" in it.notices[-1] for it in turned_away), [
            it.notices for it in turned_away
        ]
        ledger = club.finish(*staying)
    results = [result for played in ledger.rounds for result in played.results]
    marks = Counter(mark for result in results for mark in result.marks)
    assert not marks["cheated"], "an honest seat was convicted"
    closed = sum(result.closed for result in results)
    return lan.faults + Counter(games=len(results) - closed, closed_tables=closed) + marks


@click.command()
@click.option("--seeds", default=20, help="How many tournaments.")
@click.option("--first", default=0, help="The first seed.")
@click.option("--entrants", type=click.IntRange(3, 64), help="[default: 3 to 7]")
@click.option("--rounds", type=click.IntRange(1, 20), help="[default: 1 to 3]")
@click.option("--game", default="bakugan")
def main(seeds: int, first: int, entrants: int | None, rounds: int | None, game: str) -> None:
    """Simulate tournaments, and check that every folder proves the same standings."""
    seen = Counter[str]()
    for seed in range(first, first + seeds):
        try:
            seen += run(seed, entrants or 0, game, rounds or 0)
        except Exception as error:
            error.add_note(f"To see it again: --first {seed} --seeds 1")
            raise
    print(f"{seeds} tournaments in {time.process_time():.0f} s of CPU")
    for name, count in sorted(seen.items()):
        print(f"{count:8} {name.replace('_', ' ')}")


if __name__ == "__main__":
    main()
