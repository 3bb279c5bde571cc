"""`bulbous replay`: a game, step by step, with the hands open."""

import click

from bulbous_p2p.cli.options import language_option


@click.command()
@click.argument("file")
@click.option("--plain", is_flag=True, help="Print the story of the game instead.")
@click.option("--marks", is_flag=True, help="Mark the moves that cost something, and say why.")
@language_option
def command(file: str, plain: bool, marks: bool) -> None:
    """Step through a game, with the hands open.

    A hand is open if its player revealed their seed at the end. If someone cheated, the replay
    starts at the offence. With no terminal, or with - for FILE, it prints the story.

    \b
    Examples:
      bulbous replay game.bulb --marks
      bulbous replay game.bulb --plain > story.txt
    """
    from bulbous_p2p.audit import export, narrative, reviewing
    from bulbous_p2p.cli.seating import has_terminal
    from bulbous_p2p.coach import words
    from bulbous_p2p.ui.coaching import judged
    from bulbous_p2p.ui.printing import answering, complain, print_wrapped
    from bulbous_p2p.wording.self_test import require_self_test

    with answering():
        require_self_test()
        verdict = export.game_in(file)
        if plain or file == "-" or not has_terminal():
            review = judged(reviewing.of_verdict(verdict)) if marks else None
            if review and not review.judges_moves:
                complain(words.cannot_judge())
            print_wrapped(narrative.narrative_lines(verdict, review.marks() if review else ()))
            return
    from bulbous_p2p.ui.screen.app import run
    from bulbous_p2p.ui.screen.replay import ReplayPage

    run(ReplayPage(verdict, marks))
