"""What a typed line can ask about the start and the spectators, in the plain and JSON clients."""

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import (
    AllowSpectatorChat,
    Command,
    HoldStart,
    JoinQueue,
    StartGame,
)
from bulbous_p2p.session.updates import AtTable, InLobby
from bulbous_p2p.ui.evening import is_watching

VERBS = ("hold", "start", "queue", "spectators")


def command_for(now: InLobby | AtTable | None, verb: str, rest: str) -> Command:
    """`verb` is one of `VERBS`. Raises `Problem` if it makes no sense now."""
    if verb in ("hold", "start"):
        if not (isinstance(now, InLobby) and now.hosting):
            raise Problem(_("That is for the host, in the lobby."))
        if verb == "start" and None in now.seats and not now.held:
            raise Problem(_("The game starts when every seat is taken."))
        return HoldStart() if verb == "hold" else StartGame()
    if now is None or now.audience is None:
        raise Problem(_("This table has no queue, and no chat for spectators."))
    if verb == "queue":
        if not is_watching(now):
            raise Problem(_("The queue is for spectators. You have a seat."))
        if rest not in ("", "on", "off"):
            raise Problem(_('Type "queue" to join the queue, or "queue off" to leave it.'))
        return JoinQueue(rest != "off")
    if not now.audience.is_ours:
        raise Problem(_("Only the host can do that."))
    if rest not in ("on", "off"):
        raise Problem(_('Type "spectators on" to let them chat, or "spectators off".'))
    return AllowSpectatorChat(rest == "on")


def help_lines(now: InLobby | AtTable | None) -> list[str]:
    lines = []
    if isinstance(now, InLobby) and now.hosting:
        lines.append(_("hold: keep the game from starting, until you type start"))
    if now and now.audience and now.audience.is_ours:
        lines.append(_("spectators on|off: let spectators chat, or stop them"))
    if now and now.audience and is_watching(now):
        lines.append(_("queue, queue off: wait for a seat in the next game, or no longer"))
    return lines
