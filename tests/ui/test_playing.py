"""The screen of a game in progress."""

import pytest

from tests.support.sessions import COUNTDOWN, TETRIS_READY, columns, kept_games, new_player
from tests.ui.driving import playing, running
from tetris_tui import Attack, new_game
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.score import ScoreWidget


async def test_the_widgets_are_bound_to_the_apps_game():
    async with running(playing("marathon", "O")) as ui:
        await ui.press("left")
        assert columns(ui.app.game) == [3, 4]
        assert ui.app.screen.query_one(BoardWidget).game is ui.app.game
        assert ui.app.screen.query_one(ScoreWidget).game is ui.app.game


async def test_a_program_can_set_the_game_and_play_goes_on_from_it_unkept():
    async with running(playing("marathon", is_fair=True)) as ui:
        await ui.wait(3)
        ui.app.game = new_game(queue="I", board=["XXX....XXX"])
        await ui.press("space")
        assert ui.app.game.lines == 1
        await ui.press("space " * 25)
        assert "Not ranked" in ui.text
        assert await kept_games(ui.app.player) == []


@pytest.mark.parametrize(
    ("key", "facing"), [("up", "E"), ("x", "E"), ("X", "E"), ("z", "W"), ("Z", "W"), ("a", "S")]
)
async def test_turning_keys_in_either_case(key, facing):
    async with running(playing("marathon", "T")) as ui:
        await ui.press(key)
        assert ui.app.game.piece.facing.name == facing


async def test_the_timer_ticks_by_itself():
    async with running(playing("original", "O", tick=20)) as ui:
        ui.app.player.time_source.seconds = 0.06
        assert await ui.until(lambda: ui.app.game.piece.y == 14 - 3)


@pytest.mark.parametrize(("stop", "go_on"), [("p", "p"), ("?", "escape"), ("escape", "enter")])
async def test_pause_and_help_hide_the_game_and_it_comes_back_with_a_countdown(stop, go_on):
    async with running(playing("marathon", "O")) as ui:
        await ui.wait(0.5)
        await ui.press(f"{stop} left")
        await ui.wait(100)
        assert "▁▁" not in ui.text
        await ui.press(go_on)
        assert (ui.app.game.now, columns(ui.app.game)) == (500_000, [4, 5])
        assert ui.app.screen.query_one(BoardWidget).count == 3


async def test_a_clear_is_named_and_swallows_no_key():
    async with running(playing("marathon", "IO", TETRIS_READY)) as ui:
        await ui.press("x shift+right space left")
        assert "TETRIS" in ui.text
        assert "PERFECT CLEAR" in ui.text
        assert columns(ui.app.game) == [3, 4]
        await ui.wait(3)
        assert "TETRIS" not in ui.text


@pytest.mark.parametrize("motion", [True, False])
async def test_with_motion_off_nothing_changes_after_a_clear(motion):
    async with running(playing("marathon", "IO", TETRIS_READY), motion=motion) as ui:
        await ui.press("x shift+right space")
        first = ui.app.export_screenshot()
        await ui.wait(0.2)
        assert (ui.app.export_screenshot() != first) == motion
        assert "B2B x" not in ui.text


async def test_keys_that_do_nothing_are_not_listed():
    async with running(playing("classic")) as ui:
        shown = ui.footer
        await ui.press("?")
        shown = (shown + ui.text).lower()
        assert "move" in shown
        assert not any(word in shown for word in ("hold", "hard drop", "space", "180", "fumen"))


async def test_help_and_the_way_out_stay_in_a_footer_that_is_too_full():
    player = new_player()
    for command, key in (("hold", "right_control"), ("rotate", "left_shift"), ("left", "pagedown")):
        player.settings = player.settings.with_keys(command, (key,))
    async with running(playing("practice"), player) as ui:
        assert ui.footer.split()[-4:] == ["?", "help", "Q", "menu"]


@pytest.mark.parametrize(
    ("answer", "pieces", "replays"),
    [("y", 0, 1), ("n", 1, 0), ("space enter", 1, 0), ("escape", 1, 0)],
)
async def test_a_marathon_asks_before_a_restart(answer, pieces, replays):
    async with running(playing("marathon")) as ui:
        await ui.press(f"space r {answer}")
        assert ui.app.game.tally.pieces == pieces
        assert not ui.app.status.is_paused
        assert len(await kept_games(ui.app.player)) == replays


async def test_a_sprint_restarts_at_once_and_says_how_to_undo_that():
    async with running(playing("sprint")) as ui:
        await ui.wait(2)
        await ui.press("space r")
        assert ui.app.game.tally.pieces == 0
        assert "U: the last run" in ui.text
        await ui.press("u")
        assert ui.app.game.tally.pieces == 1
        assert "PAUSED" in ui.text


