"""The rules page of Bulbous, for each way that it is played."""

from collections.abc import Iterator

from bulbous_p2p.games.bulbous.ruleset import LAST_ROUND, RuleSet, rule_set
from bulbous_p2p.games.bulbous.scoring import COLOUR_BONUS, SHARED_MAJORITY, SOLE_MAJORITY
from bulbous_p2p.games.contract import Setup
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.voice import Section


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
            "Teams: Circle plays Triangle, and partners sit opposite each other. Everyone scores "
            "alone, and the team with the higher sum wins. You cannot see your partner's hand."
        )
    if players == 3:
        yield _(
            "Three players is a house rule. One colour, picked by a toss, is left out together "
            "with its creatures and its eight cards."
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
            "34 Charm cards: in each colour the numbers 3 to 9 and a Double (x2), "
            "and then the Circle Joker (JC) and the Triangle Joker (JT)."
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
        yield _("A round has one trick for each active creature. The Governor declares the order.")
    else:
        yield _("A round has one trick for each active creature. The Governor picks each in turn.")
    yield _("Starting with the Governor, every player does one thing:")
    yield _item(
        _(
            "Bet one or more cards face down. The others see only how many. Each card must have "
            "the creature's colour, or be the Joker of its symbol."
        )
    )
    yield _item(_("Swap: discard one or two cards face up, and draw as many."))
    if rules.book.full_hand_draws:
        yield _item(_("Pass: draw one card. If that is over the limit, discard one face up."))
    else:
        yield _item(_("Pass: draw one card, unless your hand is full."))
    yield _(
        "Then the bets turn over. A bet is worth the sum of its numbers, and twice that with the "
        "Double: 7, 6 and the Double make 26. A bet with the Joker wins outright."
    )
    yield _(
        "The best bet puts a bulb on the creature, whoever owns it. If nobody bets, nothing "
        "happens. Every card that was bet is discarded, the losers' too."
    )


def _tie() -> Iterator[str]:
    yield _(
        "Each tied player may add one card of the creature's colour, or decline. The highest "
        "added card wins, at face value: it is never doubled, a Double counts 0, and a Joker is "
        "not allowed. If nobody adds a card, no bulb is placed."
    )
    yield _("There are 20 seconds to choose, unless the host has changed the timer.")


def _round(rules: RuleSet, players: int) -> Iterator[str]:
    yield _(
        "If a creature was completed, everyone draws up to the hand limit. "
        "If none was, the round is dry, and nobody draws."
    )
    yield _(
        "The next player becomes the Governor. Complete creatures leave the centre, "
        "and their owners activate new ones."
    )
    if players == 2 and rules.book.one_active_per_colour:
        yield _("A new creature has the colour that left. If none remains, its place stays empty.")
    yield _("When anyone activates the last creature of their reserve, that round is the last.")


def _score(rules: RuleSet) -> Iterator[str]:
    yield _item(_("Bulbs: 1 for each of yours, on any creature."))
    yield _item(
        _(
            "Majority: on each complete creature, {sole} for having the most bulbs, or {shared} "
            "each if several tie. Either way you control it, whoever owns it."
        ).format(sole=SOLE_MAJORITY, shared=SHARED_MAJORITY)
    )
    for points, line in (
        (COLOUR_BONUS, _("Collection: {points} for controlling every colour in play.")),
        (rules.book.symbol_bonus, _("Collection: {points} for controlling both symbols.")),
        (rules.book.size_bonus, _("Collection: {points} for controlling all four sizes.")),
    ):
        if points:
            yield _item(line.format(points=points))
    yield _("The highest total wins. A tie is a shared win.")


def _rulings(rules: RuleSet, players: int) -> Iterator[str]:
    yield _("Where the written rules are silent, this program rules as follows.")
    yield _item(_("Activations and tie-break cards are chosen at once, in secret."))
    yield _item(_("Running out of time in a tie-break declines."))
    yield _item(_("A Double alone is a legal bet, worth 0."))
    yield _item(_("Sharing the most bulbs on a complete creature counts as controlling it."))
    if rules.book.refill_from_governor:
        yield _item(_("The deal starts with the first seat, and a refill with the Governor."))
    else:
        yield _item(_("The deal and each refill go in seat order, one player at a time."))
    yield _item(
        _("Hands refill before new creatures are chosen. No refill follows the last round.")
    )
    yield _item(
        _(
            "When a card is due and the pile is empty, the discards are shuffled into a new pile, "
            "even in the middle of a draw. Cards just swapped are among them."
        )
    )
    if players == 2 and rules.book.one_active_per_colour:
        yield _item(_("The game ends on a player's eighth creature, even if a place stood empty."))
    elif players == 2:
        yield _item(
            _("With two places and one creature left, activate it: the last round is shorter.")
        )
    yield _item(_("Round {round} is always the last.").format(round=LAST_ROUND))
