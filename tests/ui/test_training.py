from functools import partial

from textual import events

from tests.support.games import topped_out
from tests.ui.driving import kept, new_app, playing, text_of, until, wait
from tetris_tui.formats import fumen
from tetris_tui.ui import launch

PAGES = [
    fumen.Page(("XXX....XXX",), "#Q=[S](I)TZ"),
    fumen.Page(("XX........",), "[/b] \x1b[2J stays text"),
]


async def test_a_chosen_queue():
    app = new_app(playing("practice"))
    async with app.run_test() as pilot:
        await pilot.press("n", "t", "x", "enter")
        assert "unknown piece 'x'" in text_of(app)
        await pilot.press("backspace", "s", "z", "enter")
        assert app.game.piece.kind + app.game.previews[:2] == "TSZ"


async def test_a_hint_outlines_the_placement_and_names_the_keys():
    app = new_app(playing("practice", "IOOOOOO", ["XXXXXXXXX."] * 4))
    async with app.run_test() as pilot:
        await pilot.press("h")
        await until(pilot, lambda: app.screen.board.outline)
        assert app.screen.board.outline == {(9, 0), (9, 1), (9, 2), (9, 3)}
        assert "Shift+→" in text_of(app)
        await pilot.press("x", "shift+right")
        assert await until(pilot, lambda: "Shift+→" not in text_of(app))


async def test_a_pasted_fumen_is_paged_through_and_a_board_is_copied():
    app = new_app(playing("practice"))
    async with app.run_test() as pilot:
        app.post_message(events.Paste(fumen.link(PAGES)))
        await until(pilot, "1/2")
        game = app.game
        assert (game.board.rows, game.hold, game.piece.kind) == (("XXX....XXX",), "S", "I")
        await pilot.press("right_square_bracket")
        assert "[/b] [2J stays" in text_of(app)
        await pilot.press("f")
        await until(pilot, "FUMEN LINK")
        assert fumen.decode(app.clipboard)[0].field == ("XX........",)
        assert app.clipboard[:40] in text_of(app)


async def test_sprint_counts_finesse_faults_live():
    app = new_app(playing("sprint", "OO"))
    async with app.run_test() as pilot:
        await wait(pilot, 2)
        await pilot.press("left", "right", "space")
        assert "FAULTS         1" in text_of(app)


async def test_the_viewer_seeks_steps_changes_speed_and_hands_over_unranked():
    app = new_app(partial(launch.watch, replay=topped_out()))  # a piece a second
    async with app.run_test() as pilot:
        viewer = app.screen
        await pilot.press("up", "up", "up", "up")
        app.time_source.seconds += 0.5
        await until(pilot, lambda: viewer.game.tally.pieces == 4)
        await pilot.press("space", "right", "left", "comma", "comma", "full_stop")
        assert viewer.game.now == 3_000_000
        await pilot.press("t")
        await until(pilot, "PAUSED")
        assert app.game.tally.pieces == 3
        await pilot.press("p", *["space"] * 12)
        assert [game.merit for game in await kept(app)] == [None]


async def test_a_review_leads_into_practice_at_that_moment():
    replay = topped_out()
    app = new_app(partial(launch.watch, replay=replay))
    async with app.run_test() as pilot:
        await pilot.press("v")
        await until(pilot, "BETTER")
        before, _ = list(replay.turns())[app.screen.choices.current.key.number - 1]
        await pilot.press("enter")
        assert app.game.rules.floats
        assert (app.game.board, app.game.piece) == (before.board, before.piece)
        assert app.game.previews == before.previews


async def test_a_cancelled_review_lets_its_bot_go():
    app = new_app(partial(launch.watch, replay=topped_out()))
    async with app.run_test() as pilot:
        await pilot.press("v", "escape")
        assert await until(pilot, lambda: not app.player.bot_pool.hired)
