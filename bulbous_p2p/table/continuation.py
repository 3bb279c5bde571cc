"""What makes a charter a sound continuation of its parent, and how one is proposed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from bulbous_p2p.table.bodies import Consent, bodies_of
from bulbous_p2p.table.charter import Charter, Continuation, Player, read_charter
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.entry import Entry, Unsigned
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.versions import UnknownVersion, Version


def proposed_in(entry: Entry, version: Version) -> Charter | None:
    """The charter that a stayer's consent carries. The signature is not checked."""
    return _proposed_in(entry, version) if entry.step == 0 and version.plays_on else None


@lru_cache(16)
def _proposed_in(entry: Entry, version: Version) -> Charter | None:
    try:
        body = bodies_of(version).decode(entry.body)
        charter = read_charter(body.charter) if isinstance(body, Consent) else None
    except (Malformed, UnknownVersion):
        return None
    if charter is None or charter.version != version or charter.continues is None:
        return None
    is_stayer = entry.seat < len(charter.players) and entry.seat not in charter.newcomers
    return charter if is_stayer and charter.table_id == entry.table_id == entry.parent else None


def in_order(version: Version, records: Iterable[bytes]) -> list[Entry]:
    """A file's entries by step, with each table's consents before all else of it."""
    entries = []
    for raw in records:
        with suppress(Unsigned):
            entries.append(Entry.parse(version.domain, raw))
    return sorted(entries, key=lambda it: (it.step, proposed_in(it, version) is None))


def goes_on_from(charter: Charter, parent: Referee) -> bool:
    """Whether the anchor is one of the parent's heads, and only the newcomers differ."""
    continues, before = charter.continues, parent.charter
    assert continues
    if not 0 < continues.step <= parent.step or parent.heads[continues.step] != continues.anchor:
        return False
    stayers = [seat for seat in range(len(charter.players)) if seat not in charter.newcomers]
    return (
        charter.setup == before.setup
        and replace(charter, players=before.players, continues=before.continues) == before
        and continues.game_id == before.game_id
        and all(charter.players[seat] == before.players[seat] for seat in stayers)
        and all(charter.peer_of(seat) in stayers for seat in stayers)
        and all(charter.players[it].nonce != before.players[it].nonce for it in charter.newcomers)
    )


def proposal(
    parent: Referee, previous: Sequence[bytes], newcomers: Mapping[int, tuple[Player, str]]
) -> Charter:
    """From the parent's open step. `newcomers` has a player and a reason for each vacant seat.

    Raises `Malformed` if a newcomer has a stayer's name or key.
    """
    charter, seats = parent.charter, parent.state.everyone
    continues = Continuation(
        charter.game_id,
        charter.table_id,
        parent.step,
        parent.state.head,
        tuple(None if seat in newcomers else previous[seat] for seat in seats),
        tuple(newcomers[seat][1] if seat in newcomers else None for seat in seats),
    )
    players = tuple(newcomers[it][0] if it in newcomers else charter.players[it] for it in seats)
    return replace(charter, players=players, continues=continues)
