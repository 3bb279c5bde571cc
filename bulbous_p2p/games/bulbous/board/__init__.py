"""The board of Bulbous."""

from collections.abc import Callable, Sequence

from bulbous_p2p.engine.contract import Event, Move, Setup
from bulbous_p2p.games.bulbous import events
from bulbous_p2p.games.bulbous.board.choosing import Choosing, keys_for
from bulbous_p2p.games.bulbous.board.control import control
from bulbous_p2p.games.bulbous.board.figures import figures
from bulbous_p2p.games.bulbous.board.painter import ROOMY, Painter
from bulbous_p2p.games.bulbous.board.seats import Seats
from bulbous_p2p.games.bulbous.board.tracker import draw_tracker
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.moves import pieces_of
from bulbous_p2p.games.bulbous.pieces import SYMBOL
from bulbous_p2p.games.bulbous.ruleset import rule_set
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import symbol_name
from bulbous_p2p.games.bulbous.text.narration import tell
from bulbous_p2p.games.bulbous.text.position import task
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import GLANCE, MOMENT, Board, Picture, Scene
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.creatures import draw_parade


class BulbousBoard(Board[Bulbous]):
    tallest = 42

    def __init__(self) -> None:
        self._choosing = Choosing()

    def draw(self, canvas: Canvas, scene: Scene[Bulbous]) -> None:
        Painter(scene, self._choosing).paint(canvas)

    def draw_around(self, canvas: Canvas, scene: Scene[Bulbous], rows: int) -> Canvas | None:
        if not scene.log or canvas.height < ROOMY + rows:
            return None
        return Painter(scene, self._choosing).paint(canvas, rows)

    def draw_tracker(self, canvas: Canvas, scene: Scene[Bulbous]) -> int:
        return draw_tracker(canvas, Seats(scene))

    def prompt(self, scene: Scene[Bulbous]) -> str:
        assert scene.view is not None
        return task(scene.view)

    def buttons(self, scene: Scene[Bulbous]) -> list[Button]:
        return self._choosing.buttons(scene)

    def press(self, key: str, scene: Scene[Bulbous], play: Callable[[Move], None]) -> None:
        if move := self._choosing.press(key, scene):
            play(move)

    def keys_for(self, move: Move, scene: Scene[Bulbous]) -> list[str]:
        return keys_for(move, scene)

    def suggest(self, move: Move, scene: Scene[Bulbous]) -> None:
        self._choosing.hinted = pieces_of(move)

    def played(self) -> None:
        self._choosing = Choosing()

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("1 … 0", _("Pick the card or creature with that number. A click does the same.")),
            ("← → Space", _("Move along the cards, and pick one.")),
            ("B", _("Bet the picked cards. Those with a double edge can be bet.")),
            ("S", _("Swap the one or two picked cards.")),
            ("P", pgettext("what a key does", "Pass.")),
            ("N", _("Decline a tie-break.")),
            ("Enter", _("Confirm what is picked.")),
            ("Esc", _("Put the picked cards back.")),
        ]

    def figures(self) -> dict[str, Picture]:
        return figures()

    def pause(self, event: Event) -> float:
        match event:
            case events.BetsRevealed() | events.TieBreaksRevealed():
                return MOMENT
            case events.TrickEnded(winner=int()):
                return MOMENT
            case events.RoundEnded(last=False) | events.RoundBegan(last=True):
                return MOMENT
            case events.Drew() | events.Seated() | events.PileShuffled(first=True):
                return 0.1
        return GLANCE

    def suspense(self, event: Event) -> int:
        rivals = len(event.bets) if isinstance(event, events.BetsRevealed) else 0
        return rivals if rivals > 1 else 0

    def tone(self, event: Event) -> str:
        match event:
            case events.RoundBegan():
                return "accent bold"
            case events.TrickBegan():
                return "text bold"
            case events.TrickEnded(winner=int()):
                return "gold"
            case events.Drew() | events.PileShuffled():
                return "faint"
        return "text"

    def announce(self, scene: Scene[Bulbous]) -> str:
        match scene.log[-1]:
            case events.BetsRevealed() if scene.suspense:
                return _("The bets turn over…")
            case events.BetsRevealed((_lone,), (best,)):
                return _("Only {name} has bet.").format(name=scene.names[best])
            case events.BetsRevealed(_bets, (best,)):
                return _("{name} has the best bet!").format(name=scene.names[best])
            case events.BetsRevealed() as tie:
                return tell(tie, scene.names)[-1]
            case events.TieBreaksRevealed():
                return _("The added cards turn over…")
        return ""

    def celebrate(self, canvas: Canvas, state: Bulbous, winners: Sequence[int]) -> None:
        colours = [colour for seat in winners for colour in state.colours[seat]]
        draw_parade(canvas, colours, "happy")

    def explain_score(self, state: Bulbous, names: Sequence[str]) -> Picture:
        return control(state, names)

    def side(self, setup: Setup, seat: int) -> str:
        if len(seatings := rule_set(setup).seatings) == 1:
            return symbol_name(SYMBOL[seatings[0][seat][0]])
        teams = [side for side in rule_set(setup).sides if len(side) > 1]
        numbers = (number for number, team in enumerate(teams, start=1) if seat in team)
        return "".join(_("Team {number}").format(number=number) for number in numbers)

    def brief(self, setup: Setup) -> str:
        book = next(it for it in GAME.options if it.name == "rules").value_in(setup).label
        return " · ".join(_(it) for it in (book, GAME.player_labels.get(setup.players)) if it)

    def banner(self, scene: Scene[Bulbous]) -> str:
        rounds = (event for event in reversed(scene.log) if isinstance(event, events.RoundBegan))
        return _("LAST ROUND") if next((began.last for began in rounds), False) else ""

    def supplies(self, scene: Scene[Bulbous]) -> str:
        line = _("pile {pile} · discards {discards}")
        supplies = line.format(pile=scene.state.pile, discards=len(scene.state.discards))
        return " · ".join(filter(None, [Seats(scene).team_scores(), supplies]))


BOARD = BulbousBoard
