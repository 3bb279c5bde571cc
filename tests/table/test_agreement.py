"""The smallest exhaustive search of the agreement, and a sample of runs in which people go."""

import pytest

from tools import agreement
from tools.simulation import departures, high_card
from tools.simulation.toy_group import toy_group


def test_one_proposal_leaves_no_honest_seat_blamed_or_stuck():
    sets, states = agreement.search(proposals=1, dishonest=True)
    assert sets == 4 and states > 500


def test_the_search_finds_it_if_a_consent_need_not_name_the_one_before():
    with agreement.BUGS["any-previous"], pytest.raises(AssertionError, match="honest seat"):
        agreement.search(proposals=2, dishonest=True)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_run_with_departures_ends_with_no_honest_seat_blamed(seed):
    assert departures.run(seed)["runs with a result"]


def test_so_do_many_short_ones():
    with high_card.installed(), toy_group():
        runs = [departures.run(seed, small=True) for seed in range(20)]
    assert sum(it["seats replaced"] for it in runs) >= 20
