"""The audit as one HTML page, which needs no script and loads nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path, PurePath
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from bulbous_p2p import i18n
from bulbous_p2p.audit import report_review, summary
from bulbous_p2p.audit.chart import chart
from bulbous_p2p.audit.narrative import narrative
from bulbous_p2p.audit.reviewing import of_verdict
from bulbous_p2p.audit.sources import Source, shown
from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.coach.review import Review
from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, cause_of, pgettext
from bulbous_p2p.store import seat_file, transcript
from bulbous_p2p.table.bodies import Play, bodies_of
from bulbous_p2p.table.codec import Malformed
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.versions import Version
from bulbous_p2p.table.words import table_words
from bulbous_p2p.wording.game_text import text_of

# The narrative is written with one private-use letter for each player, so that a name is never
# searched for in a sentence: a player called R7 is not taken for a card.
_PLACEHOLDERS = "".join(map(chr, range(0xE000, 0xF900)))


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of a sentence: plain, or a seat's name, or a card."""

    text: str
    seat: int | None = None
    card: bool = False


@contextmanager
def page(path: Path) -> Iterator[Callable[[str], object]]:
    """Gives a function that adds an `article`. Raises `Problem`."""
    require_no_game(path)
    top, bottom = frame()
    write(path, "w", top)
    yield lambda text: write(path, "a", text)
    write(path, "a", bottom)


def frame() -> list[str]:
    """What comes before the articles of a page, and what comes after them."""
    return _render("page.html", language=i18n.language()).split("<!-- articles -->")


def require_no_game(path: Path) -> None:
    """Raises `Problem` if a page that was written there would destroy a game."""
    if path.is_file() and Source(str(path)).opening().startswith(
        (transcript.MAGIC, seat_file.MAGIC, b"BULBTOUR", b"BULBENTR")  # and a tournament's
    ):
        text = _("{file} holds a game, and the report would replace it.\nTry: --html report.html")
        raise Problem(text.format(file=shown(str(path))))


def write(path: Path, mode: str, text: str) -> None:
    """Raises `Problem`."""
    try:
        with path.open(mode, encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        text = _("The report cannot be written to {file}: {cause}.\nChoose another place.")
        raise Problem(text.format(file=shown(str(path)), cause=cause_of(error))) from None


def article(file: str, verdict: Verdict, judge: bool = True) -> str:
    """The report on one file. To `judge` its moves takes some seconds."""
    heading = {
        "file": PurePath(file).name,  # the page gets passed on, and a path may name its owner
        "verdict": verdict,
        "word": summary.verdict_word(verdict.verdict),
        "findings": summary.findings(verdict),
    }
    if verdict.referee is None:
        return _render("article.html", **heading)
    names = _PLACEHOLDERS[: len(verdict.players)]
    review = report_review.section(Review(of_verdict(verdict)), names, judge)
    return _render("game.html", **heading, review=review, **_game(verdict, verdict.referee))


def _game(verdict: Verdict, referee: Referee) -> dict[str, Any]:
    charter, table_state = referee.charter, referee.state
    game, game_text = registry.find(charter.setup.game), text_of(charter.setup)
    rounds = narrative(verdict, _PLACEHOLDERS[: len(verdict.occupants)])
    scores = game.scores(table_state.game) if verdict.totals else []
    winners = verdict.winners or ()
    seats = list(table_state.everyone)
    if totals := verdict.totals:
        seats.sort(key=lambda seat: (seat not in winners, -totals[seat]))
    toss = table_state.opening_toss
    return {
        "anchor": table_state.head.hex()[:8],
        "title": summary.title(charter),
        "players": charter.players,
        "seats": seats,
        "outcome": summary.outcome(verdict),
        "winners": winners,
        "sides": summary.sides(verdict),
        "scores": scores,
        "parts": {part: game_text.score_part(part) for part in (scores[0] if scores else ())},
        "notes": [
            *summary.course(verdict),
            *summary.bot_notes(charter),
            *summary.assurances(verdict),
        ],
        "checks": summary.checks(verdict.checked),
        "words": toss and " ".join(table_words(charter.domain, charter.game_id, toss)),
        "exhibits": verdict.offence.entries if verdict.offence else (),
        "gist": partial(_gist, charter.version),
        "has_cards": bool(game.deck),
        "rounds": rounds if any(it.lines for part in rounds for it in part.passages) else [],
        "chart": chart([part.totals for part in rounds]) if len(rounds) > 1 else None,
        "pieces": _splitter(verdict.occupants, game.deck),
    }


def _splitter(
    occupants: Sequence[tuple[int, str]], deck: Sequence[str]
) -> Callable[[str], list[Piece]]:
    special = {card: Piece(card, card=True) for card in deck}
    special |= {_PLACEHOLDERS[at]: Piece(name, seat) for at, (seat, name) in enumerate(occupants)}
    pattern = "|".join(
        [
            f"[{_PLACEHOLDERS[0]}-{_PLACEHOLDERS[-1]}]",
            *(rf"(?<!\w){re.escape(it)}(?!\w)" for it in deck),
        ]
    )
    return lambda text: [special.get(run, Piece(run)) for run in re.split(f"({pattern})", text)]


def _gist(version: Version, entry: Entry) -> str:
    """What an entry is, in the protocol's own words."""
    try:
        body = bodies_of(version).decode(entry.body)
    except Malformed:
        return _("not well formed")
    return (
        " ".join((f"{body.kind}:", body.verb, *body.words)) if isinstance(body, Play) else body.kind
    )


def _labels() -> dict[str, str]:
    """Kept here, and not in the templates, so that one tool finds every text to translate."""
    return {
        "audit": _("Audit of a Bulbous P2P transcript"),
        "player": pgettext("league", "Player"),
        "winner": _("winner"),
        "chart": _("How the score went"),
        "chart_note": _("The score as it stood after each round or turn."),
        "proof": _("The proof of the offence"),
        "proof_note": _(
            "Only the holder of this player's key could have signed what follows. "
            "The transcript holds it, so anyone can check."
        ),
        "entry": _("Signed entry"),
        "signer": _("Signed by"),
        "step": _("Step"),
        "says": _("Kind"),
        "parent": _("Follows the head"),
        "digest": _("Hash"),
        "bytes": _("All its bytes, with the signature"),
        "checks": _("What was checked"),
        "evidence": _("The evidence"),
        "table": _("Table id"),
        "head": _("Final head"),
        "last_head": _("Last verified head"),
        "words": _("Table words"),
        "key": _("Identity key"),
        "again": _(
            "This page is only a report. The proof is the transcript. To check it yourself:"
        ),
        "limit": _("A transcript proves what these keys signed, and not who held the keys."),
        "story": _("The game, move by move"),
        "hands": _("Hands are as each trick began. A solid card left the hand in that trick."),
        "unknown": _("A card that was never shown"),
    }


@cache
def templates(*packages: str) -> Environment:
    """Another package's templates can extend `page.html`, and so share its styles."""
    return Environment(
        loader=ChoiceLoader([PackageLoader(it) for it in (*packages, "bulbous_p2p.audit")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _render(template: str, **values: Any) -> str:
    return templates().get_template(template).render(label=_labels(), **values)
