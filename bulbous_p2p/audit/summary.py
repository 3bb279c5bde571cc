"""A verdict told to people, and to programs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bulbous_p2p.audit.forks import signers_of
from bulbous_p2p.audit.replay import Replay
from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.table.charter import AWAY, CLOCK, CONVICTED, RESIGNED, STAND_IN, Charter
from bulbous_p2p.table.offences import CheckCounts
from bulbous_p2p.wording.game_text import text_of
from bulbous_p2p.wording.offences import offence_text
from bulbous_p2p.wording.table import listed, result_text, runner_text


def as_json(verdict: Verdict) -> dict[str, Any]:
    """The fields of `audit --json`. Scripts rely on each, for ever."""
    fields: dict[str, Any] = {
        "verdict": verdict.verdict,
        "table": verdict.table_id and verdict.table_id.hex(),
        "head": verdict.head and verdict.head.hex(),
        "players": list(verdict.players),
    }
    if verdict.totals is not None and verdict.winners is not None:
        fields |= {"totals": list(verdict.totals), "winners": list(verdict.winners)}
        fields |= {"signers": list(verdict.signers), "revealed": list(verdict.revealed)}
    if offence := verdict.offence:
        fields |= {"seat": offence.seat, "step": offence.step, "offence": offence.code}
        fields |= {"newcomer": offence.name} if offence.by_newcomer else {}
        fields["offences"] = [
            {"seat": it.seat, "step": it.step, "offence": it.code}
            | ({"newcomer": it.name} if it.by_newcomer else {})
            for it in verdict.offences
        ]
    if verdict.waiting_for:
        fields["waiting_for"] = list(verdict.waiting_for)
    if verdict.reason:
        fields["reason"] = verdict.reason
    if verdict.referee:
        charter = verdict.charter or verdict.referee.charter
        fields |= {
            "protocol": charter.protocol,
            "revision": charter.setup.revision,
            "date": verdict.iso_date,
            "resigned": list(verdict.resigned),
            "replaced": [asdict(it) for it in verdict.replaced],
            "rated": verdict.rated,
            "game": charter.setup.game,
            "options": dict(charter.setup.options),
            "keys": [player.identity.raw.hex() for player in charter.players],
            "bots": [seat for seat, it in enumerate(charter.players) if it.runner is not None],
            "checked": asdict(verdict.checked),
        }
    return fields


def verdict_word(verdict: str) -> str:
    return {
        "valid": pgettext("verdict", "valid"),
        "cheated": pgettext("verdict", "cheated"),
        "unfinished": pgettext("verdict", "unfinished"),
        "damaged": pgettext("verdict", "damaged"),
        "error": pgettext("verdict", "internal error"),
    }[verdict]


def findings(verdict: Verdict) -> list[str]:
    """Why the verdict is what it is."""
    lines = [verdict.reason or _("Every entry checks, and the game was played to its end.")]
    if verdict.won_by_resignation and not verdict.reason:
        lines = [_("Every entry checks, and the game was won by resignation.")]
    if verdict.offence:
        lines.append(_when(verdict, verdict.offence.step, verdict.offence.code))
    if verdict.referee:
        setup = verdict.referee.charter.setup
        lines += (offence_text(it, verdict.players, setup) for it in verdict.offences[1:])
    if verdict.verdict != "valid" and verdict.totals and not verdict.won_by_resignation:
        lines.append(_("The file also holds the whole game, correctly played, so it has a result."))
    results = {ending.result for ending in verdict.rival_endings}
    if len(results) == 1:
        lines.append(_("The file holds several endings, which all give the same result."))
    elif results and verdict.totals:
        lines.append(
            _(
                "The file holds several endings. Everyone who kept to one version of the game "
                "signed this result."
            )
        )
    elif results:
        lines.append(_("The file holds several endings, and the players agreed on none of them."))
    return lines


def _when(verdict: Verdict, step: int, code: str) -> str:
    moment = _("beyond what this file can verify")
    if verdict.told_before_offence is not None:
        replay = Replay(verdict)
        state = replay.after(verdict.told_before_offence).state
        ended = isinstance(state.need, Over)
        moment = _("after the last move") if ended else replay.game_text.moment(state)
    return _("When: {moment} (step {step}). Offence: {code}.").format(
        moment=moment, step=step, code=code
    )


def outcome(verdict: Verdict) -> str:
    if verdict.totals is None or verdict.winners is None:
        return _("No result.")
    return result_text(Over(verdict.totals, verdict.winners), verdict.finishers)


def sides(verdict: Verdict) -> list[str]:
    """Each team's sum, without which a winner may seem to have fewer points than a loser."""
    if not (verdict.referee and verdict.totals):
        return []
    state = verdict.referee.state.game
    return text_of(state.setup).sides(state, verdict.finishers)


