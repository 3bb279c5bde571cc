"""A tour of Bakugan's pages, which gives each canvas a name."""

import time
from contextlib import asynccontextmanager
from dataclasses import replace

from bulbous_p2p.engine.contract import Decide, View
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.session.updates import AtTable, Prompt, SeatInfo
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.games.bakugan.scenario import battle
from tests.ui.screen.driving import NAMES, Recorder, at, practice, updates_of

TABLES = {
    "3": {"players": 3, "season": "2"},
    "4": {"players": 4, "season": "1"},
    "4-big": {"players": 4, "big": "yes"},
}


@asynccontextmanager
async def facing(scenario, seat=None, size=(80, 24), look=None):
    """A player who sees a scenario from a seat, by default the one that must decide."""
    state = scenario.state.copy()
    seat = scenario.asked if seat is None else seat
    waiting = state.need.seats if isinstance(state.need, Decide) else ()
    view = View(state, seat, (), dict(scenario.game.seals[seat]))
    seats = tuple(SeatInfo(name) for name in NAMES[: len(state.seats)])
    prompt = Prompt(len(scenario.history)) if seat in waiting else None
    async with at(SessionPage(Recorder()), size, look) as player:
        await player.receive(AtTable("", state, view, seats, waiting, prompt))
        yield player


def moment(event):
    flags = [name for name in ("strayed", "again") if getattr(event, name, False)]
    flags += ["in-battle"] * (isinstance(event, events.Played) and bool(event.sums))
    return "-".join((type(event).__name__, *flags))


async def game(size, look=None, names=NAMES, players=2, seed=1, **options):
    """The first sight of each kind of event, and of each kind of question."""
    updates, made = updates_of(practice(players, seed, "bakugan", names, **options))
    seen = set()

    def is_new(name):
        return name not in seen and not seen.add(name)

    async with at(SessionPage(Recorder()), size, look) as player:
        for update in updates:
            await player.receive(update, draw=False)
            pacer = player.table.pacer
            while pacer.behind:
                if pacer.log and is_new(name := moment(pacer.log[-1])):
                    yield name, await player.redrawn()
                pacer.holding = False
                if pacer.behind:
                    pacer._step(time.monotonic() + 3600)  # so that it stays until we look
            if not update.prompt:
                continue
            move = made[update.prompt]
            if is_new(name := f"{update.state.phase}-{move.verb}"):
                await player.tap(*player.keys_for(move)[:-1])
                yield name, await player.redrawn()
                await player.tap("escape")
            if update.state.phase == "throw":
                late = update
        yield "end", await player.redrawn()

    for name, update, keys in (
        ("tracker", late, ["t"]),
        ("keys", late, ["?", "tab"]),
        ("watching", replace(late, view=None, prompt=None), []),
    ):
        async with at(SessionPage(Recorder()), size, look) as player:
            await player.receive(update)
            await player.tap(*keys)
            yield name, await player.redrawn()


async def kits(size, look=None, **options):
    async with at(SessionPage(practice(2, 1, "bakugan", **options)), size, look) as player:
        await player.next_turn()
        for number in "123456":
            await player.tap(number)
            yield f"shelf-{number}", player.canvas
        await player.tap("1", "b")
        yield "builder", player.canvas
        await player.tap("enter", "home", *["down"] * 17, "enter")
        await player.tap("down", "enter", "home", *["down"] * 8, "enter")
        yield "builder-over-budget", player.canvas
        await player.tap("end", "up", "up", "enter")
        yield "builder-abilities", player.canvas
        await player.tap("escape", "escape")
        yield "shelf-draft", player.canvas


async def rarities(size, look=None):
    """What a short game seldom brings."""
    crowded = battle("sootle forgia impeto duplia", "rillo sifona inversa", big="yes")
    for card in ("sifona", "vigora", "vigora", "vigora", "inversa", "duplia", "vigora", "rivetto"):
        crowded.play(card)
    positions = {
        "both-clear": battle("glazik", "vitrel"),
        "lowest-wins": battle("sootle dwindel silentia", "rillo").passes().play("silentia"),
        "crowded": crowded,
    }
    for name, scenario in positions.items():
        async with facing(scenario, size=size, look=look) as player:
            yield name, player.canvas


async def pages(size, look=None):
    for part in (kits(size, look), game(size, look), rarities(size, look)):
        async for name, canvas in part:
            yield f"bakugan-{name}", canvas
