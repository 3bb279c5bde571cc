"""The league's page and a tournament's, in a browser and in print."""

import html
import json
import shutil
import subprocess
from random import Random

import pytest

from bulbous_p2p.league import page
from bulbous_p2p.league.tables import League
from bulbous_p2p.tournament import report
from bulbous_p2p.tournament.games import result_of
from bulbous_p2p.tournament.proof import Proven
from tests.audit.test_report import HOSTILE, browser, chromium, text_of
from tests.league.results import evenings
from tests.tournament.paper import Paper

NAMES = (*HOSTILE, "Ольга", "مريم", "Inês")

_MEASURE = """<body onload="document.body.textContent = JSON.stringify(
  [...document.querySelectorAll('iframe')].map(({contentDocument: page}) => ({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    spilled: [...page.querySelectorAll('.panel, .podium li')]
      .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent),
    loaded: page.defaultView.performance.getEntriesByType('resource').length,
    active: page.querySelectorAll('script, img').length,
    names: [...page.querySelectorAll('.ranking .name')].map(name => name.textContent).sort(),
  })))">"""


def league_page(_folder):
    rng = Random(1)
    games = evenings(*(rng.sample(NAMES, rng.randint(2, 4)) for _evening in range(28)))
    return page.as_html(League(games), bots=False)


def standings_page(folder):
    """With byes, a closed table and a removal."""
    paper = Paper(largest=2, rounds=3, title=HOSTILE[0], organiser=HOSTILE[3])
    tables = paper.next([paper.signups(1, name)[0] for name in NAMES]).tables
    played = [result_of(it, [paper.game(n)], ()) for n, it in enumerate(tables)]
    paper.next(results=[result_of(tables[0], [], tables[0]), *played[1:]])
    paper.next()
    paper.next(removed=range(len(NAMES)))
    report.write_page(folder / "standings.html", Proven(paper.ledger))
    return (folder / "standings.html").read_text("utf-8")


@browser
def test_both_fit_a_phone_and_a_desk_and_names_stay_text(tmp_path):
    pages = [html.escape(make(tmp_path)) for make in (league_page, standings_page)]
    frames = [
        f'<iframe width={w} srcdoc="{it}"></iframe>' for it in pages for w in (320, 800, 1280)
    ]
    (path := tmp_path / "frames.html").write_text(_MEASURE + "".join(frames), "utf-8-sig")
    found = json.loads(text_of(chromium(tmp_path, "--dump-dom", path.as_uri())))
    fits = {"overflow": 0, "spilled": [], "loaded": 0, "active": 0, "names": sorted(NAMES)}
    assert found == [fits] * len(frames)


@browser
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
@pytest.mark.parametrize(("make", "last"), [(league_page, "Lost"), (standings_page, "Games")])
def test_in_print_the_first_page_has_the_whole_ranking(tmp_path, make, last):
    (path := tmp_path / "page.html").write_text(make(tmp_path), "utf-8")
    chromium(tmp_path, f"--print-to-pdf={path.with_suffix('.pdf')}", path.as_uri())
    command = ["pdftotext", "-layout", "-l", "1", path.with_suffix(".pdf"), "-"]
    printed = subprocess.check_output(command, encoding="utf-8")
    ranking = printed[printed.index(last) :]
    assert all(name in ranking for name in (HOSTILE[0], "R7", "Ольга", "Inês"))
