"""The pages and the help, against the product."""

import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from bulbous_p2p import i18n
from bulbous_p2p.cli import COMMANDS, bulbous

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md"), *(ROOT / "protocol").rglob("*.md")]
pages = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda it: str(it.relative_to(ROOT)))


def command(name):
    return bulbous.resolve_command(click.Context(bulbous), [name])[1]


def unknown_options(line):
    """Of a line such as `bulbous host --bots 1`."""
    _bulbous, name, *words = shlex.split(line, comments=True)
    known = {"--help", *(it for option in command(name).params for it in option.opts)}
    return {word for word in words if word.startswith("--")} - known


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example_with_real_options(name):
    examples = CliRunner().invoke(bulbous, [name, "--help"]).output.partition("Example")[2]
    lines = re.findall(rf"bulbous {name}\b[^|>\n]*", examples)
    assert lines and not any(map(unknown_options, lines))


@pages
def test_a_page_names_only_options_that_exist(page):
    lines = re.findall(rf"bulbous (?:{'|'.join(COMMANDS)})\b[^`|>\n\"']*", page.read_text("utf-8"))
    assert [line for line in lines if unknown_options(line.rstrip(".,"))] == []


@pages
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("bulbous re", {"resign", "resume", "replay", "review", "retry"}),
        ("bulbous host --rules r", {"revised"}),
    ],
)
def test_the_shell_completes_commands_and_values(typed, offered):
    asked = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    result = CliRunner().invoke(bulbous, env={"_BULBOUS_COMPLETE": "bash_complete", **asked})
    assert {line.partition(",")[2] for line in result.output.split()} == offered


def test_the_options_offer_every_game_and_language():
    choices = {it.name: getattr(it.type, "choices", ()) for it in command("play").params}
    assert (choices["game"], choices["lang"]) == (("bulbous", "bakugan"), tuple(i18n.LANGUAGES))
