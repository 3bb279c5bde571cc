"""Opens the files of a game that begins, and keeps the copy that the player asked for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bulbous_p2p.i18n import _, cause_of
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Code, Copy, Keys, Record
from bulbous_p2p.table.charter import Charter, Credentials
from bulbous_p2p.table.peer import Peer


def new_journal(
    context: SessionContext,
    charter: Charter,
    own: Sequence[Credentials],
    levels: Sequence[str] = (),
    records: Sequence[Record] = (),
) -> Journal:
    """With no seat of our `own`, a spectator's."""
    if not own:
        tag = f"watched-{context.network.key.hex()[:6]}"
        return Journal.for_spectator(context.disk, games_folder(), charter, tag)
    key, out = context.access_key, context.me.out
    keys = Keys(charter.raw, tuple(own), tuple(levels), (key.salt, key.secret) if key else None)
    first = [*records]
    first += [Copy.at(out)] if out else []
    first += [Code(context.code)] if context.code else []
    return Journal.create(context.disk, games_folder(), keys, first)


def recall_seat(context: SessionContext, journal: Journal) -> None:
    """A player who resumes has the name, and the code of a private table, that the seat stored."""
    if journal.seats and journal.keys:
        context.me = replace(context.me, name=journal.seats[0].player.name)
        if journal.keys.access_key and not context.access_key:
            context.access_key = AccessKey(*journal.keys.access_key)
            context.code = next((it.code for it in journal.records if type(it) is Code), None)


def keep_copy(context: SessionContext, journal: Journal, peer: Peer) -> None:
    def failed(path: Path, error: OSError) -> None:
        text = _("Cannot write the copy {path}: {cause}. The transcript is safe in {main}.")
        context.tell(text.format(path=path, cause=cause_of(error), main=journal.path))

    journal.copy_failed = failed
    if path := context.me.out or journal.copy_path:
        peer.adopt_file(journal.entries_in(path))
        if moved := journal.copy_to(path):
            text = _("{path} held something else, now in {moved}.")
            context.tell(text.format(path=path, moved=moved))
