"""Votes, resignations and newcomers, line by line and as JSON."""

import io
import json
from dataclasses import replace
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from bulbous_p2p.cli import bulbous
from bulbous_p2p.engine import registry
from bulbous_p2p.session import start
from bulbous_p2p.session.commands import CastVote, HandToBot, Nudge, Resign, TakeSeat
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.store.saved import saved_games
from bulbous_p2p.ui import narration, vacancies
from bulbous_p2p.ui.json_lines import JsonClient
from bulbous_p2p.ui.plain import PlainClient
from tests.ui.screen.seats_gallery import OPEN, POLL, moments, with_newcomer


@pytest.fixture
def seated(monkeypatch):
    def seated(kind, table):
        monkeypatch.setattr("sys.stdin", io.StringIO())
        client = kind(Mock(), True)
        client.table = table
        return client

    return seated


def sent(client):
    return [call.args[0] for call in client.session.send.call_args_list]


@pytest.mark.parametrize(
    ("typed", "request_", "command"),
    [
        ("Vote Bot", {"vote": "bot"}, CastVote("bot")),
        ("resign", {"resign": True}, Resign()),
        ("auto casual", {"auto": "casual"}, HandToBot("casual")),
        ("auto off", {"auto": None}, HandToBot(None)),
        ("nudge", {"nudge": True}, Nudge()),
        ("vote maybe", {"vote": "maybe"}, None),
        ("auto some:Class", {"auto": "some:Class"}, None),
        ("sit", {"sit": True}, None),
    ],
)
def test_both_clients_ask_alike_and_say_why_not(seated, capsys, typed, request_, command):
    for kind, line in (PlainClient, typed), (JsonClient, json.dumps(request_)):
        client = seated(kind, replace(moments()[1], poll=POLL))
        assert client.is_aside(line)
        client.obey(line)
        assert sent(client) == [command] * bool(command)
        assert capsys.readouterr().out or command


def test_a_spectator_can_sit_and_protocol_1_cannot_resign(seated, capsys):
    client = seated(PlainClient, replace(moments()[1], view=None, poll=OPEN, can_take_seat=True))
    client.obey("sit")
    client.table = replace(moments()[1], plays_on=False)
    client.obey("resign")
    assert sent(client) == [TakeSeat()] and "protocol 1" in capsys.readouterr().out


def test_a_person_is_asked_before_leaving_and_before_resigning(seated, capsys):
    client = seated(PlainClient, moments()[1])
    client.is_live = True
    for line in ("resign", "quit", "resign"):
        client.obey(line)
    assert not client.done and not sent(client) and "auto [LEVEL]" in capsys.readouterr().out
    for line in ("resign", "q", "quit"):
        client.obey(line)
    assert client.done and sent(client) == [Resign()]


def test_a_program_follows_a_vote_and_a_replacement(seated, capsys):
    waiting = moments()[1]
    client, voting = seated(JsonClient, waiting), replace(waiting, poll=POLL, resigned=(3,))
    client.show(voting, waiting)
    client.show(with_newcomer(waiting), voting)
    lines = {it["type"]: it for it in map(json.loads, capsys.readouterr().out.splitlines())}
    assert list(lines) == ["resigned", "vote", "event", "replaced", "vote_closed"]
    assert lines["vote"]["vacant"] == [{"seat": 3, "reason": "away"}]
    assert lines["event"]["text"].startswith("Steady Fern takes over from Tom.")


def test_earlier_events_keep_the_names_of_their_time_and_the_ending_tells_the_story():
    end = with_newcomer(moments()[2])
    assert vacancies.names_at(end, 0)[3] == "Tom"
    assert vacancies.names_at(end, len(end.state.log) - 1)[3] == "Steady Fern"
    losers = tuple(set(range(4)) - set(end.state.need.winners))
    told = " ".join(narration.ending_lines(replace(end, resigned=losers, rated=False)))
    assert "Won by resignation. Replaced: Tom → Steady Fern. This game is unrated." in told


def left_game(protocol):
    setup = registry.find("bakugan").setup(2)
    session = start.play(setup, SeatOptions("Ana", pace=0), protocol=protocol)
    while not (isinstance(update := session.updates.get(timeout=30), AtTable) and update.prompt):
        pass
    session.leave()


def test_resign_gives_up_the_latest_game_and_then_finds_none():
    left_game(protocol=2)
    first, second = (CliRunner().invoke(bulbous, ["resign"]) for _ in range(2))
    assert (first.exit_code, second.exit_code) == (0, 1), first.output
    assert "You have resigned." in first.output and "no unfinished game" in second.output


def test_a_game_of_protocol_1_can_only_be_dismissed():
    left_game(protocol=1)
    refused = CliRunner().invoke(bulbous, ["resign"])
    assert refused.exit_code == 1 and "--dismiss" in refused.output
    assert not next(saved_games()).dismissed
    assert CliRunner().invoke(bulbous, ["resign", "--dismiss"]).exit_code == 0
    assert next(saved_games()).dismissed
