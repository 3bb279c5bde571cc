"""What a typed line can ask about a seat. The plain and JSON clients share the checks."""

from bulbous_p2p.bots.registry import LEVELS
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _
from bulbous_p2p.session.commands import CastVote, Command, HandToBot, Nudge, Resign, TakeSeat
from bulbous_p2p.session.updates import USUAL_LEVEL, AtTable, Poll
from bulbous_p2p.ui import vacancies

VERBS = ("vote", "resign", "auto", "sit", "nudge")


def command_for(table: AtTable | None, verb: str, rest: str) -> Command:
    """`verb` is one of `VERBS`. Raises `Problem` if it makes no sense now."""
    if table is None:
        raise Problem(_("The game has not started. Type help for what you can do."))
    if verb != "auto" and not table.plays_on:
        raise Problem(_("This table plays protocol 1, which cannot do that."))
    if verb == "sit":
        if rest == "off":
            return TakeSeat(False)
        if not table.can_take_seat:
            raise Problem(_("There is no seat for you to ask for now."))
        return TakeSeat()
    if not vacancies.is_playing(table):
        raise Problem(_("That is for a player, in a game that is under way."))
    if verb == "vote":
        return _vote(table, rest)
    if verb == "auto":
        return _hand_over(table, rest)
    if verb == "nudge" and not vacancies.awaited_people(table):
        raise Problem(_("The table is not waiting for anyone who could be nudged."))
    return Nudge() if verb == "nudge" else Resign()


def _vote(table: AtTable, wanted: str) -> CastVote:
    if not (table.poll and table.poll.may_vote):
        raise Problem(_("No seat is vacant, so there is nothing to vote on."))
    for choice in vacancies.choice_names():
        if wanted == choice and not (choice == "bot" and table.poll.is_request):
            return CastVote(choice)
    raise Problem(how_to_vote(table.poll))


def _hand_over(table: AtTable, level: str) -> HandToBot:
    if level == "off":
        return HandToBot(None)
    if table.against_bots:
        raise Problem(_("Your own bots will wait for you. Leave, and resume the game later."))
    if level not in ("", *LEVELS):
        text = _("After auto, type off or a level: {levels}.")
        raise Problem(text.format(levels=", ".join(LEVELS)))
    return HandToBot(level or USUAL_LEVEL)


def how_to_vote(poll: Poll) -> str:
    if poll.is_request:
        return _('Type "vote person" to give them the seat, or "vote wait" to keep the bot.')
    return _('Type "vote bot" for a bot, "vote person" to open the seat, or "vote wait".')


def ways_to_leave(table: AtTable) -> list[str]:
    """Other than `quit`, as lines of help."""
    if not vacancies.is_playing(table):
        return []
    auto = _("auto [LEVEL]: a bot on this computer plays for you, until you type auto off")
    resign = _("resign: give up the game for good")
    return [auto] * (not table.against_bots) + [resign] * table.plays_on


def help_lines(table: AtTable) -> list[str]:
    lines = [_("sit: ask for a vacant seat")] * table.can_take_seat
    lines += [_("sit off: stop asking for a seat")] * table.asking_for_seat
    if table.plays_on and vacancies.is_playing(table) and not table.against_bots:
        lines.append(_("nudge: call whoever the table is waiting for"))
        lines.append(_("vote wait|bot|person: say what to do with a vacant seat"))
    return lines + ways_to_leave(table)


def news(table: AtTable, before: AtTable | None) -> list[str]:
    """What has changed about the seats, with what can be typed about it."""
    lines = list(vacancies.resignations(table, before))
    own = vacancies.own_seat_text(table)
    if own and own != (before and vacancies.own_seat_text(before)):
        lines.append(own)
    if before and before.bot_plays and not table.bot_plays and vacancies.is_playing(table):
        lines.append(_("You are playing again."))
    if table.poll:
        told = poll_lines(before) if before else []
        if not told and None in table.poll.choices.values():  # the others' are on their way
            told = [vacancies.votes_text(table, table.poll)]
        lines += [line for line in poll_lines(table) if line not in told + lines]
    if table.can_take_seat and not (table.asking_for_seat or (before and before.can_take_seat)):
        lines.append(_('Type "sit" to ask for a seat.'))
    return lines


def poll_lines(table: AtTable) -> list[str]:
    if not (poll := table.poll):
        return []
    lines = [vacancies.question_text(table, poll), vacancies.replacements_text(poll)]
    lines += [vacancies.votes_text(table, poll), vacancies.prospect_text(poll)]
    return lines + [how_to_vote(poll)] * poll.may_vote
