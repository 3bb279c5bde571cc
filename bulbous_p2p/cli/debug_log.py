"""`--debug-log`, which every command takes. Only kinds, steps and phases are ever logged."""

import click
from click.core import ParameterSource


def _start(ctx: click.Context, _option: click.Parameter, path: str | None) -> None:
    is_inherited = ctx.get_parameter_source("debug_log") is not ParameterSource.COMMANDLINE
    if not path or ctx.resilient_parsing or (ctx.parent and is_inherited):
        return
    import logging

    handler = logging.FileHandler(path, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(module)s: %(message)s"))
    logging.raiseExceptions = False  # a log that cannot be written must not spoil a game
    logger = logging.getLogger("bulbous_p2p")
    logger.handlers = [handler]
    logger.setLevel(logging.DEBUG)


OPTION = click.Option(
    ["--debug-log"],
    metavar="FILE",
    envvar="BULBOUS_LOG",
    show_envvar=True,
    expose_value=False,
    callback=_start,
    help="Log the kinds of message, steps and phases. Never a card, key or chat line.",
)
