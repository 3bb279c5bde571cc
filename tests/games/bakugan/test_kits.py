"""The catalogue, the options and the rules of a kit."""

from copy import deepcopy
from itertools import product

import pytest

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal, Move, Secret
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.games.bakugan import catalogue, kits
from bulbous_p2p.games.bakugan.catalogue import ABILITIES, FIGURES, GATES, PIECES, SUPPORTS
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kit_files import from_parts, parts_of
from bulbous_p2p.games.bakugan.kits import ready as ready_kits
from bulbous_p2p.games.bakugan.pieces import ACCURACY, ATTRIBUTES
from bulbous_p2p.games.bakugan.prices import PRICE_LISTS
from bulbous_p2p.games.bakugan.ruleset import rule_set
from tests.games.bakugan.scenario import FILLERS, kit, refused

SETUPS = [GAME.setup(season=s, big=big) for s, big in product("123", ("no", "yes"))]
FIRST = GAME.setup_at(1, 2, {})


def seal(names, **options):
    view = OpenGame(GAME.start(GAME.setup(**options))).view(0)
    view.check(Move("kit", secrets=tuple(Secret((name,)) for name in names)))


def changed(**replacements):
    return [replacements.get(name, name) for name in FILLERS[:11]]


def test_the_catalogue_of_revision_1_never_changes():
    digest = "9bcc831ea83c89d4abae0753fbc9398473d11e2467f524e18908355ec0cee6cc"
    assert FIRST.option("catalogue") == catalogue.DIGEST == digest


@pytest.mark.parametrize("revision", GAME.revisions)
def test_each_revision_prices_every_piece_under_the_hash_that_it_declares(revision):
    prices = PRICE_LISTS[revision]
    assert GAME.setup_at(revision, 2, {}).option("catalogue") == prices.digest
    assert prices.points.keys() == PIECES.keys()
    assert catalogue.read_data("prices-2.toml")["catalogue"] == catalogue.DIGEST


def test_of_two_figures_that_differ_only_in_g_the_stronger_costs_more():
    rules = rule_set(GAME.setup())
    plain = sorted((f for f in FIGURES.values() if not f.second), key=lambda f: f.g)
    for declared in product((*ATTRIBUTES, "clear"), ACCURACY):
        prices = [rules.price(f) for f in plain if (f.attribute, f.accuracy) == declared]
        assert prices == sorted(set(prices))


def test_the_kit_that_broke_revision_1_is_legal_only_there():
    names = "tuffa dolmar pebbix cragmoor mesara hushmere impeto maxima nullia quarrix quarrix"
    pieces = [PIECES[name] for name in names.split()]
    kits.check_whole(rule_set(FIRST), pieces)
    with refused("kit-over-budget"):
        kits.check_whole(rule_set(GAME.setup()), pieces)


@pytest.mark.parametrize("setup", SETUPS)
def test_a_saved_copy_of_a_ready_kit_of_revision_1_is_still_legal(setup):
    first = rule_set(registry.at_revision(setup, 1))
    for move in ready_kits(first).values():
        for rules in (first, rule_set(setup)):
            kits.check_whole(rules, kits.pieces_of(move))


def test_the_catalogue_has_enough_of_everything():
    for declared in product((*ATTRIBUTES, "clear"), ACCURACY):
        assert len({f.g for f in FIGURES.values() if (f.attribute, f.accuracy) == declared}) >= 3
    assert sum(bool(figure.second) for figure in FIGURES.values()) == 6
    assert (len(FIGURES), len(GATES), len(ABILITIES), len(SUPPORTS)) == (69, 25, 27, 15)


def test_stronger_figures_tend_to_stand_less_often():
    powers = [[f.g for f in FIGURES.values() if f.accuracy == name] for name in ACCURACY]
    sure, fair, wild = (sum(alike) / len(alike) for alike in powers)
    assert sure < fair < wild


