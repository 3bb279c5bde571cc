"""A tournament's pages, for the tour of every page."""

from dataclasses import replace

from bulbous_p2p.engine import registry
from bulbous_p2p.session.room import InRoom, RoomTable, Standing
from bulbous_p2p.session.updates import Said
from bulbous_p2p.ui.screen.new_tournament import NewTournament
from bulbous_p2p.ui.screen.room import RoomPage
from tests.ui.screen.driving import Recorder, at

NAMES = ("Ana", "Rui", "Olha", "Tom", "Inês", "Taras", "Mei")
POINTS = (24, 20, 14, 12, 8, 6, 0)
GATHERING = InRoom(
    "Friday", registry.find("bulbous").setup(), 3, True, "Ana", "Ana", True,
    present=NAMES, can_move_on=True, addresses=("192.168.1.20:28520",), code="7GK2-M9XD-4QPA",
)  # fmt: skip
PLAYING = replace(
    GATHERING,
    round=2,
    present=(*NAMES[:-1], "Zé"),
    standings=tuple(
        Standing(rank, name, "00", False, points, 40 - rank, 2)
        for rank, (name, points) in enumerate(zip(NAMES, POINTS, strict=True), 1)
    ),
    tables=(
        RoomTable(NAMES[:4], "finished", 90, (12, 4, 8, 0)),
        RoomTable(NAMES[4:], "playing", 41),
    ),
    can_move_on=False,
)
OVER = replace(PLAYING, round=4, over=True, tables=())


async def tour(size, look=None):
    async with at(NewTournament(print), size, look) as player:
        yield "new-tournament", player.canvas
    async with at(RoomPage(Recorder()), size, look) as player:
        await player.receive(GATHERING, Said("Rui", "olá"))
        yield "room-gathering", player.canvas
        await player.receive(PLAYING)
        await player.tap("tab")
        yield "room-playing", player.canvas
        await player.receive(replace(PLAYING, round=3, can_move_on=True))
        yield "room-between-rounds", player.canvas
        await player.receive(replace(PLAYING, organiser_here=False, organising=False))
        yield "room-no-organiser", player.canvas
        await player.receive(OVER)
        yield "podium", player.canvas
