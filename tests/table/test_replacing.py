"""A seat is replaced, and the stayers keep their cards. `tools.replacements` tries every step."""

import random
from dataclasses import replace

import pytest

from bulbous_p2p import api
from bulbous_p2p.audit import narrative, report, results, summary
from bulbous_p2p.audit.export import open_record
from bulbous_p2p.audit.scoring import judge
from bulbous_p2p.crypto import shares
from bulbous_p2p.crypto.cards import multiple_face
from bulbous_p2p.crypto.group import ZERO, G, total
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Deal, Decide, Open, Over, Shuffle, Toss
from bulbous_p2p.engine.open_game import (
    Conceded,
    Dealt,
    Decided,
    Opened,
    OpenGame,
    Replaced,
    Shuffled,
    Tossed,
)
from bulbous_p2p.games.bulbous.pieces import DECK
from bulbous_p2p.store import transcript
from bulbous_p2p.table import versions
from bulbous_p2p.table.bodies import Key, Unlocking, bodies_of
from bulbous_p2p.table.offences import Forbidden
from tests.table.departures import Departures, check_ending, replace_at
from tools.replacements import SETUPS


def served(game, rng):
    """A way to meet the game's need."""
    match need := game.state.need:
        case Toss(bound):
            return Tossed(rng.randrange(bound))
        case Shuffle():
            return Shuffled()
        case Deal(to):
            return Dealt(tuple(rng.sample(game.pile, len(to))))
        case Open():
            return Opened()
        case Decide(seats):
            return Decided({seat: rng.choice(game.view(seat).moves()) for seat in seats})
    raise AssertionError(need)


def held_by(game, seat):
    return [*game.hands[seat], *(card for it in game.seals[seat].values() for card in it.cards)]


@pytest.mark.parametrize("name", SETUPS)
def test_the_rules_and_the_open_record_bear_a_departure_at_any_need(name):
    kind, players, options = SETUPS[name]
    rules, rng = registry.find(kind), random.Random(name)
    setup, needs = rules.setup(players, **options), set()
    for run in range(6):
        game, history = OpenGame(rules.start(setup)), []
        while not isinstance(game.state.need, Over):
            if history and game.state.can_continue() and rng.random() < 0.1:
                needs.add(type(game.state.need))
                seats = sorted(rng.sample(range(players), rng.randint(1, players - 1)))
                pool = game.pile + [card for seat in seats for card in held_by(game, seat)]
                cards = iter(rng.sample(pool, len(pool)))
                hands = {it: tuple(next(cards) for _ in held_by(game, it)) for it in seats}
                resigns = run == 0 and len(history) > 20
                history.append(Conceded((0,)) if resigns else Replaced(hands))
            else:
                history.append(served(game, rng))
            game.resolve(history[-1])
        judged = judge(rules.record(setup, history))
        assert (judged.broken, judged.state.need) == (None, game.state.need)
    assert needs >= {Decide, Open}


def with_a_bet_face_down(referee):
    return 1 in referee.state.game.bets and len(referee.state.game.bets) > 1


@pytest.fixture(scope="module")
def replaced():
    """Rui has gone while his bet and another lay face down. The game is played to its end."""
    table = Departures()
    assert replace_at(table, table.run_to(with_a_bet_face_down).referee.step, leaver=1)
    return table, check_ending(table)


def test_every_reader_of_a_transcript_follows_the_replacement(replaced):
    table, verdict = replaced
    bot = verdict.finishers[1]
    assert verdict.players == ("Ana", "Rui", "Olha") and bot.startswith("Bot")
    assert f"{bot} took the seat of Rui" in "\n".join(summary.in_full(verdict))

    before, after = "\n".join(narrative.narrative_lines(verdict)).split(f"{bot} takes the seat of ")
    assert bot not in before and f"{bot} holds" in after and "Rui holds" not in after
    page = report.article("game.bulb", verdict, judge=False)
    assert page.index(">Rui</bdi></dt>") < page.index(f">{bot}</bdi></dt>")

    events = open_record(verdict)["events"]
    assert [it.split()[:2] for it in events if "sealed" in it or "replace" in it] == [
        ["1", "sealed"],
        ["replace", "1"],
    ]
    assert results.result_of(verdict).seats[1].outcome == "replaced"
    audit = api.audit(transcript.to_bytes(table.charter, table.entries))
    assert [(it["seat"], it["by"]) for it in audit.replaced] == [(1, bot)]
    assert list(audit.walk())[-1].totals == verdict.totals


