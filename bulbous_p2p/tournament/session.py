"""A client's handle on a tournament."""

from collections.abc import Iterable
from queue import SimpleQueue

from bulbous_p2p.session.commands import Command
from bulbous_p2p.session.live import LiveSession
from bulbous_p2p.session.updates import Update


class TournamentSession:
    """A `Session` whose updates include `InRoom`. The organiser's bots leave with it."""

    def __init__(self, own: LiveSession, bots: Iterable[LiveSession] = ()) -> None:
        self._own, self._bots = own, list(bots)

    @property
    def updates(self) -> SimpleQueue[Update]:
        return self._own.updates

    def send(self, command: Command) -> None:
        self._own.send(command)

    def leave(self) -> None:
        for session in (*self._bots, self._own):
            session.send("leave")
        for session in (*self._bots, self._own):
            session.leave()
