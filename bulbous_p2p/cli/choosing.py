"""Finds the table that the command line means: by address, by name, or the one that is there."""

import sys
from collections.abc import Sequence

import click

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.net import discovery
from bulbous_p2p.net.addresses import looks_like_address
from bulbous_p2p.net.card import Listing
from bulbous_p2p.session.me import Me
from bulbous_p2p.table.text import clean, likeness
from bulbous_p2p.wording.voice import voice_of


def describe(listing: Listing) -> str:
    card = listing.card
    if card.started:
        seats = _("playing")
    else:
        seats = _("{taken} of {seats} seats taken").format(
            taken=card.players, seats=card.setup.players
        )
    parts = [voice_of(card.setup).title(card.setup), seats, *[_("private")] * card.private]
    return f"{card.name} ({listing.address}): {'; '.join(parts)}"


def choose(wanted: str | None, me: Me, to_sit: bool, private: bool) -> Listing:
    """Open tables come first for someone who wants `to_sit`, and `private` ones with a code."""
    if wanted and looks_like_address(wanted):
        return discovery.look_up(wanted, me.interface)

    def is_named(listing: Listing) -> bool:
        return not wanted or likeness(listing.card.name) == likeness(clean(wanted))

    def suits(listing: Listing) -> bool:
        return is_named(listing) and not (to_sit and listing.card.started)

    tables = discovery.search(me.interface, suits)
    found = [it for it in tables if suits(it)] or [it for it in tables if is_named(it)][:1]
    found = [it for it in found if it.card.private == private] or found
    if not found:
        missing = _("No table here is called {name}. Give the name or the address of one of these:")
        raise Problem(_with_list(missing.format(name=clean(wanted or "")), tables))
    if len(found) == 1:
        return found[0]
    if not (sys.stdin and sys.stdin.isatty()) or me.auto:
        several = _("There are several tables. Give the name or the address of one:")
        raise Problem(_with_list(several, found))
    for number, listing in enumerate(found, 1):
        click.echo(f"{number}. {describe(listing)}")
    picked: int = click.prompt(_("Which table?"), type=click.IntRange(1, len(found)), default=1)
    return found[picked - 1]


def _with_list(text: str, tables: Sequence[Listing]) -> str:
    return "\n  ".join([text, *map(describe, tables)])
