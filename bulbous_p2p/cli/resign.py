"""`bulbous resign`: give up a game without sitting down at it."""

import click

from bulbous_p2p.cli import options


@click.command("resign")
@click.argument("file", type=click.Path(), required=False)
@click.option("--dismiss", is_flag=True, help="Do not resign. Only take the game off your lists.")
@click.option(
    "--peer",
    "peers",
    metavar="ADDRESS",
    multiple=True,
    help="Where another player is now, if discovery cannot find them.",
)
@options.name_option
@options.language_option
@options.interface_option
def command(
    file: str | None, dismiss: bool, peers: tuple[str, ...], name: str | None, interface: str | None
) -> None:
    """Resign a game, and tell its table if that can be reached.

    FILE is anyone's transcript of the game. Without it, your latest unfinished game.

    \b
    Examples:
      bulbous resign
      bulbous resign --dismiss game.bulb
    """
    from pathlib import Path

    from bulbous_p2p.cli import seating
    from bulbous_p2p.i18n import _
    from bulbous_p2p.store import saved
    from bulbous_p2p.ui import resigning

    me = seating.who(name, interface=interface)
    game = resigning.unfinished_game(Path(file) if file else None, me)
    if not dismiss:
        resigning.check_resignable(game)
    click.echo(resigning.describe(game))
    if dismiss:
        saved.dismiss(game)
        click.echo(
            _("It is off your lists. Its transcript stays in {path}").format(path=game.transcript)
        )
        return
    if seating.has_terminal():
        question = _("Press Enter to resign, which cannot be undone, or Ctrl+C to keep your seat.")
        if click.prompt(question, default="", show_default=False, prompt_suffix=" "):
            click.echo(_("You have not resigned."))
            return
    for line in resigning.resign(game, me, peers):
        click.echo(line)
