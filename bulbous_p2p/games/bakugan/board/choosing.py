"""Turns keys and clicks into a move of Bakugan, once the kits are sealed."""

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES, Figure, Piece, Playable
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.games.bakugan.text.names import attribute_name
from bulbous_p2p.games.bakugan.text.position import chance, outlook, task
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.bars import Button
from bulbous_p2p.ui.screen.board import Scene

DIGITS = "1234567890"
STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}


def phase_of(scene: Scene[Bakugan]) -> str:
    """The decision that is being put to the player, if any."""
    return scene.state.phase if scene.asking else ""


def kit_of(scene: Scene[Bakugan]) -> dict[int, Piece]:
    return moves.kit_in(scene.view) if scene.view else {}


def usable(scene: Scene[Bakugan]) -> list[int]:
    """The slots of the pieces that can be placed, thrown or played now."""
    if not scene.view or phase_of(scene) not in ("place", "throw", "battle", "after"):
        return []
    return list(dict.fromkeys(int(move.words[0]) for move in scene.view.moves() if move.words))


class Choosing:
    """`focus` is the slot being read. A figure in focus that can be thrown is being aimed."""

    def __init__(self) -> None:
        self.focus: int | None = None
        self.hinted: Move | None = None
        self._target = 0
        self._attribute: str | None = None

    def _picked(self, scene: Scene[Bakugan]) -> Piece | None:
        return kit_of(scene)[self.focus] if self.focus in usable(scene) else None

    def aiming(self, scene: Scene[Bakugan]) -> Figure | None:
        figure = self._picked(scene)
        return figure if isinstance(figure, Figure) else None

    def places(self, scene: Scene[Bakugan]) -> list[int]:
        """The gates on the field that can be picked now."""
        if phase_of(scene) == "move":
            return scene.state.refuges(scene.state.turn)
        return list(scene.state.field) if self.aiming(scene) else []

    def target(self, scene: Scene[Bakugan]) -> int | None:
        places = self.places(scene)
        return places[self._target % len(places)] if places else None

    def keys(self, scene: Scene[Bakugan]) -> dict[int, str]:
        """By slot. While a gate is being picked, the digits are the gates' instead."""
        return {} if self.places(scene) else dict(zip(usable(scene), DIGITS, strict=False))

    def prompt(self, scene: Scene[Bakugan]) -> str:
        assert scene.view is not None
        if figure := self.aiming(scene):
            line = _("Throw {figure} at which gate? Its chance is {percent}.")
            return line.format(figure=figure.name.title(), percent=chance(scene.view, figure))
        if phase_of(scene) == "battle" and isinstance(card := self._picked(scene), Playable):
            return outlook(scene.view, card)
        if phase_of(scene) == "throw" and moves.playable(scene.view):
            return _("Your turn: pick a figure to throw, or play an ability first.")
        return task(scene.view)

    def buttons(self, scene: Scene[Bakugan]) -> list[Button]:
        phase, target = phase_of(scene), self.target(scene)
        if phase == "attribute" and self._attribute:
            chosen = Button("enter", attribute_name(self._attribute))
            return [chosen, Button("escape", _("Back"))]
        if phase == "attribute":
            offered = zip(DIGITS, ATTRIBUTES, strict=False)
            return [Button(k, attribute_name(a)) for k, a in offered]
        if target is not None and phase == "move":
            return [Button("enter", _("Move to gate {gate}").format(gate=target + 1))]
        if target is not None:
            throw = Button("enter", _("Throw at gate {gate}").format(gate=target + 1))
            return [throw, Button("escape", _("Another piece"))]
        buttons = []
        if piece := self._picked(scene):
            deed = _("Place {piece}") if phase == "place" else _("Play {piece}")
            buttons.append(Button("enter", deed.format(piece=piece.name.title())))
        if phase in ("battle", "after"):
            buttons.append(Button("p", pgettext("button", "Pass")))
        return buttons

    def press(self, key: str, scene: Scene[Bakugan]) -> Move | None:
        phase = phase_of(scene)
        if phase == "attribute" and key in tuple(DIGITS[: len(ATTRIBUTES)]):
            self._attribute = ATTRIBUTES[DIGITS.index(key)]
        if phase == "attribute" and key == "enter" and self._attribute:
            return moves.choose(self._attribute)
        if key == "p" and phase in ("battle", "after"):
            return moves.PASS
        if move := self._at_a_gate(key, scene):
            return move
        slots = {f"slot {slot}": slot for slot in kit_of(scene)}
        slots |= {digit: slot for slot, digit in self.keys(scene).items()}
        if key == "escape":
            self.focus = self._attribute = None
        elif key in ("left", "right") and self.places(scene):
            self._target += STEPS[key]
        elif key in STEPS:
            self._browse(key, scene)
        elif key in slots and (slots[key] != self.focus or key.isdigit()):
            self.focus = slots[key]
        elif key == "enter" or key in slots:
            return self._confirm(scene)
        return None

    def _at_a_gate(self, key: str, scene: Scene[Bakugan]) -> Move | None:
        digits, target = [DIGITS[place] for place in self.places(scene)], self.target(scene)
        if key in digits:
            self._target = digits.index(key)
        if key != "enter" or target is None:
            return None
        if self.focus is not None and (figure := self.aiming(scene)):
            return moves.throw(self.focus, figure, target)
        return moves.move_to(target)

    def _browse(self, key: str, scene: Scene[Bakugan]) -> None:
        """Left and right keep to what can be used. Up and down go through the whole kit."""
        slots = (usable(scene) if key in ("left", "right") else []) or list(kit_of(scene))
        if self.focus in slots:
            self.focus = slots[(slots.index(self.focus) + STEPS[key]) % len(slots)]
        elif slots:
            self.focus = slots[0]

    def _confirm(self, scene: Scene[Bakugan]) -> Move | None:
        """A card that cannot be played is offered all the same, so that the refusal says why."""
        phase, slots = phase_of(scene), usable(scene)
        if self.focus is None:
            self.focus = slots[0] if slots and phase in ("place", "throw") else None
            return moves.PASS if phase in ("battle", "after") and not slots else None
        if phase == "place":
            return moves.place(self.focus)
        is_card = isinstance(kit_of(scene)[self.focus], Playable)
        return moves.play(self.focus) if phase and is_card else None
