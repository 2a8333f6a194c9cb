"""Counting presses and judging finesse faults."""

import pytest

from tests.engine.positions import MS, play
from tetris_tui import Action, Attack, Facing, Handling, Piece, new_game, reduce
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.setup import Setup
from tetris_tui.training.finesse import shortest_keys
from tetris_tui.training.meter import Meter

LEFT, RIGHT, DROP = Action.LEFT, Action.RIGHT, Action.HARD_DROP

# Techmino's table: for each facing, the fewest presses by leftmost column.
TABLE = {
    **dict.fromkeys("TJL", "12101221 223212332 34323443 232123322"),
    **dict.fromkeys("SZ", "12101221 222112322 12101221 222112322"),
    "I": "1210121 2222112222 1210121 2222112222",
    "O": "122101221 122101221 122101221 122101221",
}


def on_the_floor(kind, facing, column):
    piece = Piece(MODERN.new_piece(kind).shape, 0, 0, facing)
    return piece.moved(column - min(piece.cells)[0], -piece.bottom)


def finesse_after(*moves, queue="TT", board=None, mode="sprint", half_turns=False):
    """Return the finesse after these moves. A number among them is a wait, in milliseconds."""
    game = new_game(mode, seed=1, queue=queue, board=board)
    meter = Meter(Setup.of(mode), judges_finesse=True, half_turns=half_turns)
    now = 0
    for move in moves:
        if isinstance(move, int):
            now += move * MS
            continue
        before = game
        game = reduce(game, move, now)
        meter.record(move, before, game)
    return meter.finesse


def held(key, repeats, pause=400, every=33):
    """A key that is held down, as a terminal without key release reports it."""
    return (key, pause, key, *(every, key) * (repeats - 1))


@pytest.mark.parametrize("kind", TABLE)
@pytest.mark.parametrize("facing", Facing)
def test_the_search_gives_the_table_with_keys_that_get_there(kind, facing):
    for column, digit in enumerate(TABLE[kind].split()[facing]):
        target = on_the_floor(kind, facing, column)
        keys = shortest_keys(MODERN, target)
        assert len(keys) == int(digit)
        assert Action.ROTATE_180 not in keys
        for route in (keys, shortest_keys(MODERN, target, half_turns=True)):
            assert play(new_game(queue=kind), *route).ghost.cells == target.cells
        assert finesse_after(*keys, DROP, queue=kind).faults == 0
        assert finesse_after(LEFT, RIGHT, *keys, DROP, queue=kind).faults == 1


def test_a_placement_outside_the_well_is_refused():
    with pytest.raises(ValueError, match="no keys bring a new T"):
        shortest_keys(MODERN, on_the_floor("T", Facing.N, 8))


def test_the_180_key_shortens_the_standard_only_for_those_who_opt_in():
    twice = (Action.ROTATE, Action.ROTATE, DROP)
    assert finesse_after(*twice).faults == finesse_after(Action.ROTATE_180, DROP).faults == 0
    last = finesse_after(*twice, half_turns=True).last
    assert (last.is_fault, last.best) == (True, (Action.ROTATE_180,))


def test_a_fault_is_a_piece_however_many_presses_were_wasted():
    finesse = finesse_after(LEFT, LEFT, LEFT, DROP)
    assert (finesse.faults, finesse.last.presses) == (1, 3)
    assert finesse.last.best == (Action.TO_LEFT_WALL,)
    finesse = finesse_after(LEFT, LEFT, LEFT, DROP, RIGHT, DROP)
    assert (finesse.faults, finesse.judged, finesse.last.is_fault) == (1, 2, False)


@pytest.mark.parametrize("key", [Action.PRESS_LEFT, Action.CHARGE_LEFT])
def test_a_held_key_is_one_press(key):
    last = finesse_after(key, 100, key, 400, Action.TICK, Action.RELEASE_LEFT, DROP).last
    assert (last.presses, last.best) == (1, (Action.TO_LEFT_WALL,))


def test_a_direction_held_from_the_last_piece_is_free():
    finesse = finesse_after(Action.PRESS_LEFT, 400, DROP, 400, DROP)
    assert (finesse.faults, finesse.last.best) == (0, (Action.TO_LEFT_WALL,))


def test_drops_and_what_is_no_key_are_free():
    free = (Action.SOFT_DROP, Action.PRESS_DOWN, Action.RELEASE_ALL, Handling(), Attack(1))
    assert finesse_after(*free, Action.TO_FLOOR, DROP).last.presses == 0


