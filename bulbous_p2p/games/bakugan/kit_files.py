"""Kit files: small TOML files, which people may edit."""

import codecs
import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from bulbous_p2p.engine.contract import Illegal, Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.pieces import KINDS, Piece
from bulbous_p2p.games.bakugan.ruleset import RuleSet, rule_set
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.store import home
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.table.text import clean, likeness

FORMAT = 1

_LARGEST = 64 * 1024
_NAME = re.compile(rf"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w -]{{0,{NAME_CHARACTERS - 1}}}", re.I)
"""What every system accepts as a file's name. Windows reserves a few."""


def kits_folder() -> Path:
    return home.folder() / "kits"


def saved_kits() -> dict[str, Path]:
    """The files in the kits folder, by name, whether or not they hold a legal kit."""
    return {clean(path.stem): path for path in sorted(kits_folder().glob("*.[tT][oO][mM][lL]"))}


def kit_move(name_or_path: str, setup: Setup) -> Move:
    """A ready kit, a saved one or a file, checked for this setup. Raises `Problem`."""
    found = _find(name_or_path, setup)
    return read_kit(found, setup) if isinstance(found, Path) else found


def kit_pieces(name_or_path: str, setup: Setup) -> list[Piece]:
    """The same, whether or not the pieces make a legal kit. Raises `Problem`."""
    found = _find(name_or_path, setup)
    if isinstance(found, Move):
        return kits.pieces_of(found)
    try:
        return _pieces_in(read_parts(found, setup.game))
    except Illegal as refusal:
        raise _unusable(found, refusal.translated()) from None


def _find(name_or_path: str, setup: Setup) -> Move | Path:
    ready, saved = kits.ready(rule_set(setup)), saved_kits()
    wanted = likeness(name_or_path.strip())
    if wanted in ready:
        return ready[wanted]
    for name, path in saved.items():
        if likeness(name) == wanted:
            return path
    if re.search(r"[./\\]", name_or_path):
        return Path(name_or_path)
    raise Problem(
        _("There is no kit called {name}.\nGive a kit file, or one of: {kits}.").format(
            name=clean(name_or_path), kits=", ".join([*ready, *saved])
        )
    )


def read_kit(path: Path, setup: Setup) -> Move:
    """Raises `Problem`."""
    rules = rule_set(setup)
    try:
        return from_parts(rules, read_parts(path, setup.game))
    except Illegal as refusal:
        advice = _to_the_builder(path, rules) if refusal.code == "kit-over-budget" else ""
        raise _unusable(path, refusal.translated(), advice) from None


def _to_the_builder(path: Path, rules: RuleSet) -> str:
    name = clean(path.stem if path.parent == kits_folder() else str(path))
    words = ["bulbous kits", f'"{name}"' if " " in name else name, "--build"]
    words += [f"--season {rules.season}"] * (rules.season != 3) + ["--big-game"] * (rules.scale > 1)
    return _("To change it in the builder: {command}").format(command=" ".join(words))


def from_parts(rules: RuleSet, parts: Mapping[str, Sequence[str]]) -> Move:
    """The legal kit of these pieces, which are listed by name under each kind."""
    kits.check_whole(rules, pieces := _pieces_in(parts))
    return kits.kit_of(pieces)


def _pieces_in(parts: Mapping[str, Sequence[str]]) -> list[Piece]:
    for part in sorted(parts.keys() - set(KINDS)):
        raise Illegal(
            "kit-part",
            "A kit has no part called {part}. Its parts are: {parts}.",
            part=ascii(part[:24]),
            parts=", ".join(KINDS),
        )
    return [kits.named(name) for names in parts.values() for name in names]


def parts_of(kit: Move) -> dict[str, list[str]]:
    return {kind: [it.name for it in kits.pieces_of(kit) if it.kind == kind] for kind in KINDS}


def read_parts(path: Path, game: str) -> dict[str, list[str]]:
    """The names that a file lists under each part, unchecked. Raises `Problem`."""
    stored = {key.strip().lower(): value for key, value in _load(path).items()}
    if str(stored.pop("format", FORMAT)) != str(FORMAT):
        raise _unusable(path, _("It is in a format that this version does not know."))
    if likeness(str(stored.pop("game", game))).strip(" .") != game:
        line = _('It is not for this game, whose kits say: game = "{game}"')
        raise _unusable(path, line.format(game=game))
    stored.pop("name", None)  # people add one, but the file's name is the kit's
    parts = {}
    for part, value in stored.items():
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            line = _('"{part}" must be a list of names, each in quotation marks.')
            raise _unusable(path, line.format(part=clean(part)[:NAME_CHARACTERS]))
        parts[part] = re.findall(r"[^\s,;.]+", clean(likeness(" ".join(texts))))
    return parts


def _load(path: Path) -> Mapping[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except (OSError, ValueError) as error:
        cause = cause_of(error)
        raise _unusable(path, _("It cannot be read: {cause}.").format(cause=cause)) from None
    if len(data) > _LARGEST:
        raise _unusable(path, _("It is too large to be a kit."))
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Names are ASCII, so a comment in an old code page does no harm.
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    text = re.sub("[“”„]", '"', re.sub("[‘’]", "'", text)).replace("\xa0", " ")
    try:
        # A kit that was passed round in a chat comes in a fence. Line numbers must not shift.
        lines = ("" if line.startswith("```") else line for line in text.splitlines())
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        line = _("It is not valid TOML: {cause}.").format(cause=clean(str(error))[:200])
        raise _unusable(path, line) from None


def _unusable(path: Path, reason: str, advice: str = "") -> Problem:
    line = _("The kit in {path} cannot be used. {reason}")
    advice = advice or _("Edit the file or choose another kit. To see them all: bulbous kits")
    return Problem(line.format(path=clean(str(path)), reason=reason) + "\n" + advice)


def kit_text(kit: Move, setup: Setup) -> str:
    fields = {"format": FORMAT, "game": setup.game, **parts_of(kit)}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())


def save_kit(name: str, kit: Move, setup: Setup, replacing: str = "") -> Path:
    """It overwrites no kit but the one that it is `replacing`. Raises `Problem`."""
    name = clean(name)
    if not _NAME.fullmatch(name):
        raise Problem(
            _("A kit's name has letters, digits, spaces and hyphens, {count} at most.").format(
                count=NAME_CHARACTERS
            )
        )
    saved = {likeness(other): path for other, path in saved_kits().items()}
    taken = {*kits.ready(rule_set(setup)), *saved.keys() - {likeness(replacing)}}
    if likeness(name) in taken:
        raise Problem(
            _("There is already a kit called {name}. Pick another name.").format(name=name)
        )
    path = saved.get(likeness(name), kits_folder() / f"{name}.toml")
    try:
        Disk().replace(path, kit_text(kit, setup).encode())
    except OSError as error:
        raise home.cannot_write(error) from None
    return path
