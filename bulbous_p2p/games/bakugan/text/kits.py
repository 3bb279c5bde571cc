"""The kits of Bakugan away from a table: listed, or shown one by one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from bulbous_p2p.engine.contract import Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.kit_files import kits_folder, read_kit, saved_kits
from bulbous_p2p.games.bakugan.pieces import KINDS, Piece
from bulbous_p2p.games.bakugan.ruleset import RuleSet, rule_set
from bulbous_p2p.games.bakugan.text.cards import points_text, priced
from bulbous_p2p.games.bakugan.text.names import kind_name, kit_style, piece_list
from bulbous_p2p.i18n import _


def shelf_lines(setup: Setup) -> Iterator[str]:
    rules = rule_set(setup)
    for name, kit in kits.ready(rules).items():
        yield f"{name.title()}: {kit_style(name)}"
        yield _contents(kit, rules)
    for name, path in saved_kits().items():
        yield "{}: {}".format(name, _("A kit of your own."))
        try:
            yield _contents(read_kit(path, setup), rules)
        except Problem as problem:
            yield from (f"  {line}" for line in str(problem).splitlines())
    yield ""
    yield _("Your own kits are kept in {folder}").format(folder=kits_folder())
    yield _(
        "To build one: bulbous kits --build. To bring one: bulbous play --game bakugan --kit nox"
    )


def _contents(kit: Move, rules: RuleSet) -> str:
    pieces = kits.pieces_of(kit)
    return f"  {piece_list(pieces)} ({points_text(rules.cost(pieces))})"


def piece_lines(pieces: Iterable[Piece], rules: RuleSet) -> Iterator[str]:
    pieces = list(pieces)
    for kind in KINDS:
        if lines := [f"- {priced(piece, rules)}" for piece in pieces if piece.kind == kind]:
            yield from (kind_name(kind), *lines, "")


def legal_text(pieces: Sequence[Piece], rules: RuleSet) -> str:
    line = _("This kit is legal. Points: {spent} of {budget}.")
    return line.format(spent=rules.cost(pieces), budget=rules.budget)


def warnings(pieces: Sequence[Piece]) -> list[str]:
    """What is legal, but seldom meant."""
    line = _("{gate} favours {figure}, who is not in this kit.")
    return [
        line.format(gate=gate.name.title(), figure=figure.title())
        for gate, figure in kits.idle_favours(pieces)
    ]


def trial_lines(shares: Mapping[str, float]) -> list[str]:
    line = _("Against the ready kits, a bot wins about {percent} with it.")
    each = ", ".join(f"{name.title()} {share:.0%}" for name, share in shares.items())
    return [line.format(percent=f"{fmean(shares.values()):.0%}"), each]
