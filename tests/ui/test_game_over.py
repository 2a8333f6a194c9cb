"""The result screen: its keys, and what it says of the game's rank."""

import pytest

from tests.support.games import topped_out
from tests.support.sessions import COUNTDOWN, kept_games, new_player, top_out
from tests.ui.driving import playing, running
from tetris_tui.storage import places
from tetris_tui.ui.destinations import ToReplay
from tetris_tui.ui.messages import Go

TOP_OUT = "space " * 15


def with_keys(**keys):
    player = new_player()
    for command, key in keys.items():
        player.settings = player.settings.with_keys(command, (key,))
    return player


@pytest.mark.parametrize(("restart", "key"), [("r", "r"), ("f6", "f6"), ("w", "w"), ("r", "enter")])
async def test_the_players_own_restart_key_plays_again_at_once(restart, key):
    async with running(playing("marathon"), with_keys(restart=restart)) as ui:
        await ui.press(TOP_OUT + key)
        assert ui.is_on("PlayScreen")
        assert ui.app.game.tally.pieces == 0


@pytest.mark.parametrize("drop", ["enter", "w", "t", "escape"])
async def test_a_key_that_moves_the_piece_does_nothing_however_late(drop):
    async with running(playing("marathon"), with_keys(hard_drop=drop)) as ui:
        await ui.press(f"{drop} " * 15)
        await ui.wait(5)
        await ui.press(drop)
        assert ui.is_on("GameOver")
        assert all(word in ui.footer for word in ("again", "replay", "records"))


async def test_a_pause_that_comes_too_late_does_not_dismiss_the_result():
    async with running(playing("marathon")) as ui:
        await ui.press(TOP_OUT + "escape")
        assert ui.is_on("GameOver")
        await ui.wait(1)
        await ui.press("escape")
        assert ui.is_on("MenuScreen")


@pytest.mark.parametrize(
    ("opening", "reason"),
    [
        (playing("marathon"), "the seed was chosen"),
        (playing("marathon", "O"), "the pieces or the board"),
        (playing("sprint", is_fair=True), "the goal was not reached"),
    ],
)
async def test_not_ranked_says_why(opening, reason):
    async with running(opening) as ui:
        await ui.wait(COUNTDOWN)
        await ui.press(TOP_OUT)
        assert "Not ranked" in ui.text
        assert reason in ui.text


async def test_a_take_over_is_unranked_and_the_game_after_it_is_ranked():
    async with running(Go(ToReplay(topped_out()))) as ui:
        await ui.press("space . . enter")
        assert ui.is_on("ReplayScreen")
        await ui.press("t p")
        await ui.wait(COUNTDOWN)
        await ui.press(TOP_OUT)
        assert "taken over from a replay" in ui.text
        await ui.press("r " + TOP_OUT)
        assert await ui.until("PERSONAL BEST")


async def test_no_points_are_no_personal_best():
    async with running(playing("original", is_fair=True)) as ui:
        await ui.press(TOP_OUT)
        await ui.until("No points")
        assert "BEST" not in ui.text


async def test_a_second_sprint_is_measured_against_the_first():
    async with running(playing("sprint", "I", ["XXX....XXX"], is_fair=True, lines=1)) as ui:
        for seconds, expected in [(2, "PERSONAL BEST"), (2.25, "+0.250"), (1.5, "-0.500")]:
            await ui.wait(COUNTDOWN + seconds)
            await ui.press("space")
            await ui.until(expected)
            await ui.press("r")
        times = [game.result.time for game in await kept_games(ui.app.player)]
        assert times == [2_000_000, 2_250_000, 1_500_000]


async def test_a_rematch_starts_from_no_wins_and_no_bot_is_left_behind():
    async with running(playing("versus", rounds=1)) as ui:
        await ui.wait(COUNTDOWN)
        await ui.press(TOP_OUT)
        await ui.until("again")
        await ui.press("enter")
        assert "0/1" in ui.text
    assert not ui.app.player.bot_pool.hired


async def test_a_game_that_cannot_be_kept_says_so_and_the_warning_survives_the_change_of_screen():
    places.database_file().mkdir(parents=True)
    async with running(playing("marathon")) as ui:
        top_out(ui.app.session)
        await ui.until("Not kept")
        assert await ui.until(lambda: any("cannot be kept" in notice for notice in ui.notices))


async def test_a_match_is_told_round_by_round(monkeypatch):
    monkeypatch.setattr("tetris_tui.play.match.match.BREAK_SECONDS", 0)
    async with running(playing("versus", rounds=2), countdown_ms=0) as ui:
        for _ in range(2):
            await ui.until(lambda: not ui.app.game.is_over)
            top_out(ui.app.session)
        await ui.until("Bot 3 wins the match")
        await ui.until("ROUNDS 0-2")
        assert await ui.until(lambda: ui.text.count(" won ") == 2)


@pytest.mark.parametrize(("motion", "frame"), [(True, 5), (False, None)])
async def test_a_personal_best_is_celebrated(motion, frame):
    async with running(playing("marathon", is_fair=True), motion=motion) as ui:
        await ui.press(TOP_OUT)
        await ui.until("PERSONAL BEST")
        await ui.wait(0.31)
        assert await ui.until(lambda: ui.app.screen.query_one("BoardWidget").celebration == frame)
