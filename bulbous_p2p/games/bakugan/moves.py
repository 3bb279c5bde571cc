"""The moves of Bakugan: how each is written, which are legal, and why the others are not."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from bulbous_p2p.engine.contract import Act, Illegal, Move, Secret, View
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.catalogue import ABILITIES, PIECES, SUPPORTS
from bulbous_p2p.games.bakugan.effects import Condition, Either, Rule, Situation
from bulbous_p2p.games.bakugan.layout import Layout
from bulbous_p2p.games.bakugan.pieces import (
    ACCURACY,
    ATTRIBUTES,
    CLEAR,
    Ability,
    Figure,
    Piece,
    Playable,
    Support,
)

PASS = Move("pass")


def place(slot: int) -> Move:
    return Move("place", (str(slot),))


def throw(slot: int, figure: Figure, at: int) -> Move:
    return Move("throw", (str(slot), str(at), figure.attribute, figure.accuracy))


def move_to(place: int) -> Move:
    return Move("move", (str(place),))


def choose(attribute: str) -> Move:
    return Move("attribute", (attribute,))


def play(slot: int) -> Move:
    return Move("play", (str(slot),))


def kit_in(view: View[Layout]) -> dict[int, Piece]:
    """A seat's own pieces by slot, sealed or shown. A replay may not know them all."""
    kit = {slot: piece for slot, piece in enumerate(view.state.players[view.seat].shown) if piece}
    for slot, secret in view.seals.items():
        if secret.words and secret.words[0] in PIECES:
            kit[slot] = PIECES[secret.words[0]]
    return dict(sorted(kit.items()))


def slot_of(view: View[Layout], piece: Piece) -> int:
    """Where a seat keeps a piece. Of two alike, it is the first that is unused."""
    slots = [slot for slot, own in kit_in(view).items() if own == piece]
    if not slots:
        raise Illegal("piece-not-sealed", "{name} is not in the kit.", name=piece.name.title())
    return min(slots, key=lambda slot: slot not in view.state.players[view.seat].unused)


def playable(view: View[Layout]) -> dict[int, Playable]:
    """The cards that a seat could play now, by slot."""
    state, seat = view.state, view.seat
    return {
        slot: card
        for slot, card in kit_in(view).items()
        if isinstance(card, Playable)
        and slot in state.players[seat].unused
        and not objection(state, seat, card)
    }


def legal(view: View[Layout]) -> Iterator[Move]:
    state, seat = view.state, view.seat
    match state.phase:
        case "kit":
            yield from kits.ready(state.rules).values()
        case "place":
            yield from map(place, state.unused(seat, "gates"))
        case "throw":
            for slot, figure in kit_in(view).items():
                if isinstance(figure, Figure) and slot in state.throwable(seat):
                    yield from (throw(slot, figure, at) for at in state.field)
            yield from map(play, playable(view))
        case "move":
            yield from map(move_to, state.refuges(seat))
        case "attribute":
            yield from map(choose, ATTRIBUTES)
        case "battle" | "after":
            yield from map(play, playable(view))
            yield PASS


def forced(state: Layout, seat: int) -> Move | None:
    """It looks at nothing sealed: a prompt that was skipped would tell what a seal holds."""
    match state.phase:
        case "place" if len(gates := state.unused(seat, "gates")) == 1:
            return place(gates[0])
        case "move" if len(refuges := state.refuges(seat)) == 1:
            return move_to(refuges[0])
        case "battle" | "after" if all(objection(state, seat, c) for c in may_hold(state, seat)):
            return PASS
    return None


def may_hold(state: Layout, seat: int) -> Iterator[Playable]:
    """Every unused ability and support that a seat could have, for all that the others know."""
    shown = state.players[seat].shown
    colours = Counter(card.colour for card in shown if isinstance(card, Ability))
    yield from (card for card in ABILITIES.values() if colours[card.colour] < state.rules.scale)
    for slot in state.unused(seat, "supports"):
        if isinstance(card := shown[slot], Support):
            yield card
        else:
            yield from filter(state.rules.allows, SUPPORTS.values())


# What anyone can check


def check_act(state: Layout, seat: int, act: Act) -> None:
    player = state.players[seat]
    match state.phase, act:
        case "kit", Act("kit", (), (), seals):
            if seals != len(state.rules.kinds):
                raise Illegal(
                    "kit-count",
                    "The number of pieces in a kit for this game is {due}, and this one has {has}.",
                    due=len(state.rules.kinds),
                    has=seals,
                )
        case "place", Act("place", (slot,), (), 0):
            if not _among(slot, state.unused(seat, "gates")):
                raise Illegal("piece-not-available", "Only an unused gate can be placed.")
        case "throw", Act("throw", (slot, at, attribute, accuracy), (), 0):
            if not _among(slot, state.throwable(seat)):
                raise Illegal("piece-not-available", "Only an unused figure can be thrown.")
            if not _among(at, state.field):
                raise Illegal("no-such-gate", "That gate is not on the field.")
            known = attribute in (*ATTRIBUTES, CLEAR) and accuracy in ACCURACY
            if not known or player.declared[int(slot)] not in (None, (attribute, accuracy)):
                raise _false_declaration()
        case "throw" | "battle" | "after", Act("play", (slot,), (), 0):
            _check_play(state, seat, slot)
        case "move", Act("move", (to,), (), 0):
            if not _among(to, state.refuges(seat)):
                raise Illegal(
                    "no-such-gate",
                    "The figure must move to a gate where its player does not stand.",
                )
        case "attribute", Act("attribute", (attribute,), (), 0):
            if attribute not in ATTRIBUTES:
                raise _wrong_move(state.phase)
        case "battle" | "after", Act("pass", (), (), 0):
            pass
        case phase, _:
            raise _wrong_move(phase)


