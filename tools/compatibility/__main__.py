"""Runs the checks against release 1.0, and exits 1 if one fails."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from tools.compatibility import examples, files, peers
from tools.compatibility.sandbox import Sandbox
from tools.lab.namespaces import Namespace, Unavailable
from tools.lab.processes import Failure
from tools.versions import TODAY, MissingRelease, Version, release

# The longest come first, so that the last to end is a short one.
CHECKS = {
    check.__name__.replace("_", "-"): check
    for check in (
        examples.bot_examples,
        files.saved_bulbous,
        files.tables,
        peers.upgraded_host,
        examples.shell_examples,
        files.keys,
        files.saved_bakugan,
        examples.flags,
        peers.upgraded_guest,
        peers.old_host,
        peers.old_guest,
        files.verdicts,
        files.settings,
        files.simulate,
        examples.python_examples,
    )
}
AT_ONCE = 4


def run(old: Version, isolated: bool, name: str) -> bool:
    folder = Path(tempfile.mkdtemp(prefix="bulbous-compatibility-"))
    began = time.monotonic()
    try:
        with ExitStack() as stack:
            enter = stack.enter_context(closing(Namespace())).enter if isolated else ()
            CHECKS[name](stack.enter_context(closing(Sandbox(old, folder, enter))))
    except (Failure, subprocess.TimeoutExpired) as failure:
        click.echo(f"{name}: FAILED: {failure}\nThe logs and files are in {folder}")
        return False
    click.echo(f"{name}: ok in {time.monotonic() - began:.0f} s")
    shutil.rmtree(folder)
    return True


def can_isolate() -> bool:
    try:
        Namespace().close()
    except Unavailable as lack:
        click.echo(f"With no network namespaces ({lack}), the checks take turns on loopback.")
        return False
    return True


@click.command(epilog="\b\n" + "\n".join(f"{name:16} {it.__doc__}" for name, it in CHECKS.items()))
@click.argument("names", nargs=-1, type=click.Choice(list(CHECKS)), metavar="[CHECK]...")
def main(names: tuple[str, ...]) -> None:
    """Check today's code against release 1.0, which is taken from its commit.

    Each CHECK is one of those below. By default all run. If the commit is missing, that is a
    failure only where the variable CI is set.
    """
    TODAY.check_import()
    isolated = can_isolate()
    try:
        with release() as old, ThreadPoolExecutor(AT_ONCE if isolated else 1) as pool:
            passed = list(pool.map(partial(run, old, isolated), names or CHECKS))
    except MissingRelease as lack:
        click.echo(f"Nothing was checked. {lack}", err=True)
        sys.exit(1 if os.environ.get("CI") else 0)
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
