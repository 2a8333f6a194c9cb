"""A player's long work is charged to them, and to nobody else."""

import asyncio
import itertools
import threading
from types import SimpleNamespace

import pytest

from tests.support.games import topped_out
from tests.support.ssh import new_key
from tetris_tui.server import background
from tetris_tui.server.background import MeteredBackground
from tetris_tui.storage.records import Entry


@pytest.fixture
def slow_jobs(monkeypatch):
    """Every job seems to take 8 seconds. At a tenth of a core, 5 over the burst take 50 to earn."""
    clock = SimpleNamespace(thread_time=itertools.count(0, 8).__next__)
    monkeypatch.setattr(background, "time", clock)


async def test_a_long_job_is_charged_in_full(slow_jobs):
    greedy, other = MeteredBackground(), MeteredBackground()
    assert await greedy.run(lambda: "done") == "done"
    with pytest.raises(ValueError, match=r"Try again in (50|4\d) seconds"):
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


async def test_a_player_who_is_out_of_time_is_told_and_stays_where_they_were(hosting, slow_jobs):
    visit = await hosting.visit(key=new_key())
    await visit.until("Marathon")
    (player,) = hosting.commons.members
    replay = topped_out()
    player.archive.keep(Entry(replay, replay.setup.category, True))
    await player.background.run(int)
    await visit.click("Records")
    await visit.until("arathon")
    await visit.until(str(replay.result.score))
    visit.send("\r")
    await visit.until("used your share")
    assert str(replay.result.score) in visit.text
