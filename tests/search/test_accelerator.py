"""The search in C gives what the one in Python does, and refuses what is not a task.

These tests skip where the C is not built, unless `TETRIS_TUI_NEEDS_C` is set, as it is in CI.
"""

import os
import random
import signal
import sys
import threading
from array import array
from contextlib import contextmanager, suppress
from dataclasses import replace
from unittest import mock

import pytest
from click.testing import CliRunner

from tests.bot.boards import practice
from tests.bot.playing import played
from tests.search.random_goals import random_goal
from tests.search.random_positions import RULE_SETS, random_search, rules_of_width
from tetris_tui.cli import doctor
from tetris_tui.engine.actions import Attack
from tetris_tui.engine.board import Board
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.setup import new_game
from tetris_tui.search.analysis import Budget, SearchCancelled, analyse
from tetris_tui.search.core import accelerator, c_tables
from tetris_tui.search.core.bitboard import grid_of
from tetris_tui.search.core.solver.tilings import Tilings, hand_of
from tetris_tui.search.goals import try_every_line
from tetris_tui.search.progress import finish
from tetris_tui.search.speed import check_search_speed
from tetris_tui.search.weights import ATTACK, versus_weights

LONG_SEARCH = Budget(pieces=6, nodes=1_000_000)


@pytest.fixture
def compiled():
    """The compiled module."""
    module, why_not, _ = accelerator.load()
    if module is None and os.environ.get("TETRIS_TUI_NEEDS_C"):
        pytest.fail(why_not)
    if module is None:
        pytest.skip(why_not)
    return module


@contextmanager
def only_python():
    with mock.patch.object(accelerator, "load", lambda: accelerator.Accelerator(None)):
        yield


@contextmanager
def only_c():
    with mock.patch.object(accelerator.beam, "search_beam", side_effect=AssertionError("not C")):
        yield


def assert_both_agree(*arguments, **options):
    with only_python():
        expected = analyse(*arguments, **options)
    with only_c():
        assert analyse(*arguments, **options) == expected


@pytest.mark.parametrize(
    ("rules", "count"),
    [("modern", 700), ("league", 800), ("custom", 200), ("classic", 150), ("original", 150)],
)
def test_both_give_the_same_lines_in_random_positions(compiled, rules, count):
    searches = [random_search(seed, rules, most_nodes=80) for seed in range(count)]
    searches.sort(key=lambda search: search[0][0].rules.width)  # a width's tables are slow to make
    for arguments, options in searches:
        assert_both_agree(*arguments, **options)


@pytest.mark.parametrize("rules", ["modern", "league"])
def test_both_give_the_same_lines_in_long_searches_of_a_real_game(compiled, rules):
    game = new_game("versus", seed=3, rules=rules)
    for nodes in (1000, 1000, 4000, 12_000):
        game = reduce(played(game, 8, 9), Attack(4))
        assert_both_agree(game, versus_weights(game.rules), Budget(6, nodes))


@pytest.mark.parametrize(("pieces", "count"), [(2, 200), (3, 100), (4, 30)])
def test_both_give_the_same_line_to_a_goal_and_give_up_alike(compiled, pieces, count, monkeypatch):
    for module in ("goal_search", "c_tables"):
        monkeypatch.setattr(f"tetris_tui.search.core.{module}.MOST_REMEMBERED", 50)
    answers = set()
    for seed in range(count):
        game, goal = random_goal(seed, pieces)
        task = game, goal, pieces, 100 + 20 * seed
        with only_python():
            expected = finish(try_every_line(*task, half_turns=seed % 3 > 0))
        with mock.patch.object(accelerator, "GoalSearch", side_effect=AssertionError("not C")):
            assert finish(try_every_line(*task, half_turns=seed % 3 > 0)) == expected
        answers.add(expected.is_possible)
    assert len(answers) > 1


@pytest.mark.parametrize("may_split", [False, True])
def test_both_tile_the_same_cells(compiled, may_split):
    chance = random.Random(1)
    grid = grid_of(MODERN)
    in_c = Tilings(grid, 5, may_split=may_split)
    with only_python():
        in_python = Tilings(grid, 5, may_split=may_split)
    answers = []
    for _ in range(1500):
        pieces = chance.randint(1, 4)
        left = chance.choice((0, 3, 6))
        box = [(left + x, y) for x in range(4) for y in range(pieces + 1)]
        cells = grid.pack_cells(chance.sample(box, 4 * pieces))
        hand = hand_of("".join(chance.choices("IOTSZJL", k=pieces)))
        answers.append(in_python.can_cover(hand, cells))
        assert in_c.can_cover(hand, cells) == answers[-1]
    assert sum(answers) > 30


def test_a_well_past_the_limits_of_c_is_searched_in_python():
    rules = rules_of_width("modern", 24)
    game = replace(practice("OOOOOO"), rules=rules, board=Board(24, 40), piece=rules.new_piece("O"))
    lines = analyse(game, ATTACK, Budget(3, 50))
    assert {x for line in lines for x, _ in line.move.cells} == set(range(24))


def test_it_lets_another_thread_run_and_cancel_it(compiled):
    has_begun, is_cancelled = threading.Event(), threading.Event()
    canceller = threading.Thread(target=lambda: has_begun.wait() and is_cancelled.set())
    canceller.start()

    def check():
        was_cancelled = is_cancelled.is_set()
        has_begun.set()
        return was_cancelled

    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that the other thread runs only if the GIL is given up
    try:
        with only_c(), pytest.raises(SearchCancelled):
            analyse(practice("OTILJZ"), ATTACK, LONG_SEARCH, is_cancelled=check)
    finally:
        sys.setswitchinterval(usual_interval)
        canceller.join()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")
