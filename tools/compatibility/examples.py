"""What the manual and the help of release 1.0 show still works today."""

import re
import shlex
import shutil
import sys
from pathlib import Path

from tools.compatibility.sandbox import Sandbox
from tools.lab.processes import BULBOUS, require
from tools.versions import TODAY

NEEDS_COMPANY = re.compile(r"bulbous (host|join|resume)\b|.*--build")
"""These wait for another player, a saved game or a terminal. Other checks host, join and resume."""


def python_examples(box: Sandbox) -> None:
    """The examples of the Python API print what 1.0's manual says."""
    examples = [block for page in _pages(box) for block in _blocks(page, "pycon")]
    require(examples, "1.0's manual has no example")
    _copy_game(box, "game.bulb")
    (box.folder / "examples.txt").write_text("\n".join(examples), "utf-8")
    box.execute(TODAY, sys.executable, "-m", "doctest", "examples.txt")


def bot_examples(box: Sandbox) -> None:
    """The two programs of "Writing a bot" play their games."""
    page = box.old.root / "docs" / "writing-a-bot.md"
    for name, program in zip(("mybot.py", "jsonbot.py"), _blocks(page, "python"), strict=True):
        (box.folder / name).write_text(program, "utf-8")
    for command in _commands(page):
        output = _run_in_shell(box, command)
        if "jsonbot.py" in command:
            require("Result: valid" in output, f"{command} did not finish:\n{output[-1000:]}")


def shell_examples(box: Sandbox) -> None:
    """The commands of the README and the manual that can run unattended succeed."""
    for name in ("game.bulb", "friday.bulb", "club/friday.bulb"):
        _copy_game(box, name)
    (box.folder / "games.jsonl").write_text(box.output(box.old, "export", "game.bulb"), "utf-8")
    pages = (page for page in _pages(box) if page.name != "writing-a-bot.md")
    commands = dict.fromkeys(command for page in pages for command in _commands(page))
    require(commands, "1.0's manual has no command")
    for command in commands:
        _run_in_shell(box, command)


def flags(box: Sandbox) -> None:
    """Every command and flag in 1.0's help is in today's."""
    listing = box.output(box.old, "--help").partition("Commands:")[2]
    commands = re.findall(r"(?m)^  (\w+)", listing)
    require(commands, "1.0's help lists no command")
    for command in ([], *([name] for name in commands)):
        old, new = (_flags(box.output(it, *command, "--help")) for it in (box.old, TODAY))
        require("--help" in old, f"no flags were read from 1.0's help for {command}")
        require(old <= new, f"{' '.join(['bulbous', *command])} has lost {sorted(old - new)}")


def _flags(help_text: str) -> set[str]:
    """Those that the help defines, and not those that it only mentions."""
    spellings = re.findall(r"(?m)^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)", help_text)
    return set(re.findall(r"-[\w-]+", " ".join(spellings)))


def _pages(box: Sandbox) -> list[Path]:
    return [box.old.root / "README.md", *sorted(box.old.root.glob("docs/*.md"))]


def _blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def _commands(page: Path) -> list[str]:
    """From its blocks of shell, and from the one table whose commands are whole."""
    lines = [line for block in _blocks(page, "(?:sh|console)") for line in block.splitlines()]
    lines += re.findall(r"(?m)^\| `(bulbous kits[^`]*)`", page.read_text("utf-8"))
    commands = (line.removeprefix("$ ").partition("#")[0].strip() for line in lines)
    ours = (it for it in commands if it.startswith(("bulbous ", "python jsonbot.py ")))
    return [it for it in ours if not NEEDS_COMPANY.match(it)]


def _copy_game(box: Sandbox, name: str) -> None:
    """The game that the manual's examples were written on."""
    (box.folder / name).parent.mkdir(exist_ok=True)
    shutil.copy(box.old.root / "protocol/transcripts/valid-classic-2.bulb", box.folder / name)


def _run_in_shell(box: Sandbox, command: str) -> str:
    programs = box.folder / "bin"
    programs.mkdir(exist_ok=True)
    for name, words in {"bulbous": BULBOUS, "python": [sys.executable]}.items():
        (programs / name).write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        (programs / name).chmod(0o755)
    script = f'PATH={shlex.quote(str(programs))}:"$PATH"; {command}'
    return box.execute(TODAY, "bash", "-o", "pipefail", "-c", script).stdout
