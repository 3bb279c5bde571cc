"""What makes a kit legal, and the six ready ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

from bulbous_p2p.engine.contract import Illegal, Move, Secret
from bulbous_p2p.games.bakugan.catalogue import PIECES, read_data
from bulbous_p2p.games.bakugan.effects import Favour
from bulbous_p2p.games.bakugan.pieces import KINDS, Ability, Figure, Gate, Kind, Piece, Support
from bulbous_p2p.games.bakugan.ruleset import RuleSet


@cache
def ready(rules: RuleSet) -> dict[str, Move]:
    sizes = read_data("ready_kits.toml")[f"revision-{rules.revision}"]
    listed = sizes["big" if rules.scale > 1 else "usual"][f"season-{rules.season}"]
    return {name: kit_of(PIECES[word] for word in line.split()) for name, line in listed.items()}


def kit_of(pieces: Iterable[Piece]) -> Move:
    """The move that seals these pieces, whether or not they make a legal kit."""
    in_order = sorted(pieces, key=lambda piece: KINDS.index(piece.kind))
    return Move("kit", secrets=tuple(Secret((piece.name,)) for piece in in_order))


def pieces_of(kit: Move) -> list[Piece]:
    return [piece_in(secret) for secret in kit.secrets]


def piece_in(secret: Secret) -> Piece:
    if secret.cards or len(secret.words) != 1:
        raise Illegal("unknown-piece", "A seal holds the name of one piece.")
    return named(secret.words[0])


def named(name: str) -> Piece:
    if name in PIECES:
        return PIECES[name]
    for close in get_close_matches(name[:24], PIECES, n=1):
        raise Illegal(
            "unknown-piece",
            "The catalogue has no piece called {name}. Did you mean {close}?",
            name=ascii(name[:24]),
            close=close.title(),
        )
    raise Illegal(
        "unknown-piece", "The catalogue has no piece called {name}.", name=ascii(name[:24])
    )


def idle_favours(pieces: Sequence[Piece]) -> list[tuple[Gate, str]]:
    """The gates that favour a figure which the kit lacks, each with that figure's name."""
    return [
        (gate, effect.figure)
        for gate in dict.fromkeys(pieces)
        if isinstance(gate, Gate)
        for effect in gate.effects
        if isinstance(effect, Favour) and PIECES[effect.figure] not in pieces
    ]


def sort_of(piece: Piece) -> str:
    """Its metal, its colour or else its kind. A kit holds a fixed number of each sort."""
    match piece:
        case Gate(metal=sort) | Ability(colour=sort):
            return sort
    return piece.kind


def replacements(rules: RuleSet, piece: Piece) -> list[Piece]:
    """What could take this piece's place in a kit."""
    alike = (other for other in PIECES.values() if sort_of(other) == sort_of(piece))
    return [other for other in alike if not isinstance(other, Support) or rules.allows(other)]


def check_whole(rules: RuleSet, pieces: Sequence[Piece]) -> None:
    counts = Counter(piece.kind for piece in pieces)
    for kind, slots in rules.slots.items():
        if counts[kind] != len(slots):
            raise _miscounted(kind, due=len(slots), has=counts[kind])
    check_so_far(rules, pieces)


def _miscounted(kind: Kind, **counts: int) -> Illegal:
    code = "kit-count"
    match kind:
        case "figures":
            return Illegal(code, "Figures: this game takes {due}, and the kit has {has}.", **counts)
        case "gates":
            return Illegal(code, "Gates: this game takes {due}, and the kit has {has}.", **counts)
        case "abilities":
            return Illegal(
                code, "Abilities: this game takes {due}, and the kit has {has}.", **counts
            )
    return Illegal(code, "Supports: this season takes {due}, and the kit has {has}.", **counts)


def check_so_far(rules: RuleSet, pieces: Sequence[Piece]) -> None:
    """Check the rules that a part of a kit can already break."""
    for piece in pieces:
        match piece:
            case Figure() if pieces.count(piece) > 1:
                raise Illegal(
                    "kit-figure-twice",
                    "A kit's figures must differ, and {name} is there twice.",
                    name=piece.name.title(),
                )
            case Gate(metal=metal):
                alike = [p.name for p in pieces if isinstance(p, Gate) and p.metal == metal]
                if len(alike) > rules.scale:
                    raise Illegal(
                        "kit-metals",
                        "A kit has as many gold gates as silver and copper. "
                        "These are of one metal: {names}.",
                        names=", ".join(alike).title(),
                    )
            case Ability(colour=colour):
                alike = [p.name for p in pieces if isinstance(p, Ability) and p.colour == colour]
                if len(alike) > rules.scale:
                    raise Illegal(
                        "kit-colours",
                        "A kit has as many red abilities as blue and green. "
                        "These are of one colour: {names}.",
                        names=", ".join(alike).title(),
                    )
            case Support(attribute=None) if not rules.allows(piece):
                raise Illegal(
                    "kit-gear",
                    "{name} is battle gear, which only season 3 allows.",
                    name=piece.name.title(),
                )
    if (points := rules.cost(pieces)) > rules.budget:
        raise Illegal(
            "kit-over-budget",
            "The kit is over budget by {over}: it costs {points}, and the limit is {budget}.",
            over=points - rules.budget,
            points=points,
            budget=rules.budget,
        )
