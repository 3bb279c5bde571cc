"""Makes the first phase of a tournament's session: to organise, to enter, or to come back."""

from collections.abc import Callable
from pathlib import Path

from bulbous_p2p.crypto.signing import Signer
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net.access import AccessKey
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import SeatBusy
from bulbous_p2p.tournament.attending import Attending
from bulbous_p2p.tournament.folder import SHEETS, Entry, Folder, Membership, Sheets
from bulbous_p2p.tournament.records import Announcement


def announce(
    context: SessionContext,
    title: str,
    setup: Setup,
    rounds: int,
    final: bool = False,
    timer: int = 0,
    clock: int = 0,
) -> Announcement:
    """Raises `Problem`."""
    keys = Signer(context.identity.secret).public, context.network.key
    announcement = Announcement(title, setup, timer, clock, rounds, final, context.me.name, *keys)
    if not announcement.is_playable():
        raise Problem(
            _(
                "A tournament has tables of every size from 2 to {largest}, and no teams.\n"
                "Leave out the options that need a certain number of players."
            ).format(largest=setup.players)
        )
    return announcement


def enter(
    context: SessionContext,
    folder: Folder,
    announcement: Announcement,
    identity: bytes,
    addresses: tuple[str, ...] = (),
    plays: bool = True,
    starts_at: int | None = None,
    bots: tuple[tuple[str, str], ...] = (),
) -> Attending:
    """`addresses` are the organiser's. All is stored before anyone hears of us."""
    me, key = context.me, context.access_key
    entry = Entry(
        announcement,
        me.name,
        plays,
        me.auto is not None,
        identity,
        context.network.secret,
        context.rng.randbytes(32),
        (key.salt, key.secret) if key else None,
        context.code,
        ((announcement.transport, addresses),),
        starts_at=starts_at,
        bots=bots,
    )
    membership = Membership(folder, entry, lock(folder))
    try:
        if folder.disk.exists(folder.secret_path):
            raise FileExistsError(folder.secret_path)  # a new one would forget where we sat
        folder.save_sheets(Sheets(announcement))
        folder.save_entry(entry)
    except BaseException:
        membership.release()
        raise
    return Attending(context, membership, Sheets(announcement), is_new=True)


def come_back(context: SessionContext, membership: Membership) -> Attending:
    """`context` has the entry's transport key. Lost sheets are fetched again."""
    entry, folder = membership.entry, membership.folder
    context.access_key = AccessKey(*entry.access_key) if entry.access_key else None
    context.code = entry.code
    if (stored := folder.sheets()) is None and entry.is_organiser:  # it might sign a sheet twice
        text = _("{path} is missing.\nCopy it there from any player's folder of this tournament.")
        raise Problem(text.format(path=folder.path / SHEETS))
    if stored and not stored.is_of(entry.announcement):
        text = _("{path} is damaged, or is not a tournament's file.\nUse another player's copy.")
        raise Problem(text.format(path=folder.path / SHEETS))
    return Attending(context, membership, stored or Sheets(entry.announcement))


def reopen(disk: Disk, secret_path: Path) -> Membership:
    """Raises `Problem` or `OSError`."""
    folder = Folder(disk, secret_path.with_suffix(""))
    release = lock(folder)
    try:
        return Membership(folder, folder.entry(), release)
    except BaseException:
        release()
        raise


def lock(folder: Folder) -> Callable[[], None]:
    if release := folder.disk.lock(folder.secret_path.with_suffix(".lock")):
        return release
    raise SeatBusy(
        _(
            "This seat is already being played by another Bulbous on this computer.\n"
            "Go back to that window, or close it and try again."
        )
    )
