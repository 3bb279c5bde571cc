"""Sits a test at the full-screen client."""

import asyncio
import time
from contextlib import asynccontextmanager
from queue import SimpleQueue
from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.games import registry
from bulbous_p2p.session.practice import Practice
from bulbous_p2p.session.updates import Closed
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.bulbous.choosing import offer
from bulbous_p2p.ui.screen.sitting import Sitting
from bulbous_p2p.ui.screen.terminal import Terminal

NAMES = ("Ana", "Rui", "Olha", "Tom")


def practice(players=4, seed=1, game="bulbous", names=NAMES, timer=0, level="steady", **options):
    setup, rng = registry.find(game).setup(players, **options), Random(seed)
    return Practice(setup, names[:players], make_bot(level, game, rng).choose, rng, timer)


class Recorder:
    """A session that the test feeds, and that notes what the client asks of it."""

    def __init__(self, *updates):
        self.updates, self.calls = SimpleQueue(), []
        for update in updates:
            self.updates.put(update)

    def leave(self):
        self.calls.append(("leave",))
        self.updates.put(Closed())

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))


class Player:
    """Someone at the keyboard. `pilot` presses real keys; `tap` is the same, with no waiting."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def text(self):
        return self.app.surface.canvas.text()

    @property
    def table(self):
        return next(page for page in self.app.pages if isinstance(page, Sitting)).inner

    def tap(self, *keys):
        for key in keys:
            self.app.hear(key)

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        await self.pilot.click(offset=(row.index(text), y))

    async def until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.002)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def next_turn(self, each=lambda: None):
        """Skip pauses until the player is asked something (True) or the game is over (False)."""
        while True:
            await self.until(
                lambda: (
                    (t := self.table)
                    and hasattr(t, "pacer")
                    and (t.prompt or t.over or t.pacer.behind)
                )
            )
            self.app.redraw()
            each()
            if self.table.prompt or self.table.over:
                return not self.table.over
            if self.table.pacer.behind:
                self.tap("space")

    def keys_for(self, move):
        """What a person presses to make a move of Bulbous."""
        scene = self.table.scene()
        key_of = {name: key for key, name in offer(scene).items()}
        if move.verb in ("activate", "target"):
            keys = [key_of[name] for name in move.words or move.secrets[0].words]
            return keys if move.verb == "target" and len(keys) == 1 else [*keys, "enter"]
        last = {"bet": "b", "swap": "s", "pass": "p"}.get(move.verb, "enter" if move.spent else "n")
        return [*(key_of[card] for card in move.spent), last]


@asynccontextmanager
async def at(page, size=(80, 24), look=None, preferences=None):
    app = Terminal(page, preferences or Preferences())
    app.look = look or app.look
    try:
        async with app.run_test(size=size) as pilot:
            yield Player(app, pilot)
    finally:
        app.close_all()
