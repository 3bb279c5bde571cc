"""The pages of a run of games: the score, kept seats, the countdown and the spectators' queue."""

from dataclasses import replace

from bulbous_p2p.engine import registry
from bulbous_p2p.games.bulbous.game import GAME
from bulbous_p2p.net.running_score import RunningScore, Tally
from bulbous_p2p.session.updates import AudienceInfo, InLobby, Said, SeatInfo
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.ui.screen.driving import NAMES, Recorder, at
from tests.ui.screen.seats_gallery import OPEN, moments

SCORE = RunningScore(3, tuple(Tally(name, n % 3, 100 + n) for n, name in enumerate(NAMES)))
HOSTS, QUEUED = AudienceInfo(is_ours=True), AudienceInfo(queue=("Taras", "Inês"), queued=True)
FULL = tuple(map(SeatInfo, NAMES))
REMATCH = InLobby(
    "Friday night",
    registry.with_starter(GAME.setup(4, rules="revised", teams="yes"), 1),
    20,
    (FULL[0], None, FULL[2], None),
    me=0,
    hosting=True,
    addresses=("192.0.2.7:7447", "198.51.100.12:7447", "[2001:db8::7]:7447"),
    code="7GK2-M9XD-4QPA",
    protocol=2,
    clock=60,
    kept={1: NAMES[1]},
    score=SCORE,
    audience=HOSTS,
)
GUESTS = replace(REMATCH, me=2, hosting=False, addresses=(), code=None, audience=AudienceInfo())
COMMENT = Said("Taras", "Good luck!", by_spectator=True)


async def pages(size, look=None):
    _turn, waiting, end = moments()
    watching = replace(waiting, view=None, audience=AudienceInfo())
    keen = tuple(replace(it, wants_rematch=True) for it in end.seats)
    last = replace(end, score=SCORE, seats=keen, audience=replace(QUEUED, queued=False))
    for name, updates in {
        "first-lobby": [replace(REMATCH, score=RunningScore(), kept={})],
        "rematch": [REMATCH, COMMENT],
        "held": [replace(REMATCH, held=True, audience=replace(HOSTS, may_chat=False))],
        "countdown": [replace(REMATCH, seats=FULL, kept={}, starts_in=5)],
        "countdown-guest": [replace(GUESTS, seats=FULL, kept={}, starts_in=5)],
        "lobby-queued": [replace(GUESTS, me=None, held=True, audience=QUEUED)],
        "watching": [watching, COMMENT],
        "open-seat": [replace(watching, poll=OPEN, can_take_seat=True, audience=QUEUED)],
        "end": [last],
        "end-queued": [replace(last, view=None, audience=QUEUED)],
    }.items():
        async with at(SessionPage(Recorder()), size, look) as player:
            await player.receive(*updates)
            yield f"evening-{name}", player.canvas
