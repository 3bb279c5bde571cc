"""The guided first game: its tosses, both players' moves, and what the guide says."""

from bulbous_p2p.engine.contract import Move
from bulbous_p2p.games.bakugan import kits, moves
from bulbous_p2p.games.bakugan.catalogue import FIGURES, PIECES
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.moves import PASS
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.i18n import N_
from bulbous_p2p.ui.tutorial import Lesson, Script

_SETUP = GAME.setup(2, first="0")
_LEARNER = kits.ready(rule_set(_SETUP))["pyra"]
_GUIDES_PIECES = "krakkon nerrow rillo deepmar lagunar barrenor certa maxima redux whirlok rivetto"
_GUIDE = kits.kit_of(PIECES[name] for name in _GUIDES_PIECES.split())
_HIT, _MISS = 0, 19


def _use(kit: Move, name: str, gate: int = 0) -> Move:
    """Place, play or throw a piece. Gates count from 1, as they do on the screen."""
    slot = kits.pieces_of(kit).index(PIECES[name])
    if name in FIGURES:
        return moves.throw(slot, FIGURES[name], gate - 1)
    return moves.place(slot) if PIECES[name].kind == "gates" else moves.play(slot)


GUIDES_MOVES = (
    *(_GUIDE, _use(_GUIDE, "lagunar"), _use(_GUIDE, "krakkon", 1)),
    *(_use(_GUIDE, "maxima"), _use(_GUIDE, "whirlok"), PASS, PASS),
    *(_use(_GUIDE, "nerrow", 2), _use(_GUIDE, "barrenor"), _use(_GUIDE, "rillo", 2)),
)

# Translators: at 80x24, `why` and `what` share four lines of 78 characters. Each starts one.
LESSONS = (
    Lesson(
        N_(
            "Welcome, brawler! Take three gates, and you win. First you pick a secret kit: "
            "figures to throw, gates to fight on, and cards to help."
        ),
        N_("Choose Pyra, the fire kit."),
        _LEARNER,
    ),
    Lesson(
        N_(
            "Each player lays a gate face down. A gate adds G-Power to whoever fights on it. "
            "Ashgard is good for fire, and best of all for Scorvan."
        ),
        N_("Place Ashgard."),
        _use(_LEARNER, "ashgard"),
    ),
    Lesson(
        N_(
            "On your turn you throw a figure. It rolls, and opens if it stands on a gate. "
            "Gate 1 is your Ashgard, but only you know that."
        ),
        N_("Throw Scorvan at gate 1."),
        _use(_LEARNER, "scorvan", 1),
    ),
    Lesson(
        N_(
            "Two rivals on one gate: a battle! The higher G wins, and you trail 660 to 720. "
            "A trap helps a figure of its own attribute, and comes back later."
        ),
        N_("Play your fire trap, Cindrap."),
        _use(_LEARNER, "cindrap"),
    ),
    Lesson(
        N_(
            "Your rival had a trap too, and you each get only one in a battle. "
            "Abilities are stronger, but each works just once in a game."
        ),
        N_("Play the ability Ardora."),
        _use(_LEARNER, "ardora"),
    ),
    Lesson(
        N_(
            "880 against 790, and your rival has passed. When you both pass in a row, "
            "the battle ends. Save your other cards for later."
        ),
        N_("Pass, and take the gate."),
        PASS,
    ),
    Lesson(
        N_(
            "Your first gate! Scorvan now rests in your used pile. Vulkarn is a giant, "
            "but giants are wild: it stands only half of the time."
        ),
        N_("Try your luck: throw Vulkarn at gate 2."),
        _use(_LEARNER, "vulkarn", 2),
    ),
    Lesson(
        N_(
            "Vulkarn stood, and your rival missed. Now make sure of your next throw. "
            "Most red abilities are played before you throw."
        ),
        N_("Play the ability Exacta."),
        _use(_LEARNER, "exacta"),
    ),
    Lesson(
        N_(
            "Two of your figures on one gate take it with no battle, as long as there is "
            "no other gate for the second one to move to."
        ),
        N_("Throw Ignavar at gate 2, beside Vulkarn."),
        _use(_LEARNER, "ignavar", 2),
    ),
    Lesson(
        N_(
            "Two gates! The field is empty, so everyone lays another. Silver Hearthen loves "
            "fire. Copper gates change a rule: Hushmere forbids abilities."
        ),
        N_("Place either gate."),
        None,
    ),
    Lesson(
        N_(
            "You had thrown all your figures, so they are back, and so is your trap. "
            "That is the whole game! One more gate wins it, and now the luck is real."
        ),
        N_("Throw any figure. Good luck!"),
        None,
    ),
)

SCRIPT = Script(_SETUP, (), GUIDES_MOVES, LESSONS, tosses=(_HIT, _HIT, _HIT, _MISS, _HIT, _HIT))
