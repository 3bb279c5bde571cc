"""Sits a test at the full-screen client."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager, contextmanager
from functools import wraps
from queue import SimpleQueue
from random import Random
from unittest.mock import patch

from textual import events
from textual.cache import LRUCache
from textual.keys import _character_to_key
from textual.pilot import Pilot
from textual.screen import Screen

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.engine import registry
from bulbous_p2p.session.commands import Answer
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.session.practice import Practice
from bulbous_p2p.session.updates import Closed
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.look import Look
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.screen.terminal import Terminal
from bulbous_p2p.ui.screen.widgets import Drawing
from tests.ui.screen.shot import Shot

NAMES = ("Ana", "Rui", "Olha", "Tom")
_PAINT_AT_ONCE = Drawing.reread
_PARSED_STYLES = LRUCache(256)
"""Every app of the tests has the same stylesheets, so they are parsed once."""


def practice(players=4, seed=1, game="bulbous", names=NAMES, timer=0, level="steady", **options):
    setup, rng = registry.find(game).setup(players, **options), Random(seed)
    return Practice(setup, names[:players], make_bot(level, game, rng).choose, rng, timer)


def updates_of(session):
    """Every update of a whole practice game, and the move that answered each prompt."""
    updates, moves = [], {}
    bot = make_bot("casual", session.game.state.setup.game, Random(0))
    while not session.updates.empty():
        updates.append(update := session.updates.get())
        if update.prompt:
            moves[update.prompt] = bot.choose(update.view)
            session.send(Answer(update.prompt, moves[update.prompt]))
    return updates, moves


def me(name=NAMES[0]):
    return SeatOptions(name, interface="127.0.0.1", pace=0)


class Recorder:
    """A session that the test feeds, and that notes what the client asks of it."""

    def __init__(self, *updates):
        self.updates, self.calls = SimpleQueue(), []
        for update in updates:
            self.updates.put(update)

    def leave(self):
        self.calls.append(("leave",))
        self.updates.put(Closed())

    def send(self, command):
        self.calls.append(command)


class Player:
    """Someone at the keyboard. `press` sends real keys; `tap` also takes the keys of cells."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def canvas(self):
        return Shot(self.app)

    @property
    def text(self):
        return self.canvas.text()

    async def settle(self):
        """Until Textual has nothing left to do. It is far quicker than the pilot's pause."""
        quiet = 0
        while quiet < 3 and self.app.windows and self.app.return_code is None:
            await asyncio.sleep(0)
            screens = [*self.app._background_screens, self.app.screen]
            nodes = [node for it in screens for node in it.walk_children(with_self=True)]
            busy = self.app.message_queue_size or any(map(_is_busy, nodes))
            for screen in screens:
                if screen._layout_required or screen._scroll_required or screen._callbacks:
                    busy = True
                    screen._on_timer_update()
            quiet = 0 if busy else quiet + 1

    async def redrawn(self):
        self.app.redraw()
        await self.settle()
        return self.canvas

    async def receive(self, *updates, draw=True):
        for update in updates:
            self.app.pages[0].receive(update)
        if draw:
            self.app.redraw()
            await self.settle()

    @property
    def table(self):
        return next(page for page in self.app.pages if isinstance(page, SessionPage)).inner

    async def tap(self, *keys):
        for key in keys:
            await self.app.hear(key)
            await self.settle()

    async def press(self, *keys):
        """All at once, as from a fast typist."""
        for key in keys:
            named = len(key) > 1
            event = events.Key(key if named else _character_to_key(key), None if named else key)
            if key == "space":
                event.character = " "
            self.app.post_message(event)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        with patch.object(Drawing, "reread", _PAINT_AT_ONCE):  # the click needs a painted canvas
            await self.pilot.click(offset=(row.index(text), y))
        await self.settle()

    async def until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.002)
            await self.settle()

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
            await self.settle()
            each()
            if self.table.prompt or self.table.over:
                return not self.table.over
            if self.table.pacer.behind:
                await self.tap("space")

    async def play_out(self, press=None):
        """Play as a bot would, by the keys that a person would press, and return the result."""
        bot = make_bot("steady", "bulbous", Random(0))
        while await self.next_turn():
            prompt, keys = self.table.prompt, self.keys_for(bot.choose(self.table.scene().view))
            if press:
                await press(*keys)
            else:
                await self.tap(*keys)
            assert self.table.prompt != prompt, self.text
            assert not self.canvas.cut
        return self.table.pacer.shown.state.need

    def keys_for(self, move):
        """What a person presses to make a move of Bulbous."""
        return self.table.board.keys_for(move, self.table.scene())


async def _settle(pilot):
    """The pilot's own wait never ends if a widget is removed meanwhile."""
    await Player(pilot.app, pilot).settle()


def _skip_frame(screen):
    """Nobody sees a headless app's frames. A `Shot` renders the one that is wanted."""
    screen._dirty_widgets.clear()
    screen._compositor._dirty_regions.clear()


def _paint_when_seen(drawing):
    """A `Shot` has the canvas painted. Most of a test's frames are never looked at."""
    drawing.canvas = Canvas(0, 0, drawing.canvas.look)


@contextmanager
def _collecting_seldom():
    """Widgets are many small objects in cycles, and each collection would walk all of pytest."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _is_busy(node):
    return (
        not node.is_mounted
        or node.message_queue_size
        or node._next_callbacks
        or (node._layout_required and node.display)
    )


def in_a_loop(test):
    """Lets pytest run an `async def` test."""

    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


@asynccontextmanager
async def at(page, size=(80, 24), look=None, preferences=None, reaction=0):
    """By default the player has seen every question at once."""
    app = Terminal(page, preferences or Preferences())
    app.stylesheet._parse_cache = _PARSED_STYLES
    app.wear(look or Look())
    try:
        with (
            patch("bulbous_p2p.ui.screen.page.REACTION", reaction),
            patch.object(Screen, "_compositor_refresh", _skip_frame),
            patch.object(Drawing, "reread", _paint_when_seen),
            patch.object(Pilot, "_wait_for_screen", _settle),
            _collecting_seldom(),
        ):
            async with app.run_test(size=size) as pilot:
                await (player := Player(app, pilot)).settle()
                yield player
    finally:
        app.close_all()
        app.wait_for_pending()
