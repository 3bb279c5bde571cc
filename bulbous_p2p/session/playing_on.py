"""Notices vacant seats, keeps the vote on them, and finds the newcomers that it calls for."""

from collections.abc import Mapping, Sequence

from bulbous_p2p.bots.registry import title
from bulbous_p2p.session.applications import Applications
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.options import bot_name
from bulbous_p2p.session.peer_tracker import PeerTracker
from bulbous_p2p.session.updates import USUAL_LEVEL, Choice, Poll, SeatInfo
from bulbous_p2p.session.votes import Vote, Voter
from bulbous_p2p.table import lines
from bulbous_p2p.table.agreement import NEWCOMER, Agreement, Wish
from bulbous_p2p.table.charter import AWAY, CLOCK, CONVICTED, RESIGNED, STAND_IN, Player
from bulbous_p2p.table.notes import VOTE
from bulbous_p2p.table.peer import Peer

ABSENCE = 30.0
"""Seconds away, after which people are asked about a seat."""
OVERTIME = 10.0
"""Seconds past the clock, after which they are. An honest client has moved by then."""


class PlayingOn:
    def __init__(self, context: SessionContext, peer: Peer, tracker: PeerTracker) -> None:
        self._context, self._peer, self._tracker = context, peer, tracker
        self.applications = Applications(context, peer)
        self._agreement = Agreement(peer, self._newcomers)
        self._chosen: tuple[Choice, frozenset[int]] | None = None  # by the person here
        self._now = 0.0
        self.poll: Poll | None = None
        self.polled = peer.referee
        """The table that `poll` is about."""
        self.is_attended = not (context.me.auto or context.me.is_program)
        """A person is there to vote."""

    def choose(self, choice: Choice) -> None:
        if self.poll and self.poll.may_vote:
            self._chosen = choice, frozenset(self.poll.vacant)

    def is_wanted(self) -> bool:
        """Whether anyone who counts for us may yet want the game to go on."""
        is_own_choice = self.is_attended or self._context.me.replace_after is not None
        voters = {vote.voter for vote in self._votes().values()}
        if self._peer.is_seated:
            return self.poll is not None and (is_own_choice or "person" in voters)
        return bool(voters - {"follower"})

    def proceed(self, seats: Sequence[SeatInfo], waited: float, now: float) -> None:
        """`waited` is how long the open step has been open."""
        peer, table = self._peer, self._peer.referee
        self.polled = table
        if not (table.charter.version.plays_on and table.step and table.state.can_continue(False)):
            self.poll = None
            return
        may_vote = peer.is_seated and not peer.seats[0].has_resigned
        vacant = self._vacant(seats, waited, now) if table.state.can_continue(True) else {}
        if may_vote:
            self._cast(vacant, seats, now)
        votes = self._votes()
        stayers = [seat for seat in table.charter.peers.values() if seat not in vacant]
        choices = {
            seat: votes[seat].choice
            if seat in votes and votes[seat].seats == vacant.keys()
            else None
            for seat in stayers
        }
        self.poll = None
        if vacant and stayers:
            replaced = sum(bool(it.charter.newcomers) for it in peer.tables.line(table)[1:])
            asking = tuple(it.name for it in self.applications.players(now))
            self.poll = Poll(vacant, choices, may_vote, replaced, asking)
        if may_vote:
            ours = choices.get(peer.seats[0].number) if vacant else None
            wish = Wish(vacant, ours == "person", set(choices.values()) == {ours})
            all_are_here = not vacant.keys() - self._peer.stand_ins() and all(
                it.presence == "here" for it in seats
            )
            self._now = now
            self._agreement.proceed(wish if ours in ("bot", "person") else None, all_are_here, now)

    def _votes(self) -> dict[int, Vote]:
        notes = self._peer.notes
        voters = notes.charter.peers.values()
        votes = {seat: Vote.read(note) for seat, note in notes.votes.items() if seat in voters}
        return {seat: vote for seat, vote in votes.items() if vote and vote.seats}

    def _vacant(self, seats: Sequence[SeatInfo], waited: float, now: float) -> dict[int, str]:
        """A reason for each seat that may be replaced. A computer's bots go with it."""
        peer, tables, table = self._peer, self._peer.tables, self._peer.referee
        charter, patience = table.charter, self._context.me.replace_after
        me = peer.seats[0].number if peer.is_seated else None
        voted = {seat for vote in self._votes().values() for seat in vote.seats}
        late = self._late(waited)
        children = lines.children(tables, table)
        leavers = {seat for it in children for seat in lines.leavers(tables, table, it)}
        reasons: dict[int, str] = {}
        for seat, info in enumerate(seats):
            away = None if info.away_since is None else now - info.away_since
            last = tables.referees.get(tables.last_consent(charter, seat), table)
            has_moved_on = last is not table and last.step > 0 and last not in tables.line(table)
            allowed = 0 if seat in voted else ABSENCE if patience is None else patience
            if has_moved_on or seat in leavers or (away is not None and away >= allowed):
                reasons[seat] = AWAY
            elif seat in late:
                reasons[seat] = CLOCK
        reasons |= dict.fromkeys(tables.resigned(charter), RESIGNED)
        reasons |= dict.fromkeys(tables.convicted(charter), CONVICTED)
        gone = {charter.peer_of(seat) for seat in reasons}
        if me in gone and not peer.seats[0].has_resigned:
            gone.remove(me)
        vacant = {
            it: reasons.get(it, AWAY) for it in range(len(seats)) if charter.peer_of(it) in gone
        }
        asking = self.applications.players(now)
        if (
            not vacant
            and (stand_ins := self._peer.stand_ins())
            and (asking or voted & set(stand_ins))
        ):
            names, first = [it.name for it in asking], tables.first.charter.names
            wanted = [it for it in stand_ins if first[it] in names] or stand_ins
            return {wanted[0]: STAND_IN} if asking or me is None else {}
        return vacant

    def _late(self, waited: float) -> Sequence[int]:
        """Who has run out the clock. A cheat stops it, and a proposal adds a little time."""
        tables, table = self._peer.tables, self._peer.referee
        charter = table.charter
        last = {tables.last_consent(charter, seat) for seat in table.state.everyone}
        allowed = charter.clock + OVERTIME + NEWCOMER * (last != {charter.table_id})
        if not charter.clock or waited <= allowed or tables.convicted(charter):
            return ()
        ours = tables.referees.get(self._peer.seats[0].consents[-1]) if self._peer.seats else None
        if ours and not ours.step and not ours.charter.newcomers:
            return ours.waiting_for  # to go on with every seat, which needs no vote
        return table.waiting_for

    def _cast(self, vacant: Mapping[int, str], seats: Sequence[SeatInfo], now: float) -> None:
        me, votes, patience = (
            self._peer.seats[0].number,
            self._votes(),
            self._context.me.replace_after,
        )
        people = {
            vote.choice if vote.seats == vacant.keys() else "wait"
            for seat, vote in votes.items()
            if seat != me and seat not in vacant and vote.voter == "person"
        }
        since = [seats[seat].away_since or 0 for seat, why in vacant.items() if why == AWAY]
        choice: Choice
        voter: Voter
        if self._chosen and self._chosen[1] == vacant.keys():
            choice, voter = self._chosen[0], "person"
        elif self.is_attended:
            choice, voter, self._chosen = "wait", "person", None
        elif len(people) == 1 and people != {"wait"}:
            choice, voter, self._chosen = people.pop(), "follower", None
        elif patience is not None and all(now - it >= patience for it in since):
            choice, voter = "person" if STAND_IN in vacant.values() else "bot", "program"
        else:
            choice, voter, self._chosen = "wait", "follower", None
        vote = Vote(choice, voter, frozenset(vacant))
        if (vote if vacant else None) != votes.get(me):
            self._tracker.note(VOTE, vote.text)

    def _newcomers(self, wish: Wish) -> dict[int, Player] | None:
        own, charter = self._peer.seats[0], self._peer.referee.charter
        players: dict[int, Player] = {}
        if wish.person:
            if not (person := self.applications.choose(wish.reasons.keys(), self._now)):
                return None
            players[min(wish.reasons)] = person
        for seat in sorted(wish.reasons.keys() - players.keys()):
            name = bot_name(
                title(USUAL_LEVEL), [*charter.names, *(it.name for it in players.values())]
            )
            players[seat] = own.stand_in(name, seat)
        return players
