"""The ways to come to a table. Each returns a running `Session`, or raises `Problem`."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.engine.registry import prepared_move
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import addresses
from bulbous_p2p.net.access import AccessKey, as_shown, new_code
from bulbous_p2p.net.network import Network
from bulbous_p2p.net.sockets import SocketNetwork
from bulbous_p2p.net.table_info import Listing, TableInfo
from bulbous_p2p.net.terms import Terms
from bulbous_p2p.net.typed_address import typed
from bulbous_p2p.session.commands import Session
from bulbous_p2p.session.context import SessionContext
from bulbous_p2p.session.hosting import Hosting
from bulbous_p2p.session.live import LiveSession
from bulbous_p2p.session.options import SeatOptions, checked_name
from bulbous_p2p.session.peer_tracker import remembered_addresses
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import USUAL_LEVEL
from bulbous_p2p.session.visiting import Visiting, refusal
from bulbous_p2p.store import home, saved
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import Journal, SeatBusy
from bulbous_p2p.table import deck
from bulbous_p2p.table.limits import TIMER_SECONDS
from bulbous_p2p.table.versions import VERSIONS, version_of
from bulbous_p2p.wording.self_test import require_self_test

__all__ = ["SeatOptions", "host", "join", "play", "resume", "watch"]

USUAL_TIMER = 20
_ROOM_FOR_A_GAME = 512 * 1024


def play(
    setup: Setup,
    me: SeatOptions,
    level: str = USUAL_LEVEL,
    timer: int = USUAL_TIMER,
    protocol: int | None = None,
) -> Session:
    """Against bots, over the real protocol, with no socket."""
    check_ready(me, setup)
    session = LiveSession(me, Network(secrets.token_bytes(32)))
    bots = dict.fromkeys(range(1, setup.players), level)
    return session.start(Hosting(session.context, _terms(me.name, setup, timer, 0, protocol), bots))


def host(
    setup: Setup,
    me: SeatOptions,
    table_name: str | None = None,
    port: int | None = None,
    bots: int = 0,
    level: str = USUAL_LEVEL,
    private: bool = False,
    timer: int = USUAL_TIMER,
    clock: int = 0,
    protocol: int | None = None,
    spectator_chat: bool = True,
) -> Session:
    check_ready(me, setup)
    make_bot(level, setup.game, Random())  # it may be wanted only later, in the lobby
    name = checked_name(table_name) if table_name else me.name
    terms = _terms(name, setup, timer, clock, protocol)
    if not 0 <= bots < setup.players:
        raise Problem(
            _("A table of {seats} has room for {most} bots at most.\nAsk for fewer.").format(
                seats=setup.players, most=setup.players - 1
            )
        )
    with _online(me) as (session, network):
        network.listen(port)
        context = session.context
        _warm_up(context, setup, protocol)
        context.level = level
        context.audience.chat = None if spectator_chat else False
        if private:
            context.code = new_code(context.rng)
            context.access_key = AccessKey.with_code(context.code, secrets.token_bytes(32))
        seats = dict.fromkeys(range(setup.players - bots, setup.players), level)
        return session.start(Hosting(context, terms, seats))


def _warm_up(context: SessionContext, setup: Setup, protocol: int | None = None) -> None:
    """While the table fills."""
    size = len(registry.find(setup.game).deck)
    context.worker(partial(deck.warm_up, version_of(protocol or max(VERSIONS)), size))


def _terms(name: str, setup: Setup, timer: int, clock: int, protocol: int | None) -> Terms:
    terms = Terms(name, setup, min(timer, TIMER_SECONDS), min(clock, TIMER_SECONDS), protocol)
    if protocol and (not terms.playable(()) or (clock and not version_of(protocol).plays_on)):
        text = _("Protocol {number} is too old for these options.\nLeave out --protocol.")
        raise Problem(text.format(number=protocol))
    return terms


def join(listing: Listing, me: SeatOptions, code: str | None = None) -> Session:
    """At a game that has begun, it takes our own seat again, or else one that is vacant."""
    if table_id := listing.info.table_id:
        for path in saved.seat_files(table_id):
            if me.any_name or saved.saved_game(path).is_of(me.name):
                with suppress(SeatBusy):
                    return resume(path, me, (str(listing.address),), wants_seat=True)
        if not (listing.info.vacant or me.queues):
            raise refusal("full", me.name)
    return _visit(listing, me, code, to_sit=not me.queues or bool(listing.info.vacant))


def watch(listing: Listing, me: SeatOptions, code: str | None = None) -> Session:
    return _visit(listing, me, code, to_sit=False)


def _visit(listing: Listing, me: SeatOptions, code: str | None, to_sit: bool) -> Session:
    info = listing.info
    check_ready(me, info.setup)
    with _online(me) as (session, network):
        context = session.context
        use_code(context, info, code)
        _warm_up(context, info.setup)
        if to_sit:
            network.listen()
        network.dial(info.key, [str(listing.link)])
        context.wants_seat = to_sit and info.started
        context.audience.queue_as(me.name if me.queues else None)
        identity = context.identity.secret if to_sit and not info.started else None
        return session.start(Visiting(context, info.key, info.setup, identity))


def use_code(context: SessionContext, info: TableInfo, code: str | None) -> None:
    if info.salt and not code:
        raise Problem(
            _("This table is private.\nAsk the host for its code, and give it with --code.")
        )
    if code and not info.salt:
        raise Problem(
            _(
                "This table is not private, so it is not the one that your code is for.\n"
                "Check the table with the host, or leave out --code."
            )
        )
    if code and info.salt:
        context.code, context.access_key = as_shown(code), AccessKey.with_code(code, info.salt)


def typed_hints(peers: tuple[str, ...], me: SeatOptions) -> list[addresses.Address]:
    return [address for text in peers for address in typed(text, me.interface)]


def resume(
    path: Path | None, me: SeatOptions, peers: tuple[str, ...] = (), wants_seat: bool = False
) -> Session:
    """`path` is any transcript of the game, or a seat file. Without one, the latest unfinished."""
    require_self_test()
    addresses.check_interface(me.interface)
    hints = typed_hints(peers, me)
    with ExitStack() as on_failure:
        journal, extra_entries = _reopen(path, me)
        on_failure.callback(journal.close)
        assert journal.keys
        charter, secret = journal.referee.charter, journal.keys.seats[0].transport
        if charter.sheet:  # only the tournament's entry knows which table this seat may play at
            text = _(
                "That game belongs to a tournament that has moved on, or whose files are gone."
            )
            raise Problem(f"{text}\n{_('See how it stands with: bulbous standings')}")
        check_ready(me, charter.setup)
        network = Network(secret)
        if len(charter.peers) > 1:
            network = SocketNetwork(secret, me.interface)
            on_failure.callback(network.close)
            former = remembered_addresses(journal).get(journal.seats[0].number, ())
            network.listen(former_link_port=int(former[0].rpartition(":")[2]) if former else None)
            network.hints = hints
        session = LiveSession(me, network)
        session.context.wants_seat = wants_seat
        session.start(Playing(session.context, journal, None, extra_entries))
        on_failure.pop_all()
        return session


def _reopen(path: Path | None, me: SeatOptions) -> tuple[Journal, list[bytes]]:
    """Taking the lock is the test, so that two players who resume at once get a seat each."""
    name, busy = None if me.any_name else me.name, dict[Path, SeatBusy]()
    while True:
        try:
            seats, extra_entries = saved.seats_to_resume(path, name, me.out, busy)
            seat = next(it for it in seats if it not in busy)
        except (Problem, StopIteration):
            if busy:
                raise busy.popitem()[1] from None
            raise
        try:
            return Journal.reopen(Disk(), seat), extra_entries
        except SeatBusy as error:
            busy[seat] = error
        except OSError as error:
            raise home.cannot_write(error) from None


def check_ready(me: SeatOptions, setup: Setup) -> None:
    """Whatever would fail later fails now, before anyone has waited for us."""
    require_self_test()
    if checked_name(me.name) != me.name:
        raise Problem(_("A name cannot hold control characters.\nChoose another."))
    home.Identity.load()
    home.require_room(_ROOM_FOR_A_GAME)
    if me.auto:
        make_bot(me.auto, setup.game, Random())
    if me.prepared:
        _check_prepared(me.prepared, setup)
    if me.out and not _can_be_written(me.out):
        raise Problem(
            _(
                "Cannot write the transcript to {path}.\n"
                "Give --out a file name, in a folder that exists and that you can write in."
            ).format(path=me.out)
        )


def _check_prepared(name: str, setup: Setup) -> None:
    """It must suit some revision, since the lobby has yet to settle on one."""
    *older, (_protocol, newest) = Terms("", setup, 0).playable(())
    for _protocol, other in older:
        with suppress(Problem):
            prepared_move(name, other)
            return
    prepared_move(name, newest)


def _can_be_written(path: Path) -> bool:
    """`-` is refused, since whoever types it means standard output and not a file of that name."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return False
    except FileNotFoundError:
        pass
    except OSError:
        return False
    return str(path) != "-" and os.access(Path(os.path.realpath(path)).parent, os.W_OK)


@contextmanager
def _online(me: SeatOptions) -> Iterator[tuple[LiveSession, SocketNetwork]]:
    """The sockets are closed again unless the block succeeds, when the session has them."""
    network = SocketNetwork(secrets.token_bytes(32), me.interface)
    with ExitStack() as on_failure:
        on_failure.callback(network.close)
        yield LiveSession(me, network), network
        on_failure.pop_all()
