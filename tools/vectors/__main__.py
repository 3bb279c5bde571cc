"""Writes the vectors, and adds any frozen transcript that is missing: python -m tools.vectors."""

import json
from pathlib import Path

import click

from tools.vectors.primitives import VECTORS, as_json
from tools.vectors.transcripts import TRANSCRIPTS, expectation

PROTOCOL = Path(__file__).parents[2] / "protocol"


@click.command(help=__doc__)
def main() -> None:
    for name, cases in VECTORS.items():
        (PROTOCOL / "vectors" / f"{name}.json").write_bytes(as_json(cases()).encode())

    for name, make in TRANSCRIPTS.items():
        path = PROTOCOL / "transcripts" / f"{name}.bulb"
        if not path.exists():  # a frozen file stands for what users stored, so it never changes
            path.write_bytes(data := make())
            path.with_suffix(".json").write_bytes(json.dumps(expectation(data)).encode() + b"\n")


if __name__ == "__main__":
    main()
