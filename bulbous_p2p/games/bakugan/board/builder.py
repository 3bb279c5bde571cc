"""The kit builder: the kit's places on the left, and on the right what each could hold."""

from collections.abc import Callable, Iterable, Sequence

from bulbous_p2p.engine.contract import Illegal, Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.board.art import SIZE, draw_figure
from bulbous_p2p.games.bakugan.board.cards import draw_details, draw_text, ink_of
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.kit_files import save_kit
from bulbous_p2p.games.bakugan.pieces import Ability, Figure, Gate, Piece, Support
from bulbous_p2p.games.bakugan.ruleset import RuleSet, rule_set
from bulbous_p2p.games.bakugan.text.cards import gist
from bulbous_p2p.games.bakugan.text.names import kind_name
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten
from bulbous_p2p.ui.screen.page import Button, Entry, Page, draw_header
from bulbous_p2p.wording.game_text import explain

KIT_WIDTH = 28
_STEPS = {"up": -1, "down": 1, "wheelup": -1, "wheeldown": 1, "pageup": -9, "pagedown": 9}
_STEPS |= {"home": -len(PIECES), "end": len(PIECES)}


def objection(rules: RuleSet, names: Iterable[str]) -> str:
    """Why these pieces are no kit for this game. Empty if they are one."""
    try:
        kits.check_whole(rules, [kits.named(name) for name in names])
    except Illegal as refusal:
        return explain(refusal)
    return ""


def _replacements(rules: RuleSet, piece: Piece) -> list[Piece]:
    """A gate's place keeps its metal and an ability's its colour, so those rules cannot break."""

    def fits(other: Piece) -> bool:
        match piece, other:
            case (Gate(metal=a), Gate(metal=b)) | (Ability(colour=a), Ability(colour=b)):
                return a == b
            case Support(), Support() as support:
                return rules.allows(support)
        return piece.kind == other.kind

    return list(filter(fits, PIECES.values()))


def _fitted(rules: RuleSet, pieces: Sequence[Piece]) -> list[Piece]:
    """As many of these pieces as have a place in this game. A ready kit fills the rest."""
    spare, kit = list(pieces), kits.pieces_of(next(iter(kits.ready(rules).values())))
    for place, filler in enumerate(kit):
        if own := next((piece for piece in spare if piece in _replacements(rules, filler)), None):
            spare.remove(own)
            kit[place] = own
    return kit