def test_a_hold_restarts_the_count_unless_it_is_refused():
    assert finesse_after(LEFT, RIGHT, Action.HOLD, DROP).faults == 0
    assert finesse_after(Action.HOLD, LEFT, RIGHT, Action.HOLD, DROP).faults == 1


def test_a_piece_that_locks_by_itself_is_judged():
    assert finesse_after(LEFT, RIGHT, Action.TO_FLOOR, 500, Action.TICK).faults == 1


def test_a_press_just_after_a_lock_belongs_to_the_next_piece():
    finesse = finesse_after(Action.TO_FLOOR, 600, LEFT)
    assert (finesse.last.presses, finesse.presses) == (0, 1)


def test_the_press_that_spends_the_last_reset_belongs_to_its_own_piece():
    finesse = finesse_after(Action.TO_FLOOR, *(10, LEFT, 10, RIGHT) * 7, 10, LEFT)
    assert (finesse.last.presses, finesse.presses) == (15, 0)


def test_two_locks_in_one_step_are_both_judged():
    finesse = finesse_after(LEFT, RIGHT, Action.TO_FLOOR, 600, DROP)
    assert (finesse.judged, finesse.faults, finesse.last.presses) == (2, 1, 0)


def test_a_tuck_is_not_judged():
    board = ["XXXX......", "..........", ".........."]
    last = finesse_after(RIGHT, LEFT, Action.TO_FLOOR, LEFT, DROP, queue="O", board=board).last
    assert (last.presses, last.is_judged, last.is_fault) == (3, False, False)


def test_a_spin_is_not_judged_even_where_a_drop_would_do():
    moves = (LEFT, LEFT, LEFT, Action.TO_FLOOR, Action.ROTATE, DROP)
    assert not finesse_after(*moves, board=[".XXXXXXXXX"]).last.is_judged


def test_no_blame_where_the_stack_blocks_the_usual_keys():
    # The usual way is to the wall and one back, which a tower that stops the slide spoils.
    moves = (LEFT, LEFT, LEFT, DROP)
    assert finesse_after(*moves, queue="O", board=["X........."] * 19).faults == 1
    assert finesse_after(*moves, queue="O", board=["X........."] * 20).faults == 0


def test_no_blame_for_making_up_for_a_kick_off_the_stack():
    moves = (2000, Action.TICK, Action.ROTATE, RIGHT, RIGHT, DROP)
    last = finesse_after(*moves, board=["....X....."] * 17).last
    assert (last.presses, len(last.best), last.is_fault) == (3, 2, False)


@pytest.mark.parametrize(("pause", "every"), [(150, 15), (250, 33), (500, 83), (700, 100)])
@pytest.mark.parametrize("repeats", [2, 12])
def test_the_systems_repeats_into_the_wall_are_one_press(pause, every, repeats):
    run = held(LEFT, repeats, pause, every)
    assert finesse_after(*run, DROP).last.presses == 1
    assert finesse_after(*run, 100, RIGHT, Action.ROTATE, DROP).last.presses == 3
    assert finesse_after(*run, DROP, 200, *run, DROP).last.presses == 1


def test_a_tap_before_a_run_is_a_press_of_its_own():
    assert finesse_after(RIGHT, 200, *held(RIGHT, 5), DROP).last.presses == 2


def test_repeats_that_go_on_into_the_next_piece_are_not_blamed():
    finesse = finesse_after(*held(LEFT, 3), Action.TO_FLOOR, *(33, LEFT) * 25, DROP)
    assert (finesse.judged, finesse.faults) == (2, 0)


@pytest.mark.parametrize("gap", [0, 90, 200])
def test_even_taps_to_the_wall_are_each_a_press(gap):
    assert finesse_after(LEFT, gap, LEFT, gap, LEFT, DROP).last.presses == 3


def test_repeats_that_stop_short_of_the_wall_are_each_a_press():
    assert finesse_after(*held(RIGHT, 2), DROP).last.presses == 3


@pytest.mark.parametrize("mode", ["classic", "original"])
def test_other_rules_are_counted_by_their_own_keys(mode):
    finesse = finesse_after(Action.ROTATE_180, LEFT, Action.TO_FLOOR, Action.SOFT_DROP, mode=mode)
    assert (finesse.last.presses, finesse.last.best) == (1, (LEFT,))
