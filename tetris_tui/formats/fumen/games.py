"""Turning games and replays into a fumen's pages."""

from collections.abc import Iterable

from tetris_tui.engine.board import GARBAGE, GREY, Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.formats.fumen.page import HEIGHT, WIDTH, Page, field_of
from tetris_tui.formats.fumen.quiz import Quiz
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.rules.modern import MODERN

# A comment has room for twice this many pieces. A longer queue is given in stretches, each
# written once, because a quiz that only advances takes up no room.
_STRETCH = 2000


def pages_of_game(game: Game) -> tuple[Page, ...]:
    """Make one page of the present board, with hold, piece and previews as a quiz."""
    return (Page(_field(game.board), Quiz(game.hold or "", _in_sight(game)).comment),)


def pages_of_line(game: Game, line: Iterable[Piece]) -> tuple[Page, ...]:
    """Make a page for each piece of a line of play, with the pieces in sight as a quiz."""
    board = game.board
    quiz = Quiz(game.hold or "", _in_sight(game))
    pages = []
    for piece in line:
        pages.append(Page(_field(board), quiz.comment, _as_modern_piece(piece)))
        board = board.with_piece(piece).collapsed()
        quiz = quiz.without(piece.kind)
    return tuple(pages)


def pages_of_replay(replay: AnyReplay) -> tuple[Page, ...]:
    """Make a page for each piece placed, with the pieces still to come as a quiz."""
    # This also refuses a well of another width, before the whole game is played through.
    opening = pages_of_game(replay.start())
    turns = []
    dealt = ""
    taken = 0
    for before, after in replay.turns():
        dealt = dealt[:taken] + _in_sight(before)
        piece = _as_modern_piece(after.last_lock.piece) if after.last_lock else None
        turns.append((_field(before.board), before.hold or "", taken, piece))
        is_first_hold = after.hold and not before.hold
        taken += 2 if is_first_hold else 1
    pages = tuple(
        Page(field, Quiz(hold, dealt[start : (start // _STRETCH + 2) * _STRETCH]).comment, piece)
        for field, hold, start, piece in turns
    )
    return pages or opening


def _in_sight(game: Game) -> str:
    return (game.piece.kind if game.piece else "") + game.previews


def _field(board: Board) -> tuple[str, ...]:
    """Return as much of the board as a fumen has room for."""
    if board.width != WIDTH:
        raise ValueError(f"a fumen holds a well {WIDTH} wide, and this one is {board.width}")
    rows = tuple(row.replace(GARBAGE, GREY) for row in reversed(board.rows[:HEIGHT]))
    return field_of(Page(rows).cells)


def _as_modern_piece(piece: Piece) -> Piece | None:
    """Find the modern piece on the same cells, if they are inside a fumen's field."""
    cells = piece.cells
    shape = MODERN.new_piece(piece.kind).shape
    if max(y for _, y in cells) >= HEIGHT:
        return None
    x, y = min(cells)
    for quarters in Facing:
        facing = piece.facing.turned(quarters)
        dx, dy = min(shape.facings[facing])
        candidate = Piece(shape, x - dx, y - dy, facing)
        if candidate.cells == cells:
            return candidate
    return None
