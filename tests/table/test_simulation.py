"""A sample of the simulation's seeds, and proof that it notices bugs."""

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.table.seat import ForgottenSeal
from tools.simulation.planted import BUGS
from tools.simulation.world import run


@pytest.mark.parametrize("seed", range(24))
def test_a_run_ends_with_no_move_or_proof_lost_and_no_honest_seat_blamed(seed):
    outcome = run(seed)
    assert (
        outcome.finished
        or outcome.convicted
        or outcome.stalled
        or outcome.steps > outcome.plan.steps
    )


def test_a_seed_decides_everything():
    assert run(1) == run(1)


@pytest.mark.parametrize(
    ("bug", "symptom"),
    [
        ("send-before-storing", "twice"),
        ("no-fsync", "twice"),
        ("no-resending", "stuck"),
        ("one-proof-only", "is lost"),
        ("claims-believed", "stuck"),
    ],
)
def test_a_planted_bug_is_caught(bug, symptom):
    def symptoms():
        for seed in range(60):
            try:
                run(seed)
            except (AssertionError, ForgottenSeal, Problem) as failure:
                yield str(failure)

    with BUGS[bug]:
        assert any(symptom in seen for seen in symptoms())
