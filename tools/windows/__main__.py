"""The commands of the Windows tool. Each exits 1 if it fails, or if Wine cannot be set up."""

import subprocess
import sys
import tempfile
from pathlib import Path

import click
from platformdirs import user_cache_path

from tools.lab.namespaces import Unavailable
from tools.lab.processes import Failure
from tools.versions import CHECKOUT
from tools.windows.wine import windows

_PASSED_ON = {"ignore_unknown_options": True, "help_option_names": []}


@click.group()
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=user_cache_path("bulbous-wine"),
    envvar="BULBOUS_WINE",
    show_envvar=True,
    help="Where Python for Windows is installed on first use. It takes about 1.5 GB.",
)
@click.pass_context
def main(ctx: click.Context, folder: Path) -> None:
    """Run this checkout with Windows CPython, under Wine, with no network but loopback."""
    ctx.obj = folder


@main.command(context_settings=_PASSED_ON)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def python(folder: Path, arguments: tuple[str, ...]) -> None:
    """Run python.exe with these arguments, and no input."""
    with windows(folder) as system:
        sys.exit(system.call(*arguments))


@main.command(context_settings=_PASSED_ON)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def tests(folder: Path, arguments: tuple[str, ...]) -> None:
    """Run the test suite. The arguments are pytest's."""
    with windows(folder) as system:
        sys.exit(system.call("-m", "pytest", *arguments, folder=CHECKOUT))


@main.command()
@click.pass_obj
def game(folder: Path) -> None:
    """Play Windows against Linux, with a kill and a resume on each side."""
    from tools.windows.mixed_game import play

    with windows(folder) as system, tempfile.TemporaryDirectory(prefix="bulbous-") as files:
        click.echo(play(system, Path(files)))


if __name__ == "__main__":
    try:
        main()
    except (Unavailable, Failure, subprocess.CalledProcessError) as trouble:
        sys.exit(f"FAILED: {trouble}")
