"""`bulbous rules`, as it is typed."""

import pytest
from click.testing import CliRunner

from bulbous_p2p.cli import bulbous


@pytest.mark.parametrize(
    ("line", "title", "point"),
    [
        ("", "classic rules, 4 players", "No game goes beyond round 100."),
        ("--players 2", "classic rules, 2 players", "The last round is then shorter."),
        ("--players 3", "3 players (house rule)", "eight cards shorter"),
        ("--teams --rules revised", "revised rules, two teams", "supply of bulbs is 14"),
        ("--players 2 --rules revised", "revised rules, 2 players", "passes for everyone"),
    ],
)
def test_it_explains_the_rule_set_that_was_asked_for(line, title, point):
    ran = CliRunner().invoke(bulbous, ["rules", *line.split()])
    assert title in ran.stdout.splitlines()[0]
    assert point in " ".join(ran.stdout.split())


def test_it_refuses_teams_of_three_with_the_reason():
    ran = CliRunner().invoke(bulbous, ["rules", "--teams", "--players", "3"])
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert "teams needs this many players: 4" in ran.stderr
