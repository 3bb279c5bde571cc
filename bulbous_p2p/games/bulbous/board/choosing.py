"""A half-made choice, and the keys that change it or turn it into a move."""

from collections.abc import Callable

from bulbous_p2p.engine.contract import Illegal, Move, View
from bulbous_p2p.games.bulbous import moves
from bulbous_p2p.games.bulbous.pieces import in_order
from bulbous_p2p.games.bulbous.state import Bulbous
from bulbous_p2p.games.bulbous.text.names import bet_worth
from bulbous_p2p.games.bulbous.text.position import choices
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import Scene

DIGITS = "1234567890"

_MOVES: dict[str, Callable[..., Move]] = {
    "activate": moves.activate,
    "target": moves.target,
    "action": moves.bet,
    "discard": moves.discard,
    "tiebreak": moves.tiebreak,
}


def phase_of(scene: Scene[Bulbous]) -> str:
    """Between turns, cards can be picked ahead as if for a bet."""
    return scene.state.phase if scene.asking else "action"


def offer(scene: Scene[Bulbous]) -> dict[str, str]:
    """The cards or creatures that can be picked, by the key that picks each."""
    view, state = scene.view, scene.state
    if view is None:
        return {}
    match phase_of(scene):
        case "activate":
            return {str(number): creature.name for number, creature in choices(view).items()}
        case "target":
            places = zip(DIGITS, state.centre, strict=False)
            return {key: creature.name for key, creature in places if creature in state.waiting}
    return dict(zip(DIGITS, in_order(view.hand), strict=False))


def keys_for(move: Move, scene: Scene[Bulbous]) -> list[str]:
    """What makes a move, starting with nothing picked."""
    key_of = {name: key for key, name in offer(scene).items()}
    keys = [key_of[name] for name in moves.pieces_of(move)]
    return [*keys, {"bet": "b", "swap": "s", "pass": "p"}.get(move.verb, "enter" if keys else "n")]


def allowed(view: View[Bulbous], move: Move) -> bool:
    try:
        view.check(move)
    except Illegal:
        return False
    return True


class Choosing:
    """Things are remembered by name and not by place, so a choice outlives any redrawing."""

    def __init__(self) -> None:
        self._picked: list[str] = []
        self._phase = self._cursor = ""
        self.hinted: tuple[str, ...] = ()

    def picked(self, scene: Scene[Bulbous]) -> list[str]:
        offered = offer(scene).values()
        meant = self._phase == phase_of(scene)  # cards picked for a bet are not for a tie-break
        return [name for name in self._picked if meant and name in offered]

    def cursor(self, scene: Scene[Bulbous]) -> str | None:
        offered = list(offer(scene).values())
        if self._cursor in offered:
            return self._cursor
        return offered[0] if phase_of(scene) in ("activate", "target") else None

    def press(self, key: str, scene: Scene[Bulbous]) -> Move | None:
        offered, phase, picked = offer(scene), phase_of(scene), self.picked(scene)
        cursor = self.cursor(scene)
        if not offered and not scene.asking:
            return None
        if key in offered:
            self._toggle(offered[key], scene)
        match key, phase:
            case (("left" | "right" | "tab"), _) if offered:
                names, step = list(offered.values()), -1 if key == "left" else 1
                place = names.index(cursor) + step if cursor else min(step, 0)
                self._cursor = names[place % len(names)]
            case (("space" | "up" | "down"), _) if cursor:
                self._toggle(cursor, scene)
            case (("escape" | "backspace"), _):
                self._picked = []
            case _ if not scene.asking:
                pass
            case "enter", "target" if cursor and _due(scene) == 1:
                return moves.target(cursor)
            case "enter", _ if cursor and cursor not in picked and len(picked) < _due(scene):
                self._toggle(cursor, scene)
            case "n", "tiebreak":
                return moves.tiebreak()
            case "enter", "tiebreak" if not picked:
                pass
            case ("enter", _) | ("b", "action"):
                return _MOVES[phase](*picked)
            case "s", "action":
                return moves.swap(*picked)
            case "p", "action":
                return moves.PASS
        return None

    def _toggle(self, name: str, scene: Scene[Bulbous]) -> None:
        phase, picked, due = phase_of(scene), self.picked(scene), _due(scene)
        self._cursor = name
        if phase == "target" and due == 1:
            return
        if name in picked:
            picked.remove(name)
        else:
            picked = [*picked, name][0 if phase == "action" else -due :]
            if len(picked) < due:  # so that Enter alone can go on picking
                self._cursor = next(it for it in offer(scene).values() if it not in picked)
        self._picked, self._phase = picked, phase

    def buttons(self, scene: Scene[Bulbous]) -> list[Button]:
        view, picked, phase = scene.view, self.picked(scene), phase_of(scene)
        assert view is not None
        ready = bool(picked) and allowed(view, _MOVES[phase](*picked))
        match phase:
            case "activate":
                return [Button("enter", pgettext("button", "Activate"), ready)]
            case "target" if _due(scene) > max(1, len(picked)):
                return [Button("enter", pgettext("button", "Pick each in turn, first to last"))]
            case "target" if _due(scene) > 1:
                return [Button("enter", pgettext("button", "Declare this order"), ready)]
            case "target":
                return [Button("enter", pgettext("button", "Contest"))]
            case "discard":
                return [Button("enter", pgettext("button", "Discard"), ready)]
            case "tiebreak":
                add = Button("enter", pgettext("button", "Add the card"), ready)
                return [add, Button("n", pgettext("button", "Decline"))]
        bet = _("Bet: {worth}").format(worth=bet_worth(picked)) if ready else None
        return [
            Button("b", bet or pgettext("button", "Bet"), ready),
            Button("s", pgettext("button", "Swap"), allowed(view, moves.swap(*picked))),
            Button("p", pgettext("button", "Pass")),
        ]


def _due(scene: Scene[Bulbous]) -> int:
    """How many things must be picked before there is a move to make."""
    match phase_of(scene):
        case "activate" if scene.view:
            return scene.state.vacancies(scene.view.seat)
        case "target":
            return scene.state.targets_due()
    return 1
