"""Protocol 2, from a seat that signs whatever it likes: charters, bodies, reports and votes."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from bulbous_p2p.net.messages import MESSAGES, Comment, KeptSeat, Offer, Queue, Spectators, Versions
from bulbous_p2p.net.running_score import RunningScore, Tally
from bulbous_p2p.session.votes import Vote
from bulbous_p2p.table import lines
from bulbous_p2p.table.bodies import Consent, bodies_of
from bulbous_p2p.table.catch_up import Report, batches_for, has_more
from bulbous_p2p.table.charter import read_charter
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.entry import CONCESSION, RESIGNATION, Entry
from bulbous_p2p.table.notes import VOTE, Note
from bulbous_p2p.table.versions import UnknownVersion
from tests.table.departures import Departures

CHEAT = 2


@cache
def replaced_table() -> Departures:
    """Rui was replaced, and the game has gone on a little."""
    table = Departures("bakugan", 3).to_step(5)
    charter = table.replace(1)
    return table.run_to(lambda it: it.charter == charter and it.step > 2)


@cache
def _vote() -> Note:
    return replaced_table().peers[0].note(VOTE, Vote("bot", "person", frozenset({1})).text, 1)


def run(data: bytes) -> None:
    """The first byte says what the rest is."""
    table, rest = replaced_table(), data[1:]
    charter, signer = table.referee.charter, table.seat(CHEAT).signer
    with suppress(Malformed, UnknownVersion):
        match data[:1]:
            case b"\0":
                _message(table, rest)
            case b"\1":
                Vote.read(replace(_vote(), text=rest.decode(errors="replace")))
            case b"\2":
                proposed = read_charter(rest)
                body = bodies_of(charter.version).encode(Consent(rest))
                _audit(table, Entry.signed(signer, proposed, 0, proposed.table_id, CHEAT, body))
            case kind:
                step = (0, table.referee.step, RESIGNATION, CONCESSION)[sum(kind) % 4]
                parent = table.referee.state.head if step else charter.table_id
                _audit(table, Entry.signed(signer, charter, step, parent, CHEAT, rest))


def _message(table: Departures, raw: bytes) -> None:
    message, tables = MESSAGES.decode(raw), table.peers[0].tables
    assert MESSAGES.encode(message) == raw, "two encodings of one message"
    if isinstance(message, Report):
        has_more(tables, message)
        for batch in batches_for(tables, lines.best(tables), message):
            MESSAGES.encode(batch)


def _audit(table: Departures, entry: Entry) -> None:
    verdict = table.audit([*table.entries, entry.raw])
    assert {it.seat for it in verdict.offences} <= {CHEAT} and verdict.winners is None


def examples() -> list[bytes]:
    table = replaced_table()
    charter = table.charter
    kept, score = (KeptSeat(1, "Rui", bytes(32)),), RunningScore(1, (Tally("Ana", 1, 30),))
    offer = Offer(1, charter.name, charter.setup, 20, charter.players, 2, 30, (1,), kept, score)
    audience = Queue("Taras"), Spectators(False, ("Taras",)), Comment("Taras", "olá")
    messages = table.peers[0].status(), offer, Versions((1, 2), (1, 2), "Olha"), *audience
    consent = table.referee.log[0][CHEAT].body
    return [
        *(b"\0" + MESSAGES.encode(it) for it in messages),
        b"\1" + _vote().text.encode(),
        *(b"\2" + it.raw for it in (table.proposal(), table.proposal(1))),
        *(bytes([kind]) + consent for kind in range(4, 8)),
    ]
