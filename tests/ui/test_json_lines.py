"""The `--json` seat, driven from outside as another program would drive it."""

import json
import subprocess
import sys
from contextlib import ExitStack
from queue import SimpleQueue
from random import Random
from unittest.mock import Mock

import pytest

from bulbous_p2p.games.bulbous.pieces import DECK
from bulbous_p2p.session.commands import Answer
from bulbous_p2p.session.updates import AtTable, Closed, Prompt, SeatInfo
from bulbous_p2p.ui.json_lines import JsonClient
from tests.games.bulbous.staging import Stage, move

DUEL = ("play", "--players", "2")


class Seat:
    def __init__(self, *arguments):
        command = [sys.executable, "-m", "bulbous_p2p", *arguments, "--json"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, **pipes)
        self.heard = []

    def send(self, line):
        raw = line if isinstance(line, bytes) else json.dumps(line).encode()
        self.process.stdin.write(raw + b"\n")
        self.process.stdin.flush()

    def next(self, *kinds):
        for line in self.process.stdout:
            self.heard.append(json.loads(line.decode("ascii")))
            if not kinds or self.heard[-1]["type"] in kinds:
                return self.heard[-1]
        pytest.fail(f"no {kinds}: {self.process.stderr.read().decode()}")

    def play(self, choose=lambda prompt: 0, until=None):
        """Answer prompts, up to the end or to one with that topic."""
        while (it := self.next("prompt", "end"))["type"] == "prompt" and it["topic"] != until:
            self.send(choose(it))
        return it

    def exit(self):
        return self.process.wait(), self.process.stderr.read().decode()

    def of_type(self, kind):
        return [message for message in self.heard if message["type"] == kind]


@pytest.fixture
def sit():
    with ExitStack() as stack:

        def start(*arguments):
            seat = Seat(*arguments)
            stack.enter_context(seat.process)
            stack.callback(seat.process.kill)
            return seat

        yield start


def audited(transcript):
    command = [sys.executable, "-m", "bulbous_p2p", "audit", "--json", transcript]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


@pytest.mark.parametrize(
    "options", ["--players 2", "--players 3 --rules revised", "--game bakugan --lang uk"]
)
def test_a_program_plays_a_whole_game_in_every_form_of_answer(sit, options):
    luck = Random(0)

    def choose(prompt):
        moves = prompt["moves"]
        index = luck.randrange(len(moves))
        stepped = {"step": prompt["step"], "move": luck.choice([index, moves[index]])}
        return luck.choice([index, moves[index], moves[index].encode() + b"\r", stepped])

    seat = sit("play", *options.split(), "--name", "Оля")
    end = seat.play(choose)
    assert seat.exit() == (0, "")
    assert (seat.heard[0]["type"], seat.heard[0]["players"][0]) == ("start", "Оля")
    assert not seat.of_type("error")
    steps = [prompt["step"] for prompt in seat.of_type("prompt")]
    assert steps == sorted(set(steps))
    verdict = audited(end["transcript"])
    assert all(end[field] == verdict[field] for field in ("verdict", "totals", "winners"))


def test_moves_name_the_pieces_as_the_view_does(sit):
    seat = sit("play", "--players", "3")
    prompt = seat.next("prompt")
    view = prompt["view"]
    assert prompt["moves"] == [f"activate {name}" for name in view["reserves"][view["seat"]]]
    seat.send(prompt["moves"][2])
    assert f"activate {seat.next('event')['details']['creatures'][0]}" == prompt["moves"][2]


def test_a_bad_line_gets_an_error_and_the_prompt_again(sit):
    seat = sit(*DUEL)
    prompt = seat.play(until="action")
    hand = prompt["view"]["hand"]
    unclear = [b"", b"fold", b"{", b"\xff\xfe\0", b"[" * 200_000, b"9" * 5000, b'"\\ud800"']
    unclear += [None, True, -1, 0.5, len(prompt["moves"]), [0], {}, {"move": {}}, {"say": 1}]
    refusals = [(line, "not-understood") for line in unclear] + [
        (f"swap {next(card for card in DECK if card not in hand)}", "card-not-held"),
        (f"swap {hand[0]} {hand[0]}", "card-twice"),
        (f"swap {' '.join(hand[:3])}", "swap-count"),
        ("target red-1", "wrong-move"),
    ]
    for line, code in refusals:
        seat.send(line)
        error = seat.next()
        assert (error["type"], error["code"]) == ("error", code), line
        assert error["reason"]
        assert seat.next() == prompt
    seat.send("pass")
    assert seat.next()["event"] == "passed"


