"""The smallest exhaustive search of the agreement, and a sample of runs in which people go."""

import pytest

from tools import agreement
from tools.simulation import departures


def test_one_proposal_leaves_no_honest_seat_blamed_or_stuck():
    sets, states = agreement.search(proposals=1, dishonest=True)
    assert sets == 4 and states > 500


@pytest.mark.parametrize("bug", agreement.BUGS)
def test_the_search_finds_a_rule_of_consent_that_was_dropped(bug):
    with agreement.BUGS[bug], pytest.raises(AssertionError, match="honest seat"):
        agreement.search(proposals=2, dishonest=True)


@pytest.mark.parametrize("seed", [0, 1, 2, 12, 25])
def test_a_run_with_departures_ends_with_no_honest_seat_blamed(seed):
    assert departures.run(seed)["runs with a result"]
