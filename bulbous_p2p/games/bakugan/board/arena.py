"""Draws a battle: the gate in the middle, and on each side a figure with its sum, line by line."""

from collections.abc import Sequence

from bulbous_p2p.games.bakugan.battle import Battle, Fighter, Line, Sum
from bulbous_p2p.games.bakugan.board.art import SIZE, draw_emblem, draw_figure
from bulbous_p2p.games.bakugan.board.cards import abbreviated, draw_gate, ink, ink_of
from bulbous_p2p.games.bakugan.board.tableau import Tableau
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.effects import Rule
from bulbous_p2p.games.bakugan.pieces import Gate
from bulbous_p2p.games.bakugan.text.cards import effect_text
from bulbous_p2p.games.bakugan.text.names import attribute_name, part_name
from bulbous_p2p.games.bakugan.text.narration import amount
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.ui.screen.canvas import DOUBLE, ROUND, Canvas, Span, shorten, wrap

GATE_WIDTH, SUM_WIDTH = 26, 14


def draw_arena(canvas: Canvas, table: Tableau, battle: Battle, names: Sequence[str]) -> None:
    side = (canvas.width - GATE_WIDTH) // 2
    gate = canvas.part(side, 0, GATE_WIDTH, canvas.height)
    if battle.gate:
        attributes = battle.defender.attribute, battle.thrower.attribute
        counting = () if Rule.NO_BONUS in battle.rules else attributes
        draw_gate(gate, battle.gate, counting, _in_force(battle, battle.gate))
    else:
        draw_emblem(gate.box())
    number = _("Gate {gate}").format(gate=battle.place + 1)
    gate.centre(gate.height - 1, f" {number} ", "faint")
    sums = {side.seat: side for side in table.sums or battle.sums}
    fighters = sorted((battle.defender, battle.thrower), key=lambda fighter: fighter.seat)
    for x, fighter in zip((0, side + GATE_WIDTH), fighters, strict=True):
        panel = canvas.part(x, 0, side, canvas.height)
        won = table.winner == fighter.seat
        inside = panel.box("gold" if won else "line", edges=DOUBLE if won else ROUND)
        panel.centre(0, f" {shorten(names[fighter.seat], side - 6)} ", "text bold")
        word, style = _caption(table, battle, fighter.seat)
        panel.centre(panel.height - 1, f" {word} " if word else "", style)
        picture = inside.width - SUM_WIDTH
        _fighter(inside.part(SUM_WIDTH if x else 0, 0, picture, inside.height), fighter)
        _sum(inside.part(0 if x else picture, 0, SUM_WIDTH, inside.height), sums[fighter.seat])


def _in_force(battle: Battle, gate: Gate) -> str:
    """The rules that the gate and cards have changed. Prohibitions are the last to be left out."""
    rules = [rule for rule in Rule if rule in battle.rules]
    effects = [*(e for e in gate.effects if not isinstance(e, Rule)), *rules]
    while len(wrap(text := " ".join(map(effect_text, effects)), GATE_WIDTH - 2)) > 4:
        del effects[0]
    return text


def _caption(table: Tableau, battle: Battle, seat: int) -> Span:
    if table.winner == seat:
        return pgettext("battle", "WINS"), "ground bold on gold"
    if table.passed == seat:
        return pgettext("battle", "passed"), "text"
    return pgettext("battle", "stood first") if seat == battle.defender.seat else "", "faint"


def _fighter(canvas: Canvas, fighter: Fighter) -> None:
    figure, pen = fighter.figure, ink(canvas, fighter.attribute)
    large = canvas.width >= 2 * SIZE[0] and canvas.height >= 2 * SIZE[1] + 2
    canvas = canvas.middle(canvas.width, SIZE[1] * (1 + large) + 2)
    picture = canvas.part(0, 0, canvas.width, canvas.height - 2)
    draw_figure(picture, figure, fighter.attribute)
    canvas.centre(canvas.height - 2, figure.name.title(), f"{pen} bold")
    canvas.centre(
        canvas.height - 1, abbreviated(attribute_name(fighter.attribute), canvas.width), pen
    )


def _sum(canvas: Canvas, side: Sum) -> None:
    """Lines that do not fit are added up in the last one that does. The log has them all."""
    canvas = canvas.middle(canvas.width, min(canvas.height, max(7, len(side.lines) + 1)))
    room = canvas.height - 1
    shown = side.lines if len(side.lines) <= room else side.lines[: room - 1]
    for y, line in enumerate(shown):
        x = canvas.write(0, y, f"{amount(line):>5} ", "bad" if line.g < 0 else "text")
        source, style = _source(canvas, line)
        canvas.write(x, y, abbreviated(source, canvas.width - x), style)
    if rest := side.lines[len(shown) :]:
        canvas.write(0, room - 1, f"{sum(line.g for line in rest):>+5} …")
    total = canvas.part(1, room, canvas.width - 2, 1)
    total.fill("accent.tint")
    total.write(0, 0, f"{side.total:>4} G", "gold bold")


def _source(canvas: Canvas, line: Line) -> Span:
    if line.part in ("ability", "support"):
        return line.piece.title(), ink_of(canvas, PIECES[line.piece])
    return part_name(line.part), "faint"
