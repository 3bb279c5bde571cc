"""Who is taking a seat, and how they want to play."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.table.text import clean, is_name, likeness

BOT_NAMES = ("Fern", "Moss", "Reed", "Sage", "Ivy", "Rowan", "Clover", "Thorn", "Hazel")


@dataclass(frozen=True, slots=True)
class SeatOptions:
    name: str
    any_name: bool = False
    """The player did not insist on the name, so a number may be added if it is taken."""
    out: Path | None = None
    """Where to keep a copy of the transcript."""
    auto: str | None = None
    """The bot that plays the seat."""
    pace: float | None = None
    """Seconds that each of a bot's decisions takes. On a network, `Deciders` sets a floor."""
    interface: str | None = None
    prepared: str | None = None
    """Names a move that was made ready before the game. See `registry.prepared_move`."""
    is_program: bool = False
    """It is played through `--json`, so no person is there to vote."""
    replace_after: float | None = None
    """For a bot or a program: the seconds away after which it votes to replace a seat."""
    on_screen: bool = False
    """A person is at the full screen, so a full lobby counts down before it starts."""
    queues: bool = False
    """If the table is full, we watch it and queue for the next game."""

    @property
    def bot_pause(self) -> float:
        if self.pace is not None:
            return self.pace
        return 0.0 if self.auto else 0.6


def composed(text: str, limit: int) -> str:
    """As typed if it fits. If not, accents that came apart from their letters are joined."""
    return text if len(text) <= limit else min(text, unicodedata.normalize("NFC", text), key=len)


def checked_name(text: str) -> str:
    name = composed(clean(text), NAME_CHARACTERS)
    if not is_name(name):
        raise Problem(
            _(
                "A name has 1 to {limit} characters, and that one has {count}.\nChoose another."
            ).format(limit=NAME_CHARACTERS, count=len(name))
        )
    return name


def bot_name(title: str, names: Iterable[str]) -> str:
    """One that is not among `names`. Bots of different levels would otherwise both be Fern."""
    taken = {likeness(name).split(" ")[-1] for name in names}
    return next(f"{title} {own}" for own in BOT_NAMES if likeness(own) not in taken)
