"""What a player was about, as the rest of their game shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tetris_tui.coach.review.book import opening_of
from tetris_tui.coach.review.tracing import Trace, traces_of
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.modern import MODERN
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import column_heights, find_holes, find_well

_COMBO_SET_UP = "a combo's set-up"
_LONGEST_OPENER = 24
_PERFECT_CLEAR, _PERFECT_ROWS = 10, 4
_SHORTEST_COMBO = 5
_LONGEST_WAIT = 14
"""The pieces within which a T must come."""
_WELL_KEPT = 30
_READY_ROWS = 2
_WIDE_WELLS = (2, 3, 4)
_WIDE_WELL_DEPTH = 5


class Plan(NamedTuple):
    name: str = ""
    """Of a plan that the piece carries out. It is then not questioned."""
    well: tuple[int, ...] = ()
    """The columns that are being kept open."""
    is_opener: bool = False
    may_be_meant: bool = False
    """It could be part of an opener that we do not know, or a spin later went under it."""


def plans_of(turns: Sequence[ReviewedTurn]) -> Search[list[Plan]]:
    traces, plans = list[Trace](), list[Plan]()
    for at, trace in enumerate(traces_of(turns)):
        is_wide = not trace.new_holes and _builds_beside_a_wide_well(turns[at])
        plans.append(Plan(_COMBO_SET_UP * is_wide, _kept_well(turns, at)))
        traces.append(trace)
        yield at / len(turns)
    if not turns or not turns[0].game.rules.scoring.has_chains:
        return plans
    for start in (at for at, it in enumerate(turns) if not it.game.board.rows):
        first_bag = slice(start, start + len(turns[start].game.rules.kinds))
        plans[first_bag] = [it._replace(may_be_meant=True) for it in plans[first_bag]]
    for at, is_sure in _roofs(turns, traces):
        plans[at] = Plan("a spin's set-up") if is_sure else plans[at]._replace(may_be_meant=True)
    for finder in (_combos, _perfect_clears):
        for at, name in finder(turns, traces):
            plans[at] = Plan(name)
    for at, name in _openers(turns, traces):
        plans[at] = Plan(name or "an opener", is_opener=bool(name))
    return plans


def _openers(turns: Sequence[ReviewedTurn], traces: Sequence[Trace]) -> Iterator[tuple[int, str]]:
    for start, turn in enumerate(turns):
        if not turn.game.board.rows and turn.game.rules.width == MODERN.width:
            part = slice(start, start + _LONGEST_OPENER)
            end = next((at for at, it in enumerate(turns[part], 1) if it.clear.perfect), None)
            name, pieces = opening_of(turns[part][:end], traces[part][:end])
            yield from ((start + at, name) for at in pieces)


def _perfect_clears(
    turns: Sequence[ReviewedTurn], traces: Sequence[Trace]
) -> Iterator[tuple[int, str]]:
    """The pieces that had it in sight, and those before them in its last four rows."""
    for end in (at for at, it in enumerate(turns) if it.clear.perfect):
        lines = turns[end].game.lines + turns[end].clear.rows
        for at in reversed(range(max(0, end + 1 - _PERFECT_CLEAR), end + 1)):
            turn = turns[at]
            is_low = lines - turn.game.lines <= _PERFECT_ROWS
            if end - at > len(turn.game.previews) and not is_low:
                break
            yield at, "a perfect clear"
            if not turn.game.board.rows:
                break


def _roofs(turns: Sequence[ReviewedTurn], traces: Sequence[Trace]) -> Iterator[tuple[int, bool]]:
    """A piece that covers cells is a roof if a spin goes under it, and frees most of them.

    It was surely meant if it is a plain overhang with the spin's piece in sight, or if the slot is
    too odd to be luck.
    """
    for at, trace in enumerate(traces):
        game = turns[at].game
        covered, freed, filled, is_sure = trace.new_holes, 0, 0, False
        for later in range(at + 1, min(len(turns), at + 1 + _LONGEST_WAIT * bool(covered))):
            clear, left = turns[later].clear, covered & traces[later].holes
            if clear.spin is not Spin.NONE and clear.rows and covered:
                freed += len(covered - left)
                filled += (under := len(traces[later].cells & covered))
                is_in_sight = later - at <= len(game.previews) + 1 or clear.kind == game.hold
                is_plain = is_in_sight and len(trace.new_holes) == 1
                is_sure |= under > 0 and (is_plain or min(filled, clear.rows) > 1 or clear.rows > 2)
            covered = left
        if filled and 2 * freed >= len(trace.new_holes):
            yield at, is_sure


def _combos(turns: Sequence[ReviewedTurn], traces: Sequence[Trace]) -> Iterator[tuple[int, str]]:
    """A long combo, and the clean stacking that led to it."""
    for clears, group in groupby(range(len(turns)), lambda it: turns[it].clear.rows > 0):
        if not clears or len(run := list(group)) < _SHORTEST_COMBO:
            continue
        rows = frozenset[int]().union(*(traces[it].cleared for it in run))
        used = frozenset[Cell]().union(*(traces[it].cells for it in run))
        yield from ((it, "a combo") for it in run)
        for at in reversed(range(run[0])):
            if turns[at].clear.rows or min(rows) < 0:  # digging is no set-up
                break
            if traces[at].new_holes <= used:
                yield at, _COMBO_SET_UP


def _builds_beside_a_wide_well(turn: ReviewedTurn) -> bool:
    """For a game that ends before its combo."""
    rules, board = turn.game.rules, turn.game.board
    if not rules.scoring.has_chains or len(find_holes(board)) > max(_WIDE_WELLS):
        return False
    heights = column_heights(board)
    columns = {x for x, _ in turn.lock.piece.cells}
    return any(
        min(heights[:x] + heights[x + wide :]) >= max(heights[x : x + wide]) + _WIDE_WELL_DEPTH
        and not columns & set(range(x, x + wide))
        and len(turn.lock.board.rows) <= rules.visible_height - turn.game.incoming_rows
        for wide in _WIDE_WELLS
        for x in range(rules.width + 1 - wide)
    )


def _kept_well(turns: Sequence[ReviewedTurn], at: int) -> tuple[int, ...]:
    """The column of the next Tetris, if nothing goes there till then; or else one that is ready."""
    turn, used = turns[at], set[int]()
    for later in turns[at : at + _WELL_KEPT]:
        columns = {x for x, _ in later.lock.piece.cells}
        if later.clear.size == 4 and not columns & used:
            return (columns.pop(),)
        used |= columns
    column, ready_rows = find_well(turn.game.board)
    is_left_open = all(x != column for x, _ in turn.lock.piece.cells)
    return (column,) if len(ready_rows) >= _READY_ROWS and is_left_open else ()
