"""The kit builder: the kit's places on the left, and on the right what each could hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from bulbous_p2p.engine.contract import Illegal, Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kits, trial
from bulbous_p2p.games.bakugan.board.art import SIZE, draw_figure
from bulbous_p2p.games.bakugan.board.cards import draw_details, draw_text, ink_of
from bulbous_p2p.games.bakugan.effects import Either, Situation
from bulbous_p2p.games.bakugan.kit_files import save_kit
from bulbous_p2p.games.bakugan.pieces import CLEAR, Ability, Figure, Gate, Piece, Support
from bulbous_p2p.games.bakugan.ruleset import RuleSet, rule_set
from bulbous_p2p.games.bakugan.text.cards import gist, matching
from bulbous_p2p.games.bakugan.text.kits import trial_lines, warnings
from bulbous_p2p.games.bakugan.text.names import kind_name
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.table.limits import NAME_CHARACTERS
from bulbous_p2p.ui.screen.bars import draw_header
from bulbous_p2p.ui.screen.canvas import Canvas, Span, shorten, width_of, wrap
from bulbous_p2p.ui.screen.entry import Entry
from bulbous_p2p.ui.screen.menu import Menu, Row, following
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.widgets import Drawing, boxed
from bulbous_p2p.wording.game_text import explain

_FILTERS = ("all", "suited", "affordable")
_BESIDE, _BELOW = 30, 45
"""At 80 columns, the room for an offer's text beside its name, and on the rows below that."""


def objection(rules: RuleSet, names: Iterable[str]) -> str:
    """Why these pieces are no kit for this game. Empty if they are one."""
    try:
        kits.check_whole(rules, [kits.named(name) for name in names])
    except Illegal as refusal:
        return explain(refusal)
    return ""


def _suits(piece: Piece, kit: Sequence[Piece]) -> bool:
    """Whether a piece goes with the figures of a kit."""
    figures = [it for it in kit if isinstance(it, Figure)]
    attributes = {it for figure in figures for it in (figure.attribute, figure.second) if it}
    match piece:
        case Figure(attribute=attribute) | Support(attribute=str(attribute)):
            return attribute in attributes
        case Gate(metal="gold"):
            return not kits.idle_favours([piece, *figures])
        case Gate(bonuses=bonuses):
            return any(piece.bonus(it) == max(bonuses) for it in attributes - {CLEAR})
        case Ability(only=Either(one, other)):
            return bool(attributes & {one, other})
        case Ability(only=Situation.TWO_ATTRIBUTES):
            return any(figure.second for figure in figures)
    return True


