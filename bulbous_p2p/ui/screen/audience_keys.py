"""The keys about spectators, which the lobby and the table share."""

from functools import partial

from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import AllowSpectatorChat, JoinQueue, Session
from bulbous_p2p.session.updates import AtTable, InLobby
from bulbous_p2p.ui.evening import is_watching
from bulbous_p2p.ui.screen.page import Key


def queue_keys(session: Session, now: InLobby | AtTable) -> list[Key]:
    if not (now.audience and is_watching(now)):
        return []
    about = _("Leave the queue") if now.audience.queued else _("Play in the next game")
    return [Key("n", partial(session.send, JoinQueue(not now.audience.queued)), about=about)]


def chat_keys(session: Session, now: InLobby | AtTable) -> list[Key]:
    if not (now.audience and now.audience.is_ours):
        return []
    is_on = now.audience.may_chat
    about = _("Spectators' chat: on") if is_on else _("Spectators' chat: off")
    return [Key("g", partial(session.send, AllowSpectatorChat(not is_on)), about=about)]
