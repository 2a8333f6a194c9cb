"""A player's long work is charged to them, and to nobody else."""

import asyncio
import itertools
import threading
from types import SimpleNamespace

import pytest

from tests.support.ssh import new_key
from tetris_tui.server import background
from tetris_tui.server.background import MeteredBackground


@pytest.fixture
def slow_jobs(monkeypatch):
    """Make every job seem to take 8 seconds. At a tenth of a core, they take 80 to earn back."""
    clock = SimpleNamespace(thread_time=itertools.count(0, 8).__next__)
    monkeypatch.setattr(background, "time", clock)


async def test_a_long_job_is_charged_in_full(slow_jobs):
    greedy, other = MeteredBackground(), MeteredBackground()
    assert await greedy.run(lambda: "done") == "done"
    with pytest.raises(ValueError, match=r"Try again in (80|7\d) seconds"):
        await greedy.run(lambda: "done")
    assert await other.run(lambda: "done") == "done"


async def test_a_job_that_fails_is_charged(slow_jobs):
    metered = MeteredBackground()
    with pytest.raises(ZeroDivisionError):
        await metered.run(lambda: 1 / 0)
    with pytest.raises(ValueError, match="Try again"):
        await metered.run(int)


async def test_a_job_that_is_given_up_is_charged(slow_jobs):
    metered, started, may_end = MeteredBackground(), threading.Event(), threading.Event()
    job = asyncio.ensure_future(metered.run(lambda: (started.set(), may_end.wait())))
    await asyncio.to_thread(started.wait)
    job.cancel()
    may_end.set()
    with pytest.raises(ValueError, match="Try again"):
        for _ in range(2):  # the first may be let in before the other has ended
            await metered.run(int)


async def test_a_players_connections_share_one_budget(hosting):
    key = new_key()
    for client_key in (key, key, new_key()):
        await (await hosting.visit(key=client_key)).until("Marathon")
    first, second, other = (player.background for player in hosting.server_state.players)
    assert first is second
    assert first is not other


async def test_a_player_who_is_out_of_time_is_told_and_stays_where_they_were(hosting):
    visit = await hosting.visit(key=new_key(), command="marathon")
    await visit.until("NEXT")
    visit.send("\x1b[?31u" + "\x1b[32u\x1b[32;1:3u" * 20)  # Space, pressed and released
    await visit.until("GAME OVER")
    (player,) = hosting.server_state.players
    player.background._budget.spend(60)
    visit.send("w")  # watch the replay
    await visit.until(lambda: "used your share" in visit.text and "GAME OVER" in visit.text)
    (record,) = (await player.storage.progress.page(None)).games
    assert await player.storage.replays.load(record.id) is None