def test_bakugan_refuses_a_bad_line_too(sit):
    seat = sit("play", "--game", "bakugan")
    for topic in ("kit", "place"):
        prompt = seat.next("prompt")
        assert prompt["topic"] == topic
        for line in (b"", b"throw nothing 9", b"\xff", 10**6):
            seat.send(line)
            assert (seat.next()["type"], seat.next()) == ("error", prompt)
        seat.send(0)


def test_a_late_answer_is_not_taken_for_the_next_move(sit):
    seat = sit(*DUEL)
    prompt = seat.play(until="action")
    seat.send({"step": prompt["step"] - 1, "move": 0})
    seat.send({"step": prompt["step"], "move": "pass"})
    assert (seat.next()["code"], seat.next()["event"]) == ("stale", "passed")


def test_chat_comes_back_as_text(sit):
    seat = sit(*DUEL, "--name", "Robo")
    seat.next("prompt")
    seat.send({"say": 'olá "all"\x1b\ud800'})
    assert seat.next() == {"type": "chat", "name": "Robo", "text": 'olá "all"', "spectator": False}


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_at_the_end_of_input_it_leaves_and_the_seat_can_be_taken_again(sit, game):
    seat = sit("play", "--players", "2", "--game", game)
    prompt = seat.next("prompt")
    seat.process.stdin.close()
    assert audited(seat.next("left")["transcript"])["verdict"] == "unfinished"
    assert seat.exit() == (0, "")
    assert sit("resume").next("prompt") == prompt


@pytest.mark.parametrize("game", ["bulbous", "bakugan"])
def test_it_stops_quietly_when_nobody_reads_any_more(sit, game):
    seat = sit("play", "--players", "2", "--game", game)
    seat.next("prompt")
    seat.process.stdout.close()
    seat.send(0)
    assert seat.exit() == (1, "")


def test_two_programs_meet_at_a_table(sit):
    host = sit("host", "--players", "2", "--name", "Ana")
    lobby = host.next("lobby")
    assert (lobby["players"], lobby["seat"]) == (["Ana", None], 0)
    guest = sit("join", lobby["addresses"][0], "--name", "Rui")
    assert [seat.next("start")["seat"] for seat in (host, guest)] == [0, 1]
    hands = [set(seat.next("prompt")["view"]["hand"]) for seat in (host, guest)]
    assert len(hands[0] | hands[1]) == 18
    guest.process.stdin.close()
    assert host.next("presence") == {"type": "presence", "seat": 1, "presence": "left"}


def test_a_tie_break_that_is_not_answered_in_time_is_declined(capsys):
    stage = Stage(2)
    stage.trick("red-4", {0: "R9", 1: "R4 R5"})
    session, seats = Mock(updates=SimpleQueue()), (SeatInfo("Ana"), SeatInfo("Rui"))
    prompt = Prompt(step=20, seconds=1)
    session.updates.put(AtTable("t", stage.state, stage.game.view(0), seats, (0,), prompt))
    session.send.side_effect = lambda it: isinstance(it, Answer) and session.updates.put(Closed())
    JsonClient(session, listens=False).run()
    session.send.assert_called_once_with(Answer(prompt, move("tiebreak")))
    *_, asked, lapsed, _left = map(json.loads, capsys.readouterr().out.splitlines())
    assert (asked["seconds"], asked["moves"][-1]) == (1, "tiebreak")
    assert lapsed == {"type": "timeout", "step": 20}


def test_a_problem_is_a_line_too(sit):
    seat = sit("play", "--auto", "clever")
    assert "no bot called 'clever'" in seat.next("problem")["reason"]
    assert seat.exit()[0] == 1
