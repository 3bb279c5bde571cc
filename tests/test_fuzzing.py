"""The fuzzers' targets, under Hypothesis: sound inputs with a few edits, and arbitrary bytes."""

from contextlib import suppress
from functools import cache
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bulbous_p2p.net.messages import MESSAGES
from bulbous_p2p.table.codec import Malformed
from tools.fuzz.__main__ import NAMES
from tools.fuzz.targets import TARGETS

edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4)), max_size=3)


@cache
def examples(name):
    return TARGETS[name].examples()


@pytest.mark.parametrize("name", TARGETS)
@settings(
    derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.data(), edits)
def test_no_bytes_break_a_reader(name, data, edits):
    """Each target holds its own assertions, and any exception but a refusal fails it."""
    raw = bytearray(data.draw(st.sampled_from(examples(name)) | st.binary()))
    for where, length, replacement in edits:
        start = int(where * len(raw))
        raw[start : start + length] = replacement
    TARGETS[name].run(bytes(raw))


def test_every_target_can_be_run_and_every_kind_of_message_is_an_example():
    kinds = set()
    for example in (it for name in NAMES for it in examples(name)):
        with suppress(Malformed):
            kinds.add(MESSAGES.decode(example[1:]).kind)
    assert set(NAMES) == set(TARGETS)
    assert kinds == {shape.kind for shape in get_args(MESSAGES.union)}
