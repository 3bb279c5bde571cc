"""docs/writing-a-bot.md: its bots play, by its commands, and its tables are complete."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import fields
from pathlib import Path

import pytest

from bulbous_p2p.engine.contract import Event
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.ui import json_lines
from tests.games.bulbous.staging import Stage

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "writing-a-bot.md").read_text(encoding="utf-8")
EXPECTED = {
    "bulbous simulate --games 100 --bots mybot:MyBot,casual": r"mybot:MyBot +(9\d|100)\.\d%",
    "bulbous play --players 2 --auto mybot:MyBot": r"valid",
    "python jsonbot.py play --players 2": r"Result: valid \[\d+, \d+\]",
    "python jsonbot.py play --game bakugan": r"Result: valid \[\d+, \d+\]",
}


@pytest.mark.parametrize("line", "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.S)).splitlines())
def test_a_command_of_the_page_plays_its_bot(line, tmp_path, monkeypatch):
    for name, code in re.findall(r"as `(\w+\.py)`:\n\n```python\n(.*?)```", PAGE, re.S):
        (tmp_path / name).write_text(code, encoding="utf-8")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    if sys.platform == "win32" and not shutil.which("bulbous"):
        pytest.skip("the tool for Wine installs no bulbous.exe")
    program, *arguments = line.split()
    command = [sys.executable if program == "python" else shutil.which(program), *arguments]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert re.search(EXPECTED[line], ran.stdout)
    assert all(said.startswith("Games played") for said in ran.stderr.splitlines())


def rows(heading, page=PAGE):
    """The names in code type of each row of the table with this first heading, by column."""
    table = page.split(f"\n\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [[re.findall(r"`(\w+)`", cell) for cell in row.split("|")[1:3]] for row in table]


def test_the_page_lists_every_field_of_the_view():
    listed = {name for names, _ in rows("Field of `view`") for name in names}
    assert listed == {"seat", "hand", "seals", *Stage().state.summary()}


def test_the_page_lists_every_event_with_its_details():
    listed = {name.title().replace("_", ""): details for (name,), details in rows("`event`")}
    assert listed == {
        name: [field.name for field in fields(kind)]
        for name, kind in vars(events).items()
        if isinstance(kind, type) and Event in kind.__bases__
    }


def test_the_page_lists_every_type_of_line():
    emitted = re.findall(r'emit\(\s*"(\w+)"', Path(json_lines.__file__).read_text("utf-8"))
    both = PAGE + (DOCS / "commands.md").read_text("utf-8")
    headings = re.findall(r"^\| (`type`[^|]*|Line out) \|", both, re.MULTILINE)
    listed = {kind for heading in headings for (kind,), _ in rows(heading, both)}
    assert listed == {*emitted, "problem"}
