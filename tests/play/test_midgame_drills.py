"""The T-spin and downstack drills, the perfect-clear loop and openers that go on by goal."""

import pytest

from tests.play.test_drills import build_the_stage, wait_for_verdict
from tests.support.midgame import puzzle_of
from tests.support.sessions import eventually, new_player, open_session, press, wait
from tests.support.terminal import invoke
from tetris_tui import Action
from tetris_tui.bot.process import BotPool
from tetris_tui.formats.diagram import Diagram
from tetris_tui.play.config import GameConfig
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.drills import DrillKey
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.training.openers import make_opener_goal
from tetris_tui.training.perfect_clears import place_in_cycle

DOUBLE_IN_TWO = 6
"""A seed whose puzzle is a T-spin double within two pieces."""
DOUBLE_IN_SEVEN = 11
"""A seed whose puzzle is a T-spin double within seven pieces."""


@pytest.fixture
async def start_drill(monkeypatch):
    for module in ("opener", "midgame"):
        monkeypatch.setattr(f"tetris_tui.play.drills.{module}.SECONDS_BETWEEN_TRIES", 0.1)
    sessions = []

    async def start(mode, seed=1, topic="", player=None, keeps_seed=True, **options):
        setup = Setup.of(mode, seed, options)
        config = GameConfig(setup, setup.category, keeps_seed=keeps_seed, topic=topic)
        sessions.append(await open_session(config, player))
        await eventually(lambda: sessions[-1].state.verdict != "Dealing…")
        return sessions[-1]

    yield start
    for session in sessions:
        session.close()
        assert not session.player.bot_pool.hired


async def test_a_seed_deals_its_puzzle_and_the_next_is_made_meanwhile(start_drill):
    player = new_player()
    player.storage.drills.add_try(DrillKey("downstack", "modern", "2 pieces"), None)
    puzzle = puzzle_of("downstack", 1)
    session = await start_drill("downstack", player=player)
    game = session.game
    assert (game.board.rows[::-1], session.state.goal) == (puzzle["board"], puzzle["goal"])
    assert game.piece.kind + game.previews == puzzle["queue"]
    assert [batch.rows for batch in game.incoming] == list(puzzle["incoming"])

    await eventually(lambda: session._made_ahead)
    seed, _ = session._made_ahead[2]
    wait(session, 3)
    for name in puzzle["solution"]:
        session.apply(Action[name])
    assert (session.state.verdict, session.state.marks.best) == ("Solved", -3_000_000)
    await eventually(lambda: f"Seed {seed}," in session.state.remark)
    assert session.game.board.rows[::-1] == puzzle_of("downstack", seed)["board"]


async def test_a_wasted_t_is_told_at_once_and_the_solution_can_be_stepped_through(start_drill):
    session = await start_drill("tspin", DOUBLE_IN_TWO)
    if session.game.piece.kind != "T":
        press(session, "hold")
    press(session, "hard_drop")
    await wait_for_verdict(session, "No longer possible")
    press(session, "hard_drop")
    assert session.game.is_over
    session.ask_for_hint()
    await wait_for_verdict(session, "Piece 1 of 2")
    session.ask_for_hint()
    session.ask_for_hint()
    assert (session.state.verdict, session.state.marks.recent) == ("Solved", "0")
    assert session.game.last_lock.clear.name == "T-SPIN DOUBLE"


async def test_the_hint_goes_back_to_the_start_once_the_goal_is_out_of_reach(start_drill):
    session = await start_drill("tspin", DOUBLE_IN_SEVEN)
    press(session, "hard_drop " * 4)
    await wait_for_verdict(session, "No longer possible")
    assert session.state.marks.recent == "0"
    session.ask_for_hint()
    await wait_for_verdict(session, "Piece 1 of 7")
    assert session.game.tally.pieces == 0


async def test_a_puzzle_counts_toward_the_limit_on_bots(start_drill):
    player = new_player()
    player.bot_pool = BotPool(1)
    taken = player.bot_pool.hire()
    session = await start_drill("tspin", DOUBLE_IN_TWO, player=player)
    assert session.state.verdict == "Not dealt"
    taken.close()
    session.restart()
    assert await eventually(lambda: f"Seed {DOUBLE_IN_TWO}," in session.state.remark)


