"""What both clients say when a seat is resigned, voted on or given to a newcomer."""

from collections.abc import Iterator

from bulbous_p2p.engine.contract import Event, Over, SeatReplaced
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.session.updates import AtTable, Choice, InLobby, Newcomer, Poll
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.table import listed


def names_at(table: AtTable, index: int) -> list[str]:
    """Who sat where when that event of the log happened."""
    names = table.names
    for newcomer in reversed(table.newcomers):
        if newcomer.event > index:
            names[newcomer.seat] = newcomer.before
    return names


def event_lines(table: AtTable, index: int, event: Event) -> list[str]:
    """An event of the log, with the names of its time."""
    game_text = text_of(table.state.setup)
    if isinstance(event, SeatReplaced):
        for newcomer in table.newcomers:
            if newcomer.event == index:
                return [_takeover(newcomer), game_text.replacement()]
    return game_text.event(event, names_at(table, index))


def _takeover(newcomer: Newcomer) -> str:
    if newcomer.name == newcomer.before:
        return _("{name} takes the seat again, as a newcomer.").format(name=newcomer.name)
    return _("{name} takes over from {before}.").format(name=newcomer.name, before=newcomer.before)


def changed_hands(table: AtTable, before: AtTable | None) -> set[int]:
    """The seats that have had a newcomer since `before`."""
    return {it.seat for it in table.newcomers[len(before.newcomers) if before else 0 :]}


def has_resigned(table: AtTable) -> bool:
    return table.view is not None and table.view.seat in table.resigned


def is_playing(table: AtTable) -> bool:
    """Whether we have a seat, and the game can still be played from it."""
    is_over = table.finished or isinstance(table.state.need, Over)
    return table.view is not None and not (is_over or has_resigned(table))


def awaited_people(table: AtTable) -> list[int]:
    """Those whom a nudge could reach."""
    me = table.view.seat if table.view else None
    others = (seat for seat in table.waiting_for if seat != me and seat not in table.resigned)
    return [
        seat
        for seat in others
        if table.seats[seat].runner is None and table.seats[seat].presence == "here"
    ]


def resignations(table: AtTable, before: AtTable | None) -> Iterator[str]:
    """Those of the others that are news."""
    for seat in table.resigned:
        if not (before and seat in before.resigned) and not (
            table.view and table.view.seat == seat
        ):
            yield _why_vacant(table.names[seat], "resigned")


def own_seat_text(table: AtTable) -> str:
    """Why we are not asked for moves, where that needs saying."""
    if table.finished or isinstance(table.state.need, Over):
        return ""
    if table.asking_for_seat:
        return _("You have asked for a seat. The players must all agree.")
    if table.was_replaced and not table.gave_up_seat:
        return _("The others have played on without you, so your seat is gone. You can watch.")
    if has_resigned(table) or table.gave_up_seat:
        return _("You have resigned. You can watch, or leave.")
    return _("A bot plays for you, for as long as this window stays open.") * table.bot_plays


def nudging_text(table: AtTable) -> str:
    names = [table.names[seat] for seat in awaited_people(table)]
    return _("A nudge for {names}.").format(names=listed(names))


def nudge_text(name: str) -> str:
    return _("{name} is waiting for your move.").format(name=name)


# The vote


def _why_vacant(name: str, reason: str) -> str:
    texts = {
        "resigned": _("{name} has resigned."),
        "convicted": _("{name} was caught cheating."),
        "clock": _("{name} has run out of time."),
        "stand-in": _("{name} is a bot that stands in for a player."),
    }
    return texts.get(reason, _("{name} is away.")).format(name=name)


def question_text(table: AtTable, poll: Poll) -> str:
    """Why there is a vote."""
    if poll.is_request and poll.asking:
        text = _("{name} asks for the seat of the bot {bot}.")
        return text.format(name=poll.asking[0], bot=table.names[min(poll.vacant)])
    return " ".join(
        _why_vacant(table.names[seat], why) for seat, why in sorted(poll.vacant.items())
    )


def choice_names() -> dict[Choice, str]:
    return {
        "wait": pgettext("vote", "wait"),
        "bot": pgettext("vote", "a bot"),
        "person": pgettext("vote", "a person"),
    }


def votes_text(table: AtTable, poll: Poll) -> str:
    names = choice_names()
    if poll.is_request:
        names["wait"] = pgettext("vote", "the bot")
    votes = (
        f"{table.names[seat]}: {names[choice] if choice else pgettext('vote', 'no answer')}"
        for seat, choice in sorted(poll.choices.items())
    )
    return _("Votes: {votes}.").format(votes="; ".join(votes))


def prospect_text(poll: Poll) -> str:
    if poll.asking and not poll.is_request:
        return _("Asking for a seat: {names}.").format(names=listed(poll.asking))
    if poll.is_open and not poll.is_request:
        return _("The seat is open to anyone nearby who runs: bulbous join")
    return _("Nothing changes until everyone makes the same choice.")


def replacements_text(poll: Poll) -> str:
    if not poll.replacements:
        return _("No seat has been replaced so far. Everyone who stays keeps their hand.")
    if poll.replacements == 1:
        return _(
            "There has been 1 replacement. Each gives away a little about your hand, and a "
            "second one makes the game unrated."
        )
    return _(
        "Replacements so far: {count}. Each gives away a little about your hand, and the game is "
        "already unrated."
    ).format(count=poll.replacements)


# Before and after the game


def behind_text(lobby: InLobby) -> str:
    names = [occupant.name for seat in lobby.behind if (occupant := lobby.seats[seat])]
    if not names:
        return ""
    if lobby.protocol == 1:
        text = _("Older Bulbous: {names}. So no clock, resigning or replacing.")
    else:
        text = _("Older Bulbous: {names}. So the table plays older rules.")
    return text.format(names=listed(names))


def losers_resigned(table: AtTable) -> bool:
    need = table.state.need
    losers = set(range(len(table.seats))) - set(need.winners) if isinstance(need, Over) else None
    return bool(losers and losers <= set(table.resigned))


def history_lines(end: AtTable) -> Iterator[str]:
    """For a game that has ended: how it came to its result, and when it was played."""
    if losers_resigned(end):
        yield _("Won by resignation.")
    else:
        yield from (_why_vacant(end.names[seat], "resigned") for seat in end.resigned)
    if end.newcomers:
        changes = "; ".join(f"{it.before} → {it.name}" for it in end.newcomers)
        yield _("Replaced: {changes}.").format(changes=changes)
    if not end.rated:
        yield _("This game is unrated.")
    if end.date:
        try:
            date = end.date.astimezone()
        except (OSError, OverflowError):  # Windows has no local time for some years
            date = end.date
        yield _("Played on {date}.").format(date=f"{date:%Y-%m-%d %H:%M}")