class Builder(Page):
    """`name` is that of the saved kit being changed, if any. `keep` hears the kit on closing.

    Away from a table, there is no `play`.
    """

    def __init__(
        self,
        setup: Setup,
        pieces: Sequence[Piece],
        name: str,
        play: Callable[[Move], None] | None,
        keep: Callable[[list[Piece]], None],
    ) -> None:
        self._setup, self._rules = setup, rule_set(setup)
        self._kit, self._name = _fitted(self._rules, pieces), name
        self._play, self._keep = play, keep
        self._place = 0
        self._browsing: int | None = None  # the replacement in focus
        self._said: Span | None = None
        self._tops = [0, 0]  # the first row in sight, in each list
        self.call = _("Your turn") if play else ""

    @property
    def _choices(self) -> list[Piece]:
        return _replacements(self._rules, self._kit[self._place])

    @property
    def _fault(self) -> str:
        return objection(self._rules, (piece.name for piece in self._kit))

    def closed(self) -> None:
        self._keep(self._kit)

    def footer(self) -> list[Button]:
        change = _("change this piece") if self._browsing is None else _("take this piece")
        play = [Button("p", pgettext("a kit", "play"), not self._fault)] if self._play else []
        return [
            Button("enter", change),
            *play,
            Button("s", pgettext("a kit", "save"), not self._fault),
            Button("escape", _("back")),
        ]

    def press(self, key: str) -> None:
        self._said = None
        match key.split(), self._browsing:
            case ["escape" | "q"], None:
                self.stage.close(self)
            case ["escape" | "q" | "left"], _:
                self._browsing = None
            case ["enter" | "right" | "space"], None:
                self._browsing = self._choices.index(self._kit[self._place])
            case ["enter" | "space"], int(index):
                self._take(index)
            case ["place", number], _:
                self._place, self._browsing = int(number), None
            case ["choice", number], index if int(number) == index:
                self._take(int(number))
            case ["choice", number], _:
                self._browsing = int(number)
            case ["p"], _ if self._play and not self._fault:
                self.stage.close(self)
                self._play(kits.kit_of(self._kit))
            case ["s"], _ if not self._fault:
                self.stage.entry = Entry(
                    _("Name of the kit"), self._save, self._name, NAME_CHARACTERS
                )
            case _, None:
                self._place = _moved(self._place, key, len(self._kit))
            case _, int(index):
                self._browsing = _moved(index, key, len(self._choices))

    def _take(self, index: int) -> None:
        self._kit[self._place], self._browsing = self._choices[index], None

    def _save(self, name: str) -> None:
        try:
            path = save_kit(name, kits.kit_of(self._kit), self._setup, replacing=self._name)
        except Problem as problem:
            self._said = " ".join(str(problem).split()), "bad bold"
        else:
            self._name, self._said = name, (_("Saved as {path}").format(path=path), "good")

    def draw(self, canvas: Canvas) -> None:
        spent, budget = kits.points(self._kit), self._rules.budget
        points = _("points: {spent} of {budget}").format(spent=spent, budget=budget)
        draw_header(canvas, _("Kit builder"))
        canvas.line(0, [(f"{points} ", "bad bold" if spent > budget else "good bold")], "right")
        body = canvas.part(0, 1, canvas.width, canvas.height - 1)
        body = body.middle(min(110, body.width), min(36, body.height))
        high = body.height - 5
        self._draw_kit(body.part(0, 0, KIT_WIDTH, high))
        self._draw_choices(body.part(KIT_WIDTH, 0, body.width - KIT_WIDTH, high), budget - spent)
        piece = self._kit[self._place] if self._browsing is None else self._choices[self._browsing]
        below = body.part(1, high, body.width - 2, 5)
        if isinstance(piece, Figure):
            draw_figure(below.part(0, 0, *SIZE), piece.attribute, piece.accuracy, piece.second)
            below = below.part(SIZE[0] + 2, 0, below.width, 5)
        draw_details(below.part(0, 0, below.width, 3), piece)
        text, style = self._said or (self._fault, "bad bold")
        draw_text(below.part(0, 3, below.width, 2), text, style)

    def _in_sight(self, which: int, focus: int, count: int, height: int) -> range:
        """Scrolls no more than it must, so that a row stays under the mouse."""
        top = min(max(self._tops[which], focus - height + 1), focus, max(0, count - height))
        self._tops[which] = top
        return range(top, min(count, top + height))

    def _draw_kit(self, canvas: Canvas) -> None:
        active = self._browsing is None
        inside = canvas.box(
            "accent" if active else "line", shorten(self._name, 20) or _("Your kit")
        )
        rows: list[int | str] = []
        for kind, slots in self._rules.slots.items():
            rows += [kind_name(kind), *slots] if slots else []
        focus = rows.index(self._place)
        shown = self._in_sight(0, focus if self._place else 0, len(rows), inside.height)
        for y, index in enumerate(shown):
            row = inside.part(0, y, inside.width, 1)
            if isinstance(place := rows[index], str):
                row.write(1, 0, place, "faint")
                continue
            piece = self._kit[place]
            _draw_row(
                row, piece, f"{piece.g} G" if isinstance(piece, Figure) else "", index == focus
            )
            row.on_click(f"place {place}")
        _draw_more(canvas, shown, len(rows))

    def _draw_choices(self, canvas: Canvas, spare: int) -> None:
        choices, held = self._choices, self._kit[self._place]
        title = _("In place of {piece}").format(piece=held.name.title())
        inside = canvas.box("line" if self._browsing is None else "accent", title)
        focus = choices.index(held) if self._browsing is None else self._browsing
        shown = self._in_sight(1, focus, len(choices), inside.height)
        for y, index in enumerate(shown):
            row, piece = inside.part(0, y, inside.width, 1), choices[index]
            dear = piece.points > max(held.points, held.points + spare)
            _draw_row(row, piece, gist(piece), index == self._browsing, dear)
            if piece in self._kit and index != self._browsing:
                row.write(1, 0, "√", "good")
            row.on_click(f"choice {index}")
        _draw_more(canvas, shown, len(choices))


def _moved(index: int, key: str, count: int) -> int:
    return min(max(index + _STEPS.get(key, 0), 0), count - 1)


def _draw_row(row: Canvas, piece: Piece, note: str, focus: bool, dear: bool = False) -> None:
    """A piece is `dear` if taking it would break the budget."""
    if focus:
        row.fill("accent.tint")
        row.write(1, 0, "►", "accent bold")
    row.write(3, 0, piece.name.title(), f"{ink_of(row, piece)} bold")
    row.write(13, 0, shorten(note, row.width - 18), "faint" if dear else "text")
    row.line(0, [(f"{'!' * dear}{piece.points} ", "bad" if dear else "gold")], "right")


def _draw_more(box: Canvas, shown: range, count: int) -> None:
    if shown.start:
        box.write(box.width - 5, 0, " ▲ ", "faint", "pageup")
    if shown.stop < count:
        box.write(box.width - 5, box.height - 1, " ▼ ", "faint", "pagedown")
