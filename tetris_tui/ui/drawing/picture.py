"""A game as rows of marks, floor first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY, GREY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.marks import ACCENT, FLASH, KINDS, OPEN, OUTLINE, MarkRow

_WIPE_STEPS = 5
_SPAWN_ROWS = 2
_COUNTS = {
    1: ".XX. XXX. .XX. .XX. .XX. .XX. XXXX",
    2: "XXX. ...X ...X .XX. X... X... XXXX",
    3: "XXX. ...X ...X .XX. ...X ...X XXX.",
}
_COUNT_ROWS = 9
"""From the foot of the digit to the top of the well."""


def rows_shown(rules: RuleSet) -> int:
    return min(rules.height, rules.visible_height + _SPAWN_ROWS)


class PieceFit(NamedTuple):
    """How a piece that reaches above the rows in view is brought into them."""

    lowered: int = 0
    """The piece is drawn so many rows below where it is."""
    scrolled: int = 0
    """So many rows at the bottom of the well are left out, and as many more shown at the top."""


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


def padded(rubble: Sequence[str], rules: RuleSet, extra_rows: int = 0) -> list[MarkRow]:
    """Cut or fill rubble to the rows that are shown, and any extra rows above them."""
    shown, visible = rows_shown(rules) + extra_rows, rules.visible_height
    rows = [*rubble[:shown], *[EMPTY * rules.width] * (shown - len(rubble))]
    return [*rows[:visible], *[row.replace(EMPTY, OPEN) for row in rows[visible:]]]


def mark(rows: list[MarkRow], cells: Iterable[Cell], letter: str) -> None:
    for x, y in cells:
        if 0 <= y < len(rows):
            row = rows[y]
            is_text = isinstance(row, str) and len(letter) == 1
            rows[y] = (
                f"{row[:x]}{letter}{row[x + 1 :]}" if is_text else (*row[:x], letter, *row[x + 1 :])
            )


def glow(rows: list[MarkRow], glows: Iterable[effects.Glow]) -> None:
    for (x, y), tint in glows:
        if 0 <= y < len(rows) and (base := rows[y][x][0]) != OPEN:
            is_bright = base == EMPTY and tint[0] == FLASH  # which would look like garbage
            mark(
                rows, [(x, y)], base + (f"{FLASH}{(int(tint[1]) + 1) // 2}" if is_bright else tint)
            )


def backdrop(game: Game, *, motion: bool, extra_rows: int = 0) -> list[MarkRow]:
    """The rubble and the effects: all that a move of the piece leaves as it is."""
    lock = game.last_lock
    if not motion or game.is_over:
        return padded(game.board.rows, game.rules, extra_rows)
    if game.piece is None and lock and lock.clear.rows:
        rows = _being_wiped(game, (game.now - lock.at) // effects.FRAME)
    else:
        rows = padded(game.board.rows, game.rules, extra_rows)
    if effects.is_in_danger(game):
        rows = [_tinted(row, effects.danger_glow(game, y)) for y, row in enumerate(rows)]
    glow(rows, effects.glows(game))
    return rows


def with_target(rows: list[MarkRow], target: Iterable[tuple[Cell, str]]) -> list[MarkRow]:
    rows = rows.copy()
    for cell, kind in target:
        mark(rows, [cell], f"{OUTLINE}{kind if kind in KINDS else GREY}1")
    return rows


def with_piece(
    rows: list[MarkRow], game: Game, *, ghost: bool, outline: Iterable[Cell], lowered: int = 0
) -> list[MarkRow]:
    rows, piece = rows.copy(), game.piece
    if piece and ghost and game.rules.has_ghost:
        mark(rows, game.board.dropped(piece).cells, piece.kind.lower())
    mark(rows, outline, OUTLINE)
    if piece:
        mark(rows, [(x, y - lowered) for x, y in piece.cells], piece.kind)
    return rows


def count_down(rows: list[MarkRow], rules: RuleSet, count: int) -> bool:
    """Write the digit in cells, if they are all empty."""
    left, foot = rules.width // 2 - 2, rules.visible_height - _COUNT_ROWS
    cells = [
        (x, y)
        for y, row in enumerate(reversed(_COUNTS[count].split()), foot)
        for x, pixel in enumerate(row, left)
        if pixel != EMPTY
    ]
    if has_room := all(rows[y][x][0] == EMPTY for x, y in cells):
        mark(rows, cells, f"{EMPTY}{ACCENT}9")
    return has_room


def _being_wiped(game: Game, frame: int) -> list[MarkRow]:
    """The rules wait for the full rows to go, which they do from the middle."""
    assert game.last_lock
    board, width = game.last_lock.board, game.rules.width
    rows = padded(board.rows, game.rules)
    reach = width // 2 * min(_WIPE_STEPS, frame + 1) // _WIPE_STEPS
    gap = range(width // 2 - reach, width // 2 + reach)
    mark(rows, [(x, y) for y in board.full_rows for x in gap], EMPTY)
    return rows


@lru_cache(maxsize=128)
def _tinted(row: MarkRow, tint: str) -> MarkRow:
    return tuple(cell + tint if cell == EMPTY else cell for cell in row) if tint else row
