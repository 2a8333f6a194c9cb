"""The training room and the board editor."""

from textual import events

from tests.support.midgame import puzzle_of
from tests.support.sessions import new_player
from tests.ui.driving import playing, running
from tetris_tui.formats import fumen
from tetris_tui.storage.drills import DrillKey
from tetris_tui.ui.destinations import ToRecords, ToTrain
from tetris_tui.ui.messages import Go

PCO = "v115@9gB8EeF8DeG8CeF8DeC8JeAgH"
FLOOR, LEFT = 21, 30
"""The row and the column of the well's bottom left cell, at 80x24."""


async def test_a_drag_paints_and_one_undo_takes_all_of_it_back():
    async with running(playing("practice", "T")) as ui:
        await ui.press("e l")
        await ui.mouse(events.MouseDown, LEFT, FLOOR)
        await ui.mouse(events.MouseMove, LEFT + 3, FLOOR)
        await ui.mouse(events.MouseMove, LEFT + 7, FLOOR)
        await ui.mouse(events.MouseUp, LEFT + 7, FLOOR)
        assert ui.app.screen.diagram.board == ("LLLL......",)
        await ui.press("u")
        assert ui.app.screen.diagram.board == ()
        await ui.press("y left space enter")
        assert (ui.app.game.board.rows, ui.app.game.piece.kind) == (("LL.L......",), "T")
        await ui.press("u")
        assert ui.app.game.board.rows == ()


async def test_the_keys_draw_and_set_the_hold_and_a_pattern():
    async with running(playing("practice")) as ui:
        await ui.press("e s shift+right shift+up + m h n i , [ s z ] p 2 enter enter")
        game = ui.app.game
        assert game.board.rows == ("XXXXXXXX.X", "........ZZ", "........Z.")
        assert (game.hold, game.piece.kind, sorted(game.queue[:2])) == ("I", "I", ["S", "Z"])


async def test_a_position_is_saved_by_name_and_replaced_only_after_a_question():
    player = new_player()
    async with running(playing("practice"), player) as ui:
        await ui.press("e space w [ b ] enter")
        await ui.until("Saved as [b].")
        await ui.press("c w [ b ] enter")
        await ui.until("in use")
        await ui.press("enter b")
        await ui.until("Saved positions")
        await ui.press("enter")
        await ui.until("not saved")
        await ui.press("y")
        await ui.until(lambda: ui.app.screen.diagram.board == ("X.........",))
        await ui.press("b delete y")
        assert await player.storage.positions.all() == {}


async def test_a_fumen_goes_in_is_counted_and_goes_out_with_its_pattern():
    async with running(playing("practice")) as ui:
        await ui.press("e")
        ui.app.post_message(events.Paste(f"try {PCO} now"))
        await ui.until(lambda: ui.app.screen.diagram.board)
        await ui.press("n i * p 4 enter p")
        await ui.until("711 of 840")
        await ui.press("f")
        assert fumen.decode(ui.app.clipboard)[0].comment == "-p I,*p4"


async def test_leaving_the_editor_with_changes_asks_first():
    async with running(playing("practice")) as ui:
        await ui.press("e space escape")
        await ui.until("Leave the editor?")
        await ui.press("y")
        assert ui.is_on("PlayScreen")
        assert ui.app.game.board.rows == ()


async def test_train_computes_a_rate_starts_the_drill_and_takes_the_player_back():
    async with running() as ui:
        await ui.click("Train")
        await ui.press("down " * 9)
        await ui.until("61.7%")
        await ui.press("enter")
        await ui.until(lambda: ui.app.status.state.target)
        await ui.press("q")
        assert await ui.until("BAGS THAT BUILD IT")


async def test_train_keeps_its_choices():
    player = new_player()
    async with running(Go(ToTrain()), player) as ui:
        await ui.press("right down down down right enter")
        await ui.until(lambda: ui.is_on("PlayScreen"))
        options = dict(ui.app.session.run.config.setup.options)
        assert options == {"pieces": 5, "loop": False, "rules": "league"}
        await ui.press("q")
        assert await ui.until("5 pieces out")


async def test_train_starts_the_loop_and_comes_back_to_it():
    async with running(Go(ToTrain())) as ui:
        await ui.press("down down down down enter")
        await ui.until("1st")
        await ui.press("q")
        assert await ui.until("─ Perfect-clear loop ─")


async def test_a_friends_seed_deals_their_puzzle_whatever_length_is_chosen():
    async with running(Go(ToTrain("tspin"))) as ui:
        await ui.until("As I improve")
        await ui.press("right right s x enter")
        await ui.until("A seed is a whole number")
        await ui.press("backspace 6 enter")
        await ui.until("Seed 6,")
        assert ui.app.game.board.rows[::-1] == puzzle_of("tspin", 6)["board"]


async def test_after_a_miss_the_build_stands_beside_the_outline():
    async with running(Go(ToTrain("opener", "MKO"))) as ui:
        await ui.press("enter")
        await ui.until(lambda: ui.is_on("PlayScreen") and ui.app.status.state.target)
        await ui.press("space " * 7)
        assert await ui.until("YOURS      OUTLINE")


async def test_a_drills_marks_are_in_records():
    player = new_player()
    for merit in (-4_000_000, None, -2_000_000):
        player.storage.drills.add_try(DrillKey("opener", "league", "MKO"), merit)
    async with running(Go(ToRecords()), player) as ui:
        await ui.until("MKO (league)")
        assert "3 66% 3.0 s 2.0 s +x+" in " ".join(ui.text.split())
