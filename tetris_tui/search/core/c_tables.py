"""A search's task as the 64-bit integers that `c/tables.c` reads, in the same order.

The C code knows no rules. Shapes, kicks, spins, attack and weights all reach it through here.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from tetris_tui.engine.piece import Cell
from tetris_tui.engine.spins import CORNERS
from tetris_tui.search.core.beam import LOST, BeamResult, BeamTask, Step, evaluation_of
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, BitMove, Grid, Orientation
from tetris_tui.search.core.clears import MOST_ROWS, list_chains_after, weigh_clears
from tetris_tui.search.core.evaluation import READY_SLOT_ROWS, USEFUL_WELL_ROWS, Evaluation
from tetris_tui.search.core.goal_search import MOST_REMEMBERED, GoalTask
from tetris_tui.search.core.goals import DigGoal, SpinGoal
from tetris_tui.search.core.slots import SlotShape

# The limits of c/board.h and c/tables.h. Anything larger is left to the Python search.
_WIDTHS = range(4, 21)
_MAX_HEIGHT = 60
_MAX_KINDS = 8
_MAX_KICKS = 16
_MAX_QUEUE = 15
_MAX_FIRST_MOVES = 2048
_MAX_GARBAGE = 1024
_MAX_GOAL_SLOTS = 2**18
_MAX_COUNT = 2**30

_NO_KIND = -1
_BITS_A_SPIN = 2
_BYTES_A_MOVE = 5

_Place = tuple[int, int, int, int]
"""A piece as the C code has it: the index of its kind, its facing, and its position's x and y."""
_CompiledResult = tuple[int, int, int, Sequence[int]]
"""A `BeamResult` from C, in which each step is packed into one number."""
_Streaks = tuple[int, int]
"""The lengths of a combo and of a back-to-back chain."""


@lru_cache(maxsize=16)
def can_write_grid(grid: Grid) -> bool:
    rules = grid.rules
    orientations = [each for facings in grid.orientations.values() for each in facings]
    return (
        rules.width in _WIDTHS
        and rules.height <= _MAX_HEIGHT
        and len(grid.orientations) <= _MAX_KINDS
        and not grid.spawn_cells & ~grid.all_cells
        and all(len(each.offsets) == CELLS_A_PIECE for each in orientations)
        and all(len(turn.kicks) <= _MAX_KICKS for each in orientations for turn in each.turns)
    )


def can_write_beam_task(task: BeamTask) -> bool:
    """Tell whether the C code takes this task. It has no console reach, which searches little."""
    used_cells = task.board | task.kept_well
    for (_, cells, _), _ in task.first_moves:
        used_cells |= cells
    for _, cells, _ in task.always_tried:
        used_cells |= cells
    return (
        can_write_grid(task.grid)
        and task.console_level is None
        and not used_cells & ~task.grid.all_cells
        and len(task.queue) <= _MAX_QUEUE
        and len(task.first_moves) <= _MAX_FIRST_MOVES
        and len(task.garbage_holes) <= _MAX_GARBAGE
        and 0 <= task.nodes <= _MAX_COUNT
        and task.rows_to_goal <= _MAX_COUNT
    )


def write_beam_task(task: BeamTask) -> bytes:
    evaluation = evaluation_of(task.grid, task.weights)
    all_streaks, links = _link_clear_tables(task.grid, (task.streak, task.chain), len(task.queue))
    return b"".join(
        [
            _write_grid(task.grid),
            _write_evaluation(evaluation),
            _pack([len(all_streaks)]),
            *[_write_clear_results(evaluation, streaks) for streaks in all_streaks],
            links,
            _write_position(task),
        ]
    )


def read_beam_results(grid: Grid, results: Iterable[_CompiledResult]) -> list[BeamResult]:
    read_step = _make_step_reader(grid)
    return [
        BeamResult(depth, worth, first_worth, tuple(map(read_step, steps)))
        for depth, worth, first_worth, steps in results
    ]


@lru_cache(maxsize=16)
def _make_step_reader(grid: Grid) -> Callable[[int], Step]:
    """Return a function that undoes `pack_step` of c/module.c. The same steps come up often."""

    @lru_cache(maxsize=8192)
    def read_step(number: int) -> Step:
        attack, move = divmod(number, 1 << 8 * _BYTES_A_MOVE)
        kind_index, facing, x, y, spin = move.to_bytes(_BYTES_A_MOVE, "little")
        kind = grid.rules.kinds[kind_index]
        return kind, grid.orientations[kind][facing].cells << y * grid.stride + x, spin, attack

    return read_step