@pytest.mark.parametrize("size", [(80, 24), (40, 14)])
async def test_with_no_countdown_the_footer_says_how_to_undo_a_restart(size):
    async with running(playing("sprint"), size=size, countdown_ms=0) as ui:
        await ui.press("space space space r space")
        await ui.until("U last run")
        await ui.press("u")
        assert ui.app.game.tally.pieces == 3


async def test_nothing_acts_in_a_window_that_is_too_small():
    async with running(playing("marathon"), size=(80, 13)) as ui:
        await ui.press("p space q")
        assert "needs 40x14, is 80x13" in ui.text
        await ui.pilot.resize_terminal(80, 24)
        await ui.until("PAUSED")
        assert ui.app.game.tally.pieces == 0


@pytest.mark.parametrize("size", [(80, 23), (40, 24), (40, 14), (59, 20), (120, 14)])
@pytest.mark.parametrize("mode", ["marathon", "original", "practice"])
async def test_a_solo_game_fits_a_small_window(mode, size):
    async with running(playing(mode, "OI"), size=size) as ui:
        await ui.press("space")
        board = ui.app.screen.query_one(BoardWidget).region
        assert ui.app.screen.region.shrink((0, 0, 1, 0)).contains_region(board)
        assert ui.app.game.tally.pieces == 1
        headline = "ATTACK" if mode == "practice" else "SCORE"
        assert all(text in ui.text for text in (headline, "LINES", "TIME", "▝▀▀", "Q menu"))
        assert ("NEXT" in ui.text) == (mode != "original")


async def test_half_height_cells_show_each_cell_where_it_is():
    async with running(
        playing("practice", "T", ["X.........", "XX.X......"]),
        size=(40, 14),
        capabilities=Capabilities(ColourDepth.ANSI),
    ) as ui:
        board = ui.app.screen.query_one(BoardWidget)
        top, second, floor = (board.render_line(y).text[1:-1] for y in (0, 1, 10))
        assert (top, second, floor[:3]) == ("    ▄     ", "   ▀▀▀    ", "█▄ ")


async def test_a_screen_that_needs_more_room_can_be_left():
    async with running(playing("versus"), size=(60, 24)) as ui:
        await ui.press("p space")
        assert "Q goes back" in ui.text
        assert ui.app.status.is_paused
        await ui.press("q")
        assert ui.is_on("MenuScreen")


async def test_the_meter_shows_garbage_on_its_way():
    async with running(playing("versus")) as ui:
        ui.app.session.apply(Attack(3))
        await ui.settled()
        board = ui.app.screen.query_one(BoardWidget)
        assert [board.render_line(y).text[0] for y in (18, 19, 21)] == ["▐", "█", "█"]


async def test_a_notice_goes_with_its_screen():
    async with running(playing("marathon")) as ui:
        ui.app.player.tell("Something [/b] happened")
        await ui.until("[/b]")
        await ui.press("q")
        assert ui.notices == []


async def test_notices_do_not_pile_up():
    async with running() as ui:
        for number in range(50):
            ui.app.player.tell(f"notice {number // 5}")
        await ui.until("notice 9")
        assert len(ui.notices) <= 3


async def test_a_race_stays_hidden_through_the_countdown_after_a_pause():
    async with running(playing("sprint")) as ui:
        assert "▁▁" in ui.text
        await ui.wait(2)
        await ui.press("p p")
        assert ui.app.status.countdown == 3
        assert "▁▁" not in ui.text
        await ui.wait(COUNTDOWN)
        assert "▁▁" in ui.text


@pytest.mark.parametrize("depth", list(ColourDepth))
async def test_a_window_of_120x35_has_cells_of_three_columns(depth):
    async with running(playing("marathon"), size=(120, 35), capabilities=Capabilities(depth)) as ui:
        assert f"▝{'▀' * 30}▘" in ui.text


async def test_undo_takes_pieces_back_from_the_graphs():
    async with running(playing("practice")) as ui:
        await ui.press("space space space u u")
        assert len(ui.app.status.recent_pieces) == 1


async def test_the_menu_is_in_the_middle_of_a_wide_window():
    async with running(size=(210, 55)) as ui:
        assert ui.app.screen.query_one("#front").region.center[0] == 105


@pytest.mark.parametrize(("mode", "title"), [("tspin", "T-spin"), ("pc", "Perfect clear")])
async def test_a_drill_is_called_by_its_full_name(mode, title):
    async with running(playing(mode)) as ui:
        await ui.until(title.upper())
        await ui.press("question_mark")
        assert f"Help: {title}" in ui.text
