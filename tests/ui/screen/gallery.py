"""A tour of every page of the full-screen client, which gives each canvas a name."""

import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from bulbous_p2p import i18n
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.games.bulbous.text.lessons import LESSONS
from bulbous_p2p.net.addresses import Address
from bulbous_p2p.net.table_info import Listing, TableInfo
from bulbous_p2p.session.commands import Answer
from bulbous_p2p.session.updates import Closed, InLobby, Prompt, Said, SeatInfo
from bulbous_p2p.table.offences import EQUIVOCATION, CheckCounts, Offence
from bulbous_p2p.ui.screen.home import Home
from bulbous_p2p.ui.screen.lesson import lesson_page
from bulbous_p2p.ui.screen.nearby import Invitation
from bulbous_p2p.ui.screen.questions import code_question
from bulbous_p2p.ui.screen.replay import ReplayPage
from bulbous_p2p.ui.screen.session_page import SessionPage
from bulbous_p2p.ui.tutorial import Tutorial
from tests.audit.games import duel
from tests.games.bakugan.board import gallery as bakugan
from tests.league import gallery as league
from tests.tournament import gallery as tournament
from tests.ui.screen import evening_gallery, gallery_coach, seats_gallery
from tests.ui.screen.driving import NAMES, Recorder, at, me, practice, updates_of
from tests.ui.screen.fitting import noting_collisions
from tests.ui.screen.long_language import LongLanguage

LANGUAGES = (*i18n.LANGUAGES, "long")
RULE_SETS = {
    "duel": {"players": 2, "rules": "revised", "symbol": "circle"},
    "trio": {"players": 3},
    "teams": {"players": 4, "rules": "revised", "teams": "yes"},
}
WORDS = ("amber", "otter", "violin", "pebble")
CHECKED = CheckCounts(shuffles=12, deals=104, tosses=1, moves=151)
TRANSCRIPT = PurePosixPath("/home/ana/.local/share/bulbous/games/9f2c77ab01d4e6c3-0.bulb")


@contextmanager
def speaking(language):
    i18n.speak("en" if language == "long" else language)
    if language == "long":
        i18n._catalogue = LongLanguage()
    try:
        yield
    finally:
        i18n.speak("en")


def listing(name, setup=None, seated=1, private=False, started=False):
    key = name.encode().ljust(32)[:32]
    salt, table = key if private else None, key if started else None
    info = TableInfo("1.0.0", name, setup or GAME.setup(), seated, salt, table, key, 1)
    return Listing(Address("127.0.0.1", 1), info)


def browsing(tables):
    """Stands in for mDNS. The list can be changed while it is in use."""
    browser = SimpleNamespace(
        tables=lambda: list(tables), other_versions=list, failure=None, close=lambda: None
    )
    return patch("bulbous_p2p.ui.screen.nearby._browser", lambda interface: browser)


def lobby(names=NAMES, **changes):
    seats = (
        SeatInfo(names[0]),
        SeatInfo(names[1], new_key=True),
        None,
        SeatInfo(names[3], runner=0),
    )
    setup, addresses = GAME.setup(4, teams="yes"), ("192.0.2.7:7447", "198.51.100.12:7447")
    waiting = InLobby("Friday night", setup, 20, seats, 0, True, addresses, "k7m2-p9xq-4t")
    return replace(waiting, **changes)


def among_people(update, **changes):
    """A practice game's update, as it would be at a real table."""
    seats = tuple(SeatInfo(name) for name in update.names)
    return replace(update, **{"seats": seats, "checked": CHECKED, **changes})


def at_lesson(number):
    """The tutorial's position at a lesson, since its hands are known."""
    tutorial = Tutorial("Ana", Random(1))
    for step, earlier in enumerate(LESSONS[: number - 1], start=1):
        tutorial.send(Answer(Prompt(step), earlier.move))
    while not tutorial.updates.empty():
        update = tutorial.updates.get()
    return update


