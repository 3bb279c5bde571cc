"""Bakugan over the real protocol: honest games, secrets, and cheats."""

from dataclasses import replace
from random import Random

import pytest

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.crypto.hashing import Domain
from bulbous_p2p.engine.contract import Move, Secret
from bulbous_p2p.games.bakugan import moves
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.table.bodies import Closing, Opening, bodies_of
from bulbous_p2p.table.history import history
from bulbous_p2p.table.seat import Seat
from tests.games.bakugan.playing import every_table, random_kit
from tests.games.bakugan.scenario import kit
from tests.table.crook import ANA, OLHA, CrookedTable
from tests.table.harness import Table
from tests.v1 import BODIES, parse

HONEST = "vulkarn krakkon sootle ashgard planura barrenor certa vigora redux rivetto quenchik"
DEAR = "vulkarn krakkon orogon ashgard planura barrenor dardo maxima inversa kannonix kannonix"


def sealing(names):
    return Move("kit", secrets=tuple(Secret((name,)) for name in names.split()))


def cardless(view):
    """The first move on offer that is not a card."""
    return next(move for move in view.moves() if move.verb != "play")


class Crooked(CrookedTable):
    """Olha starts, and has sealed these pieces in this order. Nobody plays a card unasked."""

    def __init__(self, names=HONEST, seed=0):
        Table.__init__(self, "bakugan", 3, seed, cardless, first=str(OLHA))
        self.crook, self.table_state = self.seats[OLHA], self.peers[OLHA].referee.state
        self.names, self.told, self._pause = names.split(), [], lambda: False
        self._may_sign = self.crook.may_sign
        self.crook.may_sign = lambda: self._may_sign() and not self._pause()
        self.until("kit")
        if names:
            self.seal(sealing(names))

    def stops(self, phase):
        """Play until Olha must open something in this phase, if only in closing."""
        here = self.table_state
        self._pause = lambda: here.kind in (Opening, Closing) and here.game.phase in (phase, "over")
        self.play_until()
        self._pause = lambda: True
        return here.game.phase == phase

    def opening(self, phase):
        assert self.stops(phase)
        return self.crook.forced_body()

    def card(self, name):
        return moves.play(self.names.index(name))


def first_of(tables):
    return next(filter(None, map(tables, range(12))))


def throwing(move, names=HONEST):
    """A table at which Olha's first throw is this one, and it stands."""

    def attempt(seed):
        table = Crooked(names, seed)
        table.until("throw")
        table.seal(move)
        return table.reaches(Opening) and table.table_state.game.turns == 1 and table

    return first_of(attempt)


def ending(kind, names):
    """A table at whose end Olha owes an `Opening`, as the winner, or else her `Closing`."""

    def attempt(seed):
        table = Crooked(names, seed)
        return table.stops("over") and table.table_state.kind is kind and table

    return first_of(attempt)


def renamed(opening, name):
    return replace(opening, seals=(replace(opening.seals[0], words=(name,)),))


def entries(table):
    found = map(parse, table.journals[0].entries)
    return sorted(found, key=lambda entry: (entry.step, entry.seat))


# Honest games


@every_table
def test_a_game_is_valid_and_its_open_record_ends_alike(setup):
    choose = make_bot("casual", "bakugan", Random(0)).choose
    table = Table("bakugan", setup.players, 1, choose, True, 2, **dict(setup.options))
    table.play_until()
    verdict = table.audit(table.journals[0].entries)
    assert (verdict.verdict, max(verdict.totals)) == ("valid", rule_set(setup).gates_to_win)
    retold = GAME.judge(GAME.record(setup, history(verdict.referee)))
    assert retold.broken is None and retold.state.need == table.referee.result


def test_the_result_is_final_though_a_loser_never_opens_their_kit():
    table = Table("bakugan", shared=True).play_until()
    kept = [it.raw for it in entries(table) if not isinstance(BODIES.decode(it.body), Closing)]
    verdict = table.audit(kept)
    assert (verdict.verdict, verdict.totals) == ("valid", table.referee.result.totals)
    assert "?" in " ".join(GAME.record(table.charter.setup, history(verdict.referee))["events"])


# Secrets


@every_table
def test_no_entry_names_a_piece_but_the_one_that_opens_it(setup):
    rng = Random(3)

    def choose(view):
        return random_kit(setup, rng) if view.state.phase == "kit" else rng.choice(view.moves())

    table = Table("bakugan", setup.players, 2, choose, True, 2, **dict(setup.options))
    table.play_until()
    named = 0
    for entry in entries(table):
        body = bodies_of(table.charter.version).decode(entry.body)
        opened = (
            {it.words[0] for it in body.seals} if isinstance(body, Opening | Closing) else set()
        )
        assert {name for name in PIECES if name.encode() in entry.raw} == opened
        named += len(opened)
    assert named > 7 * setup.players