def _fitted(rules: RuleSet, pieces: Sequence[Piece]) -> list[Piece]:
    """As many of these pieces as have a place in this game. A ready kit fills the rest."""
    spare, kit = list(pieces), kits.pieces_of(next(iter(kits.ready(rules).values())))
    for place, filler in enumerate(kit):
        alike = kits.replacements(rules, filler)
        if own := next((piece for piece in spare if piece in alike), None):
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
        self._search, self._filter = "", _FILTERS[0]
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
        """Those that the search and the filter let through."""
        pieces = matching(kits.replacements(self._rules, self._kit[self._place]), self._search)
        if self._filter == "suited":
            return [piece for piece in pieces if _suits(piece, self._kit)]
        return [piece for piece in pieces if self._filter == "all" or not self._is_dear(piece)]

    def _is_dear(self, piece: Piece) -> bool:
        """Whether taking it would break the budget, or go further over it."""
        rules, held = self._rules, self._kit[self._place]
        return rules.price(piece) - rules.price(held) > max(0, rules.budget - rules.cost(self._kit))

    @property
    def _fault(self) -> str:
        return objection(self._rules, (piece.name for piece in self._kit))

    def closed(self) -> None:
        self._keep(self._kit)

    def adjust(self) -> None:
        held = self._kit[self._place]
        boxed(self._places, shorten(self._kit_name, 20) or _("Your kit"))
        heading = _("In place of {piece}").format(piece=held.name.title())
        filters = {"suited": _("for my figures"), "affordable": _("within budget")}
        narrowed = [filters.get(self._filter), self._search and f"“{shorten(self._search, 20)}”"]
        boxed(self._offers, " · ".join(filter(None, narrowed)) or heading)
        if not self._browsing:
            self._offers.reread()
            choices = self._choices
            self._offers.highlighted = choices.index(held) if held in choices else 0

    def keymap(self) -> list[Key]:
        legal, browsing = not self._fault, self._browsing
        play = [Key("p", self._play_kit, pgettext("a kit", "play"), ready=legal)]
        change = pgettext("a piece", "change")
        filtering = _("Show all pieces, those that suit your figures, or those within budget.")
        trying = _("Let a bot play this kit against the ready ones.")
        return [
            Key("enter", None, pgettext("a piece", "take") if browsing else change),
            Key("/", self._ask_search, _("search"), _("Search the pieces on the right.")),
            Key("f", self._turn_filter, _("filter"), filtering),
            Key("t", self._try, pgettext("a kit", "try"), trying, ready=legal),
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
        self._search = ""
        self.screen.set_focus(self._places)

    def _ask_search(self) -> None:
        def search(words: str) -> None:
            self._search = words
            self._browse()

        self.stage.open(Entry(_("Search for:"), search, self._search, 40))

    def _turn_filter(self) -> None:
        self._filter, self._said = following(_FILTERS, self._filter), None

    def _try(self) -> None:
        def tell(shares: dict[str, float]) -> None:
            if kit == kits.kit_of(self._kit):
                self._said = "\n".join(trial_lines(shares)), "good"

        kit, trying = kits.kit_of(self._kit), (_("Trying it against the ready kits…"), "faint")
        if self._said != trying:
            self._said = trying
            self.stage.in_background(partial(trial.trial, kit, self._setup, trial.GAMES), tell)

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
        spent, budget = self._rules.cost(self._kit), self._rules.budget
        points = _("points: {spent} of {budget}").format(spent=spent, budget=budget)
        draw_header(row, _("Kit builder"))
        row.line(0, [(f"{points} ", "bad bold" if spent > budget else "good bold")], "right")

    def _draw_details(self, canvas: Canvas) -> None:
        row = self._offers.row if self._browsing else None
        piece = kits.named(row.note) if row and row.note else self._kit[self._place]
        below = canvas.part(1, 0, canvas.width - 2, 5)
        if isinstance(piece, Figure):
            draw_figure(below.part(0, 0, *SIZE), piece)
            below = below.part(SIZE[0] + 2, 0, below.width, 5)
        warning = " ".join(warnings(self._kit)), "gold bold"
        text, style = self._said or ((self._fault, "bad bold") if self._fault else warning)
        rows = min(2, len(wrap(text, below.width))) if text else 0
        draw_details(below.part(0, 0, below.width, 5 - rows), piece)
        draw_text(below.part(0, 5 - rows, below.width, rows), text, style)

    def _kit_rows(self) -> list[Row]:
        rows, idle = [], [gate for gate, _figure in kits.idle_favours(self._kit)]
        for kind, places in self._rules.slots.items():
            rows += [Row(kind_name(kind), style="faint")] * bool(places)
            for place in places:
                piece = self._kit[place]
                row = self._row(piece, f"{piece.g} G" if isinstance(piece, Figure) else "")
                if piece in idle:
                    row = replace(row, tags=[("!", "gold bold")])
                rows.append(replace(row, act=self._browse, item=(place,), note=str(place)))
        return rows

    def _offer_rows(self) -> list[Row]:
        rows = []
        for piece in self._choices:
            text, take = gist(piece), partial(self._take, piece)
            row = self._row(piece, text, self._is_dear(piece))
            if width_of(text) > _BESIDE:
                row = replace(row, tags=(), detail=text, height=1 + len(wrap(text, _BELOW)))
            rows.append(replace(row, act=take, ticked=piece in self._kit, note=piece.name))
        return rows or [Row(_("No piece matches."), style="faint")]

    def _row(self, piece: Piece, note: str, dear: bool = False) -> Row:
        return Row(
            piece.name.title().ljust(8),
            value=f"{'!' * dear}{self._rules.price(piece)}",
            style=f"{ink_of(Canvas(0, 0, self.stage.look), piece)} bold",
            value_style="bad" if dear else "gold",
            tags=[(note, "faint" if dear else "text")],
        )
