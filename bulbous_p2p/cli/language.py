"""Help and usage errors in the player's language. English pays for none of it but a quick look.

Commands are written in English, as click expects. `tools.translations` finds their texts by
passing each command through `translated`, so a new command needs no marks of its own.
"""

# ruff: noqa: PTH111, PTH118, PTH123 (`--help` has no other use for pathlib)

import inspect
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import TypeVar

import click

C = TypeVar("C", bound=click.Command)

LANGUAGES = ("en", "pt", "uk")
CONTEXT = "help"
"""Of the commands' texts, in the catalogues."""
_LOCALE_SETTINGS = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def given(arguments: Sequence[str]) -> str | None:
    """That of `--lang`, wherever it stands. Click would reach it only after `--help` or a slip."""
    found = re.findall(r"\0--lang[\0=]([^\0]*)", "\0" + "\0".join(arguments))
    return next((it.lower() for it in reversed(found) if it.lower() in LANGUAGES), None)


def usual() -> str:
    """The one that the player chose last, or else their locale's."""
    from bulbous_p2p import i18n
    from bulbous_p2p.store.home import Preferences

    return Preferences.load().language or i18n.system_language()


def surely_english() -> bool:
    """Tells it without importing the store, which would nearly double the time of `--help`."""
    locale = next(filter(None, map(os.environ.get, _LOCALE_SETTINGS)), "")
    if not locale and sys.platform == "win32":
        from bulbous_p2p import i18n

        locale = i18n.system_language()
    others = "|".join(LANGUAGES[1:])
    with suppress(OSError), open(os.path.join(_data_folder(), "preferences.json"), "rb") as file:
        if chosen := re.search(rf'"language"\s*:\s*"(en|{others})"'.encode(), file.read(4096)):
            return chosen[1] == b"en"
    return not re.search(rf"(^|:)({others}|portuguese)", locale, re.IGNORECASE)


def _data_folder() -> str:
    """What `store.home.folder` gives."""
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    setting = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME"
    own = os.path.join(os.environ.get(setting, "").strip() or usual, "bulbous")
    return os.path.expanduser(os.environ.get("BULBOUS_HOME") or own)


def speak(language: str) -> None:
    """Click takes its own texts from gettext's global domain. This gives it our catalogue."""
    from bulbous_p2p import i18n

    i18n.speak(language)
    for module in (click.core, click.decorators, click.exceptions, click.formatting, click.types):
        vars(module).update(_=i18n._, ngettext=i18n.ngettext)
    vars(sys.modules["click.parser"]).update(_=i18n._, ngettext=i18n.ngettext)


def translated(command: C, translate: Callable[[str], str]) -> C:
    """A copy, with each paragraph, each option's help and each placeholder translated."""

    def placeholders(text: str) -> str:
        return re.sub(r"\b[A-Z]{3,}( RANGE)?\b", lambda word: translate(word[0]), text)

    def paragraph(text: str) -> str:
        if not text.startswith("\b"):
            return translate(" ".join(text.split()))
        # Click keeps such lines as they are. The indented ones are to be typed.
        return re.sub(r"(?m)^\w.*", lambda line: translate(line[0]), text)

    command = copy(command)
    command.options_metavar = placeholders(command.options_metavar or "")
    if command.help:
        paragraphs = [paragraph(it) for it in inspect.cleandoc(command.help).split("\n\n")]
        command.help = "\n\n".join(paragraphs)
        command.short_help = translate(command.short_help) if command.short_help else paragraphs[0]
    command.params = [copy(it) for it in command.params]
    for param in command.params:
        if isinstance(param, click.Option):
            param.help = param.help and translate(param.help)
            has_name = not (param.is_flag or isinstance(param.type, click.Choice))
            if has_name and not param.metavar:
                param.metavar = param.make_metavar(click.Context(command))
        else:
            param.metavar = param.make_metavar(click.Context(command))
        param.metavar = param.metavar and placeholders(param.metavar)
    if isinstance(command, click.Group):
        command.subcommand_metavar = placeholders(command.subcommand_metavar)
        command.commands = {key: translated(it, translate) for key, it in command.commands.items()}
    vars(command)["_help_option"] = None  # click keeps it, with its text
    return command
