"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from bulbous_p2p.cli import language

F = TypeVar("F", bound=Callable[..., Any])

LEVELS = "1 to 8, master, random, casual, steady or strong"


class Declared(click.Option):
    """Stands for flags that games declare, so that listing the commands imports no game.

    `game_flags.expand` puts those flags in its place when the command is chosen.
    """


def _all_of(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _speak(ctx: click.Context, _option: click.Parameter, given: str | None) -> None:
    if not ctx.resilient_parsing:
        language.speak(given or ctx.meta.get("language") or language.usual())


def _or_given_earlier(ctx: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """`bulbous --name Ana play` means what `bulbous play --name Ana` does."""
    typed_here = (
        ctx.get_parameter_source(option.name or "") is click.core.ParameterSource.COMMANDLINE
    )
    if typed_here or ctx.parent is None:
        return value
    earlier: str | None = ctx.parent.params.get(option.name or "")
    return earlier or value


language_option = click.option(
    "--lang",
    type=click.Choice(language.LANGUAGES, case_sensitive=False),
    expose_value=False,
    callback=_speak,
    help="The language. By default the one you chose last, or your locale's.",
)

interface_option = click.option(
    "--interface",
    metavar="ADDRESS",
    envvar="BULBOUS_INTERFACE",
    show_envvar=True,
    callback=_or_given_earlier,
    help="Use only this address of this computer, for mDNS too.",
)

name_option = click.option(
    "--name", metavar="NAME", callback=_or_given_earlier, help="Your name at the table."
)

code_option = click.option("--code", metavar="CODE", help="The code of a private table.")

level_option = click.option(
    "--level",
    "--opponents",
    metavar="BOT",
    default="steady",
    show_default=True,
    help=f"How well the other bots play: {LEVELS}.",
)

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port that friends type.  [default: 28520, or the next that is free]",
)
clock_option = click.option(
    "--clock",
    type=click.IntRange(0, 3600),
    metavar="SECONDS",
    default=0,
    help="The time for each decision.  [default: no limit]",
)
timer_option = click.option(
    "--timer",
    type=click.IntRange(0, 3600),
    metavar="SECONDS",
    default=20,
    help="The time for a tie-break, or 0 for no limit.  [default: 20]",
)

protocol_option = click.option(
    "--protocol",
    type=click.IntRange(1, 2),
    metavar="1|2",
    help="Play exactly this protocol.  [default: the newest that all seats know]",
)

client_options = _all_of(
    click.option(
        "--out", type=click.Path(dir_okay=False), help="Keep a copy of the transcript in this file."
    ),
    click.option("--plain", is_flag=True, help="Line by line, not full screen."),
    click.option("--json", "as_json", is_flag=True, help="JSON lines, for a program."),
    language_option,
    interface_option,
)

seat_options = _all_of(
    name_option,
    click.option(
        "--replace-after",
        type=click.FloatRange(0, 86400),
        metavar="SECONDS",
        help="With --auto or --json: vote for a bot in a seat that has been away this long.",
    ),
    click.option(
        "--auto", metavar="BOT", help=f"A bot plays your seat: {LEVELS}, or module:Class."
    ),
    click.option(
        "--pace",
        type=click.FloatRange(0, 3600),
        metavar="SECONDS",
        help="The pause before each of a bot's decisions.",
    ),
    click.option("--prepared", cls=Declared),
    client_options,
)


game_option = click.option("--game", cls=Declared, default="bulbous", show_default=True)


def setup_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose a game, and passes the command one `setup` in their place."""

    @game_option
    @click.option("--players", cls=Declared)
    @wraps(function)
    def with_setup(game: str, players: int | None, **rest: Any) -> None:
        from bulbous_p2p.cli.game_flags import chosen_setup

        if players is None and "," in str(rest.get("bots")):
            players = len(rest["bots"].split(","))  # a list of bots says how many play
        function(setup=chosen_setup(game, players), **rest)

    return with_setup