async def front(size, look=None, names=NAMES):
    tables = []
    with browsing(tables):
        async with at(Home(me(names[0])), size, look) as player:
            yield "home-alone", player.canvas
            tables += [
                listing(names[1], seated=3),
                listing("Club final", GAME.setup(2, rules="revised"), private=True),
                listing("Kitchen", GAME.setup(3), 3, started=True),
            ]
            await player.until(lambda: player.app.redraw() or "Kitchen" in player.text)
            yield "home", player.canvas
            for name, keys in {
                "play": ["p"],
                "host": ["h"],
                "settings": ["s", "down", "down"],
                "address": ["j"],
                "name": ["n"],
                "rules": ["?"],
                "rules-more": ["?", "pagedown", "pagedown"],
                "home-keys": ["?", "tab"],
            }.items():
                await player.tap(*keys)
                yield name, player.canvas
                await player.tap("escape")
            for game in ("bulbous", "bakugan"):
                await player.tap("h", "down")
                for row in range(2, len(player.app.pages[-1].rows()) - 1):
                    await player.tap("down")
                    for turn in range(4 if row < 8 else 2):
                        await player.tap("right")
                        yield f"host-{game}-{row}-{turn}", player.canvas
                await player.tap("home", "down", "right", "escape")
            await player.tap("h", "down", "down", "left", "left", "down", "down", "right")
            yield "host-two", player.canvas
            await player.tap("escape")
            found = listing(names[1], GAME.setup(**RULE_SETS["duel"]))
            player.app.open(Invitation(found, print))
            yield "invitation", await player.redrawn()
            player.app.open(code_question(print, refused="7GK2-M9XD-4QPA"))
            yield "wrong-code", await player.redrawn()

    async for shot in league.tour(size, look, names, TRANSCRIPT):
        yield shot

    session = Recorder(lobby(names), Said(names[1], "Ready when you are"))
    async with at(SessionPage(session), size, look) as player:
        await player.sees("Ready when")
        yield "lobby", player.canvas
        await player.tap("?", "tab")
        yield "lobby-keys", player.canvas
        await player.tap("escape", "q")
        yield "lobby-leaving", player.canvas
        await player.tap("escape")
        await player.receive(lobby(names, hosting=False, me=1, addresses=(), code=None))
        yield "lobby-guest", player.canvas
    for name, options in RULE_SETS.items():
        setup = GAME.setup(**options)
        seats = (*lobby(names).seats[: setup.players - 1], None)
        for hosting, who in ((True, "host"), (False, "guest")):
            waiting = lobby(names, setup=setup, seats=seats, timer=0, hosting=hosting)
            async with at(SessionPage(Recorder()), size, look) as player:
                await player.receive(
                    waiting if hosting else replace(waiting, addresses=(), code=None)
                )
                yield f"lobby-{name}-{who}", player.canvas


async def lessons(size, look=None):
    async with at(lesson_page(NAMES[0], Random(1)), size, look) as player:
        for number, lesson in enumerate(LESSONS, start=1):
            await player.next_turn()
            *picks, last = player.keys_for(lesson.move or player.table.scene().view.moves()[0])
            await player.tap(*picks)
            yield f"lesson-{number}", player.canvas
            if number == 5:
                await player.tap("escape", "p")
                yield "lesson-astray", player.canvas
                await player.tap(*picks)
            await player.tap(last)


