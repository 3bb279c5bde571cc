"""`audit --html`: the page's text, and the page in a browser."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from bulbous_p2p.audit.chart import chart
from bulbous_p2p.audit.export import open_record
from bulbous_p2p.audit.report import _splitter
from bulbous_p2p.games.bakugan.events import GatesPlaced, Started
from bulbous_p2p.games.bakugan.text import TEXT
from bulbous_p2p.games.bakugan.text.narration import tell
from bulbous_p2p.table.bodies import Pledge
from tests.audit.games import bakugan, duel, played, run

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOSTILE = ("<img src=x onerror=a()>", "{{7*7}}</bdi>\"'&amp;", "R7", "W" * 24)

browser = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


def report(folder, *files):
    run("audit", *files, "--jobs=1", "--html", folder / "report.html")
    return (folder / "report.html").read_text("utf-8")


def text_of(page):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", page)).split())


def test_the_page_tells_every_rule_set(game, tmp_path):
    page = report(tmp_path, game.save(tmp_path / "game.bulb"))
    assert "<h2>Valid</h2>" in page and game.head.hex() in page
    scores, review = page.split('-review">\n')
    assert scores.count("<polyline") == len(game.charter.players)
    assert review.count("<polyline") == (2 if "two teams" in page else len(game.charter.players))
    assert ("Costliest moves" in review) == (game.charter.setup.game == "bulbous")
    assert page.count('<tr class="winner">') == len(game.result.winners)
    assert all(f'">{total}</td>' in page for total in game.result.totals)
    assert str(tmp_path) not in page
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r' id="(.*?)"', page))


def test_each_trick_has_its_cards(tmp_path):
    page = report(tmp_path, duel().save(tmp_path / "game.bulb"))
    tricks = page.split('class="panel trick"')[1:]
    written = " | ".join(open_record(duel().verdict)["events"]).split(" target ")[1:]
    for trick, events in zip(tricks, written, strict=True):
        solid = set(re.findall(r'class="card" data-card="(\w+)"', trick.split("</dl>")[0]))
        assert set(" ".join(re.findall(r"bet ([^|]*)", events)).split()) <= solid


def test_an_offence_comes_with_its_signed_entries(tmp_path):
    game = bakugan()
    pledge = game.of_kind(Pledge, seat=1)[2]
    rival = game.rival(pledge, commitment=bytes(32))
    page = report(tmp_path, game.save(tmp_path / "game.bulb", [*game.entries, rival]))
    assert "<h2>Cheated</h2>" in page and page.count('class="offence"') == 1
    assert pledge.raw.hex() in page and rival.raw.hex() in page


def test_every_file_gets_an_article_however_little_it_holds(tmp_path):
    game = duel()
    for step in range(9):
        game.save(tmp_path / "club" / f"{step}.bulb", game.before(step))
    (tmp_path / "club" / "empty.bulb").touch()
    page = report(tmp_path, tmp_path / "club")
    assert re.findall(r'<article class="(\w+)"', page) == ["unfinished"] * 9 + ["damaged"]


def test_the_report_never_replaces_a_game_and_says_where_it_cannot_go(tmp_path):
    path = bakugan().save(tmp_path / "game.bulb")
    for out, cause in ((path, "holds a game"), (tmp_path / "no" / "r.html", "cannot be written")):
        result = run("audit", path, "--html", out)
        assert result.exit_code == 2 and cause in result.stderr
    assert path.read_bytes() == bakugan().file()


def test_the_chart_keeps_its_labels_few_in_the_longest_game():
    drawn = chart([(number, 0) for number in range(101)])
    assert [number for number, _x in drawn.columns] == list(range(10, 101, 10))
    assert drawn.rows[0] == (0, 100) and drawn.rows[-1] == (100, 0) and not drawn.dotted


@pytest.mark.parametrize("end", [(-9, -3), (-40, 25), (0, 0)])
def test_the_chart_has_room_for_a_game_of_penalties(end):
    drawn = chart([(0, 0), end])
    assert all(-1 < y < 101 for line in drawn.lines for _x, y in line)
    assert drawn.rows[0][0] <= min(end) and drawn.rows[-1][0] >= max(end)


def test_the_story_is_told_of_a_game_with_nothing_to_set_up(tmp_path, monkeypatch):
    def event(event, names):
        return [] if isinstance(event, Started | GatesPlaced) else tell(event, names)

    monkeypatch.setattr(TEXT, "event", event)
    assert "move by move</h2>" in report(tmp_path, bakugan().save(tmp_path / "game.bulb"))


def test_a_card_is_found_in_a_sentence_whatever_signs_its_name_has():
    pieces = _splitter([], ["3♠", "R7"])("Takes 3♠, R7 and 13♠ or R77.")
    assert [piece.text for piece in pieces if piece.card] == ["3♠", "R7"]


@pytest.fixture
def hostile(tmp_path):
    """A report on a game between hostile names, in which the first of them cheats."""
    game = played(players=4, names=HOSTILE, rules="revised", teams="yes")
    late = game.cheat(seat=0, verb="<script>a()</script>")[-1]
    return report(tmp_path, game.save(tmp_path / "a&lt;b.bulb", [*game.entries, late]))


def test_names_and_signed_words_stay_text_and_nothing_is_loaded(hostile):
    assert not re.search(r"<(script|img|iframe|object|base|form)\b|url\(|@import", hostile)
    assert {it[0] for it in re.findall(r' (?:href|src)="(?!data:,")(.*?)"', hostile)} == {"#"}
    assert "default-src 'none'" in hostile
    told = text_of(hostile)
    assert all(text in told for text in (*HOSTILE, "<script>a()</script>", "a&lt;b.bulb"))
    assert '<bdi class="name s2">R7</bdi> bets' in hostile


def chromium(folder, *arguments):
    command = [
        CHROMIUM,
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-features=MediaRouter,NetworkTimeServiceQuerying",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-proxy-server",
        f"--user-data-dir={folder / 'profile'}",
        *(["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []),
        *arguments,
    ]
    done = subprocess.run(command, capture_output=True, timeout=200, encoding="utf-8")
    if done.returncode and "sandbox" in done.stderr:
        pytest.skip("Chromium's sandbox cannot start for this user")
    assert done.returncode == 0, done.stderr
    return done.stdout


_MEASURE = """<body onload="document.body.textContent = JSON.stringify(
  [...document.querySelectorAll('iframe')].map(({contentDocument: page}) => ({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    loaded: page.defaultView.performance.getEntriesByType('resource').length,
    active: page.querySelectorAll('script, img').length,
    names: [...page.querySelectorAll('.scores .name')].map(name => name.textContent).sort(),
    squeezed: [...page.querySelectorAll('.scores tbody th')].some(cell => cell.offsetWidth < 140),
    chart: page.querySelector('polyline').getBoundingClientRect().width > 150,
  })))">"""


