"""Asks where to save a file, offering a name that a person can read."""

import re
from collections.abc import Callable
from pathlib import Path

from bulbous_p2p.audit.sources import shown
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.home import typed_path
from bulbous_p2p.ui.screen.dialogs import Dialog, wait_for
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.page import Stage

_LONGEST = 60


def file_name(*words: str) -> str:
    """Only letters and digits get into it, since names are other people's text."""
    return "-".join(re.findall(r"\w+", " ".join(words)))[:_LONGEST].rstrip("-")


def ask_to_save(stage: Stage, stem: str, suffix: str, content: Callable[[], bytes]) -> None:
    """No file is ever replaced: a name that is taken gets a number."""

    def save(typed: str) -> Path:
        try:
            path = typed_path(typed).absolute()
            if path.is_dir():
                path /= stem + suffix
            elif path.suffix.lower() != suffix:
                path = path.with_name(path.name + suffix)
            Disk().replace(path := Disk().free_name(path), content())
        except OSError as error:
            text = _("{file} cannot be saved: {cause}.\nChoose another place.")
            raise Problem(text.format(file=shown(typed), cause=cause_of(error))) from None
        return path

    def tell(path: Path) -> None:
        stage.open(Dialog(_("Saved as {file}").format(file=shown(str(path))), expected=True))

    def done(typed: str) -> None:
        if typed:
            wait_for(stage, _("Saving…"), lambda: save(typed), tell)

    stage.open(Entry(_("Save as:"), done, stem + suffix))