def test_the_cycle_goes_by_the_pieces_that_are_left_in_the_bag():
    """The 1st to the 7th begin with 7, 4, 1, 5, 2, 6 and 3 pieces of a bag (four.lol)."""
    assert [place_in_cycle(7 - left) for left in (7, 4, 1, 5, 2, 6, 3)] == [1, 2, 3, 4, 5, 6, 7]


async def test_a_loop_carries_hold_and_bag_over_and_keeps_its_longest_run(start_drill, monkeypatch):
    queue = "TOOOOO" + "IIIIIIII" * 8
    module = "tetris_tui.play.drills.perfect_clear_loop"
    monkeypatch.setattr(f"{module}.Diagram", lambda **_: Diagram(queue=queue))
    session = await start_drill("pc", loop=True)
    assert "1st" in session.state.goal
    press(session, "hold")
    for columns in (0, 2, 4, 6, 8):
        for action in (Action.TO_LEFT_WALL, *[Action.RIGHT] * columns, Action.HARD_DROP):
            session.apply(action)
    assert (session.game.hold, session.game.piece.kind) == ("T", "I")
    assert "5th" in session.state.goal  # two pieces of the first bag are left
    press(session, "hard_drop " * 5)
    await wait_for_verdict(session, "No longer possible")
    marks = (await session.player.storage.drills.stats())[DrillKey("pc", "modern", "Loop")]
    assert (marks.tried, marks.best) == (1, 1)
    for _ in range(6):
        session.undo()
    assert "1st" in session.state.goal
    assert session.state.marks.tried == 1


async def test_a_fifth_row_ends_a_loops_count_before_the_search_answers(start_drill, monkeypatch):
    module = "tetris_tui.play.drills.perfect_clear_loop"
    monkeypatch.setattr(f"{module}.Diagram", lambda **_: Diagram(queue="IOOOOOOOOOO"))
    session = await start_drill("pc", loop=True)
    press(session, "hard_drop hard_drop")
    assert session.state.marks.tried == 0
    press(session, "hard_drop")
    assert (len(session.game.board.rows), session.state.marks.tried) == (5, 1)


@pytest.mark.parametrize(("loop", "label"), [(False, "Again"), (True, "New run")])
def test_the_restart_key_does_not_promise_the_same_pieces_in_a_loop(loop, label):
    assert Setup.of("pc", 1, {"loop": loop}).played_as.key_labels["restart"] == label


@pytest.mark.parametrize(("flag", "value"), [("--queue", "TSZ"), ("--pieces", 4)])
def test_a_loop_deals_its_own_pieces(flag, value):
    refusal = invoke("play", "pc", "--loop", flag, value)
    assert refusal.returncode == 2
    assert f"takes no {flag}" in refusal.stderr


def test_every_opener_has_later_bags():
    assert min(make_opener_goal(opener, with_later_bags=True).bags for opener in OPENERS) == 2


async def test_tki_goes_on_to_a_second_spin_within_the_second_bag(start_drill):
    session = await start_drill("opener", topic="flat top", later_bags=True)
    build_the_stage(session)
    assert (session.state.verdict, session.game.lines) == ("Bag 2 of 2", 2)
    await eventually(lambda: session.state.target)
    build_the_stage(session)
    assert (session.state.verdict, session.state.marks.recent) == ("Built", "1")
    assert session.game.last_lock.clear.name.startswith("T-SPIN")
    assert session.game.tally.pieces <= 14


async def test_a_bag_with_no_spin_is_a_miss_and_what_was_built_stays_in_sight(start_drill):
    session = await start_drill("opener", topic="flat top", later_bags=True)
    build_the_stage(session)
    await eventually(lambda: session.state.target)
    press(session, "hard_drop " * 7)
    assert (session.state.verdict, session.state.marks.recent) == ("Missed", "0")
    built = session.game.board.rows
    await wait_for_verdict(session, "Bag 1 of 2")
    assert session.state.comparison.built == built
