"""Figures and marks on the screens that follow a take-over or a match."""

import re
from pathlib import Path

import pytest

from tests.support.games import topped_out
from tests.support.sessions import COUNTDOWN, config_of, new_player, open_session, press, wait
from tests.ui.driving import playing, running
from tetris_tui.engine.actions import Action
from tetris_tui.formats import any_replay
from tetris_tui.play.config import GameConfig
from tetris_tui.play.playback import Playback
from tetris_tui.storage.records import GameEntry
from tetris_tui.ui.destinations import ToRecords
from tetris_tui.ui.messages import Go, Play


async def test_each_side_of_a_round_that_is_taken_over_keeps_its_own_figures():
    """The first player has received four rows by 0:05, and the second none."""
    (played,) = any_replay.read((Path(__file__).parents[1] / "cases/take-over.ttrm").read_bytes())
    so_far = Playback(played).until(5_000_000)
    async with running(Play(GameConfig.taking_over(so_far.setup), so_far), size=(160, 44)) as ui:
        await ui.until("RECV")
        assert re.findall(r"RECV +(\d+)", ui.text) == ["4", "0"]


@pytest.mark.parametrize("size", [(80, 24), (160, 44)])
async def test_latest_games_show_their_options_and_which_are_unranked(size):
    player = new_player()
    marathon = topped_out()
    player.storage.games.keep(GameEntry(marathon, marathon.setup.category, True))
    setup = config_of("sprint", "I", ["XXX....XXX"], lines=1).setup
    session = await open_session(GameConfig.taking_over(setup), player)
    wait(session, COUNTDOWN + 2)
    press(session, "hard_drop")
    session.close()
    async with running(Go(ToRecords()), player, size) as ui:
        await ui.until("Marathon, level 1")
        assert re.search(r"Sprint, 1 line +0:02.000 +unranked", ui.text)
        assert ui.text.count("unranked") == 1


async def test_a_match_announces_its_best_round_and_adds_up_its_figures(monkeypatch):
    """Both rounds are one Tetris and perfect clear, worth 4 + 10 rows. The first is faster."""
    monkeypatch.setattr("tetris_tui.play.match.match.BREAK_SECONDS", 0)
    opening = playing("versus", "I", ["XXXXX.XXXX"] * 4, is_fair=True, rounds=2, level=1)
    async with running(opening, size=(120, 35), countdown_ms=0) as ui:
        await win_rounds(ui, 0.1, 0.3)
        assert re.search(r"Pieces +2 ", ui.text)
        assert re.search(r"Sent +28 ", ui.text)
        assert re.search(r"Tetris +2 ", ui.text)


async def test_a_matchs_best_is_compared_with_the_best_before_the_match(monkeypatch):
    monkeypatch.setattr("tetris_tui.play.match.match.BREAK_SECONDS", 0)
    opening = playing("versus", is_fair=True, rounds=2, level=1)
    async with running(opening, countdown_ms=0) as ui:
        await win_rounds(ui, 0.5, 0.4)
        assert re.search(r"PERSONAL BEST +│", ui.text)  # the first match has nothing to beat
        ui.app.post_message(playing("versus", is_fair=True, rounds=2, level=1))
        await ui.until(lambda: ui.app.session and not ui.app.session.result)
        await win_rounds(ui, 0.3, 0.1)
        assert "PERSONAL BEST  -0.300 s" in ui.text


async def win_rounds(ui, *durations):
    """Win each round after that many seconds, and wait for a personal best."""
    versus = ui.app.session
    for won, seconds in enumerate(durations):
        await ui.until(
            lambda won=won: ui.app.status.state.score.wins[0] == won and not ui.app.game.is_over
        )
        wait(versus, seconds)
        press(versus, "rotate hard_drop")
        versus.bots[0].player.receive(Action.RESIGN)
    await ui.until("PERSONAL BEST")
