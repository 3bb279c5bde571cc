"""`bulbous ladder`: eight opponents, and how far you have climbed."""

import click

from bulbous_p2p.cli import options


@click.command()
@options.game_option
@click.option("--play", is_flag=True, help="Play the next opponent at once.")
@options.name_option
@click.option("--plain", is_flag=True, help="Line by line, not full screen.")
@click.option("--json", "as_json", is_flag=True, help="Print the ladder as one JSON object.")
@options.language_option
def command(game: str, play: bool, name: str | None, plain: bool, as_json: bool) -> None:
    """Climb a ladder of eight opponents.

    Any game for two that you win against one of them counts.

    \b
    Examples:
      bulbous ladder
      bulbous ladder --play --plain
    """
    import json

    from bulbous_p2p.bots.ladder import LADDER
    from bulbous_p2p.cli import seating
    from bulbous_p2p.coach import climbing
    from bulbous_p2p.i18n import _
    from bulbous_p2p.store.progress import Climb
    from bulbous_p2p.ui.printing import print_wrapped

    if as_json and (plain or play):
        raise click.UsageError(_("--json only lists the ladder. Leave out --plain and --play."))
    height, rung = Climb.load().height(game), climbing.next_rung(game)
    if as_json:
        rungs = [{"level": it.number, "name": it.name} for it in LADDER]
        beaten = min(height, len(LADDER))
        print(
            json.dumps(
                {"game": game, "beaten": beaten, "next": rung and rung.number, "rungs": rungs}
            )
        )
    elif play:
        from bulbous_p2p.session import start

        setup, level = climbing.setup_for(game), (rung or LADDER[-1]).level
        seating.sit(lambda me: start.play(setup, me, level), plain, name=name)
    elif plain or not seating.has_terminal():
        for it in LADDER:
            done = f" ({_('passed')})" * (it.number <= height)
            print_wrapped([f"{it.number}. {it.name}{done}: {climbing.about(it)}"])
        again = "bulbous ladder --play" + f" --game {game}" * (game != "bulbous")
        print_wrapped(["", climbing.offer(game), _("To play: {command}").format(command=again)])
    else:
        from bulbous_p2p.ui.screen.app import run
        from bulbous_p2p.ui.screen.ladder import LadderPage

        run(LadderPage(seating.who(name), game))