def can_write_goal_task(task: GoalTask) -> bool:
    """Tell whether the C code takes this task. It has no combos, which have few lines to try."""
    return (
        can_write_grid(task.grid)
        and isinstance(task.goal, SpinGoal | DigGoal)
        and len(task.queue) <= _MAX_QUEUE
        and len(task.slots) <= _MAX_GOAL_SLOTS
    )


def write_goal_task(task: GoalTask) -> bytes:
    grid, goal = task.grid, task.goal
    kinds = grid.rules.kinds
    numbers = [
        *_list_rows(grid, task.board),
        kinds.index(task.spare),
        len(task.queue),
        *map(kinds.index, task.queue),
        task.half_turns,
        task.may_hold_first,
        MOST_REMEMBERED,
    ]
    if isinstance(goal, DigGoal):
        numbers += [goal.garbage_rows, _NO_KIND, 0, 0, 0, False]
    else:
        assert isinstance(goal, SpinGoal)
        kind = kinds.index(goal.kind)
        numbers += [0, kind, goal.count, goal.least_spin, goal.rows, goal.is_donation]
    numbers.append(len(task.slots))
    for slot_kind, empty, needs in task.slots:
        numbers.append(kinds.index(slot_kind) if slot_kind else _NO_KIND)
        numbers += _list_rows(grid, empty) + _list_rows(grid, needs)
    return _write_grid(grid) + _pack(numbers)


def read_line(grid: Grid, steps: Iterable[int]) -> tuple[BitMove, ...]:
    read_step = _make_step_reader(grid)
    return tuple((kind, cells, spin) for kind, cells, spin, _ in map(read_step, steps))


def write_tiling_task(grid: Grid, counts: Sequence[int], cells: int, may_split: bool) -> bytes:
    return _write_shapes(grid) + _pack([may_split, *counts, *_list_rows(grid, cells)])