async def game(size, look=None, names=NAMES, players=4, seed=1, **options):
    """The first sight of each kind of moment from the second round on, and then the endings."""
    updates, moves = updates_of(practice(players, seed, names=names, timer=20, **options))
    seen = set()
    async with at(SessionPage(Recorder()), size, look) as player:
        for update in updates:
            await player.receive(among_people(update, transcript=TRANSCRIPT), draw=False)
            table, state = player.table, update.state
            while table.pacer.behind:
                name = "turning" if table.pacer.suspense else type(table.pacer.log[-1]).__name__
                if table.pacer.holding and state.round > 1 and name not in seen:
                    seen.add(name)
                    yield name, await player.redrawn()
                table.pacer.skip(time.monotonic() + 3600)  # so that it holds until we look
            if not update.prompt:
                continue
            move = moves[update.prompt]
            name = f"{state.phase}-{move.verb}" if state.phase == "action" else state.phase
            if name not in seen and (state.round > 1 or name == "activate"):
                seen.add(name)
                await player.tap(*player.keys_for(move)[:-1])
                yield name, await player.redrawn()
                await player.tap("escape")
            if not seen.issuperset(state.centre):  # some creatures have longer names than others
                seen.update(state.centre)
                yield f"round-{state.round}", await player.redrawn()
            if (state.last_round or state.round > 8) and "last-round" not in seen:
                seen.add("last-round")
                yield "last-round", await player.redrawn()
                middle = among_people(update, prompt=None, waiting_for=(1,))
                for name, keys in {"tracker": "t", "log": "l", "leaving": "q", "chat": "c"}.items():
                    await player.tap(keys)
                    yield name, player.canvas
                    await player.tap("escape")
                await player.tap("?", "tab")
                yield "keys", player.canvas
                await player.tap("escape")
        yield "end", await player.redrawn()

    gone = replace(middle.seats[1], presence="left")
    lost = replace(gone, presence="no signal")
    offence = Offence(1, 90, EQUIVOCATION, ())
    keen = tuple(replace(occupant, wants_rematch=True) for occupant in middle.seats)
    for name, updates in {
        "tiebreak": [among_people(at_lesson(11), prompt=Prompt(1, seconds=20))],
        "seat-left": [replace(middle, seats=(middle.seats[0], gone, *middle.seats[2:]))],
        "no-signal": [replace(middle, seats=(middle.seats[0], lost, *middle.seats[2:]))],
        "watching": [replace(middle, view=None, words=WORDS)],
        "cheated": [replace(middle, offence=offence, finished=True, transcript=TRANSCRIPT)],
        "end-withheld": [among_people(update, waiting_for=(1,), seats=keen, transcript=TRANSCRIPT)],
        "problem": [middle, Closed("The disk is full.\nFree some space, and resume the game.")],
    }.items():
        async with at(SessionPage(Recorder()), size, look) as player:
            await player.receive(*updates)
            yield name, player.canvas


async def showdown(updates, size, look=None):
    """A reveal with three bets or more, over creatures of three sizes or more."""
    async with at(SessionPage(Recorder()), size, look) as player:
        for update in updates:
            await player.receive(update, draw=False)
            pacer = player.table.pacer
            while pacer.behind:
                bets = getattr(pacer.log[-1], "bets", ()) if pacer.log else ()
                sizes = {creature.slots for creature in pacer.shown.state.centre}
                lively = len(bets) > 2 and len(sizes) > 2 and len(update.view.hand) > 4
                if lively and pacer.shown.state.round > 2 and not pacer.suspense:
                    yield "showdown", await player.redrawn()
                    return
                pacer.skip(time.monotonic() + 3600)


async def refusals(size, look=None):
    async with at(SessionPage(Recorder()), size, look) as player:
        await player.receive(at_lesson(5))
        for name, keys in {"colour": "1b", "nothing": "b", "swap": "123s"}.items():
            await player.tap("escape", *keys)
            yield f"refused-{name}", player.canvas


async def replay(size, look=None):
    async with at(ReplayPage(duel().verdict), size, look) as player:
        for name, keys in {
            "replay": ["pagedown", *["right"] * 4],
            "replay-end": ["end"],
            "replay-keys": ["?", "tab"],
        }.items():
            await player.tap(*keys)
            yield name, player.canvas


async def variants(size, look=None, names=NAMES):
    for rules, options in RULE_SETS.items():
        async for name, canvas in game(size, look, names, **options):
            yield f"{rules}-{name}", canvas


async def _collected(*parts):
    with noting_collisions():
        return {name: canvas for part in parts async for name, canvas in part}


async def tour(size, look=None, names=NAMES):
    """The pages of a classic game of Bulbous."""
    lively = map(among_people, updates_of(practice(seed=3, level="casual"))[0])
    return await _collected(
        front(size, look, names),
        game(size, look, names),
        lessons(size, look),
        showdown(lively, size, look),
        refusals(size, look),
    )


async def detour(size, look=None):
    """The pages of the other rule sets, of Bakugan and of a replay."""
    others = variants(size, look), bakugan.pages(size, look), replay(size, look)
    return await _collected(
        tournament.tour(size, look),
        *others,
        gallery_coach.pages(size, look),
        seats_gallery.pages(size, look),
        evening_gallery.pages(size, look),
    )


async def grand_tour(size, look=None):
    return await tour(size, look) | await detour(size, look)
