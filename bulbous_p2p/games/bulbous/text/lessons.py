"""The guided first game: its stacked deck, both players' moves, and what the guide says."""

from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.moves import PASS, activate, bet, swap, target, tiebreak
from bulbous_p2p.i18n import N_
from bulbous_p2p.ui.tutorial import Lesson, Script

_LEARNERS_HAND = "R3 R5 R7 Y3 Y5 Y6 Y7 Yx2 JC"
_GUIDES_HAND = "R4 R6 R8 B3 B7 B9 Y4 Y8 Y9"
_DRAWS = "R9 B4 G3 G9 B6 G5"
TOP_OF_THE_PILE: tuple[str, ...] = tuple(f"{_LEARNERS_HAND} {_GUIDES_HAND} {_DRAWS}".split())

GUIDES_MOVES = (
    *(activate("blue-2", "green-3"), bet("R4"), bet("Y8", "Y9"), bet("B3"), PASS),
    *(target("blue-2"), bet("B7", "B9"), target("red-2"), bet("R8"), tiebreak("R6")),
    *(target("yellow-3"), bet("Y4"), PASS),
)


# Translators: at 80x24, `why` and `what` share four lines of 78 characters. Each starts one.
LESSONS = (
    Lesson(
        N_(
            "Welcome! You win by putting your bulbs in the slots of creatures. "
            "You own the red and yellow ones, and two of them are in play at a time."
        ),
        N_("Activate the red with 2 slots and the yellow with 3."),
        activate("red-2", "yellow-3"),
    ),
    Lesson(
        N_(
            "Each round has one trick for every creature in the centre. You are the Governor, "
            "so you choose their order, and you act first."
        ),
        N_("Pick the Red Adult."),
        target("red-2"),
    ),
    Lesson(
        N_(
            "Bet cards of the creature's colour, face down. The highest sum wins a bulb. "
            "Your rival sees only how many cards you bet, so you can bluff."
        ),
        N_("Bet the red 7 (R7)."),
        bet("R7"),
    ),
    Lesson(
        N_("7 beat 4, so your first bulb is on the Red Adult. Both bets are gone, won or lost."),
        N_("Now pick the Yellow Bailiff."),
        target("yellow-3"),
    ),
    Lesson(
        N_(
            "A bet can have several cards, and their numbers add up. "
            "The Double (x2) doubles the sum: 3 and 6 make 9, and the Double makes that 18."
        ),
        N_("Bet Y3, Y6 and the Double (Yx2) together."),
        bet("Y3", "Y6", "Yx2"),
    ),
    Lesson(
        N_("18 beat 17, just! You can win bulbs on your rival's creatures too."),
        N_("Pick the Blue Adult."),
        target("blue-2"),
    ),
    Lesson(
        N_(
            "You have no blue, and your Joker can wait for a bigger prize. Instead of betting, "
            "you can swap one or two cards for new ones."
        ),
        N_("Swap Y5 and Y7."),
        swap("Y5", "Y7"),
    ),
    Lesson(
        N_(
            "The round's last trick is on green, and you have none. Passing draws you a card. "
            "If that takes you over the hand limit, you discard one."
        ),
        N_("Pass."),
        PASS,
    ),
    Lesson(
        N_(
            "That round was dry: no creature was completed, so nobody drew new cards. "
            "Now two cards threaten you, but a Joker beats any sum. JC plays on blue or green."
        ),
        N_("Bet your Joker (JC)."),
        bet("JC"),
    ),
    Lesson(
        N_(
            "The Blue Adult is complete, with a bulb each. One more bulb makes the Red Adult "
            "all yours. Try to win it cheaply, and keep your 9."
        ),
        N_("Bet R3 and R5."),
        bet("R3", "R5"),
    ),
    Lesson(
        N_(
            "8 against 8 is a tie! Each of you may add one more red card, in secret, and the "
            "higher one wins. At a real table this is timed."
        ),
        N_("Add the R9 that you kept."),
        tiebreak("R9"),
    ),
    Lesson(
        N_(
            "Each bulb scores 1. On a complete creature, the most bulbs scores 3 more, or 1 each "
            "when tied. You have no yellow left for this trick."
        ),
        N_("Pass, and draw a card."),
        PASS,
    ),
    Lesson(
        N_("Acting last has its perks. Nobody has bet, so even your smallest card will win."),
        N_("Steal the bulb with G3."),
        bet("G3"),
    ),
    Lesson(
        N_(
            "Your 14 points: 5 bulbs, 3 + 1 for majorities, and a bonus of 5, as those are in "
            "both symbols. Creatures were completed, so every hand was refilled."
        ),
        N_("Activate any creature to replace your Red Adult."),
        None,
    ),
    Lesson(
        N_(
            "That is the whole game! When anyone activates their last creature, that round is "
            "the last, and the highest score wins. Play on freely, or leave when you like."
        ),
        N_("Pick any creature. Good luck!"),
        None,
    ),
)

SCRIPT = Script(GAME.setup(2, symbol="triangle"), TOP_OF_THE_PILE, GUIDES_MOVES, LESSONS)
