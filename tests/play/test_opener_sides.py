"""TKI can be built on either side from the bag ILOSZJT, whichever side the drill has dealt."""

import pytest

from tests.support.sessions import config_of, eventually, opened
from tetris_tui.play.config import GameConfig
from tetris_tui.search.bitboard import grid_of
from tetris_tui.search.progress import finished
from tetris_tui.search.solver.guidance import steps_of
from tetris_tui.search.solver.search import Conditions, search
from tetris_tui.training.openers import OpenerDeal, opener_named, stages_of

TKI = stages_of(opener_named("flat top"))[0]
BAG = "ILOSZJT"


async def verdict_on(built, dealt, *, hides_outline):
    setup = config_of("opener").setup
    session = await opened(GameConfig(setup, setup.category, topic="flat top"))
    try:
        await eventually(lambda: session.state.target)
        drill = session
        drill._begin_deal(OpenerDeal((dealt,), "", BAG))
        if hides_outline:
            drill.ask_for_hint()
        conditions = Conditions(pieces=built.pieces)
        found = finished(search(grid_of(session.game.rules), built.target, [BAG], conditions, 9999))
        for step in steps_of(session.game, found.solution):
            for key in step.keys:
                session.apply(key)
            if session.state.is_frozen:
                break
            await drill._job
        return session.state.verdict
    finally:
        session.close()


@pytest.mark.parametrize("built", [TKI, TKI.mirrored()])
async def test_with_the_outline_hidden_either_side_passes(built):
    assert await verdict_on(built, TKI.mirrored(), hides_outline=True) == "Built"


async def test_an_outline_that_is_shown_must_be_followed():
    assert await verdict_on(TKI, TKI.mirrored(), hides_outline=False) == "Missed"
