"""Measures `league`, `stats` and the search for a game to resume, among many finished games.

Run from the checkout, on Linux: python -m tools.benchmark.league [--games 1000] [--keep FOLDER]
"""

import json
import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

import click

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.store import home, seat_file, transcript
from bulbous_p2p.store.journal import stem
from bulbous_p2p.table.charter import Charter, Credentials
from tests.table import harness
from tools.benchmark.audit import measure

NAMES = ("Ana", "Rui", "Olha", "Taras", "Inês", "Mykola", "Tom", "Sofia")
IDENTITIES = {name: Random(name).randbytes(32) for name in NAMES}


def save_game(seed: int) -> None:
    """A whole game of Bakugan between Ana and a friend, as Ana's data folder keeps it."""
    names = (NAMES[0], Random(seed).choice(NAMES[1:]))

    def make_charter(setup: Setup, rng: Random, protocol: int) -> tuple[Charter, list[Credentials]]:
        charter, drawn = ordinary(setup, rng, names, protocol)
        own = [
            replace(it, identity=IDENTITIES[name]) for it, name in zip(drawn, names, strict=True)
        ]
        return replace(charter, players=tuple(map(Credentials.player, own, names))), own

    ordinary, bot = harness.make_charter, make_bot("casual", "bakugan", Random(seed))
    with patch.object(harness, "make_charter", make_charter):
        table = harness.Table("bakugan", 2, seed, bot.choose, shared=True).play_until()
    charter, [journal], over = table.charter, table.journals, table.referee.result
    path = home.games_folder() / stem(charter.table_id, 0)
    path.with_suffix(transcript.SUFFIX).write_bytes(transcript.to_bytes(charter, journal.entries))
    keys = seat_file.Keys(charter.raw, tuple(table.credentials), ("casual",), None)
    records = [*map(seat_file.Own, journal.signed), seat_file.Ended(over.totals, over.winners)]
    path.with_suffix(seat_file.SUFFIX).write_bytes(seat_file.whole(keys, records))


@click.command(help=__doc__)
@click.option("--games", default=1000)
@click.option("--keep", type=Path, help="Keep the games in this scratch folder, for another run.")
def main(games: int, keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BULBOUS_HOME"] = scratch
        measure("resume, with no game", "resume", "--plain")
        os.environ["BULBOUS_HOME"] = str(keep / "home" if keep else scratch)
        home.games_folder().mkdir(parents=True, exist_ok=True)
        identity = {"format": 1, "secret": IDENTITIES[NAMES[0]].hex()}
        (home.folder() / "identity.json").write_text(json.dumps(identity))
        for seed in range(len(list(home.games_folder().glob("*.seat"))), games):
            save_game(seed)
        shutil.rmtree(home.folder() / "verdicts", ignore_errors=True)
        measure(f"resume, with {games} finished games", "resume", "--plain")
        measure("league, the first time", "league", "--jobs=1")
        measure("league, again", "league")
        measure("league --html", "league", "--html", Path(scratch, "league.html"))
        measure("stats", "stats")


if __name__ == "__main__":
    main()
