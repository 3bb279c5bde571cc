"""A data folder as format 1 stored it, in mid-game. It never changes, and guards nobody's keys."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bulbous_p2p import api
from bulbous_p2p.cli import bulbous
from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.store import home, saved, transcript
from bulbous_p2p.store.home import Identity, KnownPlayers, Preferences


@pytest.fixture(autouse=True)
def frozen_folder(own_computer):
    shutil.copytree(Path(__file__).with_name("frozen") / "format-1", home.folder())


def test_the_identity_preferences_and_known_players_open():
    [game] = saved.saved_games()
    key = Signer(Identity.load().secret).public
    assert key == game.charter.players[0].identity
    assert Preferences.load() == Preferences("Ana", "pt", bell=False, theme="light")
    assert [KnownPlayers().has_new_key("Ana", it) for it in (key.raw, b"other")] == [False, True]


def test_the_kit_opens():
    result = CliRunner().invoke(bulbous, ["kits", "mine", "--lang", "en"])
    assert result.exit_code == 0 and "Scorvan" in result.output


def test_the_game_resumes_to_a_valid_end_with_every_move_kept():
    [game] = saved.saved_games()
    before = transcript.read(game.transcript).entries
    assert CliRunner().invoke(bulbous, ["resume", "--auto", "steady"]).exit_code == 0
    assert api.audit(game.transcript).verdict == "valid"
    assert transcript.read(game.transcript).entries[: len(before)] == before
