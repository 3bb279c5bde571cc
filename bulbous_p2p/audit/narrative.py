"""A game in words, by round and trick, for `replay --plain` and the report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bulbous_p2p.audit import summary
from bulbous_p2p.audit.replay import Beat, Replay
from bulbous_p2p.audit.verdict import Verdict
from bulbous_p2p.coach import words
from bulbous_p2p.coach.mistakes import Mistake
from bulbous_p2p.engine.contract import Card, Event, SeatReplaced
from bulbous_p2p.engine.open_game import Decided, Opened, Replaced
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.offences import offence_text


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    kind: Literal["event", "secret", "mark", "offence"] = "event"


@dataclass(slots=True)
class Passage:
    """A trick, or with no `heading`, what came before a round's first trick."""

    heading: str = ""
    hands: tuple[tuple[Card, ...], ...] = ()
    """As the trick began. A game with no deck has none."""
    names: Sequence[str] = ()
    """Of those who held them."""
    gains: Counter[int] = field(default_factory=Counter)
    """How each seat's total changed."""
    played: set[Card] = field(default_factory=set)
    lines: list[Line] = field(default_factory=list)


@dataclass(slots=True)
class Round:
    heading: str
    totals: tuple[int, ...]
    """As it ended."""
    names: Sequence[str]
    passages: list[Passage] = field(default_factory=lambda: [Passage()])


def narrative(verdict: Verdict, names: Sequence[str], marks: Sequence[Mistake] = ()) -> list[Round]:
    """The setting up comes first, so that each round stands at its own number.

    `names` has one for each of the verdict's `occupants`.
    """
    replay = Replay(verdict)
    writer = _Writer(replay, names)
    beats = list(replay.beats())
    for count in range(len(beats) + 1):
        if verdict.offence and count == verdict.told_before_offence:
            writer.add(Line(offence_text(verdict.offence, writer.names, replay.setup), "offence"))
        for mistake in marks:
            if mistake.decision.count == count:
                assert verdict.referee is not None
                writer.add(Line(words.mark(mistake, verdict.referee.charter.names), "mark"))
        if count < len(beats):
            shown_next = any(isinstance(b.resolution, Opened) for b in beats[count + 1 : count + 2])
            writer.tell(beats[count], shown_next)
    return writer.rounds


def narrative_lines(verdict: Verdict, marks: Sequence[Mistake] = ()) -> Iterator[str]:
    assert verdict.referee is not None
    yield summary.title(verdict.referee.charter)
    yield from _told(narrative(verdict, [name for _seat, name in verdict.occupants], marks))
    yield from ("", f"== {summary.outcome(verdict)}")
    yield from (*summary.sides(verdict), *summary.findings(verdict), *summary.course(verdict))
    yield from summary.assurances(verdict)


def _told(rounds: Sequence[Round]) -> Iterator[str]:
    margins = {"event": "  ", "secret": "  ", "mark": "  * ", "offence": "  !! "}
    for part in rounds:
        yield from ("", f"== {part.heading}")
        for passage in part.passages:
            if passage.heading:
                yield from ("", passage.heading)
            for name, hand in zip(passage.names, passage.hands, strict=False):
                yield "  " + _("{name} holds: {cards}").format(
                    name=name, cards=" ".join(hand) or "-"
                )
            yield from (margins[line.kind] + line.text for line in passage.lines)
        if part is not rounds[0]:
            totals = zip(part.names, part.totals, strict=True)
            scores = ", ".join(f"{name} {total}" for name, total in totals)
            yield from ("", _("Score: {scores}").format(scores=scores))


class _Writer:
    def __init__(self, replay: Replay, names: Sequence[str]) -> None:
        self._game_text, self._occupants = replay.game_text, names
        self.names = names[: replay.setup.players]
        self.rounds = [Round(_("Setting up"), (0,) * len(self.names), self.names)]

    def add(self, line: Line) -> None:
        self.rounds[-1].passages[-1].lines.append(line)

    def tell(self, beat: Beat, shown_next: bool) -> None:
        earlier, self.names = self.names, [self._occupants[it] for it in beat.seated]
        self.rounds[-1].names = self.names
        for seat in sorted(beat.resolution.hands) if isinstance(beat.resolution, Replaced) else ():
            text = _("{name} takes the seat of {before}.")
            self.add(Line(text.format(name=self.names[seat], before=earlier[seat])))
        at_once = isinstance(beat.resolution, Decided) and len(beat.resolution.moves) > 1
        for choice in beat.choices:
            self.rounds[-1].passages[-1].played.update(choice.move.spent)
            # No event tells choices that are made at once and then stay face down.
            if at_once and not shown_next:
                text = _("{name}, in secret: {move}")
                self.add(
                    Line(text.format(name=self.names[choice.seat], move=choice.spelt), "secret")
                )
        before, self.rounds[-1].totals = self.rounds[-1].totals, beat.totals
        for seat, total in enumerate(beat.totals):
            self.rounds[-1].passages[-1].gains[seat] += total - before[seat]
        for event in beat.events:
            if not isinstance(event, SeatReplaced):
                self._event(event, beat)

    def _event(self, event: Event, beat: Beat) -> None:
        lines = self._game_text.event(event, self.names)
        match self._game_text.section_of(event), lines:
            case "round", [heading, *lines]:
                self.rounds.append(Round(heading, beat.totals, self.names))
            case "trick", [heading, *lines]:
                hands = beat.hands if any(beat.hands) else ()
                self.rounds[-1].passages.append(Passage(heading, hands, self.names))
        for line in lines:
            self.add(Line(line))
