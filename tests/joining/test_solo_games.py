"""A joined player's solo games: which of them reach the server's leaderboards."""

from dataclasses import replace

import pytest

from tests.support.sessions import config_of, kept_games, press, top_out
from tests.ui.driving import running
from tetris_tui.online import commands, views
from tetris_tui.online.joining.sessions import new_joined_session
from tetris_tui.online.protocol import messages
from tetris_tui.play.config import GameConfig
from tetris_tui.play.stopwatch import Stopwatch
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.destinations import ToSettings
from tetris_tui.ui.messages import Go

OWN_SEED = 7


@pytest.fixture
async def ann(server):
    return await server.join("ann", countdown_ms=0)


async def play(server, guest, mode, **options):
    config = GameConfig.of(Setup.of(mode, OWN_SEED, options))
    session = guest.open(await new_joined_session(guest.player, config))
    await server.wait(2)
    return session


async def finish(server, session):
    """Top out at a human's pace."""
    while not session.game.is_over:
        press(session, "hard_drop")
        await server.wait(0.25)


async def leaders(guest, session):
    board = await guest.player.lobby.ask(
        commands.AskLeaders(session.run.config.table), views.Leaderboard
    )
    return [game.result for game in board.leaders]


@pytest.mark.parametrize("mode", ["marathon", "ultra", "classic", "survival", "original", "custom"])
async def test_a_ranked_game_has_the_servers_seed_and_the_servers_result(server, ann, mode):
    session = await play(server, ann, mode)
    assert session.run.config.setup.seed != OWN_SEED
    session.press("left", will_release=True)
    await server.wait(1)
    session.release("left")
    while mode in ("classic", "original") and not session.game.is_over:  # they have no hard drop
        press(session, "soft_drop " * 15)
        await server.wait(0.125)
    await finish(server, session)
    assert await leaders(ann, session) == [session.result.entry.replay.result]
    assert len(await kept_games(ann.player)) == 1


async def test_a_restart_waits_for_nothing_and_has_a_new_seed(server, ann):
    session = await play(server, ann, "ultra")
    ann.delay = 0.5
    seeds = {session.run.config.setup.seed}
    for _ in range(5):
        session.restart()
        seeds.add(session.run.config.setup.seed)
    assert len(seeds) == 6
    await server.wait(2)
    ann.delay = 0
    await finish(server, session)
    assert await leaders(ann, session) == [session.result.entry.replay.result]


async def test_restarting_as_fast_as_one_can_never_uses_a_stale_seed(server, ann):
    session = await play(server, ann, "sprint")
    ann.delay = 0.25
    for pause in (0, 7, 3, 0):
        await server.wait(pause)
        for _ in range(10):
            session.restart()
    await server.wait(2)
    assert "will not rank" not in ann.told


@pytest.mark.parametrize("which", ["made up", "used", "old", "daily"])
async def test_only_a_fresh_seed_begins_a_game(server, ann, which):
    seed = OWN_SEED if which == "made up" else ann.player.server.seeds.unused[0]
    begin = messages.BeginGame(1, "sprint", "", seed, is_daily=which == "daily")
    if which == "used":
        ann.player.server.send(begin)
    await server.wait(10 if which == "old" else 0)
    assert not any(b"GameRefused" in line for _, line in ann.transcript)
    ann.player.server.send(begin)
    await server.wait(0)
    assert b"GameRefused" in ann.transcript[-1][1]


async def test_the_daily_sprint_keeps_the_days_seed(server, ann):
    daily = await ann.player.lobby.ask(commands.AskDaily(), views.Daily)
    config = GameConfig.daily(daily.day, daily.seed)
    session = ann.open(await new_joined_session(ann.player, config))
    press(session, "hard_drop")
    await server.wait(1)
    assert session.run.config.setup.seed == daily.seed
    assert ann.game_on_server.board == session.game.board


