from tests.ui.driving import kept, new_app, playing, text_of, until, wait
from tetris_tui.formats.replay import Result
from tetris_tui.online import match


async def test_a_match_to_two_rounds_with_its_replay_and_a_rematch(monkeypatch):
    monkeypatch.setattr(match, "BREAK_SECONDS", 0.2)
    app = new_app(playing("versus", level=1, rounds=2))
    async with app.run_test() as pilot:
        for _ in range(2):
            await until(pilot, lambda: app.countdown == 3)
            await wait(pilot, 2)
            while not app.game.is_over:
                await pilot.press("space")
        await until(pilot, "rematch")
        assert "Bot 1" in text_of(app)
        replay = app.screen.entry.replay
        assert [(it.result.outcome, it.wins) for it in replay.tracks] == [
            ("topped_out", 0),
            ("goal", 1),
        ]
        assert [Result.of(replay.final(n)) for n in (0, 1)] == [it.result for it in replay.tracks]
        assert len(await kept(app)) == 2
        await wait(pilot, 1)
        await pilot.press("enter")
        assert "0/2" in text_of(app)
    assert not app.player.bot_pool.hired


async def test_the_bots_attack_shows_on_the_meter_and_a_pause_stops_the_bot():
    app = new_app(playing("versus", "I", ["XXXXXXXXX."] * 4, level=10))
    async with app.run_test() as pilot:
        await pilot.press("p")
        app.time_source.seconds += 100
        await pilot.pause(0.5)
        assert app.game.incoming_rows == 0
        await pilot.press("p")
        while not app.game.incoming_rows and app.game.now < 15_000_000:
            await wait(pilot, 0.1)
            await pilot.pause(0.05)
        assert app.game.incoming_rows == 4 + 10  # a Tetris and a perfect clear
        assert [app.screen.board.render_line(y).text[0] for y in (7, 8, 21)] == ["▐", "█", "█"]


async def test_a_match_paused_in_its_break_and_left_in_the_next_countdown_is_saved(monkeypatch):
    monkeypatch.setattr(match, "BREAK_SECONDS", 1)
    app = new_app(playing("versus", "O" * 11))
    async with app.run_test() as pilot:
        await wait(pilot, 1.35)
        await pilot.press(*["space"] * 11, "p")
        await until(pilot, lambda: app.countdown == 3)
        assert app.is_paused
        await pilot.press("q")
        await until(pilot, "Continue")
        await pilot.press("enter")
        await until(pilot, "PAUSED")
        assert app.screen.wins == (0, 1)


async def test_a_restart_keeps_the_screen_and_the_bots_process():
    app = new_app(playing("versus"))
    async with app.run_test() as pilot:
        screen, hired = app.screen, set(app.player.bot_pool.hired)
        await wait(pilot, 2)
        await pilot.press("space", "r", "r")
        assert (app.screen, app.player.bot_pool.hired) == (screen, hired)
        assert (app.countdown, app.game.tally.pieces, await kept(app)) == (3, 0, [])
