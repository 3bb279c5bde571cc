"""Random games of Bakugan, with random legal kits, one need at a time."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import strategies as st

from bulbous_p2p.engine.contract import Decide, Illegal, Open, Over, Secret, Toss
from bulbous_p2p.engine.open_game import Decided, Opened, OpenGame, Tossed
from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.ruleset import rule_set
from tests.games.bakugan.scenario import kit, sort_of

setups = st.builds(
    GAME.setup,
    st.integers(2, 4),
    season=st.sampled_from("321"),
    big=st.sampled_from(["no", "no", "yes"]),
    first=st.sampled_from(["tossed", "1"]),
)
TABLES = {
    "2": GAME.setup(2),
    "3-season-2": GAME.setup(3, season="2"),
    "4-season-1": GAME.setup(4, season="1"),
    "2-big": GAME.setup(2, big="yes"),
}
every_table = pytest.mark.parametrize("setup", TABLES.values(), ids=TABLES)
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
    rng, game, history = Random(seed), OpenGame(GAME.start(setup)), []
    choose = choose or (lambda view: rng.choice(view.moves()))
    while True:
        yield game, history
        match need := game.state.need:
            case Over():
                return
            case Toss(bound):
                history.append(Tossed(rng.randrange(bound)))
            case Open():
                history.append(Opened())
            case Decide(seats, topic):
                made = {}
                for seat in seats:
                    move = random_kit(setup, rng) if topic == "kit" else choose(game.view(seat))
                    game.view(seat).check(move)
                    made[seat] = need.mixed(move, rng.shuffle)
                history.append(Decided(made))
        game.resolve(history[-1])


def played(setup, seed, choose=None):
    *_, last = steps(setup, seed, choose)
    return last


def twin(game, history, seat, rng):
    """The same game, but for the pieces that are still sealed from a seat."""
    state = game.state

    def another(owner, slot, secret):
        if owner == seat or slot not in game.seals[owner]:
            return secret
        alike = [p for p in PIECES.values() if p.kind == state.rules.kinds[slot]]
        if declared := state.players[owner].declared[slot]:
            alike = [figure for figure in alike if (figure.attribute, figure.accuracy) == declared]
        return Secret((rng.choice([p.name for p in alike if (p.name,) != secret.words]),))

    kits_sealed = {
        owner: replace(move, secrets=tuple(another(owner, *it) for it in enumerate(move.secrets)))
        for owner, move in history[0].moves.items()
    }
    other = OpenGame(GAME.start(state.setup))
    for resolution in (Decided(kits_sealed), *history[1:]):
        other.resolve(resolution)
    return other


def decisions(setup, seed, choose=None):
    """Yields the game, its story and a seat that must decide, once the kits are sealed."""
    for game, history in steps(setup, seed, choose):
        if history and isinstance(need := game.state.need, Decide):
            yield game, history, need.seats[-1]
