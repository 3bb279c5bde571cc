"""The rules page of Bulbous, for each way that it is played."""

from collections.abc import Iterator

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.games.bulbous.ruleset import LAST_ROUND, RuleSet, rule_set
from bulbous_p2p.games.bulbous.scoring import COLOUR_BONUS, SHARED_MAJORITY, SOLE_MAJORITY
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.game_text import Section


def page(setup: Setup) -> list[Section]:
    rules, players = rule_set(setup), setup.players
    parts = [
        (_("The idea"), _idea(rules, players)),
        (_("The pieces"), _pieces()),
        (_("Setting up"), _setting_up(rules, players)),
        (_("A trick"), _trick(rules)),
        (_("A tie"), _tie()),
        (_("The end of a round"), _round(rules, players)),
        (_("The score"), _score(rules)),
        (_("Rulings"), _rulings(rules, players)),
        (_("Other ways to play"), _variants()),
        (_("Credit"), _credit()),
    ]
    return [Section(heading, tuple(paragraphs)) for heading, paragraphs in parts]


def _item(text: str) -> str:
    return f"- {text}"


def _idea(rules: RuleSet, players: int) -> Iterator[str]:
    yield _(
        "Bet cards face down to win tricks. Each trick that you win puts one of your bulbs on a "
        "creature. Bulbs score, and so does having the most bulbs on a creature when it is full. "
        "Cards are scarce, so win cheaply, and make the others overpay."
    )
    if len(rules.sides) < players:
        yield _(
            "Teams: your partner sits opposite you and shares your symbol, but not your hand. "
            "You each earn your own points, and the pair with more between them wins."
        )
    if players == 3:
        yield _(
            "Three players is a house rule. The colour that nobody gets stays in the box, so the "
            "deck is eight cards shorter."
        )


def _pieces() -> Iterator[str]:
    yield _item(
        _(
            "Four colours. Red (R) and yellow (Y) have the symbol Triangle. "
            "Blue (B) and green (G) have the symbol Circle."
        )
    )
    yield _item(
        _(
            "Four creatures, the Baelfungious, in each colour: a Juvenile with 1 slot, an Adult "
            "with 2, a Bailiff with 3 and a Leader with 4. A bulb in every slot completes one."
        )
    )
    yield _item(
        _(
            "34 Charm cards. Every colour runs from 3 to 9 and has a Double (x2). "
            "The last two cards are the Jokers: JC for Circle and JT for Triangle."
        )
    )


def _setting_up(rules: RuleSet, players: int) -> Iterator[str]:
    if players > 2:
        yield _("Each player owns the four creatures of one colour, and has one active at a time.")
    elif rules.book.one_active_per_colour:
        yield _("Each player owns the eight creatures of one symbol, with one active per colour.")
    else:
        yield _("Each player owns the eight creatures of one symbol, with any two of them active.")
    yield _(
        "Everyone is dealt a full hand (the limit is {limit}), and then activates creatures by "
        "moving them from their reserve to the centre. A toss picks the first Governor."
    ).format(limit=rules.hand_limit)
    if rules.book.bulbs:
        yield _(
            "Your supply of bulbs is {bulbs}. Once it is gone, a trick that you win places nothing."
        ).format(bulbs=rules.book.bulbs)


def _trick(rules: RuleSet) -> Iterator[str]:
    if rules.book.order_declared:
        yield _(
            "Every creature in the centre is contested once a round. The Governor announces the "
            "whole order before the first trick."
        )
    else:
        yield _(
            "Every creature in the centre is contested once a round. The Governor says which "
            "comes next."
        )
    yield _("The Governor goes first. On your turn, do one of these:")
    yield _item(
        _(
            "Bet: lay down as many cards as you like, faces hidden. Only their number shows. You "
            "may use cards that match the creature's colour, and the Joker that matches its symbol."
        )
    )
    yield _item(_("Swap: show one card or two, throw them away, and take new ones from the pile."))
    if rules.book.full_hand_draws:
        yield _item(_("Pass: take a card. If your hand was full, show one and throw it away."))
    else:
        yield _item(_("Pass: take a card, if your hand has room for it."))
    yield _(
        "When all have had their turn, the bets turn over. Add up each bet's numbers. A Double "
        "multiplies them by two, so R7 R6 Rx2 makes 26. A Joker beats any number."
    )
    yield _(
        "The best bet earns a bulb on the creature, whoever owns it. A trick that nobody bets on "
        "earns none. Win or lose, the cards that you bet are gone."
    )


