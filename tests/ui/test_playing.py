import pytest
from textual.geometry import Region

from tests.ui.driving import kept, new_app, playing, text_of, until, wait
from tetris_tui.ui.screens.game_over import GameOver
from tetris_tui.ui.screens.menu import MenuScreen
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.score import ScoreWidget

TETRIS_READY = ["XXXXXXXXX."] * 4


def columns(app):
    return sorted({x for x, _ in app.game.piece.cells})


async def test_the_widgets_are_bound_to_the_apps_game():
    app = new_app(playing("marathon", "O"))
    async with app.run_test() as pilot:
        await pilot.press("left")
        assert columns(app) == [3, 4]
        assert app.screen.query_one(BoardWidget).game is app.game
        assert app.screen.query_one(ScoreWidget).game is app.game


async def test_a_move_repaints_only_the_rows_of_the_piece_and_its_ghost():
    app = new_app(playing("marathon", "O"))
    async with app.run_test() as pilot:
        await pilot.pause()
        board, refreshed = app.screen.query_one(BoardWidget), []
        board.refresh = lambda *regions, **_: refreshed.extend(regions)
        await pilot.press("left")
        assert refreshed == [Region(0, y, 22, 1) for y in (1, 2, 20, 21)]


@pytest.mark.parametrize(
    ("key", "facing"), [("up", "E"), ("x", "E"), ("X", "E"), ("z", "W"), ("Z", "W"), ("a", "S")]
)
async def test_turning_keys_in_either_case(key, facing):
    app = new_app(playing("marathon", "T"))
    async with app.run_test() as pilot:
        await pilot.press(key)
        assert app.game.piece.facing.name == facing


async def test_the_timer_ticks_by_itself():
    app = new_app(playing("original", "O", tick=20))
    async with app.run_test() as pilot:
        app.time_source.seconds = 0.06
        assert await until(pilot, lambda: app.game.piece.y == 14 - 3)


@pytest.mark.parametrize(("stop", "go_on"), [(["p"], ["p"]), (["question_mark"], ["escape"])])
async def test_pause_and_help_stop_the_clock(stop, go_on):
    app = new_app(playing("marathon", "O"))
    async with app.run_test() as pilot:
        await wait(pilot, 0.5)
        await pilot.press(*stop, "left")
        await wait(pilot, 100)
        assert "██" not in text_of(app)
        await pilot.press(*go_on)
        assert (app.game.now, columns(app)) == (500_000, [4, 5])


async def test_a_clear_is_named_and_swallows_no_key():
    app = new_app(playing("marathon", "IO", TETRIS_READY))
    async with app.run_test() as pilot:
        await pilot.press("x", "shift+right", "space", "left")
        assert "TETRIS" in text_of(app)
        assert "PERFECT CLEAR" in text_of(app)
        assert columns(app) == [3, 4]
        await wait(pilot, 3)
        assert "TETRIS" not in text_of(app)


@pytest.mark.parametrize(("motion", "flashes"), [(True, 4), (False, 0)])
async def test_cleared_rows_flash_unless_motion_is_off(motion, flashes):
    app = new_app(playing("marathon", "IO", TETRIS_READY), motion=motion)
    async with app.run_test() as pilot:
        await pilot.press("x", "shift+right", "space")
        assert text_of(app).count("▐████████") == flashes
        await wait(pilot, 0.2)
        assert "▐████████" not in text_of(app)


async def test_classic_does_not_list_the_keys_that_it_lacks():
    app = new_app(playing("classic"))
    async with app.run_test() as pilot:
        await pilot.pause()
        shown = text_of(app)
        await pilot.press("question_mark")
        shown = (shown + text_of(app)).lower()
        assert not any(word in shown for word in ("hold", "hard drop", "space", "180"))


async def test_hammered_keys_do_not_dismiss_game_over():
    app = new_app(playing("marathon"), preset="wasd")
    async with app.run_test() as pilot:
        await pilot.press(*["w"] * 15, "enter", "q")
        ended = app.game
        for _ in range(4):
            await wait(pilot, 0.4)
            await pilot.press("w", "space")
        assert isinstance(app.screen, GameOver)
        assert app.game is ended
        await pilot.press("enter")
        assert not app.game.is_over


async def test_a_second_sprint_is_measured_against_the_first():
    app = new_app(playing("sprint", "I", ["XXX....XXX"], is_fair=True, lines=1))
    async with app.run_test() as pilot:
        for seconds, sight in [(2, "PERSONAL BEST"), (2.25, "+0.250"), (1.5, "-0.500")]:
            await wait(pilot, 1.35 + seconds)
            await pilot.press("space")
            await until(pilot, sight)
            await wait(pilot, 1)
            await pilot.press("r")
        assert [game.result.time for game in await kept(app)] == [2_000_000, 2_250_000, 1_500_000]


async def test_the_menu_sets_a_modes_options():
    app = new_app()
    async with app.run_test() as pilot:
        await pilot.press("right", "right", "tab", "right", "enter")
        assert (app.game.level, app.game.goal.lines) == (3, None)


@pytest.mark.parametrize(
    "mode", ["marathon", "sprint", "classic", "original", "practice", "versus"]
)
async def test_a_game_left_is_continued_paused_at_that_moment(mode):
    app = new_app(playing(mode))
    async with app.run_test() as pilot:
        await wait(pilot, 2)
        await pilot.press("left", "space", "x")
        await wait(pilot, 0.3)
        await pilot.press("q")
        left = app.game
        assert isinstance(app.screen, MenuScreen)
    app = new_app()
    async with app.run_test() as pilot:
        await until(pilot, "Continue")
        await pilot.press("enter")
        await until(pilot, "PAUSED")
        assert app.game == left
