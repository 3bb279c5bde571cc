"""What was published must stay true: the vectors, and the verdict on each frozen transcript."""

import json
import re
from pathlib import Path

import pytest

from bulbous_p2p.wording.offences import DEEDS
from tools.simulation.memo import memoised
from tools.vectors.transcripts import expectation

ROOT = Path(__file__).parents[2]
FROZEN = sorted((ROOT / "protocol/transcripts").glob("*.bulb"))


@pytest.fixture(autouse=True, scope="module")
def _remember_cryptography():
    """Many of the transcripts are one game with different endings."""
    with memoised():
        yield


def expected(path):
    return json.loads(path.with_suffix(".json").read_bytes())


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_a_frozen_transcript_keeps_its_verdict_and_result(path):
    assert expectation(path.read_bytes()) == expected(path)
    assert path.name.startswith(expected(path)["verdict"])


def test_each_of_the_tables_offences_has_a_frozen_transcript():
    assert DEEDS.keys() <= {expected(path).get("offence") for path in FROZEN}


def test_the_specification_names_every_label_in_the_source():
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "protocol").glob("*.md"))
    source = "".join(file.read_text("utf-8") for file in (ROOT / "bulbous_p2p").rglob("*.py"))
    labels = set(re.findall(r'(?:digest|frame|hashed|\.sign|_prove)\(\s*"([a-z-]+)"', source))
    labels |= {f"derive/{it}" for it in re.findall(r'(?:\.scalar|token)\("([a-z-]+)"', source)}
    assert len(labels) > 25
    assert {label for label in labels if f'"{label}"' not in pages} <= {"key-proof", "share-proof"}
