"""Finding what a player was about, from what they went on to do."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tetris_tui.coach.review.book import BAG, find_opening
from tetris_tui.coach.review.outcomes import is_t_spin, is_tetris
from tetris_tui.coach.review.tracing import Trace, trace_turns
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.coach.review.two_lines import PIECES_TO_TUCK
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.modes import Aim
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import column_heights, find_holes, find_well

_SOME_OPENER = "an opener"
_OPENERS_OVERHANG = "an opener's overhang"
_SPIN_SET_UP = "a spin's set-up"
_COMBO = "a combo"
_COMBO_SET_UP = "a combo's set-up"
_PERFECT_CLEAR = "a perfect clear"

_LONGEST_OPENER = 24
_LONGEST_PERFECT_CLEAR = 10
_PERFECT_CLEAR_ROWS = 4
_SHORTEST_COMBO = 5
_SHORTEST_BUILT_COMBO = 8
"""A combo this long is no luck, so even the overhangs that it goes under were made for it."""
_WIDEST_ROOF = 6
"""No spin needs one piece to cover more cells than this."""
_LONGEST_WAIT_FOR_T = 2 * BAG
_LONGEST_WAIT_FOR_TETRIS = 30
_READY_ROWS = 2
_WIDE_WELL_WIDTHS = (2, 3, 4)
_WIDE_WELL_DEPTH = 5
_FOUR_WIDE = 4
_PIECES_BESIDE_FOUR_WIDE = 10

Turns = Sequence[ReviewedTurn]
Traces = Sequence[Trace]
NamedTurns = Iterator[tuple[int, str]]
"""The indexes of turns, each with the name of its plan."""


class Plan(NamedTuple):
    """What the player was about with one piece, as the rest of their game shows."""

    name: str = ""
    """The name of a plan that the piece carries out, if it does."""
    well: tuple[int, ...] = ()
    """The columns that are being kept open."""
    is_opener: bool = False
    """Whether the name is that of one of the library's openers."""
    is_likely: bool = False
    """Whether there is only a sign of a plan, such as one later spin under the piece."""

    @property
    def is_certain(self) -> bool:
        return bool(self.name) and not self.is_likely


def find_plans(turns: Turns, aim: Aim) -> Search[list[Plan]]:
    """Return a plan for each turn. Of two that fit a piece, the one found later stands."""
    traces: list[Trace] = []
    for trace in trace_turns(turns):
        traces.append(trace)
        yield len(traces) / len(turns) / 2
    plans: list[Plan] = []
    for index in range(len(turns)):
        plans.append(Plan(well=_find_kept_well(turns, traces, index)))
        yield (1 + index / len(turns)) / 2
    if not turns or not turns[0].game.rules.scoring.has_chains:
        return plans

    is_match = aim is Aim.ATTACK
    if is_match:  # league players have openers of their own, which only pay off a bag later
        for index in _find_tidy_first_bags(turns, traces):
            plans[index] = plans[index]._replace(is_likely=True)
    for index, looks_meant in _find_roofs(turns, traces):
        if looks_meant:
            plans[index] = Plan(_SPIN_SET_UP, is_likely=True)
        elif is_match:
            plans[index] = plans[index]._replace(is_likely=True)
    for find in (
        _find_wide_wells,
        _find_four_wide_stacking,
        _find_combos,
        _find_perfect_clears,
        _find_unknown_openers,
    ):
        for index, name in find(turns, traces):
            plans[index] = Plan(name)
    for index, name in _find_known_openers(turns, traces):
        plans[index] = Plan(name or _SOME_OPENER, is_opener=bool(name))
    return plans


def _find_empty_boards(turns: Turns) -> list[int]:
    return [index for index, turn in enumerate(turns) if not turn.game.board.rows]


def _find_tidy_first_bags(turns: Turns, traces: Traces) -> Iterator[int]:
    """Find the pieces of a first bag, until one covers a cell for longer than an opener lasts."""
    for start in _find_empty_boards(turns):
        opener = traces[start : start + _LONGEST_OPENER]
        for index, trace in enumerate(opener[:BAG], start):
            if trace.new_holes & opener[-1].holes:
                break
            yield index


def _find_known_openers(turns: Turns, traces: Traces) -> NamedTurns:
    if turns[0].game.rules.width != MODERN.width:
        return
    starts = _find_empty_boards(turns)
    for start, next_start in zip(starts, [*starts[1:], len(turns)], strict=False):
        part = slice(start, min(next_start, start + _LONGEST_OPENER))
        name, pieces = find_opening(turns[part], traces[part])
        for index in pieces:
            yield start + index, name


def _find_unknown_openers(turns: Turns, traces: Traces) -> NamedTurns:
    """Find the overhangs that are soon filled, on the way to a T-spin in the first two bags."""
    for start in _find_empty_boards(turns):
        for index in range(start, min(len(turns), start + 2 * BAG)):
            covered = traces[index].new_holes
            in_sight = slice(index + 1, index + 1 + len(turns[index].game.previews))
            is_filled = any(trace.cells & covered for trace in traces[in_sight][:PIECES_TO_TUCK])
            is_gone = any(not trace.holes & covered for trace in traces[in_sight])
            if is_filled and is_gone and any(is_t_spin(turn.clear) for turn in turns[in_sight]):
                yield index, _OPENERS_OVERHANG


