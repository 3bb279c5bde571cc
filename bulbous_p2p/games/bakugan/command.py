"""`bulbous kits`: list, read, check and build the kits of Bakugan."""

from typing import TYPE_CHECKING

import click

from bulbous_p2p.cli import options
from bulbous_p2p.cli.revision import at_revision, revision_option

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
@revision_option
@click.option("--pieces", is_flag=True, help="List the whole catalogue instead.")
@click.option("--search", metavar="WORDS", help="List the pieces that have these words.")
@click.option("--toml", is_flag=True, help="Print the kit as a file that you can edit.")
@click.option("--build", is_flag=True, help="Open the kit builder, starting from this kit.")
@click.option("--try", "tried", is_flag=True, help="Let a bot play the kit against the ready ones.")
@options.language_option
def command(
    kit: str | None,
    season: str,
    big_game: bool,
    revision: int | None,
    pieces: bool,
    search: str | None,
    toml: bool,
    build: bool,
    tried: bool,
) -> None:
    """List the kits of Bakugan, or check one and show its pieces.

    \b
    Examples:
      bulbous kits
      bulbous kits nox --build
      bulbous kits pyra --toml > mine.toml
      bulbous kits mine.toml --try
    """
    from bulbous_p2p.games.bakugan import kits, trial
    from bulbous_p2p.games.bakugan.catalogue import PIECES
    from bulbous_p2p.games.bakugan.game import GAME
    from bulbous_p2p.games.bakugan.kit_files import kit_move, kit_pieces, kit_text
    from bulbous_p2p.games.bakugan.ruleset import rule_set
    from bulbous_p2p.games.bakugan.text import kits as text
    from bulbous_p2p.games.bakugan.text.cards import matching
    from bulbous_p2p.i18n import _
    from bulbous_p2p.ui.printing import print_wrapped

    listing = pieces or search is not None
    if listing + toml + build + tried > 1 or (listing and kit):
        raise click.UsageError(
            _("Use one of --pieces, --toml, --build and --try. --pieces and --search take no kit.")
        )
    setup = at_revision(GAME.setup(season=season, big=big_game), revision)
    rules, name = rule_set(setup), kit or "pyra"
    if build:
        _build(name, setup)
    elif listing:
        found = list(text.piece_lines(matching(PIECES.values(), search or ""), rules))
        print_wrapped(found or [_("No piece matches.")])
    elif tried:
        print_wrapped(text.trial_lines(trial.trial(kit_move(name, setup), setup, trial.GAMES)))
    elif kit or toml:
        held = kit_pieces(name, setup)
        if rules.cost(held) <= rules.budget:  # prices change, so a dear kit is still shown
            kit_move(name, setup)
        if toml:
            click.echo(kit_text(kits.kit_of(held), setup), nl=False)
        else:
            print_wrapped([*text.piece_lines(held, rules), *text.warnings(held)])
            print_wrapped([text.legal_text(kits.pieces_of(kit_move(name, setup)), rules)])
    else:
        print_wrapped(text.shelf_lines(setup))


def _build(name_or_path: str, setup: "Setup") -> None:
    """The pieces are printed when the builder closes, in case they were not saved."""
    from bulbous_p2p.cli.seating import has_terminal
    from bulbous_p2p.errors import Problem
    from bulbous_p2p.games.bakugan.board.builder import Builder
    from bulbous_p2p.games.bakugan.kit_files import kit_pieces, saved_kits
    from bulbous_p2p.games.bakugan.pieces import Piece
    from bulbous_p2p.games.bakugan.text.names import piece_list
    from bulbous_p2p.i18n import _
    from bulbous_p2p.table.text import likeness
    from bulbous_p2p.ui.printing import print_wrapped
    from bulbous_p2p.ui.screen.app import run

    if not has_terminal():
        raise Problem(
            _(
                "The kit builder needs a terminal.\n"
                "To edit a kit as a file, start from: bulbous kits pyra --toml"
            )
        )
    pieces = kit_pieces(name_or_path, setup)
    saved = next((name for name in saved_kits() if likeness(name) == likeness(name_or_path)), "")
    last: list[Piece] = []
    run(Builder(setup, pieces, saved, None, last.extend))
    print_wrapped([piece_list(last)])
