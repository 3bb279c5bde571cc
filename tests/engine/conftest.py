import sys
from pathlib import Path

import pytest

from bulbous_p2p.engine import plugins, registry

GOOFSPIEL = (Path(__file__).parents[2] / "docs/examples/goofspiel/goofspiel.py").read_text("utf-8")


def forget_games():
    for cached in (plugins.entry_points, plugins.warn, registry.find, registry.part):
        cached.cache_clear()
    sys.modules.pop("plugin", None)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a package as pip would: Goofspiel, with more lines at its end. It can be redone."""
    site = tmp_path / "site"
    (site / "plugin-1.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def install(more="", name="goofspiel"):
        (site / "plugin.py").write_text(f"{GOOFSPIEL}\n{more}\n", "utf-8")
        entry = f"[bulbous.games]\n{name} = plugin:GAME\n" if name else ""
        (site / "plugin-1.dist-info/entry_points.txt").write_text(f"{entry}\n[other]\nx = y:z\n")
        forget_games()

    yield install
    forget_games()
