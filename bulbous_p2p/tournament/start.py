"""The ways to come to a tournament. `join`, `watch` and `resume` serve ordinary tables too."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.net.access import AccessKey, new_code
from bulbous_p2p.net.sockets import SocketNetwork
from bulbous_p2p.net.table_info import Listing
from bulbous_p2p.session import start as tables
from bulbous_p2p.session.commands import Session
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.live import LiveSession
from bulbous_p2p.session.options import SeatOptions, bot_name, checked_name
from bulbous_p2p.session.updates import USUAL_LEVEL
from bulbous_p2p.session.visiting import refusal
from bulbous_p2p.store import home
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import SeatBusy
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.limits import ENTRANTS, SPECTATORS
from bulbous_p2p.tournament import entering, saved
from bulbous_p2p.tournament.folder import Folder
from bulbous_p2p.tournament.records import Announcement, read_announcement
from bulbous_p2p.tournament.session import TournamentSession

ROOM_CONNECTIONS = ENTRANTS + 2 * SPECTATORS
"""That an organiser accepts: one for each member, and some for those who are dialling again."""


def organise(
    setup: Setup,
    me: SeatOptions,
    rounds: int,
    *,
    title: str | None = None,
    entrants: int | None = None,
    final: bool = False,
    plays: bool = True,
    port: int | None = None,
    bots: int = 0,
    level: str = USUAL_LEVEL,
    private: bool = False,
    timer: int = tables.USUAL_TIMER,
    clock: int = 0,
) -> Session:
    """With `entrants`, it starts when that many have entered, and each round follows by itself."""
    tables.check_ready(me, setup)
    make_bot(level, setup.game, Random())
    name, names = checked_name(title) if title else me.name, [me.name]
    for _bot in range(bots):
        names.append(bot_name(level.capitalize() if level.isalpha() else "Bot", names))
    with _online(me) as (session, network):
        network.listen(port, most=ROOM_CONNECTIONS)
        context = session.context
        terms = entering.announce(context, name, setup, rounds, final, timer, clock)
        if private:
            context.code = new_code(context.rng)
            context.access_key = AccessKey.with_code(context.code, secrets.token_bytes(32))
        identity, levels = context.identity.secret, tuple((it, level) for it in names[1:])
        folder = Folder.of(context.disk, terms.id, identity)
        first = entering.enter(context, folder, terms, identity, (), plays, entrants, levels)
        started = list(_start_bots(context, terms, levels))
        return TournamentSession(session.start(first), started)


def _start_bots(
    organiser: SessionContext, terms: Announcement, bots: Iterable[tuple[str, str]]
) -> Iterator[LiveSession]:
    """Each is an entrant like any other, with links and files of its own."""
    where, own = organiser.network.all_link_addresses(), organiser.me
    for name, level in bots:
        me = replace(own, name=name, auto=level, pace=own.bot_pause, out=None, prepared=None)
        identity = organiser.identity.for_another(name)
        folder = Folder.of(organiser.disk, terms.id, identity, is_bot=True)
        if folder.secret_path.exists():
            yield _come_back(folder, me, where, _keep_apart)
            continue
        with _online(me) as (session, network):
            network.listen(0)
            context = session.context
            context.code, context.access_key = organiser.code, organiser.access_key
            _keep_apart(context)
            session.start(entering.enter(context, folder, terms, identity, where))
        yield session


class _NobodyKnown(home.KnownPlayers):
    def remember(self, players: Iterable[tuple[str, bytes]]) -> None:
        """Whom a bot of ours has met is nobody whom we know."""


def _keep_apart(bot: SessionContext) -> None:
    bot.publish, bot.known = lambda update: None, _NobodyKnown()


def join(listing: Listing, me: SeatOptions, code: str | None = None) -> Session:
    """At a tournament that we have entered before, it comes back."""
    if listing.info.tournament is None:
        return tables.join(listing, me, code)
    terms, own = _announced(listing), home.Identity.load()
    for identity in (own.secret, own.for_another(me.name)):  # a second player may share the folder
        folder = Folder.of(Disk(), terms.id, identity)
        if not folder.secret_path.exists():
            return _visit(listing, terms, folder, identity, me, code, plays=True)
        entry = folder.entry()
        if entry.takes_part and (me.any_name or entry.name == me.name):
            try:
                return _resume(folder, me, (str(listing.link),))
            except SeatBusy:
                if identity != own.secret:
                    raise
    raise refusal("name", me.name)


def watch(listing: Listing, me: SeatOptions, code: str | None = None) -> Session:
    if listing.info.tournament is None:
        return tables.watch(listing, me, code)
    terms, identity = _announced(listing), secrets.token_bytes(32)  # it never signs
    folder = Folder.of(Disk(), terms.id, identity)
    return _visit(listing, terms, folder, identity, me, code, plays=False)


def _announced(listing: Listing) -> Announcement:
    """It must be what the card showed the player."""
    info = listing.info
    assert info.tournament
    try:
        terms = read_announcement(info.tournament.announcement)
    except Malformed:
        raise refusal("charter", "") from None
    shown = info.name, info.setup, info.key, info.tournament.rounds
    if (terms.name, terms.setup, terms.transport, terms.rounds + terms.final) != shown:
        raise refusal("charter", "")
    if not terms.is_playable():
        raise refusal("charter", "")
    return terms


def _visit(
    listing: Listing,
    terms: Announcement,
    folder: Folder,
    identity: bytes,
    me: SeatOptions,
    code: str | None,
    plays: bool,
) -> Session:
    tables.check_ready(me, terms.setup)
    with _online(me) as (session, network):
        context = session.context
        tables.use_code(context, listing.info, code)
        if plays:
            network.listen()
        first = entering.enter(context, folder, terms, identity, (str(listing.link),), plays)
        return TournamentSession(session.start(first))


def resume(path: Path | None, me: SeatOptions, peers: tuple[str, ...] = ()) -> Session:
    """Taking the lock is the test, so that two players who share a folder get an entry each."""
    busy = None
    for found in saved.entries_to_resume(path, None if me.any_name else me.name):
        try:
            return _resume(found.folder, me, peers=peers)
        except SeatBusy as error:
            busy = error
    if busy:
        raise busy
    return tables.resume(path, me, peers)


def _resume(
    folder: Folder, me: SeatOptions, links: tuple[str, ...] = (), peers: tuple[str, ...] = ()
) -> Session:
    entry = folder.entry()
    me = replace(me, name=entry.name)
    tables.check_ready(me, entry.announcement.setup)
    session = _come_back(folder, me, links, peers=peers)
    try:
        return TournamentSession(
            session, _start_bots(session.context, entry.announcement, entry.bots)
        )
    except BaseException:
        session.leave()
        raise


def _come_back(
    folder: Folder,
    me: SeatOptions,
    links: tuple[str, ...] = (),
    prepare: Callable[[SessionContext], None] = lambda context: None,
    peers: tuple[str, ...] = (),
) -> LiveSession:
    """`links` and `peers` say where the organiser is now: its link, or else its card."""
    with ExitStack() as on_failure:
        membership = entering.reopen(folder.disk, folder.secret_path)
        on_failure.callback(membership.release)
        entry = membership.entry
        with _online(me, entry.transport) as (session, network):
            former = dict(entry.addresses).get(network.key)
            port = int(former[0].rpartition(":")[2]) if former else None
            network.listen(None, port, ROOM_CONNECTIONS if entry.is_organiser else None)
            network.hints = tables.typed_hints(peers, me)
            if links and network.key != entry.announcement.transport:
                network.dial(entry.announcement.transport, links)
            prepare(session.context)
            session.start(entering.come_back(session.context, membership))
        on_failure.pop_all()
        return session


@contextmanager
def _online(me: SeatOptions, secret: bytes = b"") -> Iterator[tuple[LiveSession, SocketNetwork]]:
    """The sockets are closed again unless the block succeeds, when the session has them."""
    network = SocketNetwork(secret or secrets.token_bytes(32), me.interface)
    with ExitStack() as on_failure:
        on_failure.callback(network.close)
        try:
            yield LiveSession(me, network), network
        except OSError as error:
            raise home.cannot_write(error) from None
        on_failure.pop_all()
