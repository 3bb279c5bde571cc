"""The guided first game, typed line by line."""

import io
from random import Random

from bulbous_p2p.games.bulbous.text import typed
from bulbous_p2p.games.bulbous.text.lessons import LESSONS
from bulbous_p2p.ui.plain_lesson import PlainLesson
from bulbous_p2p.ui.tutorial import Tutorial

SCRIPTED = [lesson for lesson in LESSONS if lesson.move]


def type_in(monkeypatch, *lines):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))


def test_each_lesson_comes_last_before_its_answer(monkeypatch, capsys):
    answers = [typed.spell(lesson.move) for lesson in SCRIPTED]
    type_in(monkeypatch, "activate red-1 red-4", *answers)
    PlainLesson(Tutorial("Ana", Random(1))).run()
    stray, *asked, last = capsys.readouterr().out.split("\n> ")[1:]
    assert stray.splitlines()[1:] == [f"That is allowed, but for now: {SCRIPTED[0].what}"]
    for shown, lesson in zip(asked, SCRIPTED[1:], strict=True):
        assert shown.endswith(f"\n{lesson.why}\n{lesson.what}")
    assert "Your 14 points" in last


def test_on_a_terminal_the_cursor_comes_once_and_after_the_lesson(monkeypatch, capsys):
    type_in(monkeypatch)
    client = PlainLesson(Tutorial("Ana", Random(1)))
    client.is_live = True
    monkeypatch.setattr(client, "_use_lines", lambda: setattr(client, "done", bool(client.prompt)))
    client.run()
    shown = capsys.readouterr().out
    assert shown.endswith(f"{LESSONS[0].what}\n> ") and shown.count("> ") == 1
