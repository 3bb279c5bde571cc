"""Draws the README's pictures again, or every page of the full-screen client in one language.

python -m tools.screenshots
python -m tools.screenshots --all /tmp/pages --lang uk --size 80x24
"""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bulbous_p2p.ui.screen.look import Look
from tests.ui.screen import gallery
from tests.ui.screen.fitting import faults
from tools.screen_picture import picture

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PUBLISHED = {
    "table": ("showdown", (120, 36)),
    "home": ("home", (80, 24)),
    "lesson": ("lesson-5", (80, 24)),
}
"""Each file in docs/images, with the gallery's page that it shows and the window's size."""

LOOKS = {
    "dark": Look(),
    "light": Look("light"),
    "mono": Look("mono"),
    "ascii": Look("dark", ascii=True),
}


def published() -> dict[Path, str]:
    tours = {size: asyncio.run(gallery.tour(size)) for size in {s for _, s in PUBLISHED.values()}}
    return {
        IMAGES / f"{name}.svg": picture(tours[size][page])
        for name, (page, size) in PUBLISHED.items()
    }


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