@browser
def test_in_a_browser_it_fits_a_phone_and_a_desk(hostile, tmp_path):
    widths = (320, 768, 1280)
    frames = (
        f'<iframe width={width} srcdoc="{html.escape(hostile)}"></iframe>' for width in widths
    )
    (path := tmp_path / "frames.html").write_text(_MEASURE + "".join(frames), "utf-8-sig")
    found = json.loads(text_of(chromium(tmp_path, "--dump-dom", path.as_uri())))
    fits = {"overflow": 0, "loaded": 0, "active": 0, "squeezed": False, "chart": True}
    fits["names"] = sorted(HOSTILE)
    assert found == [fits] * len(widths)


@browser
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_in_print_the_first_page_has_the_verdict_and_no_round_is_split(tmp_path):
    page, pdf = report(tmp_path, duel().save(tmp_path / "game.bulb")), tmp_path / "report.pdf"
    chromium(tmp_path, f"--print-to-pdf={pdf}", (tmp_path / "report.html").as_uri())
    printed = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], encoding="utf-8")
    first, *others = printed.split("\f")
    assert all(text in first for text in ("Valid", "How the score went"))
    assert "Identity key" not in first  # the story comes before the hashes
    assert printed.count("Trick ") == page.count('class="panel trick"')
    assert all(sheet.count("is the Governor") == sheet.count("Trick 1:") for sheet in others)
