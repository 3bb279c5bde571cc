"""Resigns a saved game, with no client at its table."""

from dataclasses import replace
from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import Resign
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.updates import AtTable, Closed, Notice
from bulbous_p2p.store import saved
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.tournament import start
from bulbous_p2p.tournament.saved import entries_to_resume
from bulbous_p2p.ui import vacancies
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.table import listed


def unfinished_game(path: Path | None, me: SeatOptions) -> SavedGame:
    """The one that `bulbous resume` would take. Raises `Problem`."""
    name = None if me.any_name else me.name
    entries = [] if path else [it for it in entries_to_resume(None, name) if not it.has_ended]
    if not entries:
        game = saved.saved_game(saved.seats_to_resume(path, name)[0][0])
    elif (at_table := entries[0].game()) and not at_table.ended:
        game = at_table
    else:
        text = _(
            "You have no game in progress in the tournament {name}.\n"
            "To resign another game, name its transcript: bulbous resign FILE"
        )
        raise Problem(text.format(name=entries[0].entry.announcement.name))
    if game.ended:
        raise Problem(_("That game has ended already.\nTo see its result: bulbous audit FILE"))
    return game


def check_resignable(game: SavedGame) -> None:
    if game.charter.sheet:
        entries = entries_to_resume(game.transcript, game.charter.names[game.seat])
        if not any((own := it.game()) and own.transcript == game.transcript for it in entries[:1]):
            text = _(
                "That game belongs to a tournament that has moved on, or whose files are gone."
            )
            raise Problem(f"{text}\n{_('See how it stands with: bulbous standings')}")
    if not game.charter.version.plays_on:
        raise Problem(
            _(
                "That game plays protocol 1, which has no resigning.\n"
                "To take it off your lists: bulbous resign --dismiss {path}"
            ).format(path=game.transcript)
        )


def describe(game: SavedGame) -> str:
    setup, names = game.charter.setup, game.charter.names
    about = _("{game}, with {names}.").format(game=text_of(setup).title(setup), names=listed(names))
    return f"{about} {_('You are {name}.').format(name=names[game.seat])}"


def resign(game: SavedGame, me: SeatOptions, peers: tuple[str, ...]) -> list[str]:
    """Returns what to tell the player. Raises `Problem`."""
    if game.charter.sheet:  # a second player may share this folder
        me = replace(me, name=game.charter.names[game.seat], any_name=False)
    session = start.resume(game.transcript, me, peers)
    session.send(Resign())
    session.leave()  # it waits a few seconds for the table to hear of it
    table, notices = None, []
    while not isinstance(update := session.updates.get(), Closed):
        if isinstance(update, AtTable):
            table = update
        elif isinstance(update, Notice):
            notices.append(update.text)
    if update.problem:
        raise Problem(update.problem)
    if table and table.was_replaced:
        return [_("The others have already played on without you."), *notices]
    if table and table.view and not vacancies.has_resigned(table):
        raise Problem(_("That game has ended already.\nTo see its result: bulbous audit FILE"))
    if game.charter.sheet:
        notices.append(_("You left the tournament. To come back: bulbous resume"))
    return [_("You have resigned."), *notices]
