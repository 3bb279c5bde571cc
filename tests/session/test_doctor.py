from contextlib import closing

import pytest

from bulbous_p2p.net import addresses, table_info
from bulbous_p2p.ui import doctor
from tests.net.cards import Kiosk, a_card, of_protocol


def failures(interface, port=None, address=None):
    return [it.text for it in doctor.examine(interface, port, address) if it.outcome == "fail"]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(doctor, "_PATIENCE", 1)
    monkeypatch.setattr(doctor, "_mdns", lambda interface: doctor.Finding("ok", ""))


def test_all_is_well_even_at_a_private_table(party, monkeypatch):
    monkeypatch.setattr(doctor, "_PATIENCE", 100)
    party.host(private=True)
    assert failures(party.interface, address=party.address) == []


def test_a_data_folder_that_cannot_be_written(interface, impatient, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BULBOUS_HOME", str(tmp_path / "file" / "home"))
    [failure] = failures(interface)
    assert "set BULBOUS_HOME" in failure


def test_a_busy_port_and_nobody_answering(interface, impatient):
    with addresses.listen(interface, 0) as mute:
        port = mute.getsockname()[1]
        busy, silent = failures(interface, port, f"{interface}:{port}")
    assert "Choose another with --port" in busy
    assert f"may block TCP {port}" in silent


def test_a_card_that_answers_while_the_game_port_does_not(interface, impatient):
    with addresses.listen(interface, 0) as mute:
        port = mute.getsockname()[1]
        with closing(Kiosk(interface, table_info.to_bytes(a_card(port=port)))) as kiosk:
            [failure] = failures(interface, address=str(kiosk.address))
    assert f"Let TCP {port} through" in failure


def test_another_version(interface, impatient):
    with closing(Kiosk(interface, of_protocol(99))) as kiosk:
        [failure] = failures(interface, address=str(kiosk.address))
    assert "Upgrade" in failure


def test_hearing_only_itself_is_no_proof_that_mdns_works(interface, monkeypatch):
    monkeypatch.setattr(doctor, "_own_announcement", lambda interface: None)
    monkeypatch.setattr(doctor, "_ANY_SERVICE", "_nothing._tcp.local.")
    monkeypatch.setattr(doctor, "_PATIENCE", 0.1)
    finding = doctor._mdns(interface)
    assert finding.outcome == "note"
    assert "may not leave this computer" in finding.text


@pytest.mark.parametrize(
    ("system", "words"),
    [("win32", "remembers a refusal"), ("darwin", "own Terminal needs no"), ("linux", "ufw")],
)
def test_the_advice_is_for_the_system_that_it_runs_on(system, words, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("sys.platform", system)
        text = doctor._firewall(28520).text
    assert [it for it in ("Windows", "Apple", "ufw") if it in text] == [
        {"win32": "Windows", "darwin": "Apple", "linux": "ufw"}[system]
    ]
    assert words in text


def test_mdns_that_does_not_start(interface, monkeypatch):
    monkeypatch.setattr(doctor, "_PATIENCE", 0.5)
    monkeypatch.setattr("zeroconf.Zeroconf", None)
    [failure] = failures(interface)
    assert "UDP 5353" in failure
    assert "bulbous join ADDRESS" in failure
