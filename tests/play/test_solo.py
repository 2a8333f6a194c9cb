"""What becomes of a game that ends, is left, or is restarted."""

import pytest

from tests.support.games import topped_out
from tests.support.sessions import (
    COUNTDOWN,
    config_of,
    continue_saved_game,
    eventually,
    kept_games,
    new_player,
    open_session,
    press,
    top_out,
    wait,
)
from tetris_tui.play.config import GameConfig
from tetris_tui.play.playback import Playback
from tetris_tui.rules.setup import Setup


async def leave_after_a_piece(player, mode="marathon"):
    session = await open_session(config_of(mode, is_fair=True), player)
    wait(session, 2)
    press(session, "left hard_drop rotate")
    wait(session, 0.3)
    session.close()
    return session.game


@pytest.mark.parametrize(
    "mode", ["marathon", "sprint", "classic", "original", "practice", "versus"]
)
async def test_a_game_left_is_continued_paused_at_that_moment(mode):
    player = new_player()
    left = await leave_after_a_piece(player, mode)
    session = await continue_saved_game(player)
    assert session.game == left
    assert session.status.is_paused
    session.close()
    assert len(await player.storage.saves.all()) == 1


@pytest.mark.parametrize("mode", ["marathon", "practice", "finesse", "versus"])
async def test_an_untouched_game_makes_no_save(mode):
    session = await open_session(config_of(mode))
    wait(session, 5)
    session.close()
    assert await session.player.storage.saves.all() == []


async def test_a_take_over_leaves_a_ranked_save_of_its_mode_ranked():
    player = new_player()
    await leave_after_a_piece(player)
    so_far = Playback(topped_out()).until(2_000_000)
    session = await open_session(GameConfig.taking_over(so_far.setup), player, so_far=so_far)
    session.resume()
    wait(session, COUNTDOWN)
    press(session, "hard_drop")
    session.close()
    assert [saved.is_fair for saved in await player.storage.saves.all()] == [False, True]


def test_the_game_after_a_take_over_is_ranked_and_has_new_pieces():
    again = GameConfig.taking_over(Setup.of("marathon", 1)).again()
    assert again.why_unranked == ""
    assert again.setup.seed != 1


def test_a_chosen_seed_and_the_daily_one_stay():
    for config in (config_of("marathon", seed=0), GameConfig.daily("2027-01-01", 0)):
        assert config.again() == config


async def test_a_marathon_warns_of_a_restart_and_keeps_the_replay():
    session = await open_session(GameConfig.of(Setup.of("marathon", 1)))
    assert not session.restart_warning
    press(session, "hard_drop")
    assert "Records" in session.restart_warning
    session.restart()
    assert session.game.tally.pieces == 0
    assert session.run.config.setup.seed != 1
    (game,) = await kept_games(session.player)
    assert (game.result.outcome, game.result.pieces) == ("unfinished", 1)


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig"])
async def test_a_race_restarts_at_once_and_that_can_be_undone(mode):
    session = await open_session(config_of(mode))
    wait(session, 2)
    press(session, "hard_drop")
    run = session.game
    assert not session.restart_warning
    session.restart()
    session.restart()
    assert session.status.countdown == 3
    assert session.state.can_undo_restart
    wait(session, 1)
    session.undo_restart()
    assert session.game == run
    assert session.status.is_paused
    assert await kept_games(session.player) == []


async def test_a_restart_is_final_once_five_pieces_of_the_next_run_have_locked():
    session = await open_session(config_of("sprint"), new_player(countdown_ms=0))
    press(session, "hard_drop")
    session.restart()
    press(session, "hard_drop " * 4)
    assert session.state.can_undo_restart
    press(session, "hard_drop")
    assert not session.state.can_undo_restart


async def test_undoing_a_restart_loses_neither_run():
    session = await open_session(config_of("sprint"), new_player(countdown_ms=0))
    press(session, "hard_drop " * 6)
    session.restart()
    press(session, "hard_drop")
    for pieces in (6, 1, 6):
        session.undo_restart()
        wait(session, 5)
        assert (session.game.tally.pieces, session.game.now) == (pieces, 0)


async def test_a_continued_race_that_is_restarted_stays_saved_as_it_was_left():
    player = new_player()
    await leave_after_a_piece(player, "sprint")
    session = await continue_saved_game(player)
    session.resume()
    wait(session, COUNTDOWN)
    press(session, "hard_drop")
    session.restart()
    assert (await continue_saved_game(player)).game.tally.pieces == 2


