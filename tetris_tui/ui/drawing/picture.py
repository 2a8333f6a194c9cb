"""A game as rows of marks, floor first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY, GREY
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.marks import ACCENT, FLASH, KINDS, OPEN, OUTLINE, MarkRow

_WIPE_STEPS = 5
_SPAWN_ROWS = 2
_DIGITS = {
    1: ".XX. XXX. .XX. .XX. .XX. .XX. XXXX",
    2: "XXX. ...X ...X .XX. X... X... XXXX",
    3: "XXX. ...X ...X .XX. ...X ...X XXX.",
}
"""The countdown's digits, top row first."""
_DIGIT_DEPTH = 9
"""The number of rows from the foot of the digit to the top of the well."""


def rows_shown(rules: RuleSet) -> int:
    """Return how many rows are drawn: the well's own, and those above it where pieces enter."""
    return min(rules.height, rules.visible_height + _SPAWN_ROWS)


class PieceFit(NamedTuple):
    """How a piece that reaches above the rows in view is brought into them."""

    lowered: int = 0
    """The piece is drawn this many rows below where it is."""
    scrolled: int = 0
    """This many rows at the bottom of the well are left out, and as many more shown at the top."""


def fit_piece(game: Game, rows_in_view: int) -> PieceFit:
    """Work out how to show the whole of the piece in play.

    Above the whole stack, a piece moves and lands the same from any height. So it is drawn lower
    there, and the well stays still. Beside the stack its height matters, and the well scrolls.
    """
    if game.piece is None:
        return PieceFit()
    too_high = max(y for _, y in game.piece.cells) + 1 - rows_in_view
    if too_high <= 0:
        return PieceFit()
    lowered = min(too_high, max(0, game.piece.bottom - len(game.board.rows)))
    return PieceFit(lowered, too_high - lowered)


def pad_rows(stack: Sequence[str], rules: RuleSet, extra_rows: int = 0) -> list[MarkRow]:
    """Cut or fill a stack to the rows that are shown, and any extra rows above them."""
    shown, visible = rows_shown(rules) + extra_rows, rules.visible_height
    rows = [*stack[:shown], *[EMPTY * rules.width] * (shown - len(stack))]
    return [*rows[:visible], *[row.replace(EMPTY, OPEN) for row in rows[visible:]]]


def put_marks(rows: list[MarkRow], cells: Iterable[Cell], mark: str) -> None:
    """Write a mark into these cells. Those above or below the rows are passed over."""
    for x, y in cells:
        if 0 <= y < len(rows):
            row = rows[y]
            if isinstance(row, str) and len(mark) == 1:
                rows[y] = f"{row[:x]}{mark}{row[x + 1 :]}"
            else:
                rows[y] = (*row[:x], mark, *row[x + 1 :])


def put_glows(rows: list[MarkRow], glows: Iterable[effects.Glow]) -> None:
    """Make these cells glow, if they are inside the well."""
    for (x, y), tint in glows:
        base = rows[y][x][0] if 0 <= y < len(rows) else OPEN
        if base == EMPTY and tint[0] == FLASH:  # at full strength it would look like garbage
            half_strength = (int(tint[1]) + 1) // 2
            put_marks(rows, [(x, y)], f"{base}{FLASH}{half_strength}")
        elif base != OPEN:
            put_marks(rows, [(x, y)], base + tint)


def draw_backdrop(game: Game, *, motion: bool, extra_rows: int = 0) -> list[MarkRow]:
    """Draw the stack and the effects: all that a move of the piece leaves as it is."""
    lock = game.last_lock
    if not motion or game.is_over:
        return pad_rows(game.board.rows, game.rules, extra_rows)
    if game.piece is None and lock and lock.clear.rows:
        rows = _draw_wipe(game, lock)
    else:
        rows = pad_rows(game.board.rows, game.rules, extra_rows)
    if effects.is_in_danger(game):
        rows = [_tint_empty_cells(row, effects.danger_tint(game, y)) for y, row in enumerate(rows)]
    put_glows(rows, effects.find_glows(game))
    return rows


def with_target(rows: list[MarkRow], target: Iterable[tuple[Cell, str]]) -> list[MarkRow]:
    """Return the rows with each cell of a target outlined, in the colour of its kind of piece."""
    rows = rows.copy()
    for cell, kind in target:
        put_marks(rows, [cell], f"{OUTLINE}{kind if kind in KINDS else GREY}1")
    return rows


def with_piece(
    rows: list[MarkRow], game: Game, *, ghost: bool, outline: Iterable[Cell], lowered: int = 0
) -> list[MarkRow]:
    """Return the rows with the piece in play, its ghost and an outline drawn in."""
    rows = rows.copy()
    piece = game.piece
    if piece and ghost and game.rules.has_ghost:
        put_marks(rows, game.board.dropped(piece).cells, piece.kind.lower())
    put_marks(rows, outline, OUTLINE)
    if piece:
        put_marks(rows, [(x, y - lowered) for x, y in piece.cells], piece.kind)
    return rows


def put_countdown(rows: list[MarkRow], rules: RuleSet, count: int) -> bool:
    """Write the countdown's digit in cells if they are all empty, and return whether they were."""
    left = rules.width // 2 - 2
    foot = rules.visible_height - _DIGIT_DEPTH
    cells = [
        (x, y)
        for y, row in enumerate(reversed(_DIGITS[count].split()), foot)
        for x, pixel in enumerate(row, left)
        if pixel != EMPTY
    ]
    has_room = all(rows[y][x][0] == EMPTY for x, y in cells)
    if has_room:
        put_marks(rows, cells, f"{EMPTY}{ACCENT}9")
    return has_room


def _draw_wipe(game: Game, lock: Lock) -> list[MarkRow]:
    """Draw the full rows vanishing from the middle, while the rules wait for them to go."""
    frame = (game.now - lock.at) // effects.FRAME
    middle = game.rules.width // 2
    reach = middle * min(_WIPE_STEPS, frame + 1) // _WIPE_STEPS
    gap = range(middle - reach, middle + reach)
    rows = pad_rows(lock.board.rows, game.rules)
    put_marks(rows, [(x, y) for y in lock.board.full_rows for x in gap], EMPTY)
    return rows


@lru_cache(maxsize=128)
def _tint_empty_cells(row: MarkRow, tint: str) -> MarkRow:
    if not tint:
        return row
    return tuple(mark + tint if mark == EMPTY else mark for mark in row)