def _tie() -> Iterator[str]:
    yield _(
        "If the best bets are level, their players get one more chance: a single card that "
        "matches the creature's colour. The highest such card takes the trick. Only its own number "
        "matters, so a Double is 0, and Jokers stay out of it."
    )
    yield _(
        "You may decline, and then you cannot win. If everyone does, the trick earns no bulb. "
        "There are 20 seconds to choose, unless the host has changed the timer."
    )


def _round(rules: RuleSet, players: int) -> Iterator[str]:
    yield _(
        "Hands fill up again only after a round that completes a creature. Any other round is "
        "dry, and you play on with what you have."
    )
    yield _(
        "The next player becomes the Governor. Whoever owns a complete creature sets it aside, "
        "bulbs and all, and activates a new one."
    )
    if players == 2 and rules.book.one_active_per_colour:
        yield _("It must be of the same colour. With none of that colour left, you go without.")
    yield _("Once someone's reserve is empty, one more round is played, and the game is over.")


def _score(rules: RuleSet) -> Iterator[str]:
    yield _item(_("Bulbs: each one that you have placed is 1 point."))
    yield _item(
        _(
            "Majority: you control a complete creature when nobody has more bulbs on it than you. "
            "That is worth {sole} if you control it alone, and {shared} if you share it."
        ).format(sole=SOLE_MAJORITY, shared=SHARED_MAJORITY)
    )
    for points, line in (
        (COLOUR_BONUS, _("Collection: {points} for controlling every colour in play.")),
        (rules.book.symbol_bonus, _("Collection: {points} for controlling both symbols.")),
        (rules.book.size_bonus, _("Collection: {points} for controlling all four sizes.")),
    ):
        if points:
            yield _item(line.format(points=points))
    yield _("Most points wins, and those who are level at the top win together.")


def _rulings(rules: RuleSet, players: int) -> Iterator[str]:
    yield _("Where the written rules are silent, this program rules as follows.")
    yield _item(_("Activations and tie-break cards are chosen at once, in secret."))
    yield _item(_("If your time runs out in a tie-break, you add no card."))
    yield _item(_("You may bet a Double by itself. It is worth 0, which beats not betting."))
    yield _item(_("Control may be shared, and it does not matter who owns the creature."))
    if rules.book.refill_from_governor:
        yield _item(
            _(
                "Each player gets all their cards before the next gets any. The deal begins at "
                "the first seat, and a refill at the Governor of the round that ended."
            )
        )
    else:
        yield _item(
            _("Each player gets all their cards before the next gets any, from the first seat on.")
        )
    yield _item(_("You see your refilled hand before you choose a new creature."))
    yield _item(
        _(
            "An empty pile is rebuilt from the discards at the moment that someone needs a card "
            "from it. So a swap can bring back the card that you threw away."
        )
    )
    if players == 2 and rules.book.one_active_per_colour:
        yield _item(
            _(
                "Running out of one colour does not bring the last round. That takes all eight "
                "of a player's creatures."
            )
        )
    elif players == 2:
        yield _item(
            _(
                "If you have two creatures to replace and only one in reserve, activate that one. "
                "The last round is then shorter."
            )
        )
    yield _item(_("No game goes beyond round {round}.").format(round=LAST_ROUND))
    if players == 2 and rules.book.bulbs:
        yield _item(
            _(
                "Once nobody has a bulb left, the score cannot change. The program then passes "
                "for everyone until the game is over."
            )
        )


def _variants() -> Iterator[str]:
    yield _("Give one of these to bulbous rules to read about it, or to play or host to try it:")
    yield _item(_("--players 2: a duel, with larger hands and two colours each."))
    yield _item(_("--players 3: a house rule, with one colour fewer."))
    yield _item(_("--teams: two against two."))
    yield _item(_("--rules revised: the later rulebook, with any of the above."))


def _credit() -> Iterator[str]:
    yield _(
        "This edition is unofficial, and the game is not ours. David Marques made its web edition "
        "({address}, CC BY 4.0). We follow its rules, with our own words, code and pictures."
    ).format(address="github.com/dferreiramarques/bulbous")
