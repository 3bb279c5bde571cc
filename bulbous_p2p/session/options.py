"""Who is taking a seat, and how they want to play."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.table.charter import Credentials
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.table.text import clean, is_name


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

    @property
    def bot_pause(self) -> float:
        if self.pace is not None:
            return self.pace
        return 0.0 if self.auto else 0.6


def checked_name(text: str) -> str:
    name = clean(text)
    if not is_name(name):
        raise Problem(
            _(
                "A name has 1 to {limit} characters, and that one has {count}.\nChoose another."
            ).format(limit=NAME_CHARACTERS, count=len(name))
        )
    return name


def fresh_credentials(identity: bytes, transport: bytes | None = None) -> Credentials:
    """For one table. A rematch keeps its links, and so its transport key."""
    return Credentials(
        identity,
        transport or secrets.token_bytes(32),
        seed=secrets.token_bytes(32),
        nonce=secrets.token_bytes(32),
    )
