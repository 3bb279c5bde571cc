"""Resigns a saved game, with no client at its table."""

from pathlib import Path

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import Resign
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.updates import AtTable, Closed, Notice
from bulbous_p2p.store import saved
from bulbous_p2p.store.saved import SavedGame
from bulbous_p2p.tournament.saved import entries_to_resume
from bulbous_p2p.ui import vacancies
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.table import listed


def unfinished_game(path: Path | None, me: SeatOptions) -> SavedGame:
    """The one that `bulbous resume` would take. Raises `Problem`."""
    name = None if me.any_name else me.name
    if any(True for _entry in entries_to_resume(path, name)):
        raise Problem(_in_a_tournament())
    game = saved.saved_game(saved.seats_to_resume(path, name)[0][0])
    if game.ended:
        raise Problem(_("That game has ended already.\nTo see its result: bulbous audit FILE"))
    if game.charter.sheet:
        raise Problem(_in_a_tournament())
    return game


def _in_a_tournament() -> str:
    return _("A tournament's game is resigned at its table.\nGo back to it with: bulbous resume")


def check_resignable(game: SavedGame) -> None:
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
    return [_("You have resigned."), *notices]
