"""How far up the ladder the player is, and which games take them further."""

from contextlib import suppress
from pathlib import Path

from bulbous_p2p.bots.ladder import LADDER, RUNGS, Rung
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store.progress import Climb


def next_rung(game: str) -> Rung | None:
    """None at the top."""
    return next(iter(LADDER[Climb.load().height(game) :]), None)


def offer(game: str) -> str:
    if rung := next_rung(game):
        text = _("Next on the ladder: {name}, level {number}.")
        return text.format(name=rung.name, number=rung.number)
    return _("You have beaten the whole ladder.")


def about(rung: Rung) -> str:
    return (
        _("Has only just sprouted, and tries anything."),
        _("Knows the rules, and forgets the plan."),
        _("Has good ideas, and drops many of them."),
        _("Plays sensibly, with a blunder now and then."),
        _("Solid, and punishes waste."),
        _("Seldom gives anything away."),
        _("Misses very little."),
        _("The master. Beat this one, and you have beaten them all."),
    )[rung.number - 1]


def bot_levels(seat_path: Path) -> dict[int, str]:
    """Of the bots that ran on this computer in a saved game, by seat."""
    from bulbous_p2p.store.disk import Disk
    from bulbous_p2p.store.journal import read_seat  # the home page must not wait for it

    with suppress(Problem, OSError):
        keys, _records, charter = read_seat(Disk(), seat_path)
        seats = (it.seat_in(charter) for it in keys.seats[1:])
        return {s: level for s, level in zip(seats, keys.bots, strict=True) if s is not None}
    return {}


def note_win(game: str, level: str) -> bool:
    """Of a person alone against one bot. Returns whether that bot is on the ladder."""
    if rung := RUNGS.get(level):
        Climb.load().with_win(game, rung.number).save()
    return rung is not None


def setup_for(game: str) -> Setup:
    """The ladder is climbed with two players and the usual rules. Raises `Problem`."""
    if 2 not in registry.find(game).player_counts:
        text = _("The ladder is for two players, and this game is not.\nTry: bulbous play")
        raise Problem(text)
    return registry.find(game).setup(2)
