"""What the specification says of entries that only borrow the two highest step numbers."""

import pytest

from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.table.entry import CONCESSION, RESIGNATION, Entry
from tools.vectors.continuations import Game


@pytest.mark.parametrize(
    ("step", "count", "verdict"),
    [(RESIGNATION, 1, "valid"), (RESIGNATION, 2, "cheated"), (CONCESSION, 2, "valid")],
)
def test_a_seat_that_has_resigned_signs_more(step, count, verdict):
    game = Game("bakugan", 2).play(lambda state: state.step == 3).resign(0)
    header = game.seats[0].signer, game.first, step, game.referee.state.head, 0
    game.entries += [Entry.signed(*header, bytes([body])).raw for body in range(count)]
    found = audit_bytes(game.file())
    assert (found.verdict, found.resigned, found.winners) == (verdict, (0,), (1,))
