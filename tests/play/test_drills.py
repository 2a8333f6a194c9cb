"""The drills for openers, perfect clears and combos, with no interface."""

from collections import Counter

import pytest

from tests.support.sessions import config_of, eventually, new_player, open_session, press, wait
from tetris_tui.bot.process import BotPool
from tetris_tui.formats import fumen
from tetris_tui.play.config import GameConfig
from tetris_tui.search.placements import guide_through
from tetris_tui.search.progress import finish
from tetris_tui.search.solver import Conditions, queue_to_solve, solve
from tetris_tui.storage.drills import DrillKey
from tetris_tui.training.combos import can_continue_combo, continuations
from tetris_tui.training.stages import pieces_in


@pytest.fixture
async def start_drill(monkeypatch):
    for module in ("opener", "perfect_clear"):
        monkeypatch.setattr(f"tetris_tui.play.drills.{module}.SECONDS_BETWEEN_TRIES", 0.2)
    sessions = []

    async def start(mode, topic="", player=None, **options):
        setup = config_of(mode, **options).setup
        sessions.append(await open_session(GameConfig(setup, setup.category, topic=topic), player))
        await eventually(lambda: sessions[-1].state.verdict != "Dealing…")
        return sessions[-1]

    yield start
    for session in sessions:
        session.close()
        assert not session.player.bot_pool.hired


async def wait_for_verdict(session, verdict):
    return await eventually(lambda: session.state.verdict == verdict)


def build_the_stage(session):
    game = session.game
    target = session._builds[0].target
    queues = [queue_to_solve(game, in_sight=False)]
    pieces = pieces_in(dict(session.state.target))
    conditions = Conditions(pieces=pieces, wants_all=False)
    found = finish(solve(game.rules, target, queues, conditions, 100_000))
    for step in guide_through(game, found.solution):
        for key in step.keys:
            session.apply(key)


@pytest.mark.parametrize("rules", ["modern", "league"])
async def test_an_opener_is_built_through_all_its_bags_and_marked(start_drill, rules):
    session = await start_drill("opener", "DT Cannon", later_bags=True, rules=rules)
    wait(session, 9)
    for bag in (1, 2, 3):
        assert session.state.verdict == f"Bag {bag} of 3"
        build_the_stage(session)
    assert (session.state.verdict, session.game.lines) == ("Built", 5)
    marks = (await session.player.storage.drills.stats())[
        DrillKey("opener", rules, "DT Cannon, 3 bags")
    ]
    assert (marks.passed, marks.best) == (1, -9_000_000)
    assert await wait_for_verdict(session, "Bag 1 of 3")


async def test_the_outline_has_four_cells_of_each_colour_and_can_be_hidden(start_drill):
    session = await start_drill("opener", "flat top")
    assert Counter(kind for _, kind in session.state.target) == dict.fromkeys("IOTSZJL", 4)
    session.ask_for_hint()
    assert not session.state.target


async def test_a_miss_is_told_and_takes_no_keys_and_the_same_bag_comes_again(start_drill):
    session = await start_drill("opener", fumen.encode([fumen.Page(("OO........",) * 2)]))
    first = session.game
    press(session, "hard_drop hard_drop")
    assert (session.state.verdict, session.game.tally.pieces) == ("Missed", 1)
    await wait_for_verdict(session, "")
    assert (session.game.queue, session.state.marks.recent) == (first.queue, "0")


async def test_a_piece_inside_the_outline_can_still_spoil_it(start_drill):
    """An O in the middle of a box of four by two leaves two columns that no piece fills."""
    session = await start_drill("opener", fumen.encode([fumen.Page(("...XXXX...",) * 2)]))
    session._begin_deal(session._deal._replace(queue="OOO"))
    press(session, "hard_drop")
    await wait_for_verdict(session, "Missed")
    assert "cannot finish" in session.state.remark


async def test_a_perfect_clear_is_judged_after_each_piece_and_counts_once(start_drill):
    session = await start_drill("pc", pieces=3)
    press(session, "hard_drop " * 3)
    await wait_for_verdict(session, "No longer possible")
    session.ask_for_hint()
    await wait_for_verdict(session, "Piece 1 of 3")
    keys = session.state.hint.keys
    session.ask_for_hint()
    session.undo()
    assert (session.state.hint.keys, session.game.tally.pieces) == (keys, 0)
    for _ in range(3):
        session.ask_for_hint()
    assert (session.state.verdict, session.game.board.rows) == ("Perfect clear", ())
    assert session.state.marks.recent == "0"


async def test_a_perfect_clear_with_no_help_is_passed(start_drill):
    session = await start_drill("pc", pieces=5)
    first, *rest = guide_through(session.game, session._puzzle.solution)
    for key in first.keys:
        session.apply(key)
    await wait_for_verdict(session, "Still possible")
    for key in [key for step in rest for key in step.keys]:
        session.apply(key)
    assert session.state.marks.recent == "1"


async def test_a_combo_counts_up_to_its_first_hint(start_drill):
    session = await start_drill("combo")
    for _ in range(3):
        for key in finish(continuations(session.game))[0].step.keys:
            session.apply(key)
    session.ask_for_hint()
    await eventually(lambda: session.state.hint.keys)
    for key in session.state.hint.keys:
        session.apply(key)
    assert session.game.tally.best_combo == 3
    session.restart()
    assert (await session.player.storage.drills.stats())[
        DrillKey("combo", "modern", "Four wide")
    ].best == 2


async def test_a_drill_with_no_bot_says_so_and_can_be_tried_again(start_drill):
    player = new_player()
    player.bot_pool = BotPool(1)
    taken = player.bot_pool.hire()
    session = await start_drill("pc", player=player)
    assert session.state.verdict == "Not dealt"
    assert "busy" in player.unheard[0]
    taken.close()
    session.restart()
    assert await eventually(lambda: not session.state.is_frozen)


async def test_starting_a_bag_again_is_a_miss(start_drill):
    session = await start_drill("opener", fumen.encode([fumen.Page(("...XXXX...",) * 2)]))
    session._begin_deal(session._deal._replace(queue="III"))
    press(session, "hard_drop")
    session.restart()
    assert session.state.marks.recent == "0"


async def test_a_combo_never_begins_lost(start_drill):
    session = await start_drill("combo")
    for _ in range(60):
        session.restart()
        assert can_continue_combo(session.game)