def _among(word: str, numbers: Collection[int]) -> bool:
    return word in map(str, numbers)


def _wrong_move(phase: str) -> Illegal:
    match phase:
        case "kit":
            return Illegal("wrong-move", "It is time to choose a kit.")
        case "place":
            return Illegal("wrong-move", "It is time to place a gate.")
        case "throw":
            return Illegal("wrong-move", "It is time to throw a figure.")
        case "move":
            return Illegal("wrong-move", "It is time to move the figure to another gate.")
        case "attribute":
            return Illegal("wrong-move", "It is time to choose one of the six attributes.")
    return Illegal("wrong-move", "It is time to play a card, or to pass.")


def _false_declaration() -> Illegal:
    return Illegal(
        "false-declaration", "The figure does not have the attribute and accuracy declared for it."
    )


def _check_play(state: Layout, seat: int, word: str) -> None:
    player, slots = state.players[seat], state.rules.slots
    if not _among(word, slots["abilities"] + slots["supports"]):
        raise Illegal("piece-not-available", "Only an ability or a support can be played.")
    slot = int(word)
    is_ability = slot in slots["abilities"]
    if slot not in player.unused and is_ability:
        raise Illegal("ability-twice", "An ability is played only once a game.")
    if slot not in player.unused:
        raise Illegal("piece-not-available", "That support is used, until it is taken back.")
    if isinstance(card := player.shown[slot], Playable):
        refusal = objection(state, seat, card)
    else:
        refusal = _bar_on_abilities(state) if is_ability else _bar_on_supports(state, seat)
    if refusal:
        raise refusal


def objection(state: Layout, seat: int, card: Playable) -> Illegal | None:
    """Why a seat that holds this card, unused, may not play it now."""
    name = card.name.title()
    if isinstance(card, Support):
        if bar := _bar_on_supports(state, seat):
            return bar
        if card.attribute not in (None, state.fight.fighter(seat).attribute):
            return Illegal(
                "trap-mismatch", "{name} does not match the figure's present attribute.", name=name
            )
        return None
    if card.time != state.phase:
        if card.time == "throw":
            return Illegal("out-of-time", "{name} is played before a throw.", name=name)
        if card.time == "battle":
            return Illegal("out-of-time", "{name} is played during a battle.", name=name)
        return Illegal("out-of-time", "{name} is played after a battle.", name=name)
    if card.only and not _holds(state, seat, card.only):
        return Illegal("condition-unmet", "The condition on {name} is not met.", name=name)
    return _bar_on_abilities(state)


def _bar_on_abilities(state: Layout) -> Illegal | None:
    if state.phase == "battle" and Rule.NO_ABILITIES in state.fight.rules:
        return Illegal("prohibited", "No more abilities may be played in this battle.")
    return None


def _bar_on_supports(state: Layout, seat: int) -> Illegal | None:
    if state.phase != "battle":
        return Illegal("out-of-time", "A support is played during a battle.")
    if Rule.NO_SUPPORTS in state.fight.rules:
        return Illegal("prohibited", "No supports may be played in this battle.")
    if state.fight.supported(seat):
        return Illegal("second-support", "Each player has one support in a battle.")
    return None


def _holds(state: Layout, seat: int, condition: Condition) -> bool:
    match condition:
        case Either(one, other):
            return state.fight.fighter(seat).attribute in (one, other)
        case Situation.BEHIND:
            return seat not in state.leaders()
        case Situation.THROWER:
            return seat == state.fight.thrower.seat
        case Situation.DEFENDER:
            return seat == state.fight.defender.seat
        case Situation.OWN_GATE:
            return seat == state.fight.place
        case Situation.TWO_ATTRIBUTES:
            return state.fight.fighter(seat).figure.second is not None
        case Situation.LOST:
            return seat != state.fight.winner


# What only a seal can tell


def check_secrets(view: View[Layout], move: Move) -> None:
    state, seat = view.state, view.seat
    if move.verb == "kit":
        kits.check_whole(state.rules, kits.pieces_of(move))
        check_opening(state, seat, dict(enumerate(move.secrets)))
    elif move.verb in ("throw", "play"):
        match kit_in(view).get(int(move.words[0])):
            case Figure() as figure if move.words[2:] != (figure.attribute, figure.accuracy):
                raise _false_declaration()
            case Ability() | Support() as card if refusal := objection(state, seat, card):
                raise refusal


def check_opening(state: Layout, seat: int, secrets: Mapping[int, Secret]) -> None:
    player = state.players[seat]
    opened = {slot: kits.piece_in(secret) for slot, secret in sorted(secrets.items())}
    for slot, piece in opened.items():
        if piece.kind != state.rules.kinds[slot]:
            raise Illegal(
                "wrong-slot",
                "{name} is sealed in a slot for another kind of piece.",
                name=piece.name.title(),
            )
        declared = player.declared[slot]
        if isinstance(piece, Figure) and declared not in (None, (piece.attribute, piece.accuracy)):
            raise _false_declaration()
    kits.check_so_far(state.rules, [*filter(None, player.shown), *opened.values()])
    for slot, piece in opened.items():
        played = state.playing == (seat, slot)
        if played and isinstance(piece, Playable) and (refusal := objection(state, seat, piece)):
            raise refusal
