"""Playing Bakugan on the full screen, by keys and by mouse."""

from random import Random

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.games.bakugan import events, moves
from bulbous_p2p.games.bakugan.board.tableau import tableau
from bulbous_p2p.games.bakugan.catalogue import PIECES
from bulbous_p2p.session.commands import Answer
from bulbous_p2p.ui.screen.session_page import SessionPage
from tests.games.bakugan.board.gallery import facing
from tests.games.bakugan.playing import every_table, steps
from tests.games.bakugan.scenario import Scenario, battle
from tests.ui.screen.driving import at, in_a_loop, practice


def made(player):
    return [call.move for call in player.table.session.calls if isinstance(call, Answer)]


@in_a_loop
async def test_a_whole_game_is_played_by_keys():
    bot = make_bot("casual", "bakugan", Random(1))
    async with at(SessionPage(practice(3, 2, "bakugan"))) as player:
        while await player.next_turn():
            prompt, scene = player.table.prompt, player.table.scene()
            await player.tap(*player.keys_for(bot.choose(scene.view)))
            assert player.table.prompt != prompt, player.text
        assert max(player.table.pacer.shown.state.need.totals) == 3 and "Game over" in player.text


@in_a_loop
async def test_a_figure_is_thrown_with_the_arrows():
    async with facing(Scenario("", "")) as player:
        await player.press("right", "down", "right")
        assert "Throw Rillo at which gate? Its chance is 80%." in player.text
        await player.press("enter")
        assert made(player) == [moves.throw(1, PIECES["rillo"], 1)]


@in_a_loop
async def test_a_figure_is_thrown_with_the_mouse():
    async with facing(Scenario("", "")) as player:
        await player.click("Pebbix")
        await player.click("face down")
        assert not made(player)
        await player.click("Throw at gate 2")
        assert made(player) == [moves.throw(2, PIECES["pebbix"], 1)]


@in_a_loop
async def test_a_card_shows_what_it_would_do_before_it_is_played():
    game = battle("kindrel", "rillo")
    async with facing(game) as player:
        assert "You trail by 90 G." in player.text
        await player.click("Vigora")
        assert "You would trail by 20 G." in player.text and not made(player)
        await player.press("enter")
        assert made(player) == [moves.play(game.slot(1, "vigora"))]


@in_a_loop
async def test_a_card_that_cannot_be_played_says_why():
    async with facing(battle("sootle", "rillo")) as player:
        await player.click("Certa")
        await player.tap("enter")
        assert "Certa is played before a throw." in player.text and not made(player)


@in_a_loop
async def test_a_played_card_leaves_the_board_when_the_next_gate_is_placed():
    game = battle("sootle", "rillo").settle().stand("pebbix", 1)
    game.stand("pebbix", 1).play("vigora")
    async with facing(game) as player:
        assert "Click a piece" not in player.text
    async with facing(game.settle(), seat=0) as player:
        assert game.state.phase == "place" and "Click a piece" in player.text


@in_a_loop
async def test_the_log_shows_no_tail_of_a_sentence():
    async with facing(battle("sootle", "rillo")) as player:
        player.table.tell(("word " * 17 + "tail", "text"))
        player.table.tell(("Short.", "text"))
        shown = (await player.redrawn()).text()
        assert "Short." in shown and "tail" not in shown


@in_a_loop
async def test_enter_passes_only_when_there_is_nothing_else():
    async with facing(battle("sootle", "rillo")) as player:
        await player.tap("enter")
        assert not made(player)
    async with facing(battle("sootle", "rillo").passes(2)) as player:
        await player.tap("enter")
        assert made(player) == [moves.PASS]


@in_a_loop
async def test_the_rare_questions_are_answered_with_a_digit_and_enter():
    async with facing(battle("glazik", "vitrel")) as player:
        await player.click("earth")
        assert not made(player)
        await player.tap("enter")
        assert made(player) == [moves.choose("earth")]
    crowded = Scenario("", "", "").stand("sootle", 0).miss().miss().stand("rillo", 0)
    async with facing(crowded) as player:
        await player.tap("1", "3")
        assert not made(player)
        await player.tap("enter")
        assert made(player) == [moves.move_to(2)]


@in_a_loop
async def test_a_battle_shows_both_sums_the_rules_in_force_and_the_last_card():
    game = battle("sootle hearthen", "rillo").play("vigora").play("nullia")
    async with facing(game) as player:
        for shown in ("340 figure", "+0 gate", "+70 Vigora", "420 G", "Nullia (ability, green)"):
            assert shown in player.text
        assert "The gate's bonuses do" in "".join(player.text.splitlines()[3:12])


@in_a_loop
async def test_only_its_owner_sees_which_gate_lies_face_down():
    game = Scenario("hearthen", "lagunar")
    for seat, seen, hidden in ((0, "Hearthen", "Lagunar"), (1, "Lagunar", "Hearthen")):
        async with facing(game, seat) as player:
            assert seen in player.text.splitlines()[3] and hidden not in player.text


@every_table
def test_the_field_as_told_by_the_events_is_the_field_of_the_state(setup):
    for game, _history in steps(setup, seed=8):
        state = game.state
        table = tableau(state.log, setup.players)
        if state.phase == "battle":
            assert (table.sums, table.battle.rules) == (state.fight.sums, state.fight.rules)
        elif state.log and isinstance(state.log[-1], events.TurnBegan):
            assert table.gates == {
                place: [(spot.stand.seat, spot.stand.figure)] if spot.stand else []
                for place, spot in state.field.items()
            }
            assert tuple(table.held.get(seat, 0) for seat in state.seats) == state.standing()
