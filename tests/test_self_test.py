"""With a library that gives a wrong answer, nothing is played or judged, and nobody is blamed."""

import hashlib
import json
from pathlib import Path

import msgpack
import pytest
from click.testing import CliRunner
from nacl import bindings as sodium

from bulbous_p2p import api
from bulbous_p2p.cli import bulbous, seating
from bulbous_p2p.crypto.group import G, hashed_point
from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.session import start
from bulbous_p2p.store import home
from bulbous_p2p.table import self_test
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.ui import doctor
from tests.crypto.bad_points import ORDER_2
from tests.table.harness import Table

GAME = str(Path(__file__).parents[1] / "protocol/transcripts/valid-classic-2.bulb")


@pytest.fixture
def replace(monkeypatch):
    """Swaps a function of a library, as if the process had started with it."""

    def forget():
        self_test.first_failure.cache_clear()
        hashed_point.cache_clear()

    def replace(library, name, function):
        monkeypatch.setattr(library, name, function)
        forget()

    yield replace
    forget()


def as_in_1_0_20(raw, is_valid=sodium.crypto_core_ed25519_is_valid_point):
    """That release takes a point with a part of order 2 for one of prime order."""
    if is_valid(raw):
        return True
    try:
        return is_valid(sodium.crypto_core_ed25519_add(raw, ORDER_2.raw))
    except RuntimeError:
        return False


@pytest.fixture
def old_libsodium(replace):
    replace(sodium, "crypto_core_ed25519_is_valid_point", as_in_1_0_20)


def run(*arguments):
    return CliRunner().invoke(bulbous, arguments)


def test_a_sound_installation_passes():
    assert self_test.first_failure() is None


def lenient_multiply(scalar, point, multiply=sodium.crypto_scalarmult_ed25519_noclamp):
    return multiply(scalar, G.raw if point == (G + ORDER_2).raw else point)


def old_strings(value, pack=msgpack.packb, **options):
    return pack(value, use_bin_type=False, **options)


@pytest.mark.parametrize(
    ("library", "name", "function", "upgrade"),
    [
        (sodium, "crypto_core_ed25519_is_valid_point", lambda raw: False, "libsodium"),
        (sodium, "crypto_scalarmult_ed25519_noclamp", lenient_multiply, "libsodium"),
        (sodium, "crypto_core_ed25519_scalar_sub", lambda a, b: a, "libsodium"),
        (sodium, "crypto_core_ed25519_add", None, "libsodium"),
        (sodium, "crypto_sign", lambda message, key: bytes(64) + message, "libsodium"),
        (sodium, "crypto_scalarmult_base", lambda secret: secret, "libsodium"),
        (hashlib, "sha512", hashlib.sha3_512, "Python"),
        (msgpack, "packb", old_strings, "msgpack"),
    ],
)
def test_a_wrong_answer_names_the_library_to_upgrade(replace, library, name, function, upgrade):
    replace(library, name, function)
    with pytest.raises(RuntimeError, match=f"Upgrade {upgrade}"):
        api.audit(GAME)


@pytest.mark.parametrize(
    "command",
    [
        *([name, GAME] for name in ("audit", "league", "replay", "export", "score", "resume")),
        *([name] for name in ("play", "host", "join", "watch", "resume", "demo")),
        [],
    ],
    ids=lambda command: "".join(command[:1]),
)
def test_a_command_says_what_to_upgrade_and_does_nothing(old_libsodium, monkeypatch, command):
    monkeypatch.setattr(seating, "has_terminal", lambda: True)
    result = run(*command)
    assert (result.exit_code, result.stdout) == (70, "")
    assert "Upgrade libsodium to 1.0.21" in result.stderr
    assert not home.folder().exists()


def test_a_program_is_told_in_json(old_libsodium):
    result = run("audit", "--json", GAME)
    told = json.loads(result.stdout)
    assert (result.exit_code, told["file"], told["verdict"]) == (70, GAME, "error")
    assert "Upgrade libsodium" in told["reason"]
    assert "Upgrade libsodium" in json.loads(run("join", "--json").stdout)["reason"]


def test_no_session_starts(old_libsodium):
    with pytest.raises(Problem, match="Upgrade libsodium"):
        start.host(registry.find("bulbous").setup(), start.SeatOptions("Ana"))
    with pytest.raises(Problem, match="Upgrade libsodium"):
        start.resume(None, start.SeatOptions("Ana"))


def test_no_referee_can_be_made_by_any_other_way(replace):
    charter = Table().charter
    replace(sodium, "crypto_core_ed25519_is_valid_point", as_in_1_0_20)
    with pytest.raises(RuntimeError, match="libsodium"):
        Referee(charter)


def test_the_doctor_runs_it(old_libsodium):
    first = next(doctor.examine("127.0.0.1", None, None))
    assert first.outcome == "fail"
    assert "Upgrade libsodium" in first.text
