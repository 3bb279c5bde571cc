"""The specification and the manual of Bakugan agree with the game."""

import json
import re
import tomllib
from hashlib import sha256

from bulbous_p2p.engine.contract import Decide, Open, Over, Toss
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.games.bakugan.game import GAME
from bulbous_p2p.games.bakugan.kit_files import kit_move
from bulbous_p2p.games.bakugan.ruleset import rule_set
from bulbous_p2p.table.codec import encode
from tests.games.bakugan.playing import steps
from tests.games.bakugan.second_referee import DATA, ROOT, Referee
from tests.games.bakugan.test_properties import games

SPECIFICATION = (ROOT / "protocol/bakugan.md").read_text("utf-8")
MANUAL = (ROOT / "docs/bakugan.md").read_text("utf-8")


def blocks(page, language=""):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page, re.S | re.M)
    return [text for tag, text in found if tag == language]


@games(60)
def test_a_referee_written_from_the_specification_has_the_same_needs_and_totals(setup, seed):
    second = Referee(setup.players, **dict(setup.options))
    course, served = second.course(), None
    for game, history in steps(setup, seed):
        match served:
            case Toss():
                answer = history[-1].value
            case Decide():
                answer = {seat: (it.verb, *it.words) for seat, it in history[-1].moves.items()}
            case Open(slots):
                answer = [history[0].moves[seat].secrets[slot].words[0] for seat, slot in slots]
            case _:
                answer = None
        match served := game.state.need:
            case Toss(bound):
                assert course.send(answer) == ("toss", bound)
            case Decide(seats, topic):
                assert course.send(answer) == ("decide", seats, topic)
            case Open(slots):
                assert course.send(answer) == ("open", slots)
            case Over(totals, winners):
                assert course.send(answer) == ("over", totals, winners)
        for event in game.state.log[-2:]:
            if isinstance(event, events.BattleEnded):
                assert second.totals == {side.seat: side.total for side in event.sums}
        for seat, player in enumerate(game.state.players) if isinstance(served, Decide) else ():
            assert second.unused[seat] == player.unused


def test_the_setups_bytes_and_the_catalogues_hash():
    setup, digests = blocks(SPECIFICATION)
    assert bytes.fromhex(setup) == encode(GAME.setup_at(1, 2, {}))
    prices = tomllib.loads((ROOT / "bulbous_p2p/games/bakugan/prices-2.toml").read_text("utf-8"))
    for data, line in zip((DATA, prices), digests.splitlines(), strict=True):
        text = json.dumps(data, sort_keys=True, separators=(",", ":"))
        digest = sha256(f"bulbous/bakugan/catalogue/1\n{text}".encode()).hexdigest()
        assert line.split()[-1] == digest


def test_the_table_of_slots():
    rows = re.findall(r"^\| `(no|yes)` \| `(\d)` \| (.*) \|$", SPECIFICATION, re.M)
    assert len(rows) == 6
    for big, season, row in rows:
        first, rules = (
            rule_set(GAME.setup_at(n, 2, {"big": big, "season": season})) for n in (1, 2)
        )
        ends = (sorted({*slots[:1], *slots[-1:]}) for slots in rules.slots.values())
        cells = [" to ".join(map(str, pair)) or "none" for pair in ends]
        cells += map(str, (len(rules.kinds), first.budget, rules.budget, rules.gates_to_win))
        assert row.split(" | ") == cells


def test_every_offence_code_is_specified():
    folder = ROOT / "bulbous_p2p/games/bakugan"
    source = "".join((folder / name).read_text("utf-8") for name in ("moves.py", "kits.py"))
    raised = set(re.findall(r'Illegal\(\s*"([a-z-]+)"', source))
    listed = set(re.findall(r"\| `([a-z-]+)` \|$", SPECIFICATION, re.M))
    assert listed == raised - {"piece-not-sealed"}  # only a record or a person names a piece


def test_the_manuals_kit_file_and_record(tmp_path):
    [kit], [record] = blocks(MANUAL, "toml"), blocks(MANUAL, "json")
    (tmp_path / "kit.toml").write_text(kit)
    assert kit_move(str(tmp_path / "kit.toml"), GAME.setup())
    judgement = GAME.judge(json.loads(record))
    assert (judgement.broken, judgement.state.standing()) == (None, (0, 1))