async def test_a_marathon_with_no_piece_placed_restarts_unasked_and_leaves_no_replay():
    session = await open_session(config_of("marathon"))
    wait(session, 2)
    press(session, "left")
    assert session.restart_warning == ""
    session.restart()
    assert await kept_games(session.player) == []


async def test_a_game_that_ends_is_kept_and_not_saved():
    session = await open_session(config_of("marathon", is_fair=True))
    top_out(session)
    session.close()
    assert session.status.result.standing.result().place == 1
    assert await session.player.storage.saves.all() == []


async def test_a_sprint_counts_faults_and_the_gap_to_the_best():
    player = new_player()
    config = config_of("sprint", "II", ["XXX....XXX"] * 2, is_fair=True, lines=2)
    best = await open_session(config, player)
    wait(best, COUNTDOWN + 2)
    press(best, "hard_drop hard_drop")
    session = await open_session(config, player)
    wait(session, COUNTDOWN + 2.25)
    press(session, "left right hard_drop")
    assert session.status.counts.faults == 1
    assert await eventually(lambda: session.state.gap_to_best == 250_000)


async def test_a_run_that_could_still_be_brought_back_is_saved_on_leaving():
    session = await open_session(config_of("sprint"))
    wait(session, 2)
    press(session, "hard_drop")
    session.restart()
    session.close()
    assert (await continue_saved_game(session.player)).game.tally.pieces == 1


async def todays_attempts(player):
    return {
        mode: tuple(attempts)
        for (mode, _), attempts in (await player.storage.progress.page(None)).today
    }


async def test_todays_attempts_count_restarts_once_and_only_if_a_piece_was_played():
    config = config_of("sprint", "I", ["XXX....XXX"], is_fair=True, lines=1)
    session = await open_session(config, new_player(countdown_ms=0))
    for keys in ("left hard_drop", "", "left hard_drop"):
        press(session, keys)
        session.restart()
    session.undo_restart()
    session.resume()
    session.restart()
    press(session, "hard_drop")
    assert await todays_attempts(session.player) == {"sprint": (3, 1, 1)}
    assert len(await kept_games(session.player)) == 1


async def test_a_drills_tries_are_counted():
    session = await open_session(config_of("finesse"))
    press(session, "left right left right left right hard_drop " * 2)
    session.close()
    assert await todays_attempts(session.player) == {"finesse": (2, 0, 0)}


@pytest.mark.parametrize(("setting", "pieces"), [(False, 2), (True, 0)])
async def test_a_setting_restarts_at_a_finesse_fault(setting, pieces):
    player = new_player(restart_on_fault=setting, countdown_ms=0)
    session = await open_session(config_of("sprint", "OO"), player)
    press(session, "left hard_drop right right left hard_drop")
    assert (session.game.tally.pieces, session.state.can_undo_restart) == (pieces, setting)


@pytest.mark.parametrize(("length", "counts"), [(0, [0] * 4), (600, [3, 2, 1, 0])])
async def test_a_setting_gives_the_countdowns_length(length, counts):
    session = await open_session(config_of("sprint"), new_player(countdown_ms=length))
    seen = []
    for _ in counts:
        seen.append(session.status.countdown)
        wait(session, 0.2)
    assert (seen, session.game.now) == (counts, (800 - length) * 1000)


async def test_a_marathon_is_measured_against_the_best_score_at_the_same_line():
    player = new_player()
    config = config_of("marathon", "I", ["XXX....XXX", "X..XXXXXXX"], is_fair=True)
    best = await open_session(config, player)
    press(best, "hard_drop")  # 18 rows of hard drop and a single: 136
    top_out(best)
    session = await open_session(config, player)
    press(session, "floor hard_drop")  # 18 rows of soft drop: 118
    assert await eventually(lambda: session.state.gap_to_best == -18)


async def test_a_run_that_a_fault_ended_is_counted_and_not_saved():
    session = await open_session(
        config_of("sprint", "O"), new_player(restart_on_fault=True, countdown_ms=0)
    )
    press(session, "left right hard_drop")
    session.close()
    assert await todays_attempts(session.player) == {"sprint": (1, 0, 0)}
    assert await session.player.storage.saves.all() == []