def assurances(verdict: Verdict) -> list[str]:
    """Who stands behind the result and whose hands are open, or who never signed at all."""

    def names(seats: Sequence[int]) -> str:
        return listed([name for seat, name in enumerate(verdict.finishers) if seat not in seats])

    lines = []
    unheard = [name for seat, name in enumerate(verdict.players) if seat not in verdict.speakers]
    if absent := listed(unheard):
        text = _("Nothing here is signed by {names}, so nothing shows that they took part.")
        lines.append(text.format(names=absent))
    if verdict.won_by_resignation:
        if closed := names(verdict.revealed):
            text = _("Some hands stay closed: no true seed came from {names}.")
            lines.append(text.format(names=closed))
    elif verdict.totals and verdict.winners is not None:
        result = Over(verdict.totals, verdict.winners)
        elsewhere = sorted(signers_of(result, verdict.rival_endings) - set(verdict.signers))
        if silent := names([*verdict.signers, *elsewhere]):
            text = _("Not signed after the end by {names}. The result was already final.")
            lines.append(text.format(names=silent))
        else:
            lines.append(_("Every player signed the result."))
        if elsewhere:
            text = _("{names} signed another ending with the same result. Those hands stay closed.")
            lines.append(text.format(names=listed([verdict.finishers[seat] for seat in elsewhere])))
        if closed := names([*verdict.revealed, *elsewhere]):
            text = _("Some hands stay closed: no true seed came from {names}.")
            lines.append(text.format(names=closed))
        elif verdict.replaced:
            lines.append(_("The hands that a replaced player held stay closed."))
        elif not elsewhere:
            lines.append(_("Every seed was revealed, so all hands can be opened."))
    return lines


def course(verdict: Verdict) -> list[str]:
    """When the game was played, who left it, and what that means for a league."""
    lines = []
    if verdict.date:
        lines.append(_("Played on {date}.").format(date=f"{verdict.date:%Y-%m-%d %H:%M} UTC"))
    lines += (_("{name} resigned.").format(name=verdict.players[it]) for it in verdict.resigned)
    names = list(verdict.players)
    for it in verdict.replaced:
        text = _("At step {step}, {name} took the seat of {before}. The others' reason: {why}.")
        why = {
            RESIGNED: _("a resignation"),
            CONVICTED: _("a proved offence"),
            AWAY: _("the player was away"),
            CLOCK: _("the clock had run out"),
            STAND_IN: _("a bot was only standing in"),
        }[it.why]
        lines.append(text.format(step=it.step, name=it.by, before=names[it.seat], why=why))
        names[it.seat] = it.by
    if verdict.has_rival:
        lines.append(_("Two groups of players each finished this game, so neither result counts."))
    elif not verdict.rated:
        lines.append(_("So many seats changed hands that a league does not rate this game."))
    return lines


def checks(checked: CheckCounts) -> list[tuple[str, int, str]]:
    """Each kind of check that was made: its name, how many passed, and what one proves."""
    made = [
        (_("Signatures"), checked.signatures, _("each entry is from its seat, and in its place")),
        (_("Shuffles"), checked.shuffles, _("the same cards, in an order that nobody knew")),
        (_("Cards dealt"), checked.deals, _("each from the top of the pile, to one player")),
        (_("Cards shown"), checked.shown, _("each was in the hand that played it")),
        (_("Seals opened"), checked.seals, _("no face-down choice was changed")),
        (_("Tosses"), checked.tosses, _("nobody chose how they fell")),
        (_("Moves"), checked.moves, _("each was allowed by the rules")),
        (_("Seeds"), checked.seeds, _("each is the one pledged at the start")),
    ]
    return [check for check in made if check[1]]


def bot_notes(charter: Charter) -> list[str]:
    bots = ((it.name, it.runner) for it in charter.players if it.runner is not None)
    return [runner_text(name, charter.names[runner]) for name, runner in bots]


def title(charter: Charter) -> str:
    return _("{game}, at the table “{name}”").format(
        game=text_of(charter.setup).title(charter.setup), name=charter.name
    )


def in_brief(verdict: Verdict) -> list[str]:
    """For one of many files."""
    lines = findings(verdict) if verdict.reason else []
    if verdict.table_id and verdict.head:
        text = _("{players}. {outcome} Table {table}, head {head}.")
        ids = {"table": verdict.table_id.hex()[:8], "head": verdict.head.hex()[:8]}
        lines.append(text.format(players=_players(verdict), outcome=outcome(verdict), **ids))
    return lines


def in_full(verdict: Verdict) -> Iterator[str]:
    yield from findings(verdict)
    if not (verdict.referee and verdict.table_id and verdict.head):
        return
    charter = verdict.referee.charter
    yield from ("", title(charter), _players(verdict), *sides(verdict), outcome(verdict))
    yield from course(verdict)
    yield from bot_notes(charter)
    yield from assurances(verdict)
    if made := checks(verdict.checked):
        yield from ("", _("What was checked:"))
        width = max(len(name) for name, _count, _meaning in made)
        yield from (f"  {name:{width}} {count:5}  {meaning}" for name, count, meaning in made)
    yield ""
    yield _("Table id: {id}").format(id=verdict.table_id.hex())
    yield _("Head:     {id}").format(id=verdict.head.hex())


def tally(counts: Mapping[str, int]) -> str:
    parts = ", ".join(f"{verdict_word(word)}: {count}" for word, count in counts.items())
    return _("Files: {count} ({verdicts}).").format(count=sum(counts.values()), verdicts=parts)


def _players(verdict: Verdict) -> str:
    if verdict.totals is None:
        return ", ".join(verdict.finishers)
    scores = zip(verdict.finishers, verdict.totals, strict=True)
    return ", ".join(f"{name} {total}" for name, total in scores)
