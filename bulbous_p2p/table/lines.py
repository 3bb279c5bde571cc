"""Which line of a game's tables counts, how it ended, and whether a league may rate it."""

from bulbous_p2p.table.charter import CONVICTED, RESIGNED
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.tables import Tables


def started(tables: Tables) -> list[Referee]:
    """The first table, and each continuation that has every consent."""
    return [it for it in tables.referees.values() if it.step or it is tables.first]


def children(tables: Tables, referee: Referee) -> list[Referee]:
    return [it for it in started(tables) if tables.parent(it) is referee]


def stayers(referee: Referee) -> set[int]:
    """The computers that a continuation has kept, each as its own seat."""
    return set(referee.charter.peers.values()) - set(referee.charter.newcomers)


def leavers(tables: Tables, referee: Referee, child: Referee) -> set[int]:
    """A table's computers that have gone with a child: as stayers, or to take a seat later."""
    later = (it.charter for it in started(tables) if child in tables.line(it))
    seated = {player.identity for charter in later for player in charter.players}
    charter = referee.charter
    return {seat for seat in charter.peers.values() if charter.players[seat].identity in seated}


def is_rated(tables: Tables, referee: Referee) -> bool:
    """A network that is cut in two can leave both halves playing, and at most one may count."""
    seated, replacements = set(tables.first.charter.peers.values()), 0
    has_teams = len(referee.state.game.sides()) < len(referee.charter.players)
    for table in tables.line(referee)[1:]:
        parent, reasons = tables.parent(table), tables.reasons(table.charter)
        assert parent
        if tables.winners_by_resignation(parent) and not _has_a_stayer_left(tables, table):
            return False  # those who resigned cannot vote the winner out
        cited = {seat for seat in seated if reasons[seat] in (RESIGNED, CONVICTED)}
        staying = seated & stayers(table)
        replacements += bool(table.charter.newcomers)
        if 2 * len(staying) <= len(seated - cited) or replacements > (0 if has_teams else 1):
            return False
        seated = staying
    return True


def _has_a_stayer_left(tables: Tables, referee: Referee) -> bool:
    return bool(stayers(referee) - tables.resigned(referee.charter))


def concession(tables: Tables, referee: Referee) -> Referee | None:
    """The table as it ends by resignation, unless those who are left chose to play on.

    A winner's closing settles it, since their seed is then public.
    """
    if not (winners := tables.winners_by_resignation(referee)):
        return None
    closed = (tables.concessions.get(tables.occupant(referee.charter, seat)) for seat in winners)
    heads = [it[0].parent for it in closed if it and it[0].table_id == referee.charter.table_id]
    if heads:
        return tables.conceded(referee, referee.heads.index(heads[0]))
    for child in children(tables, referee):
        cites = RESIGNED in tables.reasons(child.charter)
        if _has_a_stayer_left(tables, child) and (cites or is_rated(tables, child)):
            return None
    return tables.conceded(referee, referee.step)


def ending(tables: Tables, referee: Referee) -> Referee | None:
    """What has ended the line to this table. A final head outranks all that came after it."""
    line = tables.line(referee)
    final = (it for it in line if it.result)
    conceded = (it for table in line if (it := concession(tables, table)))
    return next(final, None) or next(conceded, None)


def best(tables: Tables, below: Referee | None = None) -> Referee:
    """The table to report or to watch: of all, or of those that descend from one."""

    def rank(referee: Referee) -> tuple[object, ...]:
        end = ending(tables, referee)
        table = end or referee
        is_left = end is None and any(_leaves(it, referee) for it in candidates)
        is_final = end is not None and not end.first_step
        about = len(stayers(table)), len(tables.line(table)), table.charter.table_id
        return not is_left, is_rated(tables, table), is_final, end is not None, *about

    candidates = [it for it in started(tables) if below is None or below in tables.line(it)[:-1]]
    chosen = max(candidates, key=rank) if len(candidates) > 1 else candidates[0]
    return ending(tables, chosen) or chosen


def has_rival_result(tables: Tables, referee: Referee) -> bool:
    """Whether two rated lines have reached a final head. Neither then counts."""
    ends = {ending(tables, it) for it in started(tables) if it.result and is_rated(tables, it)}
    return referee in ends and len(ends) > 1


def _leaves(later: Referee, referee: Referee) -> bool:
    continues, table = later.charter.continues, referee.charter
    return continues is not None and (
        continues.parent == table.table_id
        or any(
            previous == table.table_id and later.charter.players[seat] == table.players[seat]
            for seat, previous in enumerate(continues.previous)
        )
    )
