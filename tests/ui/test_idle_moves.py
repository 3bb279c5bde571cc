"""A player who can only pass is asked wherever anyone else could notice, and told why once."""

from dataclasses import replace

from bulbous_p2p.games.bakugan.moves import PASS
from bulbous_p2p.session.commands import Answer
from bulbous_p2p.session.updates import AtTable, Prompt, SeatInfo
from bulbous_p2p.ui.plain import PlainClient
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.games.bakugan.scenario import battle
from tests.ui.screen.driving import Recorder, at, in_a_loop

WHY = "You are asked even with no choice."


def table(passes, offline):
    """After one pass Ana has cards to play. After three, the battle is over and she has none."""
    game = battle("sootle", "rillo").passes(passes).game
    seats = SeatInfo("Ana"), SeatInfo("Steady", runner=0)
    return AtTable("", game.state, game.view(0), seats, (0,), Prompt(1), offline=offline)


def test_the_plain_client_passes_unasked_only_offline_and_with_no_card(capsys):
    for update, answers in [
        (table(3, offline=True), [Answer(Prompt(1), PASS)]),
        (table(1, offline=True), []),
        (table(3, offline=False), []),
    ]:
        PlainClient(session := Recorder(), listens=False)._take(update)
        assert session.calls == answers
        assert ("pass\n" in capsys.readouterr().out) != bool(answers)


def test_the_plain_client_explains_once(capsys):
    client, update = PlainClient(Recorder(), listens=False), table(3, offline=False)
    for step in (1, 2):
        client._take(replace(update, prompt=Prompt(step)))
    out = capsys.readouterr().out
    assert (out.count("Type: pass"), out.count(WHY)) == (2, 1)


@in_a_loop
async def test_the_full_screen_does_the_same():
    async with at(SessionPage(session := Recorder())) as player:
        await player.receive(table(3, offline=True))
        assert session.calls == [Answer(Prompt(1), PASS)]
    async with at(SessionPage(session := Recorder())) as player:
        await player.receive(update := table(3, offline=False))
        assert WHY in player.text and not session.calls
        await player.tap("p")
        await player.receive(replace(update, prompt=Prompt(2)))
        assert "no card to play now" in player.text and WHY not in player.text
