"""What both clients say about a run of games: the score, who starts, the queue and the chat."""

from collections.abc import Iterator

from bulbous_p2p.engine import registry
from bulbous_p2p.i18n import _, ngettext
from bulbous_p2p.net.running_score import RunningScore
from bulbous_p2p.session.updates import AtTable, AudienceInfo, InLobby, Said
from bulbous_p2p.wording.table import listed


def is_watching(now: InLobby | AtTable) -> bool:
    return now.me is None if isinstance(now, InLobby) else now.view is None


def is_queued(now: InLobby | AtTable | None) -> bool:
    return bool(now and now.audience and now.audience.queued)


def speaker(said: Said) -> str:
    """The mark comes first, where no name can imitate its absence."""
    return _("(spectator) {name}").format(name=said.name) if said.by_spectator else said.name


def score_text(score: RunningScore) -> str:
    players = ", ".join(f"{it.name} {it.wins} ({it.points})" for it in score.ranked())
    return ngettext(
        "Wins (points) after {count} game: {players}.",
        "Wins (points) after {count} games: {players}.",
        score.games,
    ).format(count=score.games, players=players)


def starter_text(lobby: InLobby) -> str:
    seat = registry.starter(lobby.setup)
    if seat is None:
        return ""
    name = occupant.name if (occupant := lobby.seats[seat]) else lobby.kept.get(seat)
    if name is None:
        return _("Whoever takes seat {seat} starts.").format(seat=seat + 1)
    return _("{name} starts this game.").format(name=name)


def kept_text(name: str) -> str:
    return _("kept for {name}").format(name=name)


def start_text(lobby: InLobby) -> str:
    """Empty while the table is simply filling."""
    if lobby.held:
        return _("The host is holding the start.")
    if lobby.starts_in:
        return _("The game starts in {count} s.").format(count=lobby.starts_in)
    return ""


def queue_text(audience: AudienceInfo | None) -> str:
    if not (audience and audience.queue):
        return ""
    return _("In the queue for the next game: {names}.").format(names=listed(audience.queue))


def audience_news(now: AudienceInfo | None, before: AudienceInfo | None) -> Iterator[str]:
    if now is None:
        return
    before = before or AudienceInfo()
    if now.queued and not before.queued:
        yield _("You are in the queue. At a rematch you get a free seat, or else a bot's.")
    if set(now.queue) - set(before.queue):
        yield queue_text(now)
    if now.may_chat != before.may_chat:
        yield _("Spectators can chat.") if now.may_chat else _("The spectators' chat is off.")
