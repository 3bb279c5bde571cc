"""Brings the catalogues in line with the source, and compiles them: python -m tools.translations.

It lists what is left to translate, and exits 1 if anything is.
"""

import ast
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from string import Formatter

import click
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bulbous_p2p import cli, i18n
from bulbous_p2p.cli.language import CONTEXT, translated
from bulbous_p2p.engine import registry

PACKAGE = Path(i18n.__file__).parent
LOCALES = {
    "pt": ("pt_PT", "nplurals=2; plural=n != 1;"),
    "uk": (
        "uk",
        "nplurals=3; plural=n%10 == 1 && n%100 != 11 ? 0 : "
        "n%10 >= 2 && n%10 <= 4 && (n%100 < 12 || n%100 > 14) ? 1 : 2;",
    ),
}
"""Each language's locale and plural forms. Babel's own forms differ from release to release."""

_MARKERS = {
    "_": ("text",),
    "N_": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
    "Illegal": ("code", "text"),
    "Unreadable": ("text",),
}
"""What the first arguments of each call that marks a text stand for."""
CLICK_TEXTS = (
    *("Usage:", "Options", "Commands", "Show this message and exit.", "required"),
    *("default: {default}", "env var: {var}", "Aborted!", "Error: {message}"),
    *("Try '{command} {option}' for help.", "No such option {name!r}.", "Missing command."),
    *("No such command {name!r}.", "Missing argument", "Missing option", "file", "directory"),
    *("Invalid value for {param_hint}: {message}", "Invalid value: {message}", "path"),
    *("Option {name!r} does not take a value.", "Choose from:\n\t{choices}"),
    *("{value} is not in the range {range}.", "{value!r} is not a valid {number_type}."),
    *("{name} {filename!r} is a file.", "{name} {filename!r} is a directory."),
    *("{name} {filename!r} is not readable.", "{name} {filename!r} does not exist."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)
"""Those of click's own texts that our commands can show. A pair is a singular and a plural."""
_NO_DATE = datetime(2026, 1, 1, tzinfo=UTC)  # so that an unchanged catalogue stays the same file


def po_path(language: str) -> Path:
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "bulbous.po"


def marked() -> Iterator[Message]:
    """Babel's own extractor cannot see into an f-string on Python 3.11."""
    for path in sorted(PACKAGE.rglob("*.py"), key=Path.as_posix):
        tree = ast.parse(path.read_text("utf-8"))
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            roles = _MARKERS.get(ast.unparse(call.func).rpartition(".")[2], ())
            pairs = zip(roles, call.args, strict=False)
            given = {role: str(it.value) for role, it in pairs if isinstance(it, ast.Constant)}
            if "text" in given:
                key = (given["text"], given["plural"]) if "plural" in given else given["text"]
                where = [(path.relative_to(PACKAGE).as_posix(), 0)]
                yield Message(key, locations=where, context=given.get("context"))


def help_texts() -> Iterator[Message]:
    """Every command's, the flags' of the games in this package, and click's own."""
    texts: list[str] = []
    context = click.Context(cli.bulbous)
    for command in [cli.bulbous, *(cli.bulbous.get_command(context, it) for it in cli.COMMANDS)]:
        translated(command, lambda text: texts.append(text) or text)
    for game in registry.games():
        if type(game).__module__.startswith(f"{PACKAGE.name}."):
            texts += [it.help for it in (*game.options, game.prepared) if it and it.help]
    yield from (Message(text, context=CONTEXT) for text in texts)
    yield from map(Message, CLICK_TEXTS)


def updated(language: str) -> Catalog:
    """Every text of the source, with the translation that the catalogue has for it."""
    locale, plural_forms = LOCALES[language]
    new = Catalog(
        locale,
        header_comment="# Written by a language model. Corrections are welcome.",
        project="Bulbous P2P",
        version="1",
        msgid_bugs_address=" ",
        creation_date=_NO_DATE,
        revision_date=_NO_DATE,
        last_translator="A language model",
        language_team=" ",
        fuzzy=False,
    )
    new.mime_headers = [("Plural-Forms", plural_forms)]
    old = Catalog()
    if po_path(language).exists():
        old = read_po(BytesIO(po_path(language).read_bytes()))
    for message in (*marked(), *help_texts()):
        known = old.get(message.id, message.context)
        if known and known.id == message.id and not known.fuzzy:
            message.string, message.user_comments = known.string, known.user_comments
        new[message.id] = message
    return new


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in filter(lambda message: message.id, catalogue):
        plural = message.pluralizable
        source = message.id[1] if plural else str(message.id)
        forms = list(message.string or ()) if plural else [str(message.string or "")]
        if len(forms) != (catalogue.num_plurals if plural else 1) or not all(forms):
            yield f"not translated: {source!r}"
        elif any(_placeholders(form) != _placeholders(source) for form in forms):
            yield f"other placeholders: {source!r}"
        elif any(form.count("\n") != source.count("\n") for form in forms):
            yield f"other line breaks: {source!r}"


def _placeholders(text: str) -> set[str]:
    try:
        return {name for _text, name, _spec, _how in Formatter().parse(text) if name is not None}
    except ValueError as error:
        return {str(error)}


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def main() -> None:
    found = 0
    for language in sys.argv[1:] or LOCALES:
        catalogue, path = updated(language), po_path(language)
        for message in catalogue:
            message.flags.clear()
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        for fault in faults(catalogue):
            found += 1
            print(f"{language}: {fault}")
    sys.exit(found > 0)


if __name__ == "__main__":
    main()
