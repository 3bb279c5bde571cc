"""The phase in which we wait in someone else's lobby, for a seat or to watch."""

from dataclasses import replace

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.net.messages import Leave, Message, Refuse, Start, Talk
from bulbous_p2p.net.visit import Applicant, TurnedAway, Visit
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.phase import Agreed, Outcome, Phase, Refused
from bulbous_p2p.session.updates import InLobby, Said
from bulbous_p2p.store.home import LobbyLock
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
    "version": N_("Your Bulbous knows none of the rules that this table can play.\nUpgrade it."),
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
HOST_IS_GONE = ("closed", "unanswered", "lost")


def refusal(reason: str, name: str) -> Problem:
    text = _(REFUSALS.get(reason, REFUSALS["closed"]))
    return Problem(text.format(name=name, spectators=SPECTATORS))


class Visiting(Phase):
    """With no `identity` we ask only to watch."""

    def __init__(
        self, context: SessionContext, host: bytes, setup: Setup, identity: bytes | None
    ) -> None:
        self._context, self._network, self._host = context, context.network, host
        self._shown: InLobby | None = None
        self._tries = 1
        self._told: str | None = None
        # At a rematch, the identity may be a second player's already.
        self._lock = LobbyLock(host, context.disk) if identity == context.identity.secret else None
        self._is_second = self._lock is not None and not self._lock.is_ours
        applicant, me = None, context.me
        if identity:
            own = context.credentials(self._identity(me.name, identity))
            applicant = Applicant(me.name, own, me.auto is not None, self._network.link_addresses())
        key = self._network.key
        self._visit = Visit(key, host, setup, context.access_key, applicant, self._send)

    def _identity(self, name: str, usual: bytes) -> bytes:
        return self._context.identity.for_another(name) if self._is_second else usual

    def _send(self, message: Message) -> None:
        self._network.send(self._host, message)

    def begin(self, now: float) -> None:
        self._network.advertise(None)
        self._visit.ask()

    def each_second(self, now: float) -> Refused | None:
        try:
            self._visit.tick()
        except TurnedAway as away:
            return Refused(away.reason)
        return None

    def receive(self, key: bytes, message: Message, now: float) -> Outcome | None:
        if key != self._host or (isinstance(message, Refuse) and self._try_again(message.reason)):
            return None
        try:
            charter = self._visit.receive(message)
        except TurnedAway as away:
            return Refused(away.reason)
        if charter and isinstance(message, Start):
            self._tell_who_we_are()
            applicant = self._visit.applicant
            return Agreed(charter, message, [applicant.credentials] if applicant else [], (), key)
        if isinstance(message, Talk) and self._visit.roster:
            self._context.publish(Said(message.name, message.text))
        return None

    def _try_again(self, reason: str) -> bool:
        """Two people may have the same default name. The host's word is enough to add a number."""
        me, applicant = self._context.me, self._visit.applicant
        if reason != "name" or not me.any_name or applicant is None or self._tries > 4 * SEATS:
            return False
        self._tries += 1
        name, own = f"{me.name[: NAME_CHARACTERS - 3].strip()} {self._tries}", applicant.credentials
        own = replace(own, identity=self._identity(name, own.identity))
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
        if self._is_second:
            text = _(
                "Another window with your data folder is at this table, so you play under a "
                "separate key for the name {name}. A league counts it as another player."
            )
            self._context.tell(text.format(name=name))

    def proceed(self, now: float) -> None:
        if roster := self._visit.roster:
            keys = [player and player.transport for player in roster.players]
            key = self._network.key
            me = keys.index(key) if key in keys else None
            update = self._context.in_lobby(roster, me, hosting=False)
            if me is not None:
                self._tell_who_we_are()
            if update != self._shown and (me is not None or self._visit.applicant is None):
                self._shown = update
                self._context.publish(update)

    def why_no_chat(self) -> str | None:
        if self._visit.applicant is None:
            return _("Not sent: spectators only listen.")
        return None if self._visit.roster else _("Not sent: the host has not opened the table yet.")

    def say(self, line: str) -> None:
        self._send(Talk(self._told or self._context.me.name, line))

    def leave(self, now: float) -> None:
        self._send(Leave())

    def close(self) -> None:
        if self._lock:
            self._lock.release()
