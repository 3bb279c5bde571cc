"""Open records as people save and type them, and files that only look like them."""

import json
import re
import tracemalloc
from functools import cache
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bulbous_p2p.audit import records
from bulbous_p2p.audit.export import open_record
from bulbous_p2p.audit.scoring import score_stream
from tests.audit.games import bakugan, duel

SHORT = '{"colours": [["red", "yellow"], ["blue", "green"]], "governor": 0, "events": []}'


def scored(data):
    data = data.encode() if isinstance(data, str) else data
    return [it.fields for it in score_stream(BytesIO(data), "games.json")]


@cache
def clean(game=duel):
    return json.dumps(open_record(game().verdict), indent=2)


def respelt(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text)


SAVINGS = {
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "Windows line ends": respelt("\n", "\r\n"),
    "old Mac line ends": respelt("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n") + "\n\n",
    "one line": respelt("\n", ""),
    "in a list": "[{},]".format,
    "extra spaces": lambda text: re.sub(r'"(.*?)"', r'" \1 "', text).replace(" ", " \t"),
    "no-break spaces": respelt(" ", "\u00a0"),
    "capitals": str.upper,
    "small letters": str.lower,
    "curly quotes": respelt(r'"(.*?)"', r"“\1”"),
    "comments": lambda text: '# our "game"\n' + text.replace(",\n", ", // {\n"),
    "trailing commas": respelt(r"(\n *[\]}])", r",\1"),
    "numbers in quotes": respelt(r": (\d)", r': "\1"'),
    "numbers with a point": respelt(r": (\d)", r": \1.0"),
    "pasted from a chat": "```json\n{}\n```".format,
    "a key left null": respelt(r"^\{", '{"teams": null, "big": null,'),
    "an unknown key": respelt(r"^\{", '{"note": "a, ] // } TRUE", "note": {"by": [{}]},'),
}
SPELLINGS = {
    "times sign": respelt("x2", "×2"),
    "times sign, as Windows saves it": lambda text: text.replace("x2", "×2").encode("cp1252"),
    "colors": respelt("colours", "colors"),
    "spaces in cards": respelt(r"\b([RBGY])(x?)(\d)\b", r"\1 \2 \3"),
    "spaces in creatures": respelt(r"-(\d)", r" \1"),
    "dashes in creatures": respelt(r"-(\d)", r" – \1"),
    "commas and colons": lambda text: re.sub(r'"(\d) ', r'"\1: ', text).replace(" R", ", R"),
    "tie-break": respelt("tiebreak", "Tie-break"),
}


@pytest.mark.parametrize(
    ("game", "way"),
    [*((duel, way) for way in SAVINGS | SPELLINGS), *((bakugan, way) for way in SAVINGS)],
)
def test_a_record_gives_the_clean_files_result(game, way):
    written = (SAVINGS | SPELLINGS)[way](clean(game))
    assert written != clean(game)
    [found] = scored(written)
    assert [parts["total"] for parts in found["scores"]] == [*game().result.totals]


def test_files_joined_end_to_end_keep_their_marks():
    assert scored(f"{SHORT}\r\n".encode("utf-8-sig") * 3) == [{"status": "unfinished"}] * 3


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (SHORT.replace('0, "events"', '0 "events"'), "missing comma"),
        (SHORT.replace('"', "'"), "double quote"),
        (SHORT[:-1], "stops short"),
        (SHORT[:16], "stops short"),
        (SHORT.replace("0", "9" * 5000), "far too long"),
        ("Tuesday's games", "must be a JSON object"),
    ],
    ids=range(6),
)
def test_a_slip_gets_its_line_and_its_cause_and_the_rest_is_read(slip, cause):
    first, second, third = scored(f"{SHORT}\n\n{slip}\n{SHORT}\n")
    assert first == third == {"status": "unfinished"}
    assert second["line"] == 3 and second["reason"].startswith("Line 3: ")
    assert cause in second["reason"]


@pytest.mark.parametrize("between", ["\n", "\r\n# a comment, {\r\n", ", "])
def test_records_and_line_numbers_survive_the_edges_of_the_window(monkeypatch, between):
    monkeypatch.setattr(records, "RECORD_CHARACTERS", 200)
    monkeypatch.setattr(records, "_CHUNK_BYTES", 7)
    text = between.join([SHORT.replace('"red"', "“red”,").replace(",,", ",")] * 40 + ["{}"])
    *legal, last = scored(text.encode("utf-16"))
    assert legal == [{"status": "unfinished"}] * 40
    assert last["line"] == text.count("\n") + 1


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "no record"), (b" [ ]\n", "no record"), (b"PK\3\4\0\0", "not text")]
)
def test_a_file_with_no_record_says_so(data, cause):
    [found] = scored(data)
    assert found["line"] is None and cause in found["reason"]


class Endless:
    """A pipe that repeats itself for ever."""

    def __init__(self, start, unit):
        self._next, self._unit, self.taken = start, unit, 0

    def read(self, size):
        data = self._next + self._unit * (size // len(self._unit))
        self._next, self.taken = b"", self.taken + len(data)
        return data


@pytest.mark.parametrize(
    ("start", "unit", "cause"),
    [
        (b"", b"[", "nested"),
        (b"{}\n" + b" " * 99_999, b'{"a":', "nested"),
        (b'{"events": [', b'"0 pass",', "No record ends"),
        (b'{"events": ["', b"R7 ", "No record ends"),
        (b"", b"\r", "No record ends"),
        (b"", b"{oh\n", "Too much"),
    ],
    ids=range(6),
)
def test_a_hostile_file_is_given_up_early_and_in_little_memory(start, unit, cause):
    pipe = Endless(start, unit)
    tracemalloc.start()
    *_earlier, last = score_stream(pipe, "-")
    _now, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cause in last.fields["reason"]
    assert pipe.taken < 3 * 2**20 and most < 40 * 2**20


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("FILE_RECORDS", 50, "more than 50 records"), ("FILE_BYTES", 2**20, "larger than 1 MiB")],
)
def test_an_endless_pipe_of_records_meets_a_limit(monkeypatch, limit, value, cause):
    monkeypatch.setattr(records, limit, value)
    *_earlier, last = score_stream(Endless(b"", SHORT.encode()), "-")
    assert cause in last.fields["reason"]


_PIECES = st.sampled_from([*'{}[]",:\\#\n“”\0×', "//", "null", "1e999", "\\ud800", '"game"'])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([duel, bakugan]), st.data())
def test_no_change_to_a_record_raises(game, data):
    whole = json.loads(clean(game))
    text = json.dumps(whole | {"events": whole["events"][:12]})
    for _change in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 9))
        text = text[:at] + data.draw(_PIECES | st.text(max_size=3)) + text[at + cut :]
    found = scored(text)
    assert found and {it["status"] for it in found} <= {"unfinished", "illegal", "unreadable"}
    assert not any(re.search("[\0-\x1f\x7f-\x9f]", it.get("reason", "")) for it in found)
