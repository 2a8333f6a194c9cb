"""Running searches in a bot's process."""

import asyncio
from contextlib import closing
from functools import partial
from itertools import count

from tetris_tui.bot.process import BotPool
from tetris_tui.play.searcher import Searcher


def fake_search(steps):
    """Search for this many steps, or for ever if that is 0."""
    if steps == 0:
        for step in count():
            yield step / (step + 1)
    for step in range(steps):
        yield step / steps
    return "done"


async def test_a_search_gives_its_answer():
    with closing(BotPool().hire()) as process:
        assert await process.search(partial(fake_search, 3), print) == "done"


async def test_an_endless_search_tells_its_progress_and_is_dropped_when_cancelled():
    with closing(BotPool().hire()) as process:
        heard = asyncio.Event()
        search = asyncio.create_task(process.search(partial(fake_search, 0), lambda _: heard.set()))
        await heard.wait()
        search.cancel()
        assert await process.run(abs, -2) == 2


async def test_an_idle_bot_gives_up_its_place():
    pool = BotPool(1)
    with closing(Searcher(pool)) as first, closing(Searcher(pool)) as second:
        for searcher in (first, second, first):
            assert await searcher.find(partial(fake_search, 1), print) == "done"
        assert len(pool.hired) == 1
