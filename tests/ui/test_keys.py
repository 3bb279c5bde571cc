"""From a terminal's bytes to keys, and from keys to an edited line."""

import pytest

from bulbous_p2p.ui.keys import PASTE_BYTES, KeyReader, Mouse, Pasted, Press, Typed
from bulbous_p2p.ui.layouts import command_of
from bulbous_p2p.ui.line_editor import LineEditor

MEANINGS = {
    b"\x1b[MC\x84*": [Mouse(35, 100, 10)],
    b"\x1b[M \xc3\x84\x1b[M#\xc3\x84": [Mouse(0, 163, 100), Mouse(0, 163, 100, released=True)],
    b"\x1b[M \x00*": [],
    b"\x1b[32;5;6M\x1b[<0;5;6m": [Mouse(0, 5, 6), Mouse(0, 5, 6, released=True)],
    b"\xff\x84a\xc3": [Typed("a")],
    "ї\u200d".encode(): [Typed("ї"), Typed("\u200d")],
    b"\x1b[1089;5u\x1b[968;69u\x1b[1609::99;5u\x1b[27;5;99~\x03": [Press("ctrl+c")] * 5,
    b"\x1b[1103;5u\x1a": [Press("ctrl+z")] * 2,
    b"\x1b[57358;65;65u\x1b[57360u\x1b[57441;2u\x1b[97;1:3u\x1b[112;3u": [],
    b"\x1b[97;2;65u\x1b[47:63;2u\x1b[57400;129u": [Typed("A"), Typed("?"), Typed("1")],
    b"\x1b[57414u\x1bOM\x1b[13;65u\r": [Press("enter")] * 4,
    b"\x1b[D\x1bOD\x1b[1;129D": [Press("left")] * 3,
    b"\x1b[1;5D\x1bb": [Press("ctrl+left")] * 2,
    b"\x1b[[A\x1bOP\x1b[11~": [Press("f1")] * 3,
    b"\x1b[99999999u\x1b[55296u\x1b[;;:u\x1b[?62;4c\x1b[48;0;0;0;0t\x1b[I\x1b[2$": [],
    b"\x1b]11;rgb:00/00/00\x1b\\\x1bP>|kitty\x1b\\\x1b]52;c;cQ==\x07": [],
    b"\x1b[12\x03\x1b]unended\x03": [Press("ctrl+c")] * 2,
    b"\x1b\x1bq\x1b": [Press("escape"), Press("escape"), Typed("q"), Press("escape")],
    b"\x1b[200~a\r\x1b[Db\x1b[201~c": [Pasted("a\r\x1b[Db"), Typed("c")],
    b"\x1b[200~never ended": [Pasted("never ended")],
}


def heard(*chunks, encoding=None):
    reader = KeyReader(encoding)
    return [it for chunk in chunks for it in reader.feed(chunk, 0)] + reader.feed(b"", 5)


@pytest.mark.parametrize(("data", "meaning"), MEANINGS.items())
def test_bytes_mean_the_same_however_they_are_divided(data, meaning):
    assert heard(data) == heard(*(bytes([byte]) for byte in data)) == meaning


def test_a_paste_has_a_limit_and_an_old_terminal_has_its_encoding():
    assert heard(b"\x1b[200~", b"x" * 10**6, b"\x1b[201~") == [Pasted("x" * PASTE_BYTES)]
    assert heard(b"\xe9", encoding="latin-1") == [Typed("é")]


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("C", "йІыўπљİ&éàěľP?;-", "qssopqi12022p?;-"),
        ("fr_FR.UTF-8", "-é", "62"),
        ("cs_CZ.UTF-8", "+é", "10"),
        ("el_GR.UTF-8", ";Π", "qp"),
        ("bg_BG.UTF-8", "фя", "bs"),
    ],
)
def test_a_command_is_given_by_the_keys_place(monkeypatch, locale, typed, meant):
    monkeypatch.setenv("LC_ALL", locale)
    assert "".join(map(command_of, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("say hllo\x1b[D\x1b[D\x1b[De\r", ["say hello"]),
        ("ay\x1b[Hs\x1b[F hi\r", ["say hi"]),
        ("bet R7 R8\x17R9\r", ["bet R7 R9"]),
        ("a👩\u200d💻e\u0301\x7f\x7fb\r", ["ab"]),
        ("abc\x01\x1b[3~\x1b[C\x0b\r", ["b"]),
        ("one\rtwo\rdraft\x1b[A\x1b[A\x1b[B!\r\x1b[15~\r", ["one", "two", "two!", ""]),
    ],
)
def test_a_line_can_be_edited(typed, lines):
    editor = LineEditor(write=len)
    assert [
        line for key in heard(typed.encode()) if (line := editor.take(key)) is not None
    ] == lines


def test_typing_is_only_echoed_and_a_wrapped_draft_returns_after_other_output():
    written = []
    editor = LineEditor(written.append, lambda: 10)
    editor.show(2)
    for key in heard(b"say 12345678\x1b[D"):
        editor.take(key)
    editor.hide()
    editor.show(0)
    assert "".join(written) == "say 1234 \r5678\x1b[1D" + "\x1b[1A\x1b[1D\x1b[Jsay 12345678\x1b[1D"
