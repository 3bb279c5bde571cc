"""Tests of all that the program counts on from a game. docs/examples/README.md shows their use."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict, is_dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import pytest

from bulbous_p2p.audit.replay import Replay
from bulbous_p2p.audit.report import article
from bulbous_p2p.audit.verdict import audit_file
from bulbous_p2p.bots.registry import LEVELS, make_bot
from bulbous_p2p.engine import plugins, registry
from bulbous_p2p.engine.contract import Decide, Illegal, Move, Secret, Unreadable, View
from bulbous_p2p.engine.open_game import OpenGame
from bulbous_p2p.wording.game_text import text_of


class Conformance:
    """For pytest: subclass it under a name that begins with `Test`, and set `game` to a name."""

    game: str

    def decisions(self) -> Iterator[View[Any]]:
        """Each view in which a seat must decide, in one game of the usual setup."""
        game, rng = OpenGame(registry.start(registry.find(self.game).setup())), Random(0)
        bot = make_bot("steady", self.game, rng)
        while isinstance(need := game.advance(rng), Decide):
            yield from map(game.view, need.seats)
            game.decide({seat: bot.choose(game.view(seat)) for seat in need.seats})

    def test_its_parts_load_and_each_setup_that_it_offers_starts(self) -> None:
        game = registry.find(self.game)
        assert all(map(plugins.load, game.parts.values()))
        for revision in game.revisions:
            for players in game.player_counts:
                options = game.choices(players, revision)
                for given in [{}, *({it.name: v.name} for it in options for v in it.values)]:
                    setup = game.setup_at(revision, players, given)
                    assert registry.start(setup).setup == setup

    def test_it_plays_at_a_table_and_has_a_record_wherever_it_stops(self, tmp_path: Path) -> None:
        game, path = registry.find(self.game), tmp_path / "game.bulb"
        play = f"play --game {self.game} --players {min(game.player_counts)} --auto steady --out"
        subprocess.run(
            [sys.executable, "-m", "bulbous_p2p", *play.split(), path, "--pace", "0"],
            env={**os.environ, "BULBOUS_HOME": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            check=True,
        )
        verdict = audit_file(path)
        assert verdict.verdict == "valid" and article(path.name, verdict)
        replay = Replay(verdict)
        for count in (0, 1, 2, 4, 8, len(replay.history)):
            record = json.dumps(game.record(replay.setup, replay.history[:count]))
            judgement = game.judge(json.loads(record))
            assert judgement.broken is None
        assert tuple(score["total"] for score in game.scores(judgement.state)) == verdict.totals
        assert all(is_dataclass(it) and json.dumps(asdict(it)) for it in judgement.state.log)

    @pytest.mark.parametrize("events", [None, "0", [None], ["nonsense"]])
    def test_a_record_with_nonsense_in_it_is_refused(self, events: object) -> None:
        with pytest.raises((Unreadable, Illegal)):
            if broken := registry.find(self.game).judge({"events": events}).broken:
                raise broken

    def test_a_check_refuses_nonsense_and_changes_nothing(self) -> None:
        for view in self.decisions():
            before, move = json.dumps(view.state.summary()), view.moves()[0]
            for nonsense in (
                Move("nonsense"),
                Move(move.verb, ("-1", "²", "", "x", "y")),
                Move(move.verb, move.words, move.cards, (Secret(("nonsense",)),)),
            ):
                with pytest.raises(Illegal):
                    view.check(nonsense)
            assert json.dumps(view.state.summary()) == before

    def test_a_copy_stays_as_it_was_while_the_game_goes_on(self) -> None:
        states = (view.state for view in self.decisions())
        kept = [(it.copy(), len(it.log), json.dumps(it.summary())) for it in states]
        assert all((len(it.log), json.dumps(it.summary())) == (n, was) for it, n, was in kept)

    def test_each_level_of_bot_picks_a_legal_move(self) -> None:
        for view in islice(self.decisions(), 0, None, 9):
            for level in LEVELS:
                view.check(make_bot(level, self.game, Random(0)).choose(view))

    def test_its_text_asks_for_each_move_and_reads_back_what_it_spells(self) -> None:
        for view in self.decisions():
            text = text_of(view.state.setup)
            assert text.question(view)
            assert all(text.parse(text.spell(it, view), view) == it for it in view.moves()[:3])
