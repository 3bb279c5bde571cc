"""The games that are frozen: whole ones, spoilt copies, and one cheat for each offence code."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

from bulbous_p2p.audit.summary import as_json
from bulbous_p2p.audit.verdict import audit_bytes
from bulbous_p2p.store import transcript
from bulbous_p2p.table.bodies import Closing
from tests.audit.games import played, two_results
from tests.table import test_cheats as cheats
from tests.table.crook import RUI, CrookedTable
from tests.v1 import BODIES
from tools.vectors import continuations

_FIELDS = "verdict", "table", "head", "totals", "winners", "seat", "step", "offence", "waiting_for"
_FIELDS_2 = "date", "resigned", "replaced", "rated"


def expectation(data: bytes) -> dict[str, Any]:
    """What the specification fixes of an audit's output."""
    found = as_json(audit_bytes(data))
    names = _FIELDS + _FIELDS_2 if found.get("protocol") == 2 else _FIELDS
    return {name: found[name] for name in names if found.get(name) is not None}


def _whole(game: str, players: int, seed: int = 0, **options: str) -> Callable[[], bytes]:
    return lambda: played(game, players, seed, **options).file()


def _first_steps(count: int) -> bytes:
    return played().file(played().before(count))


def _reordered() -> bytes:
    entries = played().before(12)
    return played().file([*reversed(entries), *entries[:3]])


def _altered() -> bytes:
    data = bytearray(_first_steps(12))
    data[-70] ^= 1
    return bytes(data)


def _without_a_seed(game: str) -> bytes:
    return played(game).file(played(game).entries[:-1])


def _endings(case: str) -> bytes:
    """Two endings that differ in the nonce of a loser's last proof, and one with other totals."""
    game, other, bettors, (first, second) = two_results()
    low, high = sorted((game, game.reopened(bettors[0])), key=lambda it: it.head)
    agreeing = low.closed_by(first) + high.closed_by(second)
    [closing] = game.of_kind(Closing, second)
    too_late = game.sign(second, closing.step + 1, game.head, BODIES.decode(closing.body))
    entries = {
        "agree": agreeing,
        "agree-most-signed": low.closed_by(bettors[0]) + high.closed_by(first),
        "settled": game.closed_by(*bettors) + other.closed_by(first, second),
        "settled-two-of-three": agreeing + other.closed_by(*bettors),
        "unsettled": game.closed_by(first) + other.closed_by(second),
        "unsettled-wrong-step": [*game.closed_by(first), too_late, *other.unclosed],
    }[case]
    return game.file(list(dict.fromkeys(entries)))


_ENDINGS = (
    "agree",
    "agree-most-signed",
    "settled",
    "settled-two-of-three",
    "unsettled",
    "unsettled-wrong-step",
)


def _cheat(history: Callable[..., None]) -> bytes:
    """Rui's transcript, at the end of one of the tests of the catalogue."""
    real = CrookedTable.offence
    with patch.object(CrookedTable, "offence", autospec=True, side_effect=real) as offence:
        history(*(CrookedTable() for _table in inspect.signature(history).parameters))
    [table] = offence.call_args.args
    return transcript.to_bytes(table.charter, table.journals[RUI].entries)


_CHEATS = {
    "bad-activation": cheats.test_a_rivals_creature_activated,
    "bad-key-proof": cheats.test_a_rogue_key_that_cancels_the_others,
    "bad-share": cheats.test_a_share_with_a_point_of_small_order_hidden_in_it,
    "bad-shuffle": cheats.test_a_deck_with_a_card_duplicated_under_another_mask,
    "card-not-held": cheats.test_a_card_from_a_rivals_hand,
    "card-twice": cheats.test_a_card_played_again_on_a_later_turn,
    "equivocation": cheats.test_one_move_to_ana_and_another_to_rui,
    "equivocation-after-the-end": cheats.test_a_conflict_signed_after_the_end,
    "malformed": cheats.test_a_legal_move_in_another_encoding,
    "opening-mismatch": cheats.test_a_bet_changed_after_it_was_sealed,
    "out-of-turn": cheats.test_a_move_out_of_turn,
    "shuffle-not-from-seed": cheats.test_a_sound_shuffle_that_does_not_come_from_the_seed,
    "toss-mismatch": cheats.test_a_toss_biased_after_seeing_the_other_nonces,
    "wrong-colour": cheats.test_an_off_colour_bet,
    "wrong-kind": cheats.test_a_nonce_in_place_of_the_pledge,
    "wrong-seed": cheats.test_a_wrong_seed,
}

TRANSCRIPTS: dict[str, Callable[[], bytes]] = {
    "valid-classic-2": _whole("bulbous", 2),
    "valid-classic-3": _whole("bulbous", 3),
    "valid-classic-4": _whole("bulbous", 4),
    "valid-revised-2": _whole("bulbous", 2, 0, rules="revised", symbol="circle"),
    "valid-revised-teams": _whole("bulbous", 4, rules="revised", teams="yes"),
    "valid-bakugan-2": _whole("bakugan", 2),
    "valid-bakugan-3-season-2": _whole("bakugan", 3, season="2"),
    "valid-bakugan-4-big": _whole("bakugan", 4, big="yes"),
    "valid-bakugan-revision-2": lambda: played("bakugan", 2, protocol=2).file(),
    "valid-seed-withheld": partial(_without_a_seed, "bakugan"),
    "valid-classic-seed-withheld": partial(_without_a_seed, "bulbous"),
    "unfinished-no-entry": partial(_first_steps, 0),
    "unfinished-torn": lambda: _first_steps(12)[:-10],
    "unfinished-reordered": _reordered,
    "damaged-altered": _altered,
    "damaged-junk": lambda: _first_steps(12) + b"not a record",
    "damaged-unknown-format": lambda: _first_steps(2).replace(b"\n\0\1", b"\n\xff\xff", 1),
    **{f"cheated-{name}": partial(_cheat, history) for name, history in _CHEATS.items()},
    **{f"cheated-endings-{case}": partial(_endings, case) for case in _ENDINGS},
    **continuations.TRANSCRIPTS,
}
