"""A sample of the simulation's seeds, and proof that it notices bugs."""

from random import Random

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.table.seat import ForgottenSeal
from tools.simulation import high_card
from tools.simulation.plan import Plan
from tools.simulation.planted import BUGS
from tools.simulation.toy_group import toy_group
from tools.simulation.world import run

MAY_SHOW = {
    "one-proof-only": lambda plan: plan.offending,
    "claims-believed": lambda plan: plan.cheats and not plan.offending and plan.trouble > 0.2,
}


@pytest.mark.parametrize("seed", range(24))
def test_a_run_ends_with_no_move_or_proof_lost_and_no_honest_seat_blamed(seed):
    outcome = run(seed)
    has_ended = outcome.games_finished or outcome.convicted or outcome.stalled
    assert has_ended or outcome.steps > outcome.plan.steps


@pytest.mark.parametrize("seed", [312, 973])
def test_a_kill_before_a_sync_and_then_a_power_cut_lose_no_entry_that_was_sent(seed):
    with high_card.installed(), toy_group():
        assert run(seed, small=True).faults["power cuts"]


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
        for seed in range(100):
            if not MAY_SHOW.get(bug, bool)(Plan.drawn(Random(seed), small=True)):
                continue
            try:
                run(seed, small=True)
            except (AssertionError, ForgottenSeal, Problem) as failure:
                yield str(failure)

    with BUGS[bug], high_card.installed(), toy_group():
        assert any(symptom in seen for seen in symptoms())
