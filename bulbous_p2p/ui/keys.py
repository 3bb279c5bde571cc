"""Turns the bytes that a terminal sends into keys, clicks and pastes. No byte is an error.

The sequences are those of xterm's "Control Sequences" and of kitty's keyboard protocol. What is
not understood is dropped whole, so that no part of a sequence is ever taken for typing.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bulbous_p2p.ui.layouts import command_of

PASTE_BYTES = 64 * 1024
SEQUENCE_BYTES = 256
ESCAPE_DELAY, PASTE_DELAY = 0.05, 1.0
"""Seconds of silence after which an Esc stands alone, and after which a paste has lost its end."""

_PASTE_END = b"\x1b[201~"
_SEQUENCE = re.compile(
    rb"""\x1b(?: \[M (?P<mouse>[^\x01-\x1f]{3})
              | \[\[ (?P<console>[A-E])
              | (?: \[(?![M\[]) | O ) (?P<numbers>[0-?]*) (?P<final>\$y | [ -#%-/]*[$@-~])
              | [\]P_^X] [^\x00-\x1f]* (?: \x07 | \x1b\\ ))""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"\x1b(?:\[M[^\x01-\x1f]{0,2}|\[\[|[\[O][ -?]*|[\]P_^X][^\x00-\x1f]*(?:\x1b\Z)?)?"
)
_CONTROLS = {9: "tab", 10: "enter", 13: "enter", 27: "escape", 8: "backspace", 127: "backspace"}
_WITH_ALT = {b"b": "ctrl+left", b"f": "ctrl+right", b"\x7f": "ctrl+w"}
_BY_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_FINAL |= {"P": "f1", "M": "enter", "Z": "shift+tab"}
_BY_NUMBER = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_BY_NUMBER |= {11: "f1"}
_FUNCTIONAL = range(0xE000, 0xF900)
"""Kitty's numbers for keys that type nothing, such as Caps Lock. Only the keypad's are wanted."""
_KEYPAD = dict(enumerate([*"0123456789./*-+", "enter", "=", ",", "left", "right"], start=57399))
_KEYPAD |= dict(enumerate(["up", "down", "pageup", "pagedown", "home", "end"], start=57419))
_KEYPAD |= {57426: "delete"}
_SHIFT, _CTRL, _ALT_OR_SUPER = 1, 4, 0b111010
_RELEASED = 3


@dataclass(frozen=True, slots=True)
class Press:
    """A key that types nothing, by Textual's name for it, such as `ctrl+left`."""

    name: str


@dataclass(frozen=True, slots=True)
class Typed:
    letter: str


@dataclass(frozen=True, slots=True)
class Pasted:
    text: str


@dataclass(frozen=True, slots=True)
class Mouse:
    """With xterm's number for the button. Columns and rows count from 1."""

    button: int
    x: int
    y: int
    released: bool = False


@dataclass(frozen=True, slots=True)
class ModeReport:
    """The terminal says that it has this private mode."""

    mode: int


Input = Press | Typed | Pasted | Mouse | ModeReport


class KeyReader:
    """It has no clock and no file. Call `feed` whenever bytes come, and also when none do."""

    def __init__(self, encoding: str | None = None) -> None:
        name = codecs.lookup(encoding or "utf-8").name
        self._encoding = "utf-8" if name == "ascii" else name
        self._decoder = codecs.getincrementaldecoder(self._encoding)("ignore")
        self._pending = b""
        self._paste: bytes | None = None
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[Input]:
        if data:
            self._pending, self._heard_at = self._pending + data, now
        return list(self._read(silence=now - self._heard_at))

    def _read(self, silence: float) -> Iterator[Input]:
        while self._pending or self._paste is not None:
            pending = self._pending
            if self._paste is not None:
                text, end, self._pending = pending.partition(_PASTE_END)
                if not end and silence < PASTE_DELAY:  # the end may have come in part
                    text, self._pending = text[: -len(_PASTE_END)], text[-len(_PASTE_END) :]
                    self._paste = (self._paste + text)[:PASTE_BYTES]
                    return
                text, self._paste = (self._paste + text)[:PASTE_BYTES], None
                yield Pasted(text.decode(self._encoding, "ignore"))
            elif not pending.startswith(b"\x1b"):
                text = pending.partition(b"\x1b")[0]
                self._pending = pending[len(text) :]
                for letter in self._decoder.decode(text):
                    yield from _key(ord(letter))
            elif found := _SEQUENCE.match(pending[:SEQUENCE_BYTES]):
                self._pending = pending[found.end() :]
                if found[0] == b"\x1b[200~":
                    self._paste = b""
                else:
                    yield from _meaning(found)
            elif name := _WITH_ALT.get(pending[1:2]):
                self._pending = pending[2:]
                yield Press(name)
            else:
                begun = _UNFINISHED.match(pending)
                assert begun
                if begun.end() == len(pending) < SEQUENCE_BYTES and silence < ESCAPE_DELAY:
                    return
                self._pending = pending[begun.end() :]
                if begun.end() == 1:
                    yield Press("escape")


def _meaning(sequence: re.Match[bytes]) -> Iterator[Input]:
    if report := sequence["mouse"]:
        yield from _old_mouse(*(byte - 32 for byte in report))
    elif sequence["console"] == b"A":
        yield Press("f1")
    if not sequence["final"]:
        return
    numbers, final = sequence["numbers"].decode(), sequence["final"].decode()
    fields = [
        [int(it) if it.isdecimal() else 0 for it in field.split(":")]
        for field in numbers.lstrip("<?").split(";")
    ]
    first, second, third, *_ = (field[0] for field in [*fields, [0], [0]])
    modifiers = max(0, second - 1)
    if numbers.startswith("<"):
        if final in ("M", "m") and min(second, third) > 0:
            yield Mouse(first, second, third, released=final == "m")
    elif numbers.startswith(("?", ">", "=")):
        if final == "$y" and second in (1, 2):
            yield ModeReport(first)
    elif final == "M" and numbers:
        yield from _old_mouse(first - 32, second, third)
    elif len(fields) > 1 and fields[1][1:] == [_RELEASED]:
        pass
    elif final == "u":
        yield from _kitty_key(fields[0], modifiers, fields[2] if third else [])
    elif final == "~" and first == 27:  # xterm's modifyOtherKeys
        yield from _kitty_key([third], modifiers, [])
    elif name := _BY_NUMBER.get(first) if final == "~" else _BY_FINAL.get(final):
        yield Press(_modified(name, modifiers))


def _old_mouse(button: int, x: int, y: int) -> Iterator[Mouse]:
    """These reports do not say which button was released."""
    if button >= 0 and min(x, y) > 0:
        released = button & 0b1100011 == _RELEASED
        yield Mouse(button - _RELEASED * released, x, y, released)


def _kitty_key(codes: list[int], modifiers: int, text: list[int]) -> Iterator[Input]:
    """`codes` are the key's letter, its shifted letter, and its letter on a US keyboard."""
    code, shifted, american, *_ = [*codes, 0, 0]
    if code in _FUNCTIONAL or code in _CONTROLS:
        if name := _KEYPAD.get(code) or _CONTROLS.get(code):
            yield Typed(name) if len(name) == 1 else Press(_modified(name, modifiers))
    elif text:
        yield from (Typed(chr(it)) for it in text if _is_letter(it))
    elif modifiers & _ALT_OR_SUPER or not _is_letter(code):
        pass
    elif modifiers & _CTRL:
        known = american if code > 127 and _is_letter(american) else code
        yield Press(f"ctrl+{command_of(chr(known))}")
    elif modifiers & _SHIFT:
        yield Typed(chr(shifted) if _is_letter(shifted) else chr(code).upper()[0])
    else:
        yield Typed(chr(code))


def _key(code: int) -> Iterator[Input]:
    if code in _CONTROLS:
        yield Press(_CONTROLS[code])
    elif 1 <= code <= 26:
        yield Press(f"ctrl+{chr(code + 96)}")
    elif _is_letter(code):
        yield Typed(chr(code))


def _is_letter(code: int) -> bool:
    """Anything that can be typed: no control code, and no half of a surrogate pair."""
    return 32 <= code < 127 or 160 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF


def _modified(name: str, modifiers: int) -> str:
    if name in ("enter", "escape", "backspace", "shift+tab"):
        return name
    return "ctrl+" * bool(modifiers & ~_SHIFT & 63) + "shift+" * (modifiers & _SHIFT) + name
