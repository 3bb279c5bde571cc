"""`bulbous simulate`, as it is typed."""

import io
import json

import pytest
from click.testing import CliRunner

from bulbous_p2p.bots.report import Progress
from bulbous_p2p.cli import bulbous


@pytest.fixture
def run(tmp_path):
    runner = CliRunner(env={"BULBOUS_HOME": str(tmp_path)})
    return lambda line: runner.invoke(bulbous, ["simulate", "--lang", "en", *line.split()])


def test_json_follows_the_order_of_the_bots_and_progress_goes_to_stderr(run):
    ran = run("--games 30 --bots random,steady --seed 1 --json")
    report = json.loads(ran.stdout)
    assert (report["games"], report["bots"]) == (30, ["random", "steady"])
    assert sum(report["win_share"]) == pytest.approx(1)
    assert report["interval"][0][1] < 0.5 < report["interval"][1][0] < report["win_share"][1]
    assert report["mean_score"][0] < report["mean_score"][1]
    assert report["moves"]["min"] < report["moves"]["mean"] < report["moves"]["max"]
    assert ran.stderr.splitlines() == ["Games played: 20 of 30", "Games played: 30 of 30"]


def test_a_terminal_shows_progress_from_the_start_of_a_long_run_on_one_line():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    progress = Progress(10**7, terminal := Terminal())
    progress(20)
    progress(40)
    progress.close()
    assert terminal.getvalue() == "\rGames played: 20 of 10000000\rGames played: 40 of 10000000\n"


def test_the_text_has_shares_intervals_scores_and_length(run):
    lines = run("--games 10 --bots Steady,random --seed 1").stdout.splitlines()
    assert lines[0] == "Bulbous, classic rules, 2 players"
    assert lines[3].split("  ")[0] == "Bot"
    assert lines[4].split()[:5] == ["steady", "100.0%", "72.2%", "-", "100.0%"]
    assert lines[-1].startswith("Moves in a game: ")


@pytest.mark.parametrize(
    ("line", "game", "players"),
    [
        ("", "bulbous", 4),
        ("--bots casual", "bulbous", 4),
        ("--bots casual --players 3 --rules revised", "bulbous", 3),
        ("--bots casual,steady --game bakugan", "bakugan", 2),
    ],
)
def test_the_table_follows_from_the_options(run, line, game, players):
    report = json.loads(run(f"--games 2 --json {line}").stdout)
    assert (report["game"], len(report["win_share"])) == (game, players)


def test_partners_split_a_win(run):
    ran = run("--games 8 --teams --bots steady,random,steady,random --json")
    assert json.loads(ran.stdout)["win_share"] == [0.5, 0, 0.5, 0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--bots steady,clever", "no bot called 'clever'"),
        ("--bots steady,,steady", "no bot called ''"),
        ("--bots steady,steady --players 4", "one bot for each seat"),
        ("--bots steady,steady,steady --teams", "teams needs this many players: 4"),
        ("--games 0", "--games"),
    ],
)
def test_a_mistake_is_explained(run, line, said):
    ran = run(line)
    assert (ran.exit_code != 0, ran.stdout) == (True, "")
    assert said in ran.stderr
