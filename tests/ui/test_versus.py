from tests.ui.driving import kept, new_app, playing, text_of, until, wait
from tetris_tui.formats.replay import Result
from tetris_tui.play import match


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
    assert not app.player.thinkers.hired


async def test_the_bots_attack_shows_on_the_meter_and_a_pause_stops_the_bot():
    app = new_app(playing("versus", "I", ["XXXXXXXXX."] * 4, level=10))
    async with app.run_test() as pilot:
        await pilot.press("p")
        app.time_source.seconds += 100
        await pilot.pause(0.5)
        assert app.game.incoming_rows == 0
        await pilot.press("p")
        await wait(pilot, 5)
        await until(pilot, lambda: app.game.incoming_rows)
        assert app.game.incoming_rows == 4 + 10  # a Tetris and a perfect clear
        assert [app.screen.board.render_line(y).text[0] for y in (7, 8, 21)] == ["▐", "█", "█"]
