"""A guest's or a spectator's side of the lobby, without I/O."""

from collections.abc import Callable
from dataclasses import dataclass

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net import access
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.net.lobby import charter_of
from bulbous_p2p.net.messages import (
    Join,
    Knock,
    Message,
    Offer,
    Refuse,
    Roster,
    Start,
    Watch,
    Welcome,
    join_frame,
)
from bulbous_p2p.net.terms import our_versions, same_choices
from bulbous_p2p.table import codec
from bulbous_p2p.table.charter import Charter, Credentials, read_charter
from bulbous_p2p.table.text import without_joiners
from bulbous_p2p.table.versions import UnknownVersion

UNANSWERED = 6.0
LOST = 20.0
"""Seconds of silence after which we give up: before the first answer, and after it.

They are counted in ticks, so that a pause of our own is not taken for the host's silence.
"""


class TurnedAway(Exception):
    """`reason` is that of a `Refuse`, or one of: impostor, charter, unanswered, lost."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Applicant:
    name: str
    credentials: Credentials
    bot: bool
    addresses: tuple[str, ...]
    on_screen: bool = False
    may_watch: bool = False
    """It comes from the queue, and goes on watching if the game starts without it."""


class Visit:
    """With no `applicant`, it asks only to watch. `setup` is what the player was shown."""

    def __init__(
        self,
        own_key: bytes,
        host_key: bytes,
        setup: Setup,
        access_key: AccessKey | None,
        applicant: Applicant | None,
        send: Callable[[Message], None],
    ) -> None:
        self.applicant = applicant
        self.roster: Roster | None = None
        self.is_rematch = False
        """Another seat may then start than in the setup that the player was shown."""
        self._keys = own_key, host_key
        self._setup, self._access_key, self._send = setup, access_key, send
        self._proof = access.proof(access_key, "visitor", *self._keys)
        self._welcomed = False
        self._silence = 0

    def tick(self) -> None:
        """Call it each second. Raises `TurnedAway`."""
        self._silence += 1
        if self._silence > (LOST if self._welcomed else UNANSWERED):
            raise TurnedAway("lost" if self._welcomed else "unanswered")
        self.ask()

    def ask(self) -> None:
        if not self._welcomed:
            self._send(Knock(self._proof))
            return
        me = self.applicant
        self._send(
            our_versions(self._setup.game, me.name if me else None, bool(me and me.on_screen))
        )
        if me is None:
            self._send(Watch(self._proof))
        else:
            own = me.credentials
            signature = own.signer.sign(join_frame(*self._keys, own.nonce))
            name = without_joiners(me.name)
            edition = self.roster.edition if self.roster else 0
            about = name, own.signer.public, own.nonce, me.bot, signature, me.addresses
            self._send(Join(self._proof, *about, edition))

    def receive(self, message: Message) -> Charter | None:
        """Returns the charter when the game starts. Raises `TurnedAway`."""
        self._silence = 0
        match message:
            case Refuse(reason):
                raise TurnedAway(reason)
            case Welcome(proof) if not self._welcomed:
                if not access.is_proved(self._access_key, proof, "table", *self._keys):
                    raise TurnedAway("impostor")
                self._welcomed = True
                self.ask()
            case Roster() if self._welcomed:
                self._see(message)
            case Start(raw) if self._welcomed:
                return self._agreed(raw)
        return None

    def _see(self, roster: Roster) -> None:
        last, seats = self.roster, len(roster.players)
        if last and roster.host_nonce == last.host_nonce and roster.edition < last.edition:
            return
        runners = [player.runner or 0 for player in roster.players if player]
        self.is_rematch |= isinstance(roster, Offer) and roster.score.games > 0
        if not self._was_shown(roster.setup) or seats != self._setup.players:
            raise TurnedAway("charter")
        if any(runner >= seats for runner in runners):
            raise TurnedAway("charter")
        if roster != self.roster:
            self.roster = roster
            self.ask()

    def _was_shown(self, setup: Setup) -> bool:
        return same_choices(setup, self._setup, self.is_rematch or self.applicant is None)

    def _agreed(self, raw: bytes) -> Charter:
        """A seat signs only a charter with its own keys, this join's nonce, and what it saw."""
        try:
            charter = read_charter(raw)
            if self.applicant and self.applicant.may_watch and self._keys[0] not in charter.peers:
                self.applicant = None
            shown = self.roster and charter_of(self.roster) if self.applicant else charter
        except (codec.Malformed, UnknownVersion):
            raise TurnedAway("charter") from None
        sound = charter == shown and self._was_shown(charter.setup)
        sound &= not charter.continues
        may_be_newcomer = self.applicant is None and charter.version.plays_on
        sound &= self._keys[1] in charter.peers or may_be_newcomer
        if not (sound and self._is_mine(charter)):
            raise TurnedAway("charter")
        return charter

    def _is_mine(self, charter: Charter) -> bool:
        if (me := self.applicant) is None:
            return True
        seat = me.credentials.seat_in(charter)
        played = [other for other in range(len(charter.players)) if charter.peer_of(other) == seat]
        return (
            seat is not None
            and played == [seat]
            and without_joiners(charter.names[seat]) == without_joiners(me.name)
            and charter.players[seat].runner == (seat if me.bot else None)
        )