def _pack(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


def _locate(grid: Grid, bit: int) -> Cell:
    y, x = divmod(bit, grid.stride)
    return x, y


def _list_coordinates(grid: Grid, cells: int) -> Iterator[int]:
    """Yield the x and the y of each cell, from the lowest bit up."""
    while cells:
        lowest = cells & -cells
        yield from _locate(grid, lowest.bit_length() - 1)
        cells ^= lowest


def _list_rows(grid: Grid, board: int) -> list[int]:
    """Return the number of rows, and then each row's bits."""
    height = grid.height(board)
    whole_row = (1 << grid.rules.width) - 1
    return [height, *[board >> y * grid.stride & whole_row for y in range(height)]]


@lru_cache(maxsize=16)
def _write_shapes(grid: Grid) -> bytes:
    numbers = [len(grid.orientations)]
    for facings in grid.orientations.values():
        for orientation in facings:
            numbers += [*_list_coordinates(grid, orientation.cells), orientation.twin]
    return _pack(numbers)


@lru_cache(maxsize=16)
def _write_grid(grid: Grid) -> bytes:
    rules = grid.rules
    well = [
        rules.width,
        rules.height,
        grid.turn_depth,
        min(rules.attack.garbage_a_piece, _MAX_GARBAGE),
        rules.dealing.drops_on_spawn,
        rules.spins.by_being_stuck,
        rules.dealing.clutch,
        *_list_rows(grid, grid.spawn_cells),
        grid.height(grid.safe_cells),
    ]
    movements: list[int] = []
    for kind, facings in grid.orientations.items():
        movements += [*_locate(grid, grid.spawns[kind]), kind in rules.spins.by_corners]
        for orientation in facings:
            movements += _list_corners_and_kicks(orientation)
    return _pack(well) + _write_shapes(grid) + _pack(movements)


def _list_corners_and_kicks(orientation: Orientation) -> Iterator[int]:
    left, bottom = orientation.corner
    for dx, dy in CORNERS:
        yield from (dx - left, dy - bottom)
    for turn in orientation.turns:
        yield from (turn.new_facing, len(turn.kicks))
        for kick in turn.kicks:
            half = len(kick.spin_table) // 2
            yield from (kick.dx, kick.dy)
            for spins in (kick.spin_table[:half], kick.spin_table[half:]):  # free, and stuck
                yield sum(spin << _BITS_A_SPIN * corners for corners, spin in enumerate(spins))


@lru_cache(maxsize=16)
def _write_evaluation(evaluation: Evaluation) -> bytes:
    grid = evaluation.grid
    weights = evaluation.weights
    numbers = [
        weights.height,
        weights.high_middle,
        weights.hole,
        weights.overhang,
        weights.holed_row,
        weights.cover,
        weights.transition,
        weights.well_row,
        weights.garbage_cover,
        weights.garbage_gap,
        weights.next_garbage_cover,
        weights.back_to_back,
        weights.early_attack,
        weights.cancelled_row,
        weights.risen_row,
        weights.dug_row,
        weights.spared_piece,
        LOST,
        evaluation.half_height,
        USEFUL_WELL_ROWS,
        READY_SLOT_ROWS,
        evaluation.seeks_triples,
        *evaluation.well_worths,
        *evaluation.dangers,
        *[evaluation.weigh_step(rows) for rows in range(grid.rules.height + 1)],
    ]
    for kind in grid.orientations:
        numbers += [evaluation.held_worths.get(kind, 0), evaluation.waste_worths.get(kind, 0)]
    numbers.append(len(evaluation.wanted_slots))
    for shapes, worths in evaluation.wanted_slots:
        numbers += [worths[min(rows, len(worths) - 1)] for rows in range(MOST_ROWS + 1)]
        numbers.append(len(shapes))
        for shape in shapes:
            numbers += _list_slot_shape(grid, shape)
    return _pack(numbers)


def _list_slot_shape(grid: Grid, shape: SlotShape) -> Iterator[int]:
    yield 1 + max(bit % grid.stride for _, bit in shape.needs)
    yield from _locate(grid, shape.entrance)
    yield len(shape.needs)
    for need, bit in shape.needs:
        yield from (need, *_locate(grid, bit))
    yield from _list_coordinates(grid, shape.cells)


@lru_cache(maxsize=128)
def _link_clear_tables(
    grid: Grid, first: _Streaks, later_moves: int
) -> tuple[list[_Streaks], bytes]:
    """List every combo and chain that a line can make a move with, and write what leads where."""
    indexes = {first: 0}
    newest = [first]
    for _ in range(later_moves):
        following = {after for streaks in newest for after in _list_following(grid, streaks)}
        newest = sorted(following - indexes.keys())
        for streaks in newest:
            indexes[streaks] = len(indexes)
    links = [indexes.get(after, 0) for each in indexes for after in _list_following(grid, each)]
    return list(indexes), _pack(links)


@lru_cache(maxsize=1024)
def _list_following(grid: Grid, streaks: _Streaks) -> list[_Streaks]:
    """List the combo and chain after a move that clears nothing, and after each type of clear."""
    streak, chain = streaks
    return [(0, chain), *[(streak + 1, after) for after in list_chains_after(grid, streak, chain)]]


@lru_cache(maxsize=2048)
def _write_clear_results(evaluation: Evaluation, streaks: _Streaks) -> bytes:
    numbers = []
    for result in weigh_clears(evaluation.grid, evaluation.weights, *streaks).values():
        numbers += [result.worth, result.attack, result.sure_attack, result.is_difficult]
    return _pack(numbers)


@lru_cache(maxsize=8192)
def _find_place(grid: Grid, kind: str, cells: int) -> _Place:
    piece = grid.unpack_piece(kind, cells)
    return grid.rules.kinds.index(kind), piece.facing, *_locate(grid, grid.position(piece))


def _write_position(task: BeamTask) -> bytes:
    grid = task.grid
    kind_indexes = {kind: index for index, kind in enumerate(grid.orientations)}
    kind_indexes[""] = _NO_KIND
    numbers = [
        *_list_rows(grid, task.board),
        *_list_rows(grid, task.kept_well),
        task.nodes,
        task.garbage_rows,
        task.rows_to_goal,
        task.heavy,
        task.chain > 0,
        task.goal_is_garbage,
        len(task.queue),
        *[kind_indexes[kind] for kind in task.queue],
        len(task.first_moves),
    ]
    for (kind, cells, spin), spare in task.first_moves:
        numbers += (*_find_place(grid, kind, cells), spin, kind_indexes[spare])
    always_tried = task.always_tried[: len(task.queue)]
    numbers.append(len(always_tried))
    for kind, cells, spin in always_tried:
        numbers += (*_find_place(grid, kind, cells), spin)
    numbers += [len(task.garbage_holes), *task.garbage_holes, *task.garbage_arrived]
    return _pack(numbers)
