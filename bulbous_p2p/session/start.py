"""The ways to come to a table. Each returns a running `Session`, or raises `Problem`."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.engine.registry import prepared_move
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import addresses
from bulbous_p2p.net.access import AccessKey, new_code
from bulbous_p2p.net.table_info import Listing
from bulbous_p2p.session.commands import Session
from bulbous_p2p.session.hosting import Hosting
from bulbous_p2p.session.live import LiveSession
from bulbous_p2p.session.network import Network
from bulbous_p2p.session.options import SeatOptions, checked_name
from bulbous_p2p.session.peer_tracker import remembered_addresses
from bulbous_p2p.session.phase import SessionContext
from bulbous_p2p.session.playing import Playing
from bulbous_p2p.session.updates import USUAL_LEVEL
from bulbous_p2p.session.visiting import REFUSALS, Visiting
from bulbous_p2p.store import home, saved
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import Journal, SeatBusy
from bulbous_p2p.table.limits import TIMER_SECONDS
from bulbous_p2p.wording.self_test import require_self_test

__all__ = ["SeatOptions", "host", "join", "play", "resume", "watch"]

USUAL_TIMER = 20


def play(
    setup: Setup, me: SeatOptions, level: str = USUAL_LEVEL, timer: int = USUAL_TIMER
) -> Session:
    """Against bots, over the real protocol, with no socket."""
    _check(me, setup)
    context = SessionContext(me, None)
    bots = dict.fromkeys(range(1, setup.players), level)
    return LiveSession(context, Hosting(context, me.name, setup, timer, bots))


def host(
    setup: Setup,
    me: SeatOptions,
    table_name: str | None = None,
    port: int | None = None,
    bots: int = 0,
    level: str = USUAL_LEVEL,
    private: bool = False,
    timer: int = USUAL_TIMER,
) -> Session:
    _check(me, setup)
    make_bot(level, setup.game, Random())  # it may be wanted only later, in the lobby
    name = checked_name(table_name) if table_name else me.name
    if not 0 <= bots < setup.players:
        raise Problem(
            _("A table of {seats} has room for {most} bots at most.\nAsk for fewer.").format(
                seats=setup.players, most=setup.players - 1
            )
        )
    code = new_code() if private else None
    access_key = AccessKey.with_code(code, secrets.token_bytes(32)) if code else None
    with _network(me) as network:
        network.listen(port)
        context = SessionContext(me, network, access_key, code, level)
        seats = dict.fromkeys(range(setup.players - bots, setup.players), level)
        return LiveSession(context, Hosting(context, name, setup, min(timer, TIMER_SECONDS), seats))


def join(listing: Listing, me: SeatOptions, code: str | None = None) -> Session:
    if listing.info.started:
        raise Problem(_(REFUSALS["full"]))
    _check(me, listing.info.setup)
    return _visit(listing, me, code, home.Identity.load().secret)


def watch(listing: Listing, me: SeatOptions, code: str | None = None) -> Session:
    _check(me, listing.info.setup)
    return _visit(listing, me, code, identity=None)


def _visit(listing: Listing, me: SeatOptions, code: str | None, identity: bytes | None) -> Session:
    info = listing.info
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
    access_key = AccessKey.with_code(code, info.salt) if code and info.salt else None
    with _network(me) as network:
        if identity:
            network.listen()
        network.dial(info.key, [str(listing.link)])
        context = SessionContext(me, network, access_key)
        return LiveSession(context, Visiting(context, info.key, info.setup, identity))


def resume(path: Path | None, me: SeatOptions, peers: tuple[str, ...] = ()) -> Session:
    """`path` is any transcript of the game, or a seat file. Without one, the latest unfinished."""
    require_self_test()
    addresses.check_interface(me.interface)
    hints = [address for text in peers for address in addresses.typed(text, me.interface)]
    seats, extra_entries = saved.seats_to_resume(path, None if me.any_name else me.name, me.out)
    with ExitStack() as on_failure:
        journal = _first_free(seats)
        on_failure.callback(journal.close)
        assert journal.keys
        charter = journal.referee.charter
        _check(me, charter.setup)
        context = SessionContext(
            me, None, journal.keys.access_key and AccessKey(*journal.keys.access_key)
        )
        if len(charter.peers) > 1:
            context.network = network = Network(journal.keys.seats[0].transport, me.interface)
            on_failure.callback(network.close)
            former = remembered_addresses(journal).get(journal.seats[0].number, ())
            network.listen(former_link_port=int(former[0].partition(":")[2]) if former else None)
            network.hints = hints
        session = LiveSession(context, Playing(context, journal, (), True, extra_entries))
        on_failure.pop_all()
        return session


def _first_free(seats: list[Path]) -> Journal:
    """Taking the lock is the test, so that two players who resume at once get a seat each."""
    try:
        for seat in seats[:-1]:
            with suppress(SeatBusy):
                return Journal.reopen(Disk(), seat)
        return Journal.reopen(Disk(), seats[-1])
    except OSError as error:
        raise home.cannot_write(error) from None


def _check(me: SeatOptions, setup: Setup) -> None:
    """Whatever would fail later fails now, before anyone has waited for us."""
    require_self_test()
    if checked_name(me.name) != me.name:
        raise Problem(_("A name cannot hold control characters.\nChoose another."))
    if me.auto:
        make_bot(me.auto, setup.game, Random())
    if me.prepared:
        prepared_move(me.prepared, setup)
    if me.out and not _can_be_written(me.out):
        raise Problem(
            _(
                "Cannot write the transcript to {path}.\n"
                "Give --out a file name, in a folder that exists and that you can write in."
            ).format(path=me.out)
        )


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
def _network(me: SeatOptions) -> Iterator[Network]:
    """Closed again unless the block succeeds, when a session has taken it over."""
    network = Network(secrets.token_bytes(32), me.interface)
    with ExitStack() as on_failure:
        on_failure.callback(network.close)
        yield network
        on_failure.pop_all()
