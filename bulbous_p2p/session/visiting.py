"""The phase in which we wait in someone else's lobby, for a seat or to watch."""

from dataclasses import replace

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.net.messages import Leave, Message, Offer, Refuse, Roster, Start, Talk
from bulbous_p2p.net.visit import Applicant, TurnedAway, Visit
from bulbous_p2p.session.audience import Company
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.phase import Agreed, Outcome, Phase, Refused
from bulbous_p2p.session.updates import InLobby, Said
from bulbous_p2p.store.home import LobbyLock
from bulbous_p2p.table.limits import NAME_CHARACTERS, SEATS, SPECTATORS

REFUSALS = {
    "code": N_("That is not this table's code.\nAsk the host for it, and give it with --code."),
    "full": N_(
        "The table is full.\nYou can follow the game with: bulbous watch\n"
        "To watch, and play in the next game: bulbous join --queue"
    ),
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
    """With no `identity` we watch, and ask for a seat only when it is our turn in the queue."""

    def __init__(
        self,
        context: SessionContext,
        host: bytes,
        setup: Setup,
        identity: bytes | None,
        is_rematch: bool = False,
    ) -> None:
        self._context, self._network, self._host = context, context.network, host
        self._shown: InLobby | None = None
        self._tries = 1
        self._told: str | None = None
        self._lock: LobbyLock | None = None
        self._only_watches = identity is None
        self._queued: Applicant | None = None  # kept, since the host may have seated it already
        self._is_second = self._was_refused = False
        applicant, key = self._applicant(identity) if identity else None, self._network.key
        self._visit = Visit(key, host, setup, context.access_key, applicant, self._send)
        self._visit.is_rematch = is_rematch

    def _applicant(self, identity: bytes) -> Applicant:
        context, me = self._context, self._context.me
        if identity == context.identity.secret:  # at a rematch, it may be a second player's already
            self._lock = LobbyLock(self._host, context.disk)
            self._is_second = not self._lock.is_ours
        own = context.credentials(self._identity(me.name, identity))
        about = me.auto is not None, self._network.link_addresses(), me.on_screen
        return Applicant(me.name, own, *about, may_watch=self._only_watches)

    def _identity(self, name: str, usual: bytes) -> bytes:
        return self._context.identity.for_another(name) if self._is_second else usual

    def _send(self, message: Message) -> None:
        self._network.send(self._host, message)

    def begin(self, now: float) -> None:
        self._network.advertise(None)
        self._visit.ask()

    def company(self) -> Company | None:
        """A private table hears nothing from us until it has proved its code."""
        if self._visit.roster is None:
            return None
        return Company([self._host, *[self._network.key] * (self._seat() is not None)])

    def _seat(self) -> int | None:
        players = self._visit.roster.players if self._visit.roster else ()
        keys = [player and player.transport for player in players]
        return keys.index(self._network.key) if self._network.key in keys else None

    def each_second(self, now: float) -> Refused | None:
        self._was_refused = False
        try:
            self._visit.tick()
        except TurnedAway as away:
            return Refused(away.reason)
        return None

    def receive(self, key: bytes, message: Message, now: float) -> Outcome | None:
        if key != self._host or (isinstance(message, Refuse) and self._try_again(message.reason)):
            return None
        is_first, score = self._visit.roster is None, self._context.score
        try:
            charter = self._visit.receive(message)
        except TurnedAway as away:
            return Refused(away.reason)
        if isinstance(message, Roster) and self._visit.roster:
            self._context.audience.follow(self.company())
            if is_first:
                self._context.audience.each_second(now)
            if isinstance(message, Offer) and message.score.games > score.games:
                self._context.score = message.score  # we came late, or have resumed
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
        if reason == "full" and self._only_watches:
            self._visit.applicant, self._was_refused = None, True
            return True
        may_rename = me.any_name or self._only_watches
        if reason != "name" or not may_rename or applicant is None or self._tries > 4 * SEATS:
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
            if (me := self._seat()) is None and self._only_watches:
                self._follow_queue(roster)
            update = self._context.in_lobby(roster, me, hosting=False)
            if me is not None:
                self._tell_who_we_are()
            if update != self._shown and (me is not None or self._only_watches):
                self._shown = update
                self._context.publish(update)

    def _follow_queue(self, roster: Roster) -> None:
        """Release 1.0 does not say which seats are kept, so there we try any that is empty."""
        kept = {it.transport for it in roster.kept} if isinstance(roster, Offer) else None
        has_room = None in roster.players if kept is None else self._network.key in kept
        wants_seat = self._context.audience.queued_as is not None
        if wants_seat and has_room and not (self._visit.applicant or self._was_refused):
            self._network.be_reachable()
            self._queued = self._queued or self._applicant(self._context.identity.secret)
            self._visit.applicant = self._queued
            self._visit.ask()

    def why_no_chat(self) -> str | None:
        if self._only_watches and self._visit.roster and self._seat() is None:
            return self._context.audience.why_no_chat()
        return None if self._visit.roster else _("Not sent: the host has not opened the table yet.")

    def say(self, line: str) -> None:
        if self._only_watches and self._seat() is None:
            self._context.audience.say(self._context.me.name, line)
        else:
            self._send(Talk(self._told or self._context.me.name, line))

    def leave(self, now: float) -> None:
        self._send(Leave())

    def close(self) -> None:
        if self._lock:
            self._lock.release()
