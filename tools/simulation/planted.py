"""Bugs to plant in the product, to show that the simulation would catch them."""

from typing import Any
from unittest.mock import patch

from bulbous_p2p.store import journal, transcript
from bulbous_p2p.table import peer as peers
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.peer import Peer
from bulbous_p2p.table.seat import Seat, Signed

_publish = Peer._publish


def _send_first(peer: Peer, seat: Seat, signed: Signed, referee: Any) -> None:
    peer._spread(Entries((signed.entry,)), None)
    _publish(peer, seat, signed, referee)


def _one_proof_only(it: journal.Journal) -> bytes:
    referee = it.referee
    chain = [entry.raw for entries in referee.log for entry in entries.values()]
    evidence = referee.offence.evidence if referee.offence else ()
    return transcript.to_bytes(referee.charter, [*chain, *evidence])


BUGS: dict[str, Any] = {
    "send-before-storing": patch.object(Peer, "_publish", _send_first),
    "no-fsync": patch.object(journal._Log, "sync", lambda log: None),
    "no-resending": patch.object(Seat, "stored_entries", lambda seat, tables: ()),
    "one-proof-only": patch.object(journal.Journal, "_whole", _one_proof_only),
    "claims-believed": patch.object(peers, "CLAIM", float("inf")),
}
