"""Runs one target under atheris, which is for Linux: python -m tools.fuzz wire --seconds 600."""

import sys
import tempfile
from pathlib import Path

import click

NAMES = ("wire", "continuations", "tournament", "transcripts", "records", "files")
"""The targets are imported only once atheris can instrument them."""


@click.command()
@click.argument("name", type=click.Choice(NAMES))
@click.option("--seconds", default=600, show_default=True, help="How long to run.")
def main(name: str, seconds: int) -> None:
    """Fuzz a reader. An input that breaks it is saved as crash-* in the current folder."""
    try:
        import atheris
    except ImportError:
        raise click.ClickException("This needs atheris. Try: pip install atheris") from None

    with atheris.instrument_imports(include=["bulbous_p2p"]):
        from tools.fuzz.targets import TARGETS

        examples = TARGETS[name].examples()  # in here, because games are imported on first use
    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate(examples):
            Path(corpus, str(number)).write_bytes(example)
        limits = f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1024"
        atheris.Setup([sys.argv[0], corpus, *limits, "-print_final_stats=1"], TARGETS[name].run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
