"""The kits of Bakugan away from a table: listed, or shown one by one."""

from collections.abc import Iterable, Iterator

from bulbous_p2p.engine.contract import Move, Setup
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.kit_files import kits_folder, read_kit, saved_kits
from bulbous_p2p.games.bakugan.pieces import KINDS, Piece
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.games.bakugan.text.cards import points_text, priced
from bulbous_p2p.games.bakugan.text.names import kind_name, kit_style, piece_list
from bulbous_p2p.i18n import _


def shelf_lines(setup: Setup) -> Iterator[str]:
    for name, kit in kits.ready(rule_set(setup)).items():
        yield f"{name.title()}: {kit_style(name)}"
        yield _contents(kit)
    for name, path in saved_kits().items():
        yield "{}: {}".format(name, _("A kit of your own."))
        try:
            yield _contents(read_kit(path, setup))
        except Problem as problem:
            yield "  " + str(problem).splitlines()[0]
    yield ""
    yield _("Your own kits are kept in {folder}").format(folder=kits_folder())
    yield _(
        "To build one: bulbous kits --build. To bring one: bulbous play --game bakugan --kit nox"
    )


def _contents(kit: Move) -> str:
    pieces = kits.pieces_of(kit)
    return f"  {piece_list(pieces)} ({points_text(kits.points(pieces))})"


def kit_lines(kit: Move, setup: Setup) -> Iterator[str]:
    pieces = kits.pieces_of(kit)
    yield from _by_kind(pieces)
    line = _("This kit is legal. Points: {spent} of {budget}.")
    yield line.format(spent=kits.points(pieces), budget=rule_set(setup).budget)


def catalogue_lines() -> Iterator[str]:
    return _by_kind(PIECES.values())


def _by_kind(pieces: Iterable[Piece]) -> Iterator[str]:
    pieces = list(pieces)
    for kind in KINDS:
        if lines := [f"- {priced(piece)}" for piece in pieces if piece.kind == kind]:
            yield from (kind_name(kind), *lines, "")
