"""What a dishonest computer does, on top of running the real program."""

from dataclasses import replace
from random import Random

from bulbous_p2p.net.messages import Message
from bulbous_p2p.table.catch_up import BATCH_ENTRIES, Entries, Status
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.peer import Peer


class Cheat:
    """It tells one lie in all its statuses, and on request signs what it must not."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._lie = rng.choice(
            (
                None,
                None,
                {"step": 2**31},
                {"offence": (0, 0, b"")},
                {"hears": tuple(range(8))},
                {"notes": (2**62,) * 8},
            )
        )

    def rewrite(self, message: Message) -> list[Message]:
        """It tells enough of the truth to be sent what it needs to play on."""
        if not isinstance(message, Status):
            return [message]
        if self._lie:
            return [message, replace(message, **self._lie, answer=True)]
        return [replace(message, held=(*message.held, bytes(32)))]

    def offence(self, peer: Peer) -> tuple[str, list[Entries]]:
        """A name for it, and the messages. Each goes to some of the others."""
        rng, referee = self._rng, peer.referee
        seat, past = rng.choice(peer.seats), rng.randint(0, referee.step)

        def signed(step: int, parent: bytes | None = None) -> bytes:
            header = referee.charter, step, parent or rng.randbytes(32), seat.number
            return Entry.signed(seat.signer, *header, rng.randbytes(8)).raw

        match rng.randrange(6):
            case 0 | 1 if seat in peer.deciders():
                moves = (rng.choice(seat.view().moves()) for _ in range(2))
                return "forks", [Entries((seat.play(move).entry,)) for move in moves]
            case 0 | 1 | 2:
                return "forbidden entries", [Entries((signed(past, referee.heads[past]),))]
            case 3:
                step = rng.choice((past, past + 500))
                return "equivocations", [Entries((signed(step), signed(step)))]
            case 4:
                pairs = [signed(step) for step in range(past + 131, past, -1) for _ in range(2)]
                starts = range(0, len(pairs), BATCH_ENTRIES)
                batches = [Entries(tuple(pairs[at : at + BATCH_ENTRIES])) for at in starts]
                return "floods of ever earlier offences", batches
        raws = [it.raw for entries in referee.log for it in entries.values()] or [signed(0)]
        genuine, other = rng.choice(raws), rng.choice(raws)
        spliced = genuine[:69] + other[69:]  # one entry's header, on another's body
        return "attempts to frame", [Entries((genuine, spliced)), Entries((genuine[:-1] + b"?",))]
