"""A peer's table as a client sees it."""

from itertools import pairwise

from bulbous_p2p.engine.contract import Decide, SeatReplaced
from bulbous_p2p.session.updates import AtTable, Newcomer, SeatInfo
from bulbous_p2p.table import lines
from bulbous_p2p.table.bodies import Play
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.words import table_words
from bulbous_p2p.wording.table import as_date


def steps_so_far(peer: Peer) -> int:
    """Through all the tables of our line, so that no two prompts of a game have one number."""
    line = peer.tables.line(peer.referee)
    return peer.referee.step + sum(it.charter.continues.step for it in line if it.charter.continues)


def snapshot(peer: Peer, seats: tuple[SeatInfo, ...]) -> AtTable:
    """All that the log says. The phase adds what depends on time, and on the player."""
    referee, tables = peer.referee, peer.tables
    charter, game, toss = referee.charter, referee.state.game.copy(), referee.state.opening_toss
    has_view = peer.is_seated and peer.seats[0].referee is referee
    events = (index for index, event in enumerate(game.log) if isinstance(event, SeatReplaced))
    newcomers = (
        Newcomer(seat, table.names[seat], parent.names[seat], reason, next(events, len(game.log)))
        for parent, table in pairwise(it.charter for it in tables.line(referee))
        for seat, reason in enumerate(table.continues.reasons if table.continues else ())
        if reason
    )
    return AtTable(
        table_name=charter.name,
        state=game,
        view=peer.seats[0].view(game) if has_view else None,
        seats=seats,
        waiting_for=referee.waiting_for,
        words=table_words(charter.domain, charter.game_id, toss) if toss else (),
        checked=referee.checked,
        plays_on=charter.version.plays_on,
        date=as_date(referee.state.date),
        clock=charter.clock,
        resigned=tuple(sorted(tables.resigned(charter))),
        newcomers=tuple(newcomers),
        rated=lines.is_rated(tables, referee),
        was_replaced=peer.own is not None and not peer.is_seated,
        gave_up_seat=bool(peer.seats) and not peer.is_seated and peer.seats[0].has_resigned,
        is_redealing=isinstance(game.need, Decide) and referee.state.kind is not Play,
    )
