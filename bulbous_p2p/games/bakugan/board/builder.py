"""The kit builder: the kit's places on the left, and on the right what each could hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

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
from bulbous_p2p.ui.screen.bars import draw_header
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.menu import Menu, Row
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.widgets import Drawing, boxed
from bulbous_p2p.wording.game_text import explain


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

    DEFAULT_CSS = """
    Builder { align: center middle; }
    Builder > Horizontal, Builder > .details { max-width: 110; }
    Builder > Horizontal { max-height: 31; }
    Builder > .details { height: 5; }
    Builder Menu { width: 1fr; height: 100%; }
    Builder .kit { width: 28; }
    """

    def __init__(
        self,
        setup: Setup,
        pieces: Sequence[Piece],
        name: str,
        play: Callable[[Move], None] | None,
        keep: Callable[[list[Piece]], None],
    ) -> None:
        super().__init__()
        self._setup, self._rules = setup, rule_set(setup)
        self._kit, self._kit_name = _fitted(self._rules, pieces), name
        self._play, self._keep = play, keep
        self._said: Span | None = None
        self._places = Menu(self._kit_rows, "kit steady paired")
        self._offers = Menu(self._offer_rows, "paired")
        self.call = _("Your turn") if play else ""

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw_header, "header")
        yield Horizontal(self._places, self._offers)
        yield Drawing(self._draw_details, "details")

    @property
    def _place(self) -> int:
        return int(self._places.row.note) if self._places.row else 0

    @property
    def _browsing(self) -> bool:
        return self.screen.focused is self._offers

    @property
    def _choices(self) -> list[Piece]:
        return _replacements(self._rules, self._kit[self._place])

    @property
    def _fault(self) -> str:
        return objection(self._rules, (piece.name for piece in self._kit))

    def closed(self) -> None:
        self._keep(self._kit)

    def adjust(self) -> None:
        held = self._kit[self._place]
        boxed(self._places, shorten(self._kit_name, 20) or _("Your kit"))
        boxed(self._offers, _("In place of {piece}").format(piece=held.name.title()))
        if not self._browsing:
            self._offers.reread()
            self._offers.highlighted = self._choices.index(held)

    def keymap(self) -> list[Key]:
        legal, browsing = not self._fault, self._browsing
        play = [Key("p", self._play_kit, pgettext("a kit", "play"), ready=legal)]
        return [
            Key("enter", None, _("take this piece") if browsing else _("change this piece")),
            *play * bool(self._play),
            Key("s", self._ask_name, pgettext("a kit", "save"), ready=legal),
            Key("escape q", self._stop_browsing if browsing else self.close, _("back")),
            Key("left", self._stop_browsing),
            Key("right", self._browse),
        ]

    def _browse(self) -> None:
        if not self._browsing:
            self.adjust()
            self._said = None
            self.screen.set_focus(self._offers)

    def _stop_browsing(self) -> None:
        self.screen.set_focus(self._places)

    def _take(self, piece: Piece) -> None:
        self._kit[self._place], self._said = piece, None
        self._stop_browsing()

    def _play_kit(self) -> None:
        assert self._play is not None
        self.close()
        self._play(kits.kit_of(self._kit))

    def _ask_name(self) -> None:
        self.stage.open(Entry(_("Name of the kit"), self._save, self._kit_name, NAME_CHARACTERS))

    def _save(self, name: str) -> None:
        try:
            path = save_kit(name, kits.kit_of(self._kit), self._setup, replacing=self._kit_name)
        except Problem as problem:
            self._said = " ".join(str(problem).split()), "bad bold"
        else:
            self._kit_name, self._said = name, (_("Saved as {path}").format(path=path), "good")

    def _draw_header(self, row: Canvas) -> None:
        spent, budget = kits.points(self._kit), self._rules.budget
        points = _("points: {spent} of {budget}").format(spent=spent, budget=budget)
        draw_header(row, _("Kit builder"))
        row.line(0, [(f"{points} ", "bad bold" if spent > budget else "good bold")], "right")

    def _draw_details(self, canvas: Canvas) -> None:
        offered = self._offers.highlighted if self._browsing else None
        piece = self._kit[self._place] if offered is None else self._choices[offered]
        below = canvas.part(1, 0, canvas.width - 2, 5)
        if isinstance(piece, Figure):
            draw_figure(below.part(0, 0, *SIZE), piece.attribute, piece.accuracy, piece.second)
            below = below.part(SIZE[0] + 2, 0, below.width, 5)
        draw_details(below.part(0, 0, below.width, 3), piece)
        draw_text(below.part(0, 3, below.width, 2), *self._said or (self._fault, "bad bold"))

    def _kit_rows(self) -> list[Row]:
        rows = []
        for kind, places in self._rules.slots.items():
            rows += [Row(kind_name(kind), style="faint")] * bool(places)
            for place in places:
                piece = self._kit[place]
                row = self._row(piece, f"{piece.g} G" if isinstance(piece, Figure) else "")
                rows.append(replace(row, act=self._browse, item=(place,), note=str(place)))
        return rows

    def _offer_rows(self) -> list[Row]:
        """A piece is dear if taking it would break the budget."""
        spare = max(0, self._rules.budget - kits.points(self._kit))
        most, rows = self._kit[self._place].points + spare, []
        for piece in self._choices:
            row = self._row(piece, gist(piece), dear=piece.points > most)
            rows.append(replace(row, act=partial(self._take, piece), ticked=piece in self._kit))
        return rows

    def _row(self, piece: Piece, note: str, dear: bool = False) -> Row:
        return Row(
            piece.name.title().ljust(8),
            value=f"{'!' * dear}{piece.points}",
            style=f"{ink_of(Canvas(0, 0, self.stage.look), piece)} bold",
            value_style="bad" if dear else "gold",
            tags=[(note, "faint" if dear else "text")],
        )
