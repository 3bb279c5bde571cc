import os

import pytest

from bulbous_p2p import i18n
from bulbous_p2p.coach import mistakes
from bulbous_p2p.coach.mistakes import Pass


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, because tests of real processes spend much of their time waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def own_computer(tmp_path, monkeypatch):
    """A data folder of its own, loopback only, English, and an ordinary dark terminal."""
    monkeypatch.setenv("BULBOUS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BULBOUS_INTERFACE", "127.0.0.1")
    monkeypatch.setenv("LANGUAGE", "en")
    # Without bytecode, each of hundreds of processes would compile the whole package.
    for name in ("NO_COLOR", "COLORFGBG", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    yield
    i18n.speak("en")


@pytest.fixture(autouse=True)
def brief_reviews(monkeypatch):
    """A review at full effort takes seconds. `tools.coach.measure` checks that one."""
    monkeypatch.setattr(mistakes, "PASSES", (Pass(6, 1, 2), Pass(3, 1, 16)))