def test_no_entrys_size_depends_on_a_sealed_piece(monkeypatch):
    """With the same tosses and order, two games differ only in cards that Olha never plays."""
    monkeypatch.setattr(Seat, "_scramble", lambda seat, secrets: None)

    def sizes(cards):
        luck = Random(4)
        monkeypatch.setattr(Domain, "below", lambda domain, bound, toss: luck.randrange(bound))

        def choose(view):
            if view.state.phase == "kit":
                return kit(cards if view.seat == OLHA else "")
            return cardless(view)

        table = Table("bakugan", 3, choose=choose, shared=True).play_until()
        assert OLHA not in table.referee.result.winners
        return [(it.step, it.seat, len(it.raw)) for it in entries(table)]

    short, long = sizes("dardo fortis muta vapork"), sizes("turbula profunda silentia kannonix")
    assert short[:-1] == long[:-1]
    assert short[-1][2] < long[-1][2]  # her closing entry, which opens them


def test_equal_kits_are_sealed_apart_and_in_an_order_that_nobody_can_guess():
    orders, seals = set(), []
    for seed in range(6):
        table = Table("bakugan", 2, seed, lambda view: kit("rivetto rivetto"), shared=True)
        table.play_until(lambda referee: referee.state.game.phase != "kit")
        seals += [seal.commitment for own in table.referee.state.seals for seal in own]
        for seat in table.seats:
            own = moves.kit_in(seat.view())
            assert tuple(piece.kind for piece in own.values()) == seat.view().state.rules.kinds
            orders.add(tuple(own.values()))
    assert len(set(seals)) == len(seals) == 6 * 2 * 11
    assert len(orders) >= 10
    assert all(len({order[slot] for order in orders}) > 1 for slot in range(9))


# Cheats


def test_a_figure_that_was_not_sealed():
    table = Crooked()
    table.tell(ANA, renamed(table.opening("roll"), "magmaul"))
    assert table.offence() == "opening-mismatch"


def test_an_ability_that_was_not_sealed():
    table = Crooked()
    table.until("throw")
    table.seal(table.card("certa"))
    table.tell(ANA, renamed(table.opening("throw"), "exacta"))
    assert table.offence() == "opening-mismatch"


def test_a_gate_changed_while_it_lay_face_down():
    table = first_of(lambda seed: (it := Crooked(seed=seed)).stops("gate") and it)
    table.tell(ANA, renamed(table.crook.forced_body(), "forgia"))
    assert table.offence() == "opening-mismatch"


@pytest.mark.parametrize(
    ("topic", "move", "code"),
    [
        ("place", moves.place(0), "piece-not-available"),
        ("throw", moves.play(11), "piece-not-available"),
        ("throw", moves.play(9), "out-of-time"),
        ("throw", moves.throw(0, PIECES["vulkarn"], 3), "no-such-gate"),
        ("throw", Move("throw", ("0", "0", "fire", "perfect")), "false-declaration"),
        ("throw", moves.PASS, "wrong-move"),
        ("throw", replace(moves.play(6), secrets=(Secret(("maxima",)),)), "wrong-move"),
    ],
)
def test_a_move_that_anyone_can_see_is_illegal(topic, move, code):
    table = Crooked()
    table.until(topic)
    table.play(move)
    assert table.offence() == code


def test_a_kit_with_one_piece_more():
    table = Crooked("")
    table.play(sealing(f"{HONEST} kannonix"))
    assert table.offence() == "kit-count"


@pytest.mark.parametrize(
    ("sealed", "code"), [("dragon", "unknown-piece"), ("maxima", "wrong-slot")]
)
def test_a_seal_that_holds_no_figure(sealed, code):
    table = throwing(moves.throw(0, PIECES["vulkarn"], 0), HONEST.replace("vulkarn", sealed))
    table.tell(ANA, table.crook.forced_body())
    assert table.offence() == code


def test_a_false_declaration_is_caught_when_the_figure_stands():
    table = throwing(Move("throw", ("0", "0", "fire", "sure")))
    table.tell(ANA, table.crook.forced_body())
    assert table.offence() == "false-declaration"


def test_an_ability_out_of_its_time():
    table = Crooked()
    table.until("throw")
    table.seal(table.card("vigora"))
    table.tell(ANA, table.opening("throw"))
    assert table.offence() == "out-of-time"


def test_an_ability_used_twice():
    table = Crooked()
    table.until("throw")
    table.seal(table.card("certa"))
    table.until("throw")
    table.play(table.card("certa"))
    assert table.offence() == "ability-twice"


def test_a_winners_kit_over_budget_leaves_the_game_without_a_result():
    table = ending(Opening, DEAR)
    table.tell(ANA, table.crook.forced_body())
    assert table.offence() == "kit-over-budget"
    assert not any(verdict.totals for verdict in table.verdicts())


def test_a_losers_kit_over_budget_is_caught_in_closing_and_the_result_stands():
    table = ending(Closing, DEAR.replace("vulkarn krakkon", "sootle rillo"))
    table.tell(ANA, table.crook.forced_body())
    table.deliver()
    for verdict in table.verdicts():
        assert (verdict.offence.seat, verdict.offence.code) == (OLHA, "kit-over-budget")
        assert verdict.totals == table.referee.result.totals
