"""The phase in which we wait in someone else's lobby, for a seat or to watch."""

import time
from dataclasses import replace

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.net.messages import Leave, Message, Refuse, Start, Talk
from bulbous_p2p.net.visit import Applicant, TurnedAway, Visit
from bulbous_p2p.session.options import fresh_credentials
from bulbous_p2p.session.phase import Phase, SessionContext
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import InLobby, Said
from bulbous_p2p.store.home import Identity, LobbyLock, cannot_write
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.limits import NAME_CHARACTERS, SEATS, SPECTATORS

REFUSALS = {
    "code": N_("That is not this table's code.\nAsk the host for it, and give it with --code."),
    "full": N_("The table is full.\nYou can follow the game with: bulbous watch"),
    "name": N_("The name {name} is taken at this table.\nChoose another with --name."),
    "identity": N_(
        "The host says that your key already has a seat, but no other window here is known to "
        "hold it.\nIf you have just left that table, try again in 10 seconds. If someone there "
        "has a copy of your data folder, one of you must set BULBOUS_HOME to a new folder."
    ),
    "removed": N_("The host removed you from the table.\nFind another with: bulbous tables"),
    "closed": N_("The host closed the table.\nFind another with: bulbous tables"),
    "spectators": N_("The table has all the {spectators} spectators that it can take.\nTry later."),
    "impostor": N_(
        "This table does not know the code, so it is not the one you were invited to.\n"
        "Ask the host for the address."
    ),
    "charter": N_(
        "The host proposed another game than the one you were shown, so you did not sign.\n"
        "Ask them to open a new table."
    ),
    "unanswered": N_(
        "The table is listed, but its game port does not answer.\n"
        "A firewall on the host may block it. To find out: bulbous doctor ADDRESS"
    ),
    "lost": N_("The host stopped answering before the game began.\nTry again with: bulbous join"),
}


class Visiting(Phase):
    """With no `identity` we ask only to watch."""

    def __init__(
        self, context: SessionContext, host: bytes, setup: Setup, identity: bytes | None
    ) -> None:
        assert context.network
        self._context, self._network, self._host = context, context.network, host
        self._shown: InLobby | None = None
        self._tries = 1
        self._told: str | None = None
        self._lock: LobbyLock | None = None
        self._shared: Identity | None = None  # the folder's, if another window has it at this table
        applicant = None
        if identity:
            folders = Identity.load()
            if identity == folders.secret:  # at a rematch, it may be a second player's already
                self._lock = LobbyLock(host)
                if not self._lock.is_ours:
                    self._shared, identity = folders, folders.for_another(context.me.name)
            own = fresh_credentials(identity, self._network.transport)
            addresses = self._network.link_addresses()
            applicant = Applicant(context.me.name, own, context.me.auto is not None, addresses)
        key = self._network.links.key
        self._visit = Visit(
            key, host, setup, context.access_key, applicant, self._send, time.monotonic()
        )

    def _send(self, message: Message) -> None:
        self._network.send(self._host, message)

    def begin(self, now: float) -> None:
        self._network.hide_info()
        self._visit.ask()

    def each_second(self, now: float) -> None:
        try:
            self._visit.tick(now)
        except TurnedAway as away:
            raise self._problem(away.reason) from None

    def receive(self, key: bytes, message: Message, now: float) -> None:
        if key != self._host or (isinstance(message, Refuse) and self._try_again(message.reason)):
            return
        try:
            charter = self._visit.receive(message, now)
        except TurnedAway as away:
            raise self._problem(away.reason) from None
        context, applicant = self._context, self._visit.applicant
        if charter and isinstance(message, Start):
            if applicant:
                self._tell_who_we_are()
                context.next_phase = lambda: self._sit_down(charter, applicant.credentials, message)
            else:
                context.next_phase = lambda: Playing.watched(context, charter, message.addresses)
        elif isinstance(message, Talk) and self._visit.roster:
            context.updates.put(Said(message.name, message.text))

    def _sit_down(self, charter: Charter, own: Credentials, start: Start) -> Phase:
        try:
            return Playing.new(self._context, charter, own, [], start.addresses)
        except OSError as error:
            self._send(Leave())  # so that the host opens the seat again
            raise cannot_write(error) from None

    def _try_again(self, reason: str) -> bool:
        """Two people may have the same default name. The host's word is enough to add a number."""
        me, applicant = self._context.me, self._visit.applicant
        if reason != "name" or not me.any_name or applicant is None or self._tries > 4 * SEATS:
            return False
        self._tries += 1
        name, own = f"{me.name[: NAME_CHARACTERS - 3].strip()} {self._tries}", applicant.credentials
        if self._shared:
            own = replace(own, identity=self._shared.for_another(name))
        self._visit.applicant = replace(applicant, name=name, credentials=own)
        self._visit.ask()
        return True

    def _tell_who_we_are(self) -> None:
        """Once for each name, when the host has seated it, or starts a game with it."""
        applicant, wanted = self._visit.applicant, self._context.me.name
        if applicant is None or applicant.name == self._told:
            return
        self._told = name = applicant.name
        if name != wanted:
            text = _("The host says that the name {wanted} is taken, so you play as {name}.")
            self._context.tell(text.format(wanted=wanted, name=name))
        if self._shared:
            text = _(
                "Another window with your data folder is at this table, so you play under a "
                "separate key for the name {name}. A league counts it as another player."
            )
            self._context.tell(text.format(name=name))

    def proceed(self, now: float) -> None:
        if roster := self._visit.roster:
            keys = [player and player.transport for player in roster.players]
            key = self._network.links.key
            me = keys.index(key) if key in keys else None
            update = replace(self._context.in_lobby(roster, me), hosting=False)
            if me is not None:
                self._tell_who_we_are()
            if update != self._shown and (me is not None or self._visit.applicant is None):
                self._shown = update
                self._context.updates.put(update)

    def say(self, text: str) -> None:
        if self._visit.applicant is None:
            self._context.tell(_("Not sent: spectators only listen."))
        elif self._visit.roster is None:
            self._context.tell(_("Not sent: the host has not opened the table yet."))
        else:
            self._send(Talk(self._visit.applicant.name, text))

    def leave(self, now: float) -> None:
        self._send(Leave())

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _problem(self, reason: str) -> Problem:
        self._send(Leave())
        text = _(REFUSALS.get(reason, REFUSALS["closed"]))
        return Problem(text.format(name=self._context.me.name, spectators=SPECTATORS))
