"""The words for what a host chooses: a game's options, the bots' level and the timer."""

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import _, pgettext

TIMERS = (20, 40, 60, 120, 0)
CLOCKS = (0, 30, 60, 120, 300)


def timer_name(seconds: int) -> str:
    return _("{seconds} s").format(seconds=seconds) if seconds else _("no limit")


def level_names() -> dict[str, str]:
    return {
        "random": pgettext("bot level", "random"),
        "casual": pgettext("bot level", "casual"),
        "steady": pgettext("bot level", "steady"),
        "strong": pgettext("bot level", "strong"),
    }


def translated(text: str) -> str:
    """A game's label or note, which may be empty."""
    return _(text) if text else ""


def unusual(setup: Setup) -> list[str]:
    """For someone who is about to sit: a sentence on each choice that is not the default."""
    game, notes = registry.find(setup.game), []
    if setup.players != game.player_counts[0]:
        notes.append(translated(game.player_notes.get(setup.players, "")))
    for option in game.choices(setup.players, setup.revision):
        if (value := option.value_in(setup)) != option.values[0]:
            notes.append(translated(value.note) or f"{_(option.label)}: {_(value.label)}")
    return list(filter(None, notes))