def test_the_verdict_owes_nothing_to_the_order_of_the_file(replaced):
    table, verdict = replaced
    assert table.audit(random.Random(0).sample(table.entries, len(table.entries))) == verdict


@pytest.mark.parametrize("step", [1, 2, 4, 6])
def test_a_seat_can_go_before_the_first_cards_are_dealt(step):
    assert replace_at(Departures(), step, leaver=step % 3)


def test_a_newcomer_can_go_before_it_has_been_dealt_its_cards():
    table = Departures().run_to(with_a_bet_face_down)
    size, hands = len(table.hand_of(1)), [table.hand_of(0), table.hand_of(2)]
    first = table.replace(1)
    table.run_to(lambda it: it.charter == first and it.state.kind is Unlocking)
    table.rebuild(table.replace(1))
    assert (len(table.hand_of(1)), [table.hand_of(0), table.hand_of(2)]) == (size, hands)


# What the others can read


def faces_of(table):
    return {table.charter.version.face(number): card for number, card in enumerate(DECK, 1)}


def test_with_every_other_secret_a_stayers_hand_and_the_new_pile_stay_hidden():
    table = Departures().run_to(with_a_bet_face_down)
    absent = table.key_of(1)
    table.rebuild(table.replace(1))
    deck, file, faces = table.referee.state.deck, b"".join(table.entries), faces_of(table)

    def readings(card, key):
        """Given a key, and perhaps one more share from the file."""
        rest = card.B - key @ card.A
        return {
            name for point, name in faces.items() if rest == point or (rest - point).raw in file
        }

    ana, bot, olha = map(table.key_of, range(3))
    keys = [ZERO, ana, bot, absent, ana + bot, ana + absent, ana + bot + absent]
    held = [deck.dealt[place].masked for place, seat in deck.held.items() if seat == 2]
    assert not any(readings(card, key) for card in (*held, *deck.pile[:3]) for key in keys)
    assert sorted(name for card in held for name in readings(card, olha)) == table.hand_of(2)
    assert all(readings(card, ana + bot + olha) for card in deck.pile[:3])


def hand_from_tags(table):
    """If card m is mG, its tag is mZ, where Z is the sum of what each seat has published."""
    charter = table.replace(1)
    table.run_to(lambda it: it.charter == charter and it.state.kind is Unlocking)
    deck, log = table.referee.state.deck, table.referee.log
    Z = total(bodies_of(charter.version).decode(it.body).Z for it in log[-2].values())
    published = table.seat(2).forced_body().shares[len(deck.pile) :]
    blinded = zip(deck._blinded[len(deck.pile) :], deck.held.values(), strict=True)
    cards = (card for card, holder in blinded if holder == 2)
    tags = {card.B - share for card, share in zip(cards, published, strict=True)}
    multiples = (total([Z] * number) for number in range(1, len(DECK) + 1))
    return sorted(card for card, it in zip(DECK, multiples, strict=True) if it in tags)


def test_the_tags_give_a_hand_away_only_if_the_faces_are_multiples_of_g(monkeypatch):
    assert hand_from_tags(Departures().run_to(with_a_bet_face_down)) == []

    weak = replace(versions.V2, face=multiple_face)
    monkeypatch.setitem(versions.VERSIONS, 2, weak)
    table = Departures().run_to(with_a_bet_face_down)
    assert hand_from_tags(table) == table.hand_of(2) != []


def test_a_newcomer_cannot_choose_its_key_to_cancel_the_stayers():
    """Without the proof, the joint key would be one whose secret the newcomer alone knows."""
    table = Departures().run_to(with_a_bet_face_down)
    state = table.present[0].tables.referees[table.replace(1).table_id].state
    seed, ctx = Seed(bytes(32)), state.key_contexts[1]
    secret = seed.key(ctx)
    rogue = secret @ G - state.deck.keys[0] - state.deck.keys[2]
    body = Key(seed.commitment(ctx), rogue, shares.prove_key(seed, ctx, secret), 0)
    with pytest.raises(Forbidden, match="bad-key-proof"):
        state.check(1, bodies_of(state.charter.version).encode(body))

    deck = state.deck.copy()
    deck.lock([deck.keys[0], rogue, deck.keys[2]])
    assert deck.joint_key == secret @ G
