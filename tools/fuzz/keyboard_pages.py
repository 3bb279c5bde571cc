"""Fuzzes the pages of the full screen in this process. The tests' gallery leads to each of them."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, chdir, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import AsyncGeneratorType
from unittest.mock import patch

from textual import events

from bulbous_p2p import i18n
from bulbous_p2p.errors import Problem
from bulbous_p2p.ui.screen.driver import Parser
from bulbous_p2p.ui.screen.page import Page
from bulbous_p2p.ui.screen.widgets import Drawing
from tests.tournament import gallery as tournament
from tests.ui.screen import driving, gallery
from tools.fuzz.keyboard_noise import SIZES, noise

PATIENCE = 60
"""Seconds in which one piece of input must be dealt with."""
_SMALLEST = SIZES[0]
_NETWORK = (
    "bulbous_p2p.net.discovery.look_up",
    "bulbous_p2p.net.discovery.Browser.__init__",
    "bulbous_p2p.net.sockets.SocketNetwork.__init__",
)
_PAINT_EVERY_FRAME = Drawing.reread
_OF_PATHS = str.maketrans("", "", "/\\~:")

Stop = tuple[int, str]
"""A part of the gallery, by number, and the name of a picture in it."""


@contextmanager
def _confined() -> Iterator[list[driving.Player]]:
    """No address that noise spells is ever dialled, and no file lands outside a scratch folder."""
    players, init = [], driving.Player.__init__

    def noted(player: driving.Player, *arguments: object) -> None:
        init(player, *arguments)
        players[:] = [player]

    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        stack.enter_context(chdir(folder))
        stack.enter_context(patch.dict("os.environ", BULBOUS_HOME=folder))
        for name in _NETWORK:
            stack.enter_context(patch(name, side_effect=Problem("There is no network here.")))
        stack.enter_context(patch.object(driving.Player, "__init__", noted))
        stack.callback(i18n.speak, "en")
        yield players


def _pages_in(player: driving.Player) -> set[str]:
    return {type(it).__name__ for it in player.app.screen.walk_children(Page)}


async def _parts() -> list[AsyncIterator]:
    """The walks that make up the galleries, not yet begun."""
    parts: list[AsyncIterator] = []

    async def keep(*more: AsyncIterator) -> dict:
        parts.extend(more)
        return {}

    with patch.object(gallery, "_collected", keep):
        await gallery.grand_tour(_SMALLEST)
    return [*parts, tournament.tour(_SMALLEST)]


async def stops() -> dict[str, list[Stop]]:
    """Where the gallery shows each kind of page."""
    found = defaultdict(list)
    with _confined() as players:
        for number, part in enumerate(await _parts()):
            async for name, _picture in part:
                for kind in _pages_in(players[0]):
                    found[kind].append((number, name))
    return found


@asynccontextmanager
async def _closing_walks() -> AsyncIterator[None]:
    """A walk may be inside another, and each must close its app in the task that opened it."""
    walks, usual = [], sys.get_asyncgen_hooks()

    def note(walk: AsyncGeneratorType) -> None:
        if "gallery" in Path(walk.ag_code.co_filename).name:
            walks.append(walk)
        usual.firstiter(walk)

    sys.set_asyncgen_hooks(firstiter=note)
    try:
        yield
    finally:
        sys.set_asyncgen_hooks(*usual)
        for walk in reversed(walks):
            await walk.aclose()


async def fuzz_at(stop: Stop, seed: str, pieces: int) -> tuple[int, set[str]]:
    """Returns the pieces that were sent before the program was quit, and the pages that got any."""
    part = (await _parts())[stop[0]]
    with _confined() as players:
        async with _closing_walks():  # which raises whatever crashed the app
            async for name, _picture in part:
                if name == stop[1]:
                    with patch.object(Drawing, "reread", _PAINT_EVERY_FRAME):
                        return await _fuzz(players[0], Random(seed), pieces)
    raise LookupError(f"The gallery has no picture {stop}.")


async def _fuzz(player: driving.Player, rng: Random, pieces: int) -> tuple[int, set[str]]:
    app, parser, seen = player.app, Parser(), set()
    for sent in range(pieces):
        if not app.windows or app.return_code is not None:
            return sent, seen
        seen |= _pages_in(player)
        async with asyncio.timeout(PATIENCE):
            if rng.random() < 0.03:
                app.post_message(events.Resize.from_dimensions(rng.choice(SIZES), None))
            for event in parser.feed(noise(rng, app.size)):
                if isinstance(event, events.Paste):
                    event.text = event.text.translate(_OF_PATHS)
                if _is_allowed(event):
                    event.set_sender(app)
                    app.post_message(event)
            if rng.random() < 0.7:  # or else the next piece comes before this one is dealt with
                await player.settle()
                if app.windows and app.return_code is None and rng.random() < 0.5:
                    player.canvas.text()
    await player.settle()
    return pieces, seen


def _is_allowed(event: object) -> bool:
    if not isinstance(event, events.Key):
        return True
    return event.key not in ("ctrl+c", "ctrl+q", "ctrl+z") and bool(event.key.translate(_OF_PATHS))
