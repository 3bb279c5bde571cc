"""`bulbous kits`: list, read, check and build the kits of Bakugan."""

from typing import TYPE_CHECKING

import click

from bulbous_p2p.cli import options

if TYPE_CHECKING:
    from bulbous_p2p.engine.contract import Setup


@click.command("kits")
@click.argument("kit", metavar="[NAME|FILE]", required=False)
@click.option(
    "--season",
    type=click.Choice(["1", "2", "3"]),
    default="3",
    show_default=True,
    help="Kits with no support, one trap, or two supports.",
)
@click.option("--big-game", is_flag=True, help="Kits of twice the size.")
@click.option("--pieces", is_flag=True, help="List the whole catalogue instead.")
@click.option("--toml", is_flag=True, help="Print the kit as a file that you can edit.")
@click.option("--build", is_flag=True, help="Open the kit builder, starting from this kit.")
@options.language_option
def command(
    kit: str | None, season: str, big_game: bool, pieces: bool, toml: bool, build: bool
) -> None:
    """List the kits of Bakugan, or check one and show its pieces.

    \b
    Examples:
      bulbous kits
      bulbous kits nox --build
      bulbous kits pyra --toml > mine.toml
      bulbous kits mine.toml
    """
    from bulbous_p2p.cli.seating import has_terminal
    from bulbous_p2p.errors import Problem
    from bulbous_p2p.games.bakugan.game import GAME
    from bulbous_p2p.games.bakugan.kit_files import kit_move, kit_text
    from bulbous_p2p.games.bakugan.text import kits
    from bulbous_p2p.i18n import _
    from bulbous_p2p.ui.printing import print_wrapped

    if pieces + toml + build > 1 or (pieces and kit):
        raise click.UsageError(_("Use one of --pieces, --toml and --build. --pieces takes no kit."))
    setup = GAME.setup(season=season, big=big_game)
    starting_point = kit or "pyra"
    if build and not has_terminal():
        raise Problem(
            _(
                "The kit builder needs a terminal.\n"
                "To edit a kit as a file, start from: bulbous kits pyra --toml"
            )
        )
    if build:
        _build(starting_point, setup)
    elif toml:
        click.echo(kit_text(kit_move(starting_point, setup), setup), nl=False)
    elif kit:
        print_wrapped(kits.kit_lines(kit_move(kit, setup), setup))
    else:
        print_wrapped(kits.catalogue_lines() if pieces else kits.shelf_lines(setup))


def _build(name_or_path: str, setup: "Setup") -> None:
    """The pieces are printed when the builder closes, in case they were not saved."""
    from bulbous_p2p.games.bakugan import kits
    from bulbous_p2p.games.bakugan.board.builder import Builder
    from bulbous_p2p.games.bakugan.kit_files import kit_move, saved_kits
    from bulbous_p2p.games.bakugan.pieces import Piece
    from bulbous_p2p.games.bakugan.text.names import piece_list
    from bulbous_p2p.table.text import likeness
    from bulbous_p2p.ui.printing import print_wrapped
    from bulbous_p2p.ui.screen.app import run

    pieces = kits.pieces_of(kit_move(name_or_path, setup))
    saved = next((name for name in saved_kits() if likeness(name) == likeness(name_or_path)), "")
    last: list[Piece] = []
    run(Builder(setup, pieces, saved, None, last.extend))
    print_wrapped([piece_list(last)])
