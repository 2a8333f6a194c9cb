"""The bot's plans: their timing, their fairness and their strength."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bot.boards import T_SLOT, WELL, boards
from tests.bot.playing import applied, match, played
from tetris_tui.bot.levels import LEVELS
from tetris_tui.bot.planner import plan
from tetris_tui.engine.actions import SECOND, Action, Attack
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.rng import Rng
from tetris_tui.rules.setup import new_game
from tetris_tui.search.placements import is_heavy


@given(boards, st.integers(1, 8), st.integers(1, 20), st.integers(0, 450_000), st.integers(0, 99))
def test_a_plan_locks_one_piece_under_any_gravity(board, level, gravity, not_before, seed):
    game = new_game("marathon", seed=seed, board=board, level=gravity)
    steps = plan(game, level, not_before)
    times = [at for at, _ in steps]
    assert times == sorted(times)
    assert times[0] >= not_before
    assert all(at % 1000 == 0 for at in times)
    before_last = applied(game, steps[:-1])
    assert before_last.tally.pieces == 0
    after = applied(before_last, steps[-1:])
    assert after.tally.pieces == 1 or after.is_over


def test_a_piece_that_has_locked_by_itself_meanwhile_is_left_to_it():
    game = new_game("marathon", seed=1, level=20)
    steps = plan(game, 5, 600_000)
    assert steps == ((600_000, Action.TICK),)
    assert applied(game, steps).tally.pieces == 1


def test_the_bot_survives_at_20g():
    game = played(new_game("marathon", seed=1, level=20), 7, 60)
    assert not game.is_over
    assert game.lines >= 12


@pytest.mark.parametrize("level", [1, 4, 7])
def test_a_level_keeps_its_pace(level):
    game = played(new_game("versus", seed=2), level, 30)
    assert game.tally.pieces * SECOND / game.now == pytest.approx(LEVELS[level].pace, rel=0.06)


@pytest.mark.parametrize("rules", ["modern", "league"])
@pytest.mark.parametrize(("gravity", "pps"), [(1, 10), (10, 0.5), (20, 0.3), (20, 10)])
def test_a_chosen_pace_holds_under_any_gravity(rules, gravity, pps):
    game = played(new_game("marathon", seed=2, level=gravity, rules=rules), 4, 30, pps)
    assert game.tally.pieces * SECOND / game.now == pytest.approx(pps, rel=0.06)


def test_gravity_that_is_timed_in_frames_is_not_taken_for_20g():
    slow, fast = (new_game("classic", level=level) for level in (0, 29))
    assert (is_heavy(slow, 2 * SECOND), is_heavy(fast, 2 * SECOND)) == (False, True)


def test_under_the_leagues_rules_the_bot_spins_any_piece_to_keep_its_chain():
    board = ["......X...", "XXXX..XXXX", "XXX..XXXXX", "XXXXXXXXX."]
    game = new_game("versus", seed=1, board=board, queue="SOOOOO", rules="league")
    game = played(replace(game, back_to_back=True, back_to_back_count=6), 10, 3)
    assert ("MINI S-SPIN DOUBLE", 1) in game.tally.clears


def test_the_weakest_level_now_and_then_lands_a_column_off(monkeypatch):
    games = [new_game("versus", seed=seed) for seed in range(100)]
    fumbled = [played(game, 1, 1).last_lock.piece for game in games]
    monkeypatch.setitem(LEVELS, 1, replace(LEVELS[1], misdrops=0))
    meant = [played(game, 1, 1).last_lock.piece for game in games]
    slips = [abs(one.x - other.x) for one, other in zip(fumbled, meant, strict=True)]
    assert set(slips) == {0, 1}
    assert sum(slips) < 25


@pytest.mark.parametrize("level", [1, 3, 10])
def test_the_bot_uses_nothing_that_a_player_cannot_see(level):
    game = reduce(played(new_game("versus", seed=3), 3, 9), Attack(3))
    (batch,) = game.incoming
    other = replace(
        game,
        queue=game.previews + "IIIIII",
        incoming=(replace(batch, hole=(batch.hole + 5) % 10),),
        piece_chance=Rng(1),
        hole_chance=Rng(2),
    )
    assert plan(other, level) == plan(game, level)


def test_a_game_and_its_plan_cross_to_another_process():
    game = new_game("versus", seed=4)
    assert pickle.loads(pickle.dumps(plan(pickle.loads(pickle.dumps(game)), 6))) == plan(game, 6)


@pytest.mark.parametrize(
    ("board", "queue", "clear"),
    [(T_SLOT, "TOOOOO", "T-SPIN DOUBLE"), (["XX........", *WELL], "IOOOOO", "TETRIS")],
)
def test_the_strongest_level_takes_a_difficult_clear(board, queue, clear):
    game = played(new_game("versus", seed=1, board=board, queue=queue), 10, 6)
    assert clear in dict(game.tally.clears)


def test_in_danger_the_bot_digs():
    board = ["XXXX.XXXXX", "X.XXXXXXXX", "XXXXXXX.XX", "XXX.XXXXXX"] * 4
    game = played(new_game("versus", seed=5, board=board), 8, 40)
    assert not game.is_over
    assert len(game.board.rows) <= 12


def test_a_stronger_level_buries_a_weaker():
    stronger, weaker = match((7, 1), seed=6)
    assert weaker.is_over
    assert not stronger.is_over
    assert weaker.tally.risen > 0


def test_a_game_that_is_over_has_no_plan():
    assert plan(reduce(new_game("versus", seed=1), Action.RESIGN), 5) == ()


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="from 1 to 10, not 11"):
        plan(new_game("versus", seed=1), 11)
    with pytest.raises(ValueError, match=r"from 0\.3 to 10, not 11"):
        plan(new_game("versus", seed=1), 1, pps=11)
    with pytest.raises(ValueError, match="modern rules"):
        plan(new_game("classic", seed=1), 5)