@pytest.mark.parametrize(
    ("kind", "name", "change", "fault"),
    [
        ("figures", "sootle", {"attribute": "ice"}, "sootle: unknown attribute"),
        ("figures", "sootle", {"g": 380}, "sure fire throw would give G-Power away"),
        ("figures", "sootle", {"g": "340"}, "whole number"),
        ("figures", "sootle", {"points": -1}, "whole number"),
        ("figures", "sootle", {"second": "fire"}, "two of the six"),
        ("figures", "sootle", {"weight": 3}, "sootle: .*weight"),
        ("gates", "ashgard", {"effects": ["favour nobody 10"]}, "no known figure"),
        ("gates", "ashgard", {"effects": ["lowest-wins"]}, "not for such a piece"),
        ("gates", "planura", {"effects": ["lowest-wins"]}, "no text"),
        ("gates", "planura", {"bonuses": [1, 2]}, "six bonuses"),
        ("abilities", "certa", {"effects": ["boost 10"]}, "not for such a piece"),
        ("abilities", "certa", {"effects": ["win"]}, "unknown effect"),
        ("abilities", "certa", {"only": "defender"}, "no battle has begun"),
        ("abilities", "vigora", {"only": "lost"}, "no battle is lost"),
        ("abilities", "vigora", {"effects": ["shift"]}, "shift needs two"),
        ("supports", "rivetto", {"effects": ["become fire"]}, "not for such a piece"),
        ("supports", "sootle", {"points": 1, "effects": ["boost 1"]}, "name is taken"),
    ],
)
def test_a_faulty_catalogue_does_not_load(kind, name, change, fault):
    data = deepcopy(catalogue.DATA)
    data[kind].setdefault(name, {}).update(change)
    with pytest.raises(ValueError, match=fault):
        catalogue.load(data)
    assert catalogue.digest(data) != catalogue.DIGEST


def test_the_default_is_two_players_in_season_3_with_this_catalogue():
    setup = registry.find("bakugan").setup()
    assert setup.players == 2
    assert dict(setup.options) == {
        "big": "no",
        "catalogue": PRICE_LISTS[2].digest,
        "first": "tossed",
        "season": "3",
    }


@pytest.mark.parametrize(
    "options",
    [{"players": 1}, {"players": 5}, {"season": "4"}, {"big": "1"}, {"first": "2"}, {"teams": ""}],
)
def test_a_setup_that_makes_no_sense_is_refused(options):
    with refused("bad-setup"):
        GAME.setup(**options)


def test_another_catalogue_is_refused():
    with refused("unknown-revision"):
        GAME.setup(catalogue="0" * 64)


def test_seasons_add_supports_and_the_big_game_doubles_every_count():
    assert [GAME.start(setup).need.mix for setup in SETUPS] == [
        (3, 3, 3),
        (6, 6, 6),
        (3, 3, 3, 1),
        (6, 6, 6, 2),
        (3, 3, 3, 2),
        (6, 6, 6, 4),
    ]
    first = [registry.at_revision(setup, 1) for setup in SETUPS]
    assert [rule_set(setup).budget for setup in first] == [24, 48, 26, 52, 28, 56]


@pytest.mark.parametrize("setup", SETUPS)
def test_the_six_ready_kits_are_legal_in_every_game(setup):
    ready = ready_kits(rule_set(setup))
    assert len(set(ready.values())) == 6
    for move in ready.values():
        OpenGame(GAME.start(setup)).view(0).check(move)
        assert from_parts(rule_set(setup), parts_of(move)) == move


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("kit-count", FILLERS[:10]),
        ("kit-count", changed(rivetto="wispa")),
        ("kit-figure-twice", changed(rillo="sootle")),
        ("kit-metals", changed(planura="forgia")),
        ("kit-colours", changed(vigora="exacta")),
        ("kit-over-budget", changed(sootle="vulkarn", rillo="krakkon", nullia="inversa")),
        ("unknown-piece", changed(sootle="dragon")),
        ("wrong-slot", changed(sootle="ashgard", ashgard="sootle")),
    ],
)
def test_an_illegal_kit_is_refused_before_it_is_sealed(code, names):
    with refused(code):
        seal(names)


def test_a_kit_may_cost_the_whole_budget():
    names = changed(sootle="vulkarn", rillo="krakkon", pebbix="loamer", rivetto="gauntlor")
    assert rule_set(FIRST).cost(PIECES[name] for name in names) == 28
    kits.check_whole(rule_set(FIRST), [PIECES[name] for name in names])
    with refused("kit-over-budget"):
        kits.check_whole(rule_set(FIRST), [PIECES[name] for name in (*names[:-1], "kannonix")])


def test_season_2_takes_a_trap_and_season_3_any_mix():
    seal(FILLERS[:10], season="2")
    with refused("kit-gear"):
        seal([*FILLERS[:9], "rivetto"], season="2")
    seal(changed(quenchik="rivetto"))
    seal(changed(rivetto="cindrap"))


def test_a_misspelt_piece_gets_a_suggestion():
    with pytest.raises(Illegal, match=r"Did you mean Scorvan\?"):
        kits.named("skorvan")


def test_each_opening_is_checked_against_what_was_opened_before():
    game = OpenGame(GAME.start(GAME.setup()))
    game.decide({0: kit(), 1: kit()})
    game.state.players[0].shown = (PIECES["sootle"], *[None] * 10)
    game.state.check_opening(0, {1: Secret(("rillo",))})
    with refused("kit-figure-twice"):
        game.state.check_opening(0, {1: Secret(("sootle",))})
