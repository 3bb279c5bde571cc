"""Each target takes any bytes, and raises only if the product mishandles them."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from bulbous_p2p.audit.export import open_record
from bulbous_p2p.audit.scoring import score_stream
from bulbous_p2p.audit.verdict import audit
from bulbous_p2p.engine.contract import Illegal
from bulbous_p2p.net import table_info
from bulbous_p2p.net.messages import (
    MESSAGES,
    Join,
    Knock,
    Leave,
    Refuse,
    Roster,
    Start,
    Talk,
    Watch,
    Welcome,
)
from bulbous_p2p.store import transcript
from bulbous_p2p.store.transcript import NotATranscript
from bulbous_p2p.table.catch_up import Entries, Status
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.notes import CHAT, Note
from bulbous_p2p.table.offences import Forbidden
from bulbous_p2p.table.referee import Referee
from tests.table.harness import Table
from tests.v1 import parse
from tools.fuzz import continuations, files, tournament


@dataclass(frozen=True)
class Target:
    run: Callable[[bytes], None]
    examples: Callable[[], list[bytes]]
    """Sound inputs, to start mutating from."""


@cache
def _table(game: str, steps: int) -> Table:
    return Table(game).play_until(lambda referee: referee.step >= steps)


# The wire: the first byte says whether the rest is a message, a public card or an entry's body.


@cache
def _positions() -> list[tuple[Referee, Entry]]:
    """A referee at the first step of each kind in each game, and the entry that came next."""
    found = []
    for table in (_table("bulbous", 40), _table("bakugan", 40)):
        entries = [parse(raw) for raw in table.referee.kept()]
        scout, seen = Referee(table.charter), set()
        for index, entry in enumerate(entries):
            kind = scout.state.kind, getattr(scout.state.game.need, "topic", None)
            if kind not in seen:
                seen.add(kind)
                found.append((Referee(table.charter), entry))
                for earlier in entries[:index]:
                    found[-1][0].receive(earlier)
            scout.receive(entry)
    return found


def wire(data: bytes) -> None:
    match data[:1]:
        case b"" | b"\0":
            _message(data[1:])
        case b"\1":
            with suppress(Malformed, table_info.OtherVersion):
                assert table_info.to_bytes(table_info.from_bytes(data[1:])) == data[1:]
        case _:
            # As if a cheat had signed it: a signature is no obstacle to its owner.
            referee, entry = _positions()[(data[0] - 2) % len(_positions())]
            with suppress(Forbidden, Illegal):
                referee.state.check(entry.seat, data[1:])


def _message(raw: bytes) -> None:
    try:
        message = MESSAGES.decode(raw)
    except Malformed:
        return
    assert MESSAGES.encode(message) == raw, "two encodings of one message"
    if isinstance(message, Status | Entries | Note):
        table = _table("bakugan", 12)
        peer, head = table.peers[0], table.referee.state.head
        peer.receive(table.keys[1], message, table.now)
        while table.wire:
            MESSAGES.decode(MESSAGES.encode(table.wire.pop()[2]))
        assert peer.referee.offence is None and peer.referee.state.head == head
        assert peer.reachable() <= {0, 1}


def _wire_examples() -> list[bytes]:
    table = _table("bakugan", 12)
    charter, other = table.charter, table.peers[1]
    player, here = charter.players[1], ("192.0.2.1:4000",)
    messages = (
        other.status(),
        Entries(tuple(table.referee.kept()[-3:])),
        other.note(CHAT, "olá", 1),
        Knock(bytes(32)),
        Welcome(bytes(32)),
        Watch(bytes(32)),
        Leave(),
        Join(b"", player.name, player.identity, player.nonce, False, bytes(64), here, 1),
        Roster(1, charter.name, charter.setup, charter.timer, (player, None)),
        Start(charter.raw, (here, here)),
        Refuse("full"),
        Talk("Ana", "привіт"),
    )
    public = table_info.TableInfo(
        "1.0.0", "Kitchen", charter.setup, 1, None, None, table.keys[0], 4000
    )
    return [
        *(b"\0" + MESSAGES.encode(message) for message in messages),
        b"\1" + table_info.to_bytes(public),
        *(bytes([index]) + entry.body for index, (_, entry) in enumerate(_positions(), 2)),
    ]


# Transcripts


def transcripts(data: bytes) -> None:
    """Only honest seats signed the examples, so no change to them may blame anyone."""
    with suppress(NotATranscript):
        verdict = audit(transcript.parse(data))
        assert verdict.verdict in ("unfinished", "damaged"), verdict.reason


def _transcript_examples() -> list[bytes]:
    return [
        transcript.to_bytes(table.charter, table.referee.kept()[:count])
        for table in (_table("bulbous", 40), _table("bakugan", 40))
        for count in (0, 3, 10)
    ]


# Open records


def records(data: bytes) -> None:
    for scored in score_stream(BytesIO(data), "fuzzed"):
        json.dumps(scored.fields)


def _record_examples() -> list[bytes]:
    tables = _table("bulbous", 40), _table("bakugan", 40)
    written = [open_record(table.audit(table.referee.kept())) for table in tables]
    replaced = continuations.replaced_table()
    written.append(open_record(replaced.audit(replaced.entries)))
    return [
        *(json.dumps(record).encode() for record in written),
        json.dumps(written, indent=1).encode("utf-16"),
    ]


TARGETS = {
    "files": Target(files.run, files.examples),
    "tournament": Target(tournament.run, tournament.examples),
    "continuations": Target(continuations.run, continuations.examples),
    "records": Target(records, _record_examples),
    "wire": Target(wire, _wire_examples),
    "transcripts": Target(transcripts, _transcript_examples),
}
