import json
import sys

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.store import home
from bulbous_p2p.store.home import Identity, KnownPlayers, Preferences

NEWER = json.dumps({"format": 2, "name": "Ana", "secret": "00" * 32, "keys": {}}).encode()
UNREADABLE = [b"", b"\xff", b"[]", b"[" * 100_000, NEWER]
unreadable = pytest.mark.parametrize("data", UNREADABLE, ids=range(len(UNREADABLE)))


def put(name, data):
    home.folder().mkdir(exist_ok=True)
    (path := home.folder() / name).write_bytes(data)
    return path


def test_the_identity_lasts_and_is_private():
    identity = Identity.load()
    assert Identity.load() == identity
    assert identity.secret.hex() not in repr(identity) and repr(identity.secret) not in repr(
        identity
    )
    assert identity.for_another("Fern") == identity.for_another("fern") != identity.secret
    if sys.platform != "win32":
        assert (home.folder() / "identity.json").stat().st_mode & 0o777 == 0o600


@unreadable
def test_an_identity_that_cannot_be_read_is_never_replaced(data):
    path = put("identity.json", data)
    with pytest.raises(Problem, match="Restore it from a backup"):
        Identity.load()
    assert path.read_bytes() == data


def test_a_data_folder_that_is_a_file_gets_advice():
    home.folder().write_text("")
    with pytest.raises(Problem, match="BULBOUS_HOME"):
        Identity.load()


def test_preferences_come_back():
    (chosen := Preferences("Ольга", "uk", bell=False)).save()
    assert Preferences.load() == chosen
    assert home.usual_name() == "Ольга"


@unreadable
def test_preferences_that_cannot_be_read_give_the_defaults(data):
    put("preferences.json", data)
    assert Preferences.load() == Preferences()


def test_one_bad_preference_spoils_no_other():
    stored = {"format": 1, "name": "\x1b[2J", "language": "xx", "bell": "no", "ascii": True}
    put("preferences.json", json.dumps(stored).encode())
    assert Preferences.load() == Preferences(ascii=True)


def test_a_known_name_is_flagged_only_with_a_key_that_it_never_had():
    KnownPlayers().remember([("Rui", b"one")])
    known = KnownPlayers()
    assert known.has_new_key("RUI", b"two")
    assert not known.has_new_key("Rui", b"one")
    assert not known.has_new_key("Ana", b"two")


def test_two_windows_do_not_forget_each_other_s_players():
    one, other = KnownPlayers(), KnownPlayers()
    one.remember([("Rui", b"one")])
    other.remember([("Ana", b"one")])
    assert KnownPlayers().has_new_key("Rui", b"two")


def test_the_files_of_a_later_version_are_left_for_it():
    paths = [put(name, NEWER) for name in ("preferences.json", "players.json")]
    Preferences("Rui").save()
    KnownPlayers().remember([("Rui", b"one")])
    assert [path.read_bytes() for path in paths] == [NEWER, NEWER]


def test_damaged_preferences_are_written_afresh():
    put("preferences.json", b"{")
    Preferences("Rui").save()
    assert Preferences.load().name == "Rui"


def test_a_damaged_list_of_players_is_set_aside_and_not_overwritten():
    home.folder().mkdir()
    (home.folder() / "players.json").write_text('{"format": 1, "keys": {"rui": ["ab')
    KnownPlayers().remember([("Olha", bytes(32))])
    assert '"rui"' in (home.folder() / "players.damaged").read_text()
    assert KnownPlayers().has_new_key("Olha", bytes([1]) * 32)
