"""Runs the lab's scenarios, and exits 1 if one fails."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import click

from tools.lab.namespaces import Lan, Unavailable
from tools.lab.processes import Failure, require
from tools.lab.scenarios import SCENARIOS
from tools.lab.steps import Lab

MEGABYTES = 200


def run(name: str) -> bool:
    folder = Path(tempfile.mkdtemp(prefix="bulbous-lab-"))
    began = time.monotonic()
    try:
        with Lan() as lan:
            lab = Lab(lan, folder)
            seen = SCENARIOS[name](lab)
        peak = max(it.megabytes for player in lab.machines for it in player.processes)
        require(peak < MEGABYTES, f"a peer took {peak:.0f} MB")
    except Unavailable as lack:
        print(f"{name}: skipped, as this computer cannot build the LAN ({lack})")
    except Failure as failure:
        print(f"{name}: FAILED: {failure}\nThe logs and transcripts are in {folder}")
        return False
    else:
        print(f"{name}: ok in {time.monotonic() - began:.0f} s, peak {peak:.0f} MB; {seen}")
    shutil.rmtree(folder)
    return True


@click.command(
    epilog="\b\n" + "\n".join(f"{name:16} {it.__doc__}" for name, it in SCENARIOS.items())
)
@click.argument("names", nargs=-1, type=click.Choice([*SCENARIOS, "all"]), metavar="[SCENARIO]...")
def main(names: tuple[str, ...]) -> None:
    """Play real games across a LAN of network namespaces.

    Each SCENARIO is one of those below, or all. By default it is plain.
    """
    failed = False
    for name in SCENARIOS if "all" in names else names or ["plain"]:
        failed |= not run(name)
        sys.stdout.flush()
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
