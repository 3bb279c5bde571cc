"""A table's updates as lines of plain text."""

import time
from collections.abc import Iterator, Sequence

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Over, Setup, State
from bulbous_p2p.i18n import _
from bulbous_p2p.net.addresses import for_shell
from bulbous_p2p.session.updates import AtTable, InLobby, SeatInfo
from bulbous_p2p.ui import evening, vacancies
from bulbous_p2p.wording import table as words
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.offences import offence_text


def lobby_lines(lobby: InLobby, before: InLobby | None) -> Iterator[str]:
    if before is None:
        game_text = text_of(lobby.setup)
        yield _("Table {name}: {game}.").format(
            name=lobby.table_name, game=game_text.title(lobby.setup)
        )
        yield from game_text.seating(lobby.setup)
    if lobby.addresses and (before is None or before.addresses != lobby.addresses):
        yield from joining_lines(lobby.addresses, lobby.code)
    if before and before.timer != lobby.timer:
        timed = _("Timed decisions now have {count} s.").format(count=lobby.timer)
        yield timed if lobby.timer else _("Decisions now have no time limit.")
    if lobby.clock != (before.clock if before else 0):
        yield clock_text(lobby.clock)
    if lobby.score.games and lobby.score != (before and before.score):
        yield evening.score_text(lobby.score)
    if before is None or (before.seats, before.kept) != (lobby.seats, lobby.kept):
        yield from _seats(lobby, before.seats if before else None)
    if evening.starter_text(lobby) not in ("", before and evening.starter_text(before)):
        yield evening.starter_text(lobby)
    behind = vacancies.behind_text(lobby)
    if behind and behind != (before and vacancies.behind_text(before)):
        yield behind
    was = (before.held, bool(before.starts_in)) if before else (False, False)
    is_starting = None not in lobby.seats and not evening.start_text(lobby)
    if (lobby.held, bool(lobby.starts_in)) != was and not is_starting:
        yield evening.start_text(lobby) or _("The game starts when every seat is taken.")


def clock_text(seconds: int) -> str:
    timed = _("The turn clock gives {count} s for each decision.").format(count=seconds)
    return timed if seconds else _("There is no turn clock.")


def joining_lines(addresses: Sequence[str], table_code: str | None) -> Iterator[str]:
    code = f" --code {table_code}" if table_code else ""
    yield _("Friends on this network join with: {command}").format(command=f"bulbous join{code}")
    for address in map(for_shell, addresses):
        yield _("Or by address: {command}").format(command=f"bulbous join {address}{code}")


def _seats(lobby: InLobby, before: Sequence[SeatInfo | None] | None) -> Iterator[str]:
    now = [occupant.name for occupant in lobby.seats if occupant]
    earlier = [occupant.name for occupant in before or () if occupant]
    if before is not None:
        yield from (_("{name} joined.").format(name=name) for name in now if name not in earlier)
        yield from (_("{name} left.").format(name=name) for name in earlier if name not in now)
    for occupant in lobby.seats:
        if occupant and occupant.new_key and occupant.name not in earlier:
            yield words.new_key_text(occupant.name)
    empty = {seat: f"({evening.kept_text(name)})" for seat, name in lobby.kept.items()}
    seats = [
        f"{seat + 1} {it.name if it else empty.get(seat, _('(empty)'))}"
        for seat, it in enumerate(lobby.seats)
    ]
    yield _("Seats: {seats}.").format(seats=", ".join(seats))


def opening_lines(table: AtTable) -> Iterator[str]:
    setup = table.state.setup
    yield _("{game}, with {names}.").format(
        game=text_of(setup).title(setup), names=words.listed(table.names)
    )
    for occupant in table.seats:
        if occupant.runner is not None and not table.against_bots:
            yield words.runner_text(occupant.name, table.names[occupant.runner])
        if occupant.new_key:
            yield words.new_key_text(occupant.name)


def presence_lines(table: AtTable, before: AtTable | None) -> Iterator[str]:
    new = vacancies.changed_hands(table, before) if before else ()
    for seat, occupant in enumerate(table.seats):
        if seat in new and occupant.runner is not None:
            yield words.runner_text(occupant.name, table.names[occupant.runner])
        if seat in new or seat in table.resigned:
            continue
        was = before.seats[seat] if before else SeatInfo(occupant.name)
        if occupant.wants_rematch and not was.wants_rematch:
            yield _('{name} wants a rematch. Type "again" to play.').format(name=occupant.name)
        if occupant.presence != was.presence and not isinstance(table.state.need, Over):
            yield away_text(occupant)


def away_text(occupant: SeatInfo) -> str:
    away_for = time.monotonic() - occupant.away_since if occupant.away_since else 0
    return words.presence_text(occupant.name, occupant.presence, away_for)


def ending_lines(table: AtTable) -> Iterator[str]:
    """For a game that is `finished`."""
    state, names = table.state, table.names
    if table.offence:
        yield offence_text(table.offence, names, state.setup)
    if isinstance(state.need, Over):
        yield from score_lines(state, names)
        game_text = text_of(state.setup)
        yield from game_text.score_explained(state, names)
        yield from filter(None, [game_text.best_moment(state, names)])
        yield words.result_text(state.need, names)
    else:
        yield _("The game stops here.")
    yield from vacancies.history_lines(table)
    if table.score.games > 1:
        yield evening.score_text(table.score)
    if table.transcript:
        withheld = [names[seat] for seat in table.waiting_for]
        yield words.verified_text(table.checked)
        if table.offence or isinstance(state.need, Over):
            yield words.verdict_text(table.offence is not None, withheld)
        yield _("Transcript: {path}").format(path=table.transcript)


def score_lines(state: State, names: Sequence[str]) -> Iterator[str]:
    game_text = text_of(state.setup)
    for name, score in zip(names, registry.find(state.setup.game).scores(state), strict=True):
        parts = ", ".join(
            f"{game_text.score_part(part)} {points}" for part, points in score.items()
        )
        yield f"  {name}: {parts}"
    yield from (f"  {line}" for line in game_text.sides(state, names))


def parting_lines(table: AtTable | None) -> Iterator[str]:
    """For someone who leaves before the end."""
    if table and table.view and table.transcript and not table.finished:
        if vacancies.has_resigned(table):
            return
        yield _("The game is saved. To carry on: bulbous resume")


def rules_lines(setup: Setup) -> Iterator[str]:
    game_text = text_of(setup)
    yield game_text.title(setup)
    for section in game_text.rules(setup):
        yield from ("", section.heading, "-" * len(section.heading), *section.paragraphs)