async def test_the_game_after_a_saved_daily_sprint_of_another_day_is_todays(server, ann):
    old_run = ann.player.new_run(GameConfig.daily("2020-01-01", OWN_SEED))
    saved = old_run.entry(old_run.track("ann"))
    config = GameConfig.continuing(saved)
    session = ann.open(await new_joined_session(ann.player, config, saved.replay))
    await server.wait(1)
    session.restart()
    await server.wait(1)
    today = server.state.lobby.today()
    assert session.run.config == GameConfig.daily(today.day, today.seed)
    assert ann.game_on_server.queue == session.game.queue


async def test_a_game_that_froze_counts_as_paused(server, ann):
    session = await play(server, ann, "ultra")
    ann.stalled = {"client", "server"}
    await server.wait(6)
    session.resume()
    assert session.is_paused
    ann.stalled = set()
    await server.wait(20)
    session.resume()
    await finish(server, session)
    assert session.result.entry.why_off_boards == "it was paused"
    assert await leaders(ann, session) == []
    assert len(await kept_games(ann.on_server.player)) == 1


@pytest.mark.impatient
async def test_a_running_game_is_not_taken_for_a_sleeping_process(server, ann):
    gaps = []
    ann.player.time_source = stopwatch = Stopwatch(ann.own_time, ann.own_time)
    stopwatch.on_gap = lambda: gaps.append(ann.own_time())
    session = await play(server, ann, "sprint")
    await server.wait(1)
    session.press("left", will_release=True)
    assert gaps == []


async def test_a_marathon_may_be_paused_to_change_the_handling(server, ann):
    session = await play(server, ann, "marathon")
    session.pause()
    await ann.player.change_settings(ann.player.settings.with_value("das_ms", 90))
    await server.wait(20)
    session.resume()
    await finish(server, session)
    assert len(await leaders(ann, session)) == 1


async def test_a_game_that_the_server_refuses_goes_on_at_home(server, ann):
    session = await play(server, ann, "ultra")
    ann.speed = 0.8
    await server.wait(3)
    assert "its clock ran slow" in ann.told
    await finish(server, session)
    assert session.result.entry.why_off_boards == "its clock ran slow"
    assert await leaders(ann, session) == []
    assert len(await kept_games(ann.player)) == 1


@pytest.mark.parametrize("config", [config_of("practice"), config_of("marathon")])
async def test_practice_and_unranked_games_stay_at_home(server, ann, config):
    session = ann.open(await new_joined_session(ann.player, config))
    top_out(session)
    await server.wait(1)
    (listed,) = server.state.lobby.view.players
    assert (listed.activity, listed.can_be_watched) == (f"playing {config.setup.mode}", False)
    assert not any(b"Moves" in line for _, line in ann.transcript)
    bo = await server.join("bo")
    with pytest.raises(ValueError, match="only on ann's own machine"):
        await bo.player.lobby.ask(commands.Watch(listed.id), views.SpectatorView)
    session.close()
    await server.wait(0)
    assert server.state.lobby.view.players[0].activity == "in the menus"


async def test_a_new_name_is_asked_of_the_server(server, ann):
    await server.join("bo")
    await ann.player.rename("bo")
    assert ann.player.name == "bo-2"


async def test_settings_can_give_the_account_the_name_that_the_player_has_at_home(server, ann):
    await ann.player.lobby.ask(messages.Rename("a"), messages.Named)
    async with running(Go(ToSettings()), ann.player) as ui:
        ui.app.screen.query_one("#name").focus()
        await ui.press("end n n enter")
        await ui.until(lambda: ann.on_server.player.name == "ann")


async def test_a_game_that_nobody_plays_counts_as_idle(server, ann):
    server.state.limits = replace(server.state.limits, idle_seconds=4)
    session = await play(server, ann, "marathon")
    press(session, "hard_drop")
    await server.wait(3)
    assert ann.player.is_online
    await server.wait(3)
    assert "idle" in ann.player.server.ended.result()
