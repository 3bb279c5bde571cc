"""Proves a tournament's standings from files alone, as a stranger would."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from bulbous_p2p import cores
from bulbous_p2p.audit import cache, sources
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store import transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import tournaments_folder
from bulbous_p2p.tournament.folder import (
    SHEETS,
    Sheets,
    from_bytes,
    record_name,
)
from bulbous_p2p.tournament.games import Game, game_of
from bulbous_p2p.tournament.ledger import BadSheet, Ledger, two_sheets
from bulbous_p2p.tournament.records import Sheet, address_of


@dataclass(frozen=True, slots=True)
class Proven:
    """`ledger` holds the sheets before any that is refused, or on which the copies differ."""

    ledger: Ledger
    refusal: BadSheet | None = None


def prove(path: Path | None) -> Proven:
    """Of the sheets at or under `path`, or else of our latest tournament. Raises `Problem`."""
    files = _sheet_files(path)
    copies = [from_bytes(Sheets, _read(file), file) for file in files]
    announcement = copies[0].announcement
    if any(it.announcement != announcement for it in copies):
        text = _("There are several tournaments in {path}. Name one of these folders:")
        folders = (
            f"{sources.shown(str(f.parent))} ({it.announcement.name})"
            for f, it in zip(files, copies, strict=True)
        )
        raise Problem("\n  ".join([text.format(path=sources.shown(str(path))), *folders]))
    if not announcement.is_playable():
        text = _("The tournament plays rules that this version does not know.\nUpgrade Bulbous.")
        raise Problem(text)
    sheets = {sheet for it in copies for sheet in (*it.accepted, *it.refused)}
    if not all(sheet.is_of(announcement) for sheet in sheets):
        text = _("A sheet in {path} is altered: the organiser did not sign it.\nUse another copy.")
        raise Problem(text.format(path=sources.shown(str(path or files[0]))))
    games = _audited({at for it in sheets for at in it.records}, [it.parent for it in files])
    ledger, twice = Ledger(announcement), None
    accepted = {sheet for it in copies for sheet in it.accepted}
    try:
        for number in sorted({sheet.number for sheet in sheets}):
            rivals = [it for it in sheets if it.number == number]
            twice = twice or (two_sheets(number) if len(rivals) > 1 else None)
            if twice:  # else an organiser who lost could void the evening by signing a rival
                rivals = [it for it in rivals if it in accepted]
            if len(rivals) != 1:
                break
            _require_whole(rivals[0], len(ledger.sheets) + 1, games)
            ledger.accept(rivals[0], games)
    except BadSheet as refusal:
        return Proven(ledger, twice or refusal)
    return Proven(ledger, twice)


def _require_whole(sheet: Sheet, due: int, games: dict[bytes, Game | None]) -> None:
    """Anyone can leave a file out, so that blames nobody."""
    if sheet.number != due:
        raise Problem(_("Sheet {number} is missing.\nUse another copy.").format(number=due))
    for record in sheet.records:
        if record not in games:
            text = _(
                "Sheet {number} cites the transcript {file}, which is missing or altered.\n"
                "Copy it from any player's folder of this tournament."
            )
            raise Problem(text.format(number=sheet.number, file=record_name(record)))


def _sheet_files(path: Path | None) -> list[Path]:
    if path is None:
        own = sorted(tournaments_folder().glob(f"*/{SHEETS}"), key=lambda it: it.stat().st_mtime)
        if not own:
            raise Problem(
                _(
                    "There is no tournament in {folder}.\nName a folder: bulbous standings FOLDER"
                ).format(folder=tournaments_folder())
            )
        return sorted(tournaments_folder().glob(f"{own[-1].parent.name[:16]}*/{SHEETS}"))
    sources.require([str(path)])
    found = sorted(path.rglob(f"[!.]*{Path(SHEETS).suffix}")) if os.path.isdir(path) else [path]  # noqa: PTH112
    if not found:
        text = _("There is no tournament in {folder}.\nA tournament's folder holds {file}.")
        raise Problem(text.format(folder=sources.shown(str(path)), file=SHEETS))
    return found


def _read(path: Path) -> bytes:
    try:
        return Disk().read(path)
    except OSError as error:
        raise Problem(f"{sources.shown(str(path))}: {sources.cannot_read(error)}") from None


def _audited(records: set[bytes], folders: Sequence[Path]) -> dict[bytes, Game | None]:
    """Each is found by its content, since mail and chat programs rename what they carry."""
    found: dict[bytes, str] = {}
    named = (str(folder / record_name(at)) for folder in folders for at in records)
    for name in (*named, *sources.names_in(map(str, folders))):
        if len(found) < len(records):
            with suppress(OSError):
                if (address := address_of(Disk().read(Path(name)))) in records:
                    found[address] = name
    workers = max(1, min(cores.available(), len(found) // 8))
    with closing(cores.spread(_examine, list(found.values()), workers)) as games:
        return dict(games)


def _examine(name: str) -> tuple[bytes, Game | None]:
    data = _read(Path(name))
    try:
        parsed = transcript.parse(data)
    except transcript.NotATranscript:
        return address_of(data), None
    checked = cache.check([sources.Source(name, data)])
    for _name, our_fault in checked.skipped:
        raise Problem(our_fault)
    return address_of(data), game_of(parsed, checked.result)
