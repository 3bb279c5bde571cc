"""What differs on Windows. Most of it is tried on every system; `tools.windows` runs the rest."""

import errno
import locale
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from bulbous_p2p import i18n
from bulbous_p2p.cli import streams
from bulbous_p2p.net import addresses, flow_control
from bulbous_p2p.store import disk, home
from bulbous_p2p.ui import standard_input
from tools.lab.processes import BULBOUS, Player, until

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows, or Wine")


@pytest.mark.parametrize(
    ("setting", "language"),
    [
        *[("en-150", "en"), ("English_Europe.1252", "en"), ("sr-Latn-RS", "en"), ("C", "en")],
        *[("pt-PT", "pt"), ("Portuguese_Brazil.1252", "pt"), ("pt_PT@euro", "pt"), ("uk-UA", "uk")],
    ],
)
def test_any_regional_format_gives_a_language(setting, language, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(locale, "setlocale", lambda category: setting)
    assert i18n.system_language() == language


@pytest.mark.parametrize(
    ("line", "written_in", "locales"),
    [
        ("say Olá", "cp1252", "cp1252"),
        ("Привіт", "cp1251", "cp1251"),
        ("Їж", "utf-8-sig", "cp1252"),
    ],
)
def test_input_is_utf_8_or_else_the_locales(line, written_in, locales, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: locales)
    assert standard_input.decoded(f"{line}\r".encode(written_in)) == line


def test_only_the_commands_that_take_many_files_expand_patterns():
    assert streams.takes_patterns(["--lang", "pt", "audit", "*.bulb"])
    assert not streams.takes_patterns(["host", "--table", "~"])
    assert not streams.takes_patterns(["--name", "audit", "join", "*"])


@pytest.mark.parametrize(("refusals", "succeeds"), [(3, True), (10**9, False)])
def test_a_file_that_another_program_reads_is_waited_for(refusals, succeeds, tmp_path, monkeypatch):
    tries, replace = [], Path.replace

    def held_open(self, target):
        tries.append(self)
        if len(tries) <= refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(self, target)

    (path := tmp_path / "game.bulb").write_bytes(b"old")
    monkeypatch.setattr(disk, "_SHARING_PAUSES", (0,) * 5)
    monkeypatch.setattr(Path, "replace", held_open)
    if succeeds:
        disk.Disk().replace(path, b"new")
    else:
        with pytest.raises(disk.InUse) as caught:
            disk.Disk().replace(path, b"new")
        assert str(home.cannot_write(caught.value)).startswith(f"Another program has {path} open")
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [b"new" if succeeds else b"old"]


def test_a_cut_connection_ends_though_shutdown_wakes_no_thread(monkeypatch):
    (outer, far), (inner, router) = socket.socketpair(), socket.socketpair()
    with far, router:
        outer.settimeout(0.01)
        connection = flow_control.Connection(outer, inner, "127.0.0.1", 0)
        far.sendall(b"x")
        assert router.recv(1) == b"x"
        connection.is_cut = True  # all that `cut` can be sure to do there
        assert router.recv(1) == b""
    assert connection.over.wait(100)


@on_windows
def test_no_other_program_can_take_a_tables_port():
    with addresses.listen("127.0.0.1", 0) as listener:
        assert listener.getsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE)


@on_windows
def test_a_real_reader_is_named_as_the_cause(tmp_path):
    (path := tmp_path / "game.bulb").write_bytes(b"old")
    with path.open("rb"), pytest.raises(disk.InUse):
        disk.Disk().replace(path, b"new")


@on_windows
def test_a_pipe_gets_utf_8():
    environment = {name: it for name, it in os.environ.items() if not name.startswith("PYTHON")}
    rules = subprocess.check_output([*BULBOUS, "rules", "--lang", "uk"], env=environment)
    assert "карт" in rules.decode()


@pytest.fixture
def ana(tmp_path):
    yield (player := Player("Ana", tmp_path))
    player.close()


@on_windows
def test_numpy_loads_while_a_pipe_is_being_read_and_a_name_stays_text(ana):
    host = ana.sit("host", "--players", 2, "--table", "~")
    host.expect("Table ~:")
    host.type("bot strong")
    host.expect("Your hand")


@on_windows
def test_so_does_a_hint(ana):
    game = ana.sit("play", "--players", 2, "--level", "random")
    game.type("hint")
    game.expect("A strong player would type")


_CLOSES_ITS_WINDOW = """
import os, sys, threading, time
from bulbous_p2p.cli import main, windows_console
def close():
    while not os.path.exists(sys.argv[0]):
        time.sleep(0.05)
    windows_console._handler(2)  # CTRL_CLOSE_EVENT, which no program can send
    os._exit(9)
sys.argv.pop(0)
threading.Thread(target=close, daemon=True).start()
main()
"""


@on_windows
def test_closing_the_console_is_leaving(ana, tmp_path):
    address = ana.sit("host", "--players", 2).expect(r"127\.0\.0\.1:\d+")[0]
    rui, closed = Player("Rui", tmp_path), tmp_path / "closed"
    try:
        guest = rui.launch(sys.executable, "-c", _CLOSES_ITS_WINDOW, closed, "join", address)
        guest.expect("Your hand")
        closed.touch()
        assert ana.latest.expect("left|No signal")[0] == "left"
        until(guest.has_ended, lambda: "it never ended")
    finally:
        rui.close()
