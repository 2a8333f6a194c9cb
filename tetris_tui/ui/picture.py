"""A game as rows of marks, and those rows as a well with walls.

The animations are functions of game time, so they pause, replay and snapshot with the game.
"""

from collections.abc import Iterable, Sequence

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.ui.lines import Line, centred, line, paragraph, width_of
from tetris_tui.ui.look import AFTERGLOW, FLASH, OPEN, OUTLINE, Look

_FRAME = 70_000
_FLASHES = (FLASH, AFTERGLOW)
_WIPE_STEPS = 5
_SPAWN_ROWS = 2


def rows_shown(rules: RuleSet) -> int:
    return min(rules.height, rules.visible_height + _SPAWN_ROWS)


def well_size(rules: RuleSet, cell: int) -> tuple[int, int]:
    """In characters, with the walls and the floor. A cell is so many columns, and half rows."""
    return cell * rules.width + 2, -(-cell * rows_shown(rules) // 2) + 1


def largest_cell(rules: RuleSet, columns: int, rows: int) -> int:
    """1, or an even number. At 2 the well can do without its top row, which pieces seldom reach."""
    has_spare_row = rows_shown(rules) > rules.visible_height + 1
    width, height = well_size(rules, 2)
    if width > columns or height - has_spare_row > rows:
        return 1
    return 2 * max(1, min((rows - 1) // rows_shown(rules), (columns - 2) // (2 * rules.width)))


def _clear_frame(game: Game) -> int | None:
    """How far the animation of a clear has come, while there is one."""
    lock = game.last_lock
    if lock is None or not lock.clear.rows or game.is_over:
        return None
    frame = (game.now - lock.at) // _FRAME
    return frame if frame < len(_FLASHES) or game.piece is None else None


def next_frame(game: Game) -> int:
    """The game time at which the picture next changes, even if the game does not."""
    if (frame := _clear_frame(game)) is not None and game.last_lock:
        return game.last_lock.at + (frame + 1) * _FRAME
    return (game.now // SECOND + 1) * SECOND


def picture(game: Game, *, ghost: bool, motion: bool, outline: Iterable[Cell] = ()) -> list[str]:
    """Floor first."""
    rules, frame, lock = game.rules, _clear_frame(game), game.last_lock
    if frame is None or lock is None or not motion:
        rows = padded(game.board.rows, rules)
    elif game.piece is None:  # the rules wait for the rows to go: wipe them from the middle
        rows = padded(lock.board.rows, rules)
        gap = rules.width * min(_WIPE_STEPS, frame + 1) // _WIPE_STEPS
        for y in lock.board.full_rows:
            rows[y : y + 1] = [(EMPTY * gap).center(rules.width, FLASH)][: len(rows) - y]
    else:
        rows = padded(game.board.rows, rules)
        for y in lock.board.full_rows:
            mark(rows, [(x, y) for x in range(rules.width)], _FLASHES[frame])

    if game.piece and ghost and rules.has_ghost:
        mark(rows, game.board.dropped(game.piece).cells, game.piece.kind.lower())
    mark(rows, outline, OUTLINE)
    if game.piece:
        mark(rows, game.piece.cells, game.piece.kind)
    return rows


def padded(rubble: Sequence[str], rules: RuleSet) -> list[str]:
    """Rubble as a picture: cut or filled to the rows that are shown."""
    shown = rows_shown(rules)
    return [*rubble[:shown], *[EMPTY * rules.width] * (shown - len(rubble))]


def mark(rows: list[str], cells: Iterable[Cell], letter: str) -> None:
    for x, y in cells:
        if 0 <= y < len(rows):
            rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]


def well(
    look: Look,
    rules: RuleSet,
    rows: Sequence[str],
    *,
    cell: int = 2,
    incoming: int = 0,
    banner: Sequence[Line] = (),
) -> list[Line]:
    """The lines of an open-topped well. Its left wall is the meter of incoming garbage."""
    inside, lines = cell * rules.width, list[Line]()
    rows = [
        *rows[: rules.visible_height],
        *(it.replace(EMPTY, OPEN) for it in rows[rules.visible_height :]),
    ]
    for y in reversed(range(0, len(rows), 2 if cell == 1 else 1)):
        left, right = ("█", "bad") if y < incoming else ("▐", "wall"), ("▌", "wall")
        if y >= rules.visible_height:
            left = right = (" ", "text")
        if cell == 1:
            upper = rows[y + 1] if y + 1 < len(rows) else OPEN * rules.width
            lines.append((left, *look.half_row(upper, rows[y]), right))
        for part in range(1, cell // 2 + 1):
            lines.append((left, *look.row(rows[y], cell // 2, is_foot=part == cell // 2), right))
    if banner:
        _lay_over(lines, banner, inside)
    floor = f"▝{'▀' * inside}▘" if look.unicode else f"+{'-' * inside}+"
    return [*lines, line(floor, "wall")]


def _lay_over(lines: list[Line], banner: Sequence[Line], width: int) -> None:
    wrapped: list[Line] = [()]
    for spans in banner:
        wrapped += (
            paragraph(spans[0][0], width, spans[0][1]) if width_of(spans) > width else [spans]
        )
    top = max(0, min(len(lines) // 3, len(lines) - len(wrapped) - 1))
    for y, spans in zip(range(top, len(lines)), [*wrapped, ()], strict=False):
        lines[y] = (lines[y][0], *centred(spans, width), lines[y][-1])
