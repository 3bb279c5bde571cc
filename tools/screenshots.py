"""Draws the README's pictures again, or every page of the full-screen client in one language.

python -m tools.screenshots
python -m tools.screenshots --all /tmp/pages --lang uk --size 80x24
"""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bulbous_p2p.engine import registry
from bulbous_p2p.session.start import SeatOptions, play
from bulbous_p2p.session.updates import AtTable, Closed
from bulbous_p2p.ui.screen.look import Look
from tests.ui.screen import gallery
from tests.ui.screen.fitting import faults
from tests.ui.screen.shot import Shot
from tools.screen_picture import picture

IMAGES = Path(__file__).parent.parent / "docs" / "images"
LOOKS = {
    "dark": Look(),
    "light": Look("light"),
    "mono": Look("mono"),
    "ascii": Look("dark", ascii=True),
}


def real_game() -> Iterator[AtTable]:
    """Four bots, over the real protocol, as the first seat sees them."""
    session = play(
        registry.find("bulbous").setup(4), SeatOptions("Ana", auto="casual", pace=0), "casual"
    )
    try:
        while not isinstance(update := session.updates.get(), Closed):
            if isinstance(update, AtTable):
                yield update
                if update.finished:
                    return
        raise click.ClickException(update.problem or "The game stopped.")
    finally:
        session.leave()


async def a_good_reveal() -> Shot:
    for _attempt in range(20):
        if found := [canvas async for _, canvas in gallery.showdown(list(real_game()), (120, 36))]:
            return found[0]
    raise click.ClickException("No game had a reveal worth showing. Try again.")


def published() -> dict[Path, str]:
    pages = asyncio.run(gallery.tour((80, 24)))
    chosen = {"home": pages["home"], "lesson": pages["lesson-5"]}
    chosen["table"] = asyncio.run(a_good_reveal())
    return {IMAGES / f"{name}.svg": picture(canvas) for name, canvas in chosen.items()}


def every_page(folder: Path, size: tuple[int, int], look: Look) -> dict[Path, str]:
    pages = asyncio.run(gallery.grand_tour(size, look))
    for name, canvas in pages.items():
        for text in faults(name, canvas):
            click.echo(f"{name}: does not fit: {text}")
    index = "".join(f'<h2>{name}</h2><img src="{name}.svg" alt="">\n' for name in pages)
    return {
        folder / "index.html": f"<!doctype html><title>Bulbous</title>\n{index}",
        **{folder / f"{name}.svg": picture(canvas) for name, canvas in pages.items()},
    }


@click.command(help=__doc__)
@click.option("--all", "folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--lang", type=click.Choice(gallery.LANGUAGES), default="en")
@click.option("--size", default="80x24", metavar="COLUMNSxROWS")
@click.option("--look", type=click.Choice(list(LOOKS)), default="dark")
def main(folder: Path | None, lang: str, size: str, look: str) -> None:
    columns, _, rows = size.partition("x")
    if not (columns.isdecimal() and rows.isdecimal()):
        raise click.BadParameter("write it like 80x24", param_hint="--size")
    with TemporaryDirectory() as home, gallery.speaking(lang):
        os.environ["BULBOUS_HOME"] = home
        files = (
            every_page(folder, (int(columns), int(rows)), LOOKS[look]) if folder else published()
        )
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    click.echo(f"Wrote {len(files)} files in {folder or IMAGES}")


if __name__ == "__main__":
    main()
