"""Random games of Bakugan, with random legal kits, one need at a time."""

from random import Random

from hypothesis import strategies as st

from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.games.contract import Decide, Illegal, Open, Over, Toss
from bulbous_p2p.games.open_game import Decided, Opened, OpenGame, Tossed
from tests.games.bakugan.scenario import kit, sort_of

setups = st.builds(
    GAME.setup,
    st.integers(2, 4),
    season=st.sampled_from("321"),
    big=st.sampled_from(["no", "no", "yes"]),
    first=st.sampled_from(["tossed", "1"]),
)
seeds = st.integers(0, 2**32)


def random_kit(setup, rng):
    """The cheapest kit, with each piece in turn swapped for any other that keeps it legal."""
    pieces = kits.pieces_of(kit("", setup))
    for slot in rng.sample(range(len(pieces)), len(pieces)):
        tried = pieces.copy()
        tried[slot] = rng.choice([p for p in PIECES.values() if sort_of(p) == sort_of(tried[slot])])
        try:
            kits.check_whole(rule_set(setup), tried)
        except Illegal:
            continue
        pieces = tried
    return kits.kit_of(pieces)


def steps(setup, seed, choose=None):
    """Yields the game and its story before each need is served, and at the end."""
    rng, game, story = Random(seed), OpenGame(GAME.start(setup)), []
    choose = choose or (lambda view: rng.choice(view.moves()))
    while True:
        yield game, story
        match need := game.state.need:
            case Over():
                return
            case Toss(bound):
                story.append(Tossed(rng.randrange(bound)))
            case Open():
                story.append(Opened())
            case Decide(seats, topic):
                made = {}
                for seat in seats:
                    move = random_kit(setup, rng) if topic == "kit" else choose(game.view(seat))
                    game.view(seat).check(move)
                    made[seat] = need.mixed(move, rng.shuffle)
                story.append(Decided(made))
        game.retell(story[-1])


def played(setup, seed, choose=None):
    *_, last = steps(setup, seed, choose)
    return last
