"""TKI can be built on either side from the bag ILOSZJT, whichever side the drill has dealt."""

import pytest

from tests.support.sessions import config_of, eventually, open_session
from tetris_tui.play.config import GameConfig
from tetris_tui.search.placements import guide_through
from tetris_tui.search.progress import finish
from tetris_tui.search.solver import Conditions, solve
from tetris_tui.training.openers import OpenerDeal, find_opener, stages_of

TKI = stages_of(find_opener("flat top"))[0]
BAG = "ILOSZJT"


async def verdict_on(built, dealt, *, hides_outline):
    setup = config_of("opener").setup
    session = await open_session(GameConfig(setup, setup.category, topic="flat top"))
    try:
        await eventually(lambda: session.state.target)
        drill = session
        drill._begin_deal(OpenerDeal((dealt,), "", BAG))
        if hides_outline:
            drill.ask_for_hint()
        conditions = Conditions(pieces=built.pieces)
        found = finish(solve(session.game.rules, built.target, [BAG], conditions, 9999))
        for step in guide_through(session.game, found.solution):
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
