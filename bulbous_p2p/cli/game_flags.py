"""Makes flags from what the installed games declare, and a setup from the flags that were given."""

from copy import copy

import click

from bulbous_p2p.cli.language import CONTEXT
from bulbous_p2p.engine import plugins, registry
from bulbous_p2p.engine.contract import Illegal, Setup
from bulbous_p2p.engine.options import Option
from bulbous_p2p.i18n import _, pgettext


def expand(command: click.Command, declared: list[click.Parameter]) -> click.Command:
    """The command with real flags in the place of each `options.Declared`."""
    taken = {"--help", *(flag for param in command.params for flag in param.opts)}
    expanded = copy(command)
    expanded.params = [
        made
        for param in command.params
        for made in (_flags(param, taken) if param in declared else [param])
    ]
    return expanded


def _flags(declared: click.Parameter, taken: set[str]) -> list[click.Parameter]:
    games = registry.games()
    if declared.name == "game":
        declared = copy(declared)
        declared.metavar = None  # so that the choices are shown
        declared.type = click.Choice([game.name for game in games], case_sensitive=False)
        return [declared]
    if declared.name == "prepared":
        moves = [(game.title, game.prepared) for game in games if game.prepared]
        flags = [it.flag for _title, it in moves if _is_free(it.flag, taken)]
        about = " ".join(f"{title}: {pgettext(CONTEXT, it.help)}" for title, it in moves)
        metavar = "|".join(pgettext(CONTEXT, word) for word in ("NAME", "FILE"))
        return [click.Option(["prepared", *flags], metavar=metavar, help=about)]
    shared: dict[str, list[tuple[str, Option]]] = {}
    for game in games:
        for option in game.options:
            # Games may share a flag, unless only one of them gives it an argument.
            users = shared.get(option.flag)
            if option.flag and (
                (users and _is_switch(users[0][1]) == _is_switch(option))
                or _is_free(option.flag, taken)
            ):
                shared.setdefault(option.flag, []).append((game.title, option))
    counts = (
        _("{game}: {least} to {most}, by default {usual}.").format(
            game=game.title,
            least=min(game.player_counts),
            most=max(game.player_counts),
            usual=game.player_counts[0],
        )
        for game in games
    )
    players = click.Option(["--players"], type=int, metavar="N", help=" ".join(counts))
    return [players, *(_flag(flag, users) for flag, users in shared.items())]


def _is_free(flag: str, taken: set[str]) -> bool:
    """If so, it is now taken."""
    if flag in taken:
        text = _("A game's flag {flag} is left out, because it already has another meaning.")
        plugins.warn(text.format(flag=flag))
        return False
    taken.add(flag)
    return True


def _is_switch(option: Option) -> bool:
    return [value.name for value in option.values] == ["no", "yes"]


def _flag(flag: str, users: list[tuple[str, Option]]) -> click.Option:
    def keep(ctx: click.Context, _param: click.Parameter, typed: str | bool | None) -> None:
        if typed:
            ctx.meta.setdefault(__name__, {})[flag] = typed

    typed = sorted({value.typed or value.name for _title, it in users for value in it.values})
    is_switch = _is_switch(users[0][1])
    return click.Option(
        [flag, f"option_{flag[2:].replace('-', '_')}"],
        is_flag=is_switch or None,
        type=None if is_switch else click.Choice(typed, case_sensitive=False),
        help=" ".join(
            f"{title}: {pgettext(CONTEXT, it.help) if it.help else _(it.label)}"
            for title, it in users
        ),
        expose_value=False,
        callback=keep,
    )


def chosen_setup(name: str, players: int | None) -> Setup:
    game, given = registry.find(name), {}
    options = {option.flag: option for option in game.options}
    try:
        for flag, typed in click.get_current_context().meta.get(__name__, {}).items():
            if option := options.get(flag):
                names = {value.typed: value.name for value in option.values}
                given[option.name] = names.get(typed, typed)
            else:
                given[flag] = typed  # which the game refuses, by this name
        return game.setup_at(max(game.revisions), players, given)
    except Illegal as refusal:
        raise click.UsageError(refusal.translated()) from None