def test_ctrl_c_stops_it(compiled):
    tables = tables_of(practice("OTILJZ"), ATTACK, LONG_SEARCH)
    check_ins = []
    usual_handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.005)
            compiled.search_beam(tables, lambda: check_ins.append(None))
    finally:
        signal.signal(signal.SIGALRM, usual_handler)
    assert len(check_ins) < 100  # the whole search has about 150


def tables_of(*arguments, **options):
    """Return what `analyse` gives to the C code."""
    with mock.patch.object(c_tables, "write_beam_task", wraps=c_tables.write_beam_task) as write:
        analyse(*arguments, **options)
    return c_tables.write_beam_task(*write.call_args.args)


def damage(chance, tables):
    """Change a few of the numbers, mostly to values that could pass for right ones."""
    numbers = array("q", tables)
    for _ in range(chance.choice((1, 1, 2, 6))):
        # The rules are at the start and the position at the end. The tables of clears are between.
        nearness = min(len(numbers), chance.choice((300, 1500, len(numbers))))
        index = chance.choice((1, -1)) * chance.randrange(nearness)
        extreme = chance.choice((-(2**63), -(2**50), -(2**30), 2**20, 2**30, 2**50, 2**63 - 1))
        nearby = max(-(2**63), numbers[index] - 1)
        numbers[index] = chance.choice((0, 1, 2, 3, nearby, chance.randint(-20, 70), extreme))
    return numbers.tobytes()


def stop_searching():
    raise SearchCancelled


def test_damaged_tasks_are_refused_or_searched_and_never_crash_it(compiled):
    chance = random.Random(2)
    refused = searched = 0
    for seed in range(40):
        arguments, options = random_search(seed, chance.choice(list(RULE_SETS)), most_nodes=200)
        tables = tables_of(*arguments, **options)
        for _ in range(150):
            try:
                with suppress(SearchCancelled):
                    compiled.search_beam(damage(chance, tables), stop_searching)
                searched += 1
            except ValueError:
                refused += 1
    assert min(refused, searched) > 500


def test_damaged_tiling_tasks_are_refused_or_answered(compiled):
    chance = random.Random(3)
    grid = grid_of(MODERN)
    box = grid.pack_cells((x, y) for x in range(4) for y in range(4))
    tables = c_tables.write_tiling_task(grid, [1, 1, 1, 0, 0, 1, 0], box, True)
    outcomes = set()
    for _ in range(4000):
        try:
            outcomes.add(compiled.can_cover(damage(chance, tables)))
        except ValueError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


def test_damaged_goal_tasks_are_refused_or_searched(compiled):
    chance = random.Random(5)
    refused = searched = 0
    for seed in range(30):
        with mock.patch.object(
            c_tables, "write_goal_task", wraps=c_tables.write_goal_task
        ) as write:
            finish(try_every_line(*random_goal(seed, 3), 3))
        tables = c_tables.write_goal_task(*write.call_args.args)
        for _ in range(100):
            try:
                search = compiled.make_goal_search(damage(chance, tables))
            except ValueError:
                refused += 1
                continue
            for until in (-1, 500, 2000):
                compiled.advance_goal_search(search, until)
            searched += 1
    assert min(refused, searched) > 300


def test_what_is_cut_short_too_long_or_of_another_type_is_refused(compiled):
    tables = tables_of(practice("OTILJZ"), ATTACK, Budget(2, 10))
    noise = random.Random(4).randbytes(4000)
    for wrong in (b"", tables[:-8], tables[:-1], tables[8:], tables + bytes(8), noise):
        with pytest.raises(ValueError, match="malformed"):
            compiled.search_beam(wrong, stop_searching)
        with pytest.raises(ValueError, match="malformed"):
            compiled.can_cover(wrong)
        with pytest.raises(ValueError, match="malformed"):
            compiled.make_goal_search(wrong)
    with pytest.raises(ValueError, match="PyCapsule"):
        compiled.advance_goal_search(tables, 1)
    for arguments in [(), (tables,), (tables, None), ("text", print), (bytearray(tables), print)]:
        with pytest.raises(TypeError):
            compiled.search_beam(*arguments)


@pytest.fixture
def loaded_anew():
    accelerator.load.cache_clear()
    yield
    accelerator.load.cache_clear()


def test_a_build_of_other_sources_is_not_used(compiled, loaded_anew, monkeypatch, tmp_path):
    (tmp_path / "beam.c").write_text("/* A later version. */")
    monkeypatch.setattr("tetris_tui.search.core.c_sources.FOLDER", tmp_path)
    speed = check_search_speed()
    assert (speed.is_compiled, speed.why_not) == (False, "its C version is out of date")


def test_python_can_be_forced(loaded_anew, monkeypatch):
    monkeypatch.setenv("TETRIS_TUI_PURE", "1")
    speed = check_search_speed()
    assert (speed.is_compiled, speed.why_not) == (False, "TETRIS_TUI_PURE is set")


def test_doctor_says_which_search_is_in_use(compiled, loaded_anew, monkeypatch):
    assert "Search:      in C\n" in CliRunner().invoke(doctor.command).output
    monkeypatch.setenv("TETRIS_TUI_PURE", "1")
    accelerator.load.cache_clear()
    assert "Search:      in Python" in CliRunner().invoke(doctor.command).output
