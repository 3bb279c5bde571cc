"""The rules page of Bakugan, for each way that it is played."""

from collections.abc import Iterator

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.games.bakugan.pieces import ACCURACY, CHANCES
from bulbous_p2p.games.bakugan.ruleset import LAST_TURN, RuleSet, rule_set
from bulbous_p2p.games.bakugan.text.names import accuracy_name, percent
from bulbous_p2p.i18n import _
from bulbous_p2p.wording.game_text import Section


def page(setup: Setup) -> list[Section]:
    rules = rule_set(setup)
    parts = [
        (_("The idea"), _idea(rules)),
        (_("Your kit"), _kit(rules)),
        (_("A turn"), _turn()),
        (_("A battle"), _battle(rules)),
        (_("What stays secret"), _secrets()),
        (_("Rulings"), _rulings()),
    ]
    return [Section(heading, tuple(paragraphs)) for heading, paragraphs in parts]


def _items(*texts: str) -> Iterator[str]:
    return (f"- {text}" for text in texts)


def _idea(rules: RuleSet) -> Iterator[str]:
    yield _(
        "Throw figures at gate cards that lie face down. When two opponents stand on one gate they "
        "battle, and the higher G takes it. Gates needed to win: {gates}."
    ).format(gates=rules.gates_to_win)
    yield _("This is an unofficial implementation of the rules. All its pieces are our own.")


def _kit(rules: RuleSet) -> Iterator[str]:
    yield _(
        "Each player picks a kit in secret: a ready one, or their own. It has different figures "
        "({figures}), gates ({gates}), abilities ({abilities}) and supports ({supports}). "
        "Each piece costs points, and the budget is {budget}."
    ).format(budget=rules.budget, **{kind: len(slots) for kind, slots in rules.slots.items()})
    yield from _items(
        _(
            "A figure has a G-Power, an accuracy and an attribute: fire, water, earth, light, "
            "darkness or wind. Some have a second attribute, which a card can call on. Some are "
            "clear. Stronger figures tend to stand less often."
        ),
        _(
            "A gate gives a bonus for each attribute. Gold also favours one figure, silver has "
            "bonuses only, and copper changes a rule. A kit has equally many of each metal."
        ),
        _(
            "An ability is played once a game, at the time that it names. Red ones mostly affect "
            "throws, blue ones add G, and green ones vary. A kit has equally many of each colour."
        ),
    )
    if rules.season > 1:
        yield from _items(
            _("A trap is a support with an attribute. It adds G, or changes your attribute.")
        )
    if rules.season > 2:
        yield from _items(_("Battle gear is a support that adds G to any figure."))
    yield _("A card's text overrides these rules.")


def _turn() -> Iterator[str]:
    yield _(
        "At the start, and whenever the field is empty, everyone places a gate face down. On your "
        "turn, play any before-throw abilities, then throw an unused figure at a gate. If you have "
        "none, you first take back your used figures and supports. A toss decides where it lands:"
    )
    line = _("{accuracy}: {hit} on the chosen gate, {stray} on another, {miss} a miss.")
    for name, (hit, stray) in ACCURACY.items():
        shares = {"hit": hit, "stray": stray, "miss": CHANCES - hit - stray}
        percents = {key: percent(chances) for key, chances in shares.items()}
        yield from _items(line.format(accuracy=accuracy_name(name).capitalize(), **percents))
    yield _("What happens next depends on what it finds:")
    yield from _items(
        _("If it misses, it goes to your used pile."),
        _("On an empty gate, it stays."),
        _("With an opponent's figure, there is a battle."),
        _(
            "With your own figure, it moves to a gate of your choice where you do not stand, and "
            "battles if an opponent is there."
        ),
        _(
            "With your own figure, and no such gate to move to, you take the gate without a "
            "battle. Both figures go to your used pile."
        ),
    )


def _battle(rules: RuleSet) -> Iterator[str]:
    yield from _items(
        _(
            "A clear figure takes its opponent's attribute. If both are clear, whoever stood first "
            "chooses for both, before the gate is seen."
        ),
        _("The gate is turned over, and each figure adds the bonus for its attribute."),
        _("The two play a card or pass in turn, the thrower first, until both pass in a row."),
    )
    if rules.season > 1:
        yield from _items(
            _(
                "Each may play one support. A trap must match the figure's present attribute. If "
                "the attribute changes, the gate's bonus changes with it."
            )
        )
    yield from _items(
        _("The higher G wins. On a tie, the figure that stood first wins."),
        _(
            "The winner takes the gate. Figures and supports go to their used piles. The two may "
            "then play after-battle abilities, the thrower first."
        ),
    )


def _secrets() -> Iterator[str]:
    yield _(
        "Every piece is sealed before play, and opened only when the rules show it. A throw tells "
        "a figure's attribute and accuracy; its name and G-Power show when it stands. The winner "
        "opens their whole kit, so that everyone can check it."
    )
    yield _(
        "You are asked to play or pass even when you hold nothing playable. Otherwise the others "
        "could tell. In a game with only your own bots, that question is skipped."
    )


def _rulings() -> Iterator[str]:
    yield from _items(
        _("If all your figures are standing, you pick one up and throw it."),
        _("A throw that would roll to another gate misses if there is none."),
        _("G never falls below 0. An effect ends with the battle, unless its card says otherwise."),
        _("When cards conflict, a prohibition wins, and then the later card."),
        _("A gate that is taken without a battle is not turned over."),
        _("The points and the budget are our own addition to the rules."),
        _("With any number of players, two figures take a gate only if you stand on every other."),
        _("Only figures must differ: a kit may hold the same card twice."),
        _("After turn {turn}, the most gates win, and a tie is shared.").format(turn=LAST_TURN),
    )
