"""The commands. Wiring only: each is a small module that imports its work when it runs."""

import gc
import os
import sys
from functools import partial
from importlib import import_module
from typing import Any

import click

from bulbous_p2p import __version__
from bulbous_p2p.cli import debug_log, language, options, streams
from bulbous_p2p.errors import Problem

COMMANDS = (
    *(
        "play",
        "learn",
        "host",
        "tournament",
        "join",
        "tables",
        "resume",
        "watch",
        "demo",
        "rules",
        "kits",
    ),
    *("audit", "replay", "export", "score", "league", "standings", "stats", "simulate", "doctor"),
    *("resign", "review", "retry", "puzzles", "ladder"),
)
_OF_GAMES = {"kits": "bulbous_p2p.games.bakugan.command"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = _OF_GAMES.get(cmd_name, f"{__name__}.{cmd_name}")
        command: click.Command = import_module(module).command
        if debug_log.OPTION not in command.params:
            command.params.append(debug_log.OPTION)
        return _in_the_language(command) if ctx.meta.get("translated") else command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, args = super().resolve_command(ctx, args)
        if command and (declared := [p for p in command.params if type(p) is options.Declared]):
            from bulbous_p2p.cli.game_flags import expand

            command = expand(command, list(declared))
        return name, command, args

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        """The language is settled first, since help or a usage error may come at any argument."""
        try:
            chosen = language.given(args) or (
                "en" if language.surely_english() else language.usual()
            )
            if chosen != "en" or "bulbous_p2p.i18n" in sys.modules:
                language.speak(chosen)
            group = self if chosen == "en" else _in_the_language(self)
            ctx = click.Context(group, parent, info_name, **{**self.context_settings, **extra})
            ctx.meta["translated"] = chosen != "en"
            if language.given(args) or {"-h", "--help"} & set(args):
                ctx.meta["language"] = chosen
            with ctx.scope(cleanup=False):
                group.parse_args(ctx, args)
        except KeyboardInterrupt:
            sys.exit(130)  # click would give 1, which for `audit` accuses
        return ctx

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An unset shell variable must not pass for an argument that was left out."""
        if "" in args and not ctx.resilient_parsing:
            from bulbous_p2p.i18n import _

            text = _("The argument after {before!r} is empty. Give a value, or leave it out.")
            ctx.fail(text.format(before=["bulbous", *args][args.index("")]))
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            click.echo(problem, err=True)
            ctx.exit(getattr(problem, "status", 1))
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(130)


def _in_the_language(command: click.Command) -> click.Command:
    from bulbous_p2p.i18n import pgettext

    return language.translated(command, partial(pgettext, language.CONTEXT))


@click.group(
    "bulbous",
    cls=_Commands,
    params=[debug_log.OPTION],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@options.name_option
@options.language_option
@options.interface_option
@click.version_option(__version__, message="Bulbous P2P %(version)s")
@click.pass_context
def bulbous(ctx: click.Context, name: str | None, interface: str | None) -> None:
    """A bluffing card game for terminals on one network, with no server.

    With no command, it opens the home screen.

    \b
    Examples:
      bulbous learn
      bulbous host --bots 1
      bulbous join
    """
    if ctx.invoked_subcommand is not None:
        return
    gc.disable()  # until the screen runs: imports leave nothing to collect
    from bulbous_p2p.cli import seating

    if not seating.has_terminal():
        gc.enable()
        click.echo(ctx.get_help())
        return
    from bulbous_p2p.ui.screen.app import run_home
    from bulbous_p2p.wording.self_test import require_self_test

    require_self_test()
    me = seating.who(name, interface=interface, asks_name=False)  # the home page asks
    seating.remember_name(me)
    run_home(me)


def main() -> None:
    # The bots' matrices are small. More threads would only spin, and double a review's CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    streams.leave_on_signals()
    try:
        bulbous(prog_name="bulbous", windows_expand_args=streams.takes_patterns(sys.argv[1:]))
    except OSError as error:
        from bulbous_p2p.i18n import _, cause_of
        from bulbous_p2p.ui.printing import give_up_on_output, is_closed_pipe

        give_up_on_output()
        if is_closed_pipe(error):
            sys.exit(1)  # as Click does elsewhere
        if error.filename:
            text = _("Cannot use {path}: {cause}.")
        else:
            text = _("The output cannot be written: {cause}.")
        sys.exit(text.format(path=error.filename, cause=cause_of(error)))
