"""Makes a transcript or an open record ready for the coach."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any

from bulbous_p2p.audit import scoring, sources
from bulbous_p2p.audit.export import NoGame
from bulbous_p2p.audit.records import Slip, Written, records_in
from bulbous_p2p.audit.verdict import Verdict, audit_of
from bulbous_p2p.coach.climbing import bot_levels
from bulbous_p2p.coach.past_game import PastGame
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Setup, Unreadable
from bulbous_p2p.engine.open_game import Replaced, Resolution
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.store import saved
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.transcript import MAGIC
from bulbous_p2p.table.history import history
from bulbous_p2p.table.limits import FILE_BYTES
from bulbous_p2p.table.text import clean, is_name


class IllegalGame(Problem):
    status = scoring.STATUSES["illegal"]


def past_game(name: str | None) -> PastGame:
    """Of a file, or else the user's latest finished game. Raises `Problem`."""
    name = name or _latest()
    sources.require([name])
    try:
        with sources.opened(name) as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise Problem(f"{sources.shown(name)}: {sources.cannot_read(error)}") from None
    if not data.startswith(MAGIC):
        return _of_record(name, list(islice(records_in(BytesIO(data), name, len(data)), 2)))
    verdict = audit_of(sources.Source(name, data).read)
    if verdict.referee is None:
        raise NoGame(f"{sources.shown(name)}: {verdict.reason}")
    return of_verdict(verdict)


def of_verdict(verdict: Verdict) -> PastGame:
    """Of one that names a table."""
    assert verdict.referee is not None
    charter, steps = verdict.referee.charter, history(verdict.referee)
    game = PastGame(charter.setup, charter.names, steps, _move_events(charter.setup, steps))
    for path in saved.seat_files(charter.game_id):
        with suppress(Problem, OSError):
            own = saved.saved_game(path)
            if own.charter.players[own.seat].identity == charter.players[own.seat].identity:
                return replace(game, own_seat=own.seat, levels=bot_levels(path))
    return game


def _move_events(setup: Setup, steps: Sequence[Resolution]) -> Sequence[int]:
    """As far as the open record can be read back, which may be only up to a replacement."""
    game = registry.find(setup.game)
    first = next((n for n, it in enumerate(steps) if isinstance(it, Replaced)), len(steps))
    for told in (steps, steps[:first]):
        with suppress(Unreadable):
            if not (judged := game.judge(game.record(setup, told))).broken:
                return judged.move_events
    return ()


def _latest() -> str:
    for game in saved.saved_games():
        if game.ended:
            return str(game.transcript)
    text = _("There is no finished game in {folder}.\nName a file, or play one with: bulbous play")
    raise Problem(text.format(folder=games_folder()))


def _of_record(name: str, found: list[Written | Slip]) -> PastGame:
    shown, first = sources.shown(name), found[0]
    scored = scoring.score(first)
    if isinstance(first, Slip) or scored.fields["status"] in scoring.STATUSES:
        problem = IllegalGame if scored.fields["status"] == "illegal" else NoGame
        raise problem(f"{shown}: {scored.lines[0]}")
    if len(found) > 1:
        text = _("There is more in {file} after its first record.\nPut one game in a file.")
        raise Problem(text.format(file=shown))
    judged = scoring.judge(first.fields)
    setup = judged.state.setup
    return PastGame(setup, _names(first.fields, setup.players), judged.history, judged.move_events)


def _names(record: Mapping[str, Any], players: int) -> list[str]:
    """Those that `export` wrote, if they are fit to show."""
    with suppress(Unreadable):
        if isinstance(given := record.get("names"), list) and len(given) == players:
            names = [clean(it) for it in given if isinstance(it, str)]
            if len(names) == players and all(map(is_name, names)):
                return names
    return [_("Seat {seat}").format(seat=seat) for seat in range(players)]
