"""Finds the table that the command line means: by address, by name, or the one that is there."""

from collections.abc import Sequence
from contextlib import suppress

import click

from bulbous_p2p.cli.seating import has_terminal
from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import access, discovery
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.table_info import Listing, OtherVersion, TableInfo
from bulbous_p2p.net.typed_address import looks_like_address
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.table.text import clean, likeness
from bulbous_p2p.tournament import words
from bulbous_p2p.wording.game_text import text_of

_SECOND_LOOK = 1.5


def describe(listing: Listing) -> str:
    info = listing.info
    if info.tournament:
        seats = words.listing_text(info.tournament, info.players)
    elif info.vacant:
        seats = f"{_('playing')}, {_('a seat is open')}"
    elif info.started:
        seats = _("playing")
    else:
        seats = _("{taken} of {seats} seats taken").format(
            taken=info.players, seats=info.setup.players
        )
    parts = [text_of(info.setup).title(info.setup), seats, *[_("private")] * info.private]
    return f"{info.name} ({listing.address}): {'; '.join(parts)}"


def choose(
    wanted: str | None,
    me: SeatOptions,
    to_sit: bool,
    code: str | None,
    quiet: bool,
    browser: Browser | None,
) -> Listing:
    """Finds the table, and shows what is played there before anyone sits down.

    Open tables come first for someone who wants `to_sit`, and private ones with a code.
    """
    if code:
        access.canonical(code)  # a mistyped one is refused before the search
    may_ask = has_terminal() and not (quiet or me.auto)
    if may_ask:
        click.echo(_("Looking for the table..."))
    listing = _find(wanted, me, to_sit, bool(code), may_ask, browser)
    if not quiet:
        click.echo(_("Found {table}.").format(table=describe(listing)))
    if to_sit and may_ask and _starts_unseen(listing.info):
        question = _("Yours is the last seat. Press Enter to play by these rules, or Ctrl+C.")
        click.prompt(question, default="", show_default=False, prompt_suffix=" ")
    return listing


def _starts_unseen(info: TableInfo) -> bool:
    """Whether a variant would begin at once, with no lobby in which to think better of it."""
    usual = registry.find(info.setup.game).setup()
    is_variant = info.setup.options != usual.options
    return is_variant and not info.tournament and info.players + 1 == info.setup.players


def _find(
    wanted: str | None,
    me: SeatOptions,
    to_sit: bool,
    private: bool,
    may_ask: bool,
    browser: Browser | None,
) -> Listing:
    def is_named(listing: Listing) -> bool:
        return not wanted or likeness(listing.info.name) == likeness(clean(wanted))

    def suits(listing: Listing) -> bool:
        return is_named(listing) and not (
            to_sit and listing.info.started and not listing.info.vacant
        )

    if wanted and looks_like_address(wanted):
        try:
            return discovery.look_up(wanted, me.interface)
        except OtherVersion:
            raise
        except Problem:  # a table may be called "Round:2"
            tables = []
            with suppress(Problem):
                tables = discovery.search(me.interface, suits, _SECOND_LOOK)
            if not any(map(is_named, tables)):
                raise
    else:
        tables = discovery.search(me.interface, suits, browser=browser)
    found = [it for it in tables if suits(it)] or [it for it in tables if is_named(it)][:1]
    found = [it for it in found if it.info.private == private] or found
    if not found:
        missing = _("No table here is called {name}. Give the name or the address of one of these:")
        raise Problem(_with_list(missing.format(name=clean(wanted or "")), tables))
    if len(found) == 1:
        return found[0]
    if not may_ask:
        several = _("There are several tables. Give the name or the address of one:")
        raise Problem(_with_list(several, found))
    for number, listing in enumerate(found, 1):
        click.echo(f"{number}. {describe(listing)}")
    picked: int = click.prompt(_("Which table?"), type=click.IntRange(1, len(found)), default=1)
    return found[picked - 1]


def _with_list(text: str, tables: Sequence[Listing]) -> str:
    return "\n  ".join([text, *map(describe, tables)])