def _find_perfect_clears(turns: Turns, traces: Traces) -> NamedTurns:
    """Find the pieces that had a perfect clear in sight, or lay in its last four rows."""
    for end, last_turn in enumerate(turns):
        if not last_turn.clear.perfect:
            continue
        lines_at_end = last_turn.game.lines + last_turn.clear.rows
        for index in reversed(range(max(0, end + 1 - _LONGEST_PERFECT_CLEAR), end + 1)):
            game = turns[index].game
            is_low = lines_at_end - game.lines <= _PERFECT_CLEAR_ROWS
            if end - index > len(game.previews) and not is_low:
                break
            yield index, _PERFECT_CLEAR
            if not game.board.rows:
                break


def _find_roofs(turns: Turns, traces: Traces) -> Iterator[tuple[int, bool]]:
    """Find the pieces that cover cells, where a spin then goes under and frees most of them.

    Each comes with whether it looks meant. It does if it is a plain overhang with the spin's
    piece in sight, or if the slot is too odd to be luck.
    """
    for index, trace in enumerate(traces):
        game = turns[index].game
        covered = trace.new_holes
        if len(covered) > _WIDEST_ROOF:
            continue
        cells_freed = 0
        cells_filled = 0
        looks_meant = False
        for later in range(index + 1, min(len(turns), index + 1 + _LONGEST_WAIT_FOR_T)):
            if not covered:
                break
            clear = turns[later].clear
            still_covered = covered & traces[later].holes
            if clear.spin is not Spin.NONE and clear.rows:
                cells_under = len(traces[later].cells & covered)
                cells_freed += len(covered - still_covered)
                cells_filled += cells_under
                is_in_sight = later - index <= len(game.previews) + 1 or clear.kind == game.hold
                is_plain = is_in_sight and len(trace.new_holes) == 1
                is_odd = (cells_filled > 1 and clear.rows > 1) or clear.rows > 2
                if cells_under and (is_plain or is_odd):
                    looks_meant = True
            covered = still_covered
        if cells_filled and 2 * cells_freed >= len(trace.new_holes):
            yield index, looks_meant


def _find_combos(turns: Turns, traces: Traces) -> NamedTurns:
    """Find the long combos, and the clean stacking that led to them."""
    for clears, group in groupby(range(len(turns)), lambda index: turns[index].clear.rows > 0):
        combo = list(group)
        if not clears or len(combo) < _SHORTEST_COMBO:
            continue
        for index in combo:
            yield index, _COMBO
        took_garbage = any(row < 0 for index in combo for row in traces[index].cleared_rows)
        if took_garbage:  # digging is no set-up
            continue
        may_be_covered: set[Cell] = set()
        if len(combo) >= _SHORTEST_BUILT_COMBO:
            may_be_covered = {cell for index in combo for cell in traces[index].cells}
        for index in reversed(range(combo[0])):
            if turns[index].clear.rows:
                break
            if traces[index].new_holes <= may_be_covered:
                yield index, _COMBO_SET_UP


def _find_wide_wells(turns: Turns, traces: Traces) -> NamedTurns:
    """Find the clean stacking beside a wide well, even if the game ends before its combo."""
    well: set[int] = set()
    for index in reversed(range(len(turns))):
        turn = turns[index]
        columns = {x for x, _ in turn.lock.piece.cells}
        if columns & well and not turn.clear.rows:
            well = set()
        well = _find_wide_well_beside(turn) or well
        if well and not traces[index].new_holes:
            yield index, _COMBO_SET_UP


def _find_wide_well_beside(turn: ReviewedTurn) -> set[int]:
    """Return the columns of a deep, wide well that a piece keeps out of, if there is one."""
    game = turn.game
    rules = game.rules
    fits_under_garbage = len(turn.lock.board.rows) <= rules.visible_height - game.incoming_rows
    if not fits_under_garbage or len(find_holes(game.board)) > max(_WIDE_WELL_WIDTHS):
        return set()
    heights = column_heights(game.board)
    columns = {x for x, _ in turn.lock.piece.cells}
    for width in _WIDE_WELL_WIDTHS:
        if width >= rules.width:  # there would be no stack beside it
            break
        for left in range(rules.width + 1 - width):
            right = left + width
            depth = min(heights[:left] + heights[right:]) - max(heights[left:right])
            if depth >= _WIDE_WELL_DEPTH and columns.isdisjoint(range(left, right)):
                return set(range(left, right))
    return set()


def _find_four_wide_stacking(turns: Turns, traces: Traces) -> NamedTurns:
    """Find the long runs of clean pieces that raise every column but four, however little."""
    for left in range(turns[0].game.rules.width + 1 - _FOUR_WIDE):
        right = left + _FOUR_WIDE
        keeps_out = [
            not trace.new_holes and not any(left <= x < right for x, _ in trace.cells)
            for trace in traces
        ]
        for is_kept_out, group in groupby(range(len(turns)), keeps_out.__getitem__):
            run = list(group)
            if not is_kept_out or len(run) < _PIECES_BESIDE_FOUR_WIDE:
                continue
            heights = column_heights(turns[run[-1]].board_after)
            if min(heights[:left] + heights[right:], default=0) > max(heights[left:right]):
                yield from ((index, _COMBO_SET_UP) for index in run)


def _find_kept_well(turns: Turns, traces: Traces, index: int) -> tuple[int, ...]:
    """Return the column of the next Tetris if it stays empty till then, or one that is ready."""
    columns_used: set[int] = set()
    for later in range(index, min(len(turns), index + _LONGEST_WAIT_FOR_TETRIS)):
        columns = {x for x, _ in traces[later].cells}
        if is_tetris(turns[later].clear) and not columns & columns_used:
            return (columns.pop(),)
        columns_used |= columns
    turn = turns[index]
    column, ready_rows = find_well(turn.game.board)
    is_left_open = all(x != column for x, _ in turn.lock.piece.cells)
    return (column,) if len(ready_rows) >= _READY_ROWS and is_left_open else ()
