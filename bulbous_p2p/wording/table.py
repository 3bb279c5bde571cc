"""What both clients say about any table: who is there, what was checked, and how it ended."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _, ngettext
from bulbous_p2p.table.offences import CheckCounts


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{others} and {last}").format(others=", ".join(names[:-1]), last=names[-1])


def waiting_text(names: Sequence[str]) -> str:
    return _("Waiting for {names}.").format(names=listed(names))


def duration(seconds: float) -> str:
    if seconds < 120:
        return _("{count} s").format(count=int(seconds))
    return _("{count} min").format(count=int(seconds // 60))


def presence_text(name: str, presence: str, away_for: float) -> str:
    """For a `SeatInfo` whose presence has changed."""
    if presence == "left" and away_for < 5:
        text = _("{name} left, and can come back with: bulbous resume")
    elif presence == "left":
        text = _("{name} left {time} ago, and can come back with: bulbous resume")
    elif presence == "no signal":
        text = _("No signal from {name} for {time}. The game goes on when the link is back.")
    else:
        text = _("{name} is back.")
    return text.format(name=name, time=duration(away_for))


def new_key_text(name: str) -> str:
    return _(
        "{name} has a different key from last time: a new computer, or someone else. Ask them."
    ).format(name=name)


def runner_text(name: str, runner: str) -> str:
    if name == runner:
        return _("{name} is a bot.").format(name=name)
    return _("{name} is a bot on {runner}'s computer.").format(name=name, runner=runner)


def words_text(words: Sequence[str]) -> str:
    return _("Table words: {words}. Everyone should see the same.").format(words=" ".join(words))


def verified_text(checked: CheckCounts) -> str:
    """One quiet line, with no jargon."""
    shuffles, deals, moves = checked.shuffles, checked.deals, checked.moves
    parts = []
    if shuffles:
        parts.append(ngettext("{n} shuffle", "{n} shuffles", shuffles).format(n=shuffles))
        parts.append(ngettext("{n} card dealt", "{n} cards dealt", deals).format(n=deals))
    else:
        parts.append(ngettext("{n} toss", "{n} tosses", checked.tosses).format(n=checked.tosses))
    parts.append(ngettext("{n} move", "{n} moves", moves).format(n=moves))
    return _("Checked and fair: {things}.").format(things=", ".join(parts))


def result_text(result: Over, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in result.winners]
    if len(winners) == 1:
        return _("{name} wins.").format(name=winners[0])
    return _("{names} share the win.").format(names=listed(winners))


def verdict_text(cheated: bool, withheld: Sequence[str]) -> str:
    """The audit of a `finished` game. `withheld` names those who revealed no seed."""
    if cheated:
        return _("Audit: cheated. The transcript holds the proof.")
    if withheld:
        return _("Audit: valid. Some hands stay closed: no seed came from {names}.").format(
            names=listed(withheld)
        )
    return _("Audit: valid. Every step of the game checks out.")


def as_date(seconds: int | None) -> datetime | None:
    """In UTC. A clock may say anything, so one past the year 9000 is no date."""
    if seconds is None or seconds > 222_000_000_000:
        return None
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
