import re

from click.testing import CliRunner

from bulbous_p2p.cli import bulbous, seating
from bulbous_p2p.store.home import usual_name
from tests.cli.network import AUTO


def test_the_name_given_to_the_home_page_is_remembered(monkeypatch):
    monkeypatch.setattr(seating, "has_terminal", lambda: True)
    monkeypatch.setattr("bulbous_p2p.ui.screen.app.run_home", lambda me: None)
    assert CliRunner().invoke(bulbous, ["--name", "Rui"]).exit_code == 0
    assert usual_name() == "Rui"


def test_the_debug_log_has_kinds_steps_and_phases_and_no_secret(net, tmp_path):
    ana, rui = net.players("Ana", "Rui")
    log = tmp_path / "debug.log"
    address = net.host(ana, "--game", "bakugan", "--debug-log", log, *AUTO)
    rui.sit("join", address, *AUTO)
    ana.latest.expect("Audit: valid")
    lines = [line.partition(": ")[2] for line in log.read_text().splitlines()]
    assert "phase: Hosting, Agreed, Playing" in lines
    shapes = r"(sent \w+ to|received \w+ from) \w{4}|step \d+ waits for seats .*|phase: .*"
    assert [line for line in lines if not re.fullmatch(shapes, line)] == []
    assert {"received join", "sent entries"} <= {" ".join(it.split()[:2]) for it in lines}
