"""The protocol's messages, to and from our values. What cannot be read raises `ValueError`."""

import json
from dataclasses import dataclass, replace
from typing import Any

from tetris_tui.engine.board import EMPTY, GARBAGE, Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell, Facing, Piece, Shape
from tetris_tui.rules.modern import MODERN

Message = dict[str, Any]

MAX_LINE = 2**20
_KINDS = tuple(MODERN.kinds)
_ORIENTATIONS = ("north", "east", "south", "west")
_EMPTY_BOARD = Board(MODERN.width, MODERN.height)


@dataclass(frozen=True, slots=True)
class TbpState:
    """A game, as far as the protocol tells of it."""

    board: Board
    hold: str | None
    queue: str
    """The piece in play comes first."""

    @classmethod
    def of(cls, game: Game) -> "TbpState":
        return cls(game.board, game.hold, (game.piece.kind if game.piece else "") + game.previews)

    def after(self, piece: Piece) -> "TbpState":
        """With the piece placed and its full rows gone. Another kind than the first means hold."""
        hold, first, rest = self.hold, self.queue[:1], self.queue[1:]
        if piece.kind != first:
            if piece.kind != (hold or rest[:1]):
                raise ValueError(f"no {piece.kind} is at hand")
            hold, rest = first or None, rest if hold else rest[1:]
        if not self.board.fits(piece):
            raise ValueError("the piece does not fit there")
        return TbpState(self.board.with_piece(piece).collapsed(), hold, rest)


def encoded(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def decoded(line: bytes) -> Message:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise ValueError("a message is a JSON object on one line")
    return message


def start_message(game: Game, *, is_bagged: bool) -> Message:
    """With `is_bagged`, the game's queue ends where a bag does."""
    table, board = TbpState.of(game), game.board
    rows = [*board.rows, *[EMPTY * board.width] * (board.height - len(board.rows))]
    unseen = game.queue[len(game.previews) :]
    bag = sorted(unseen[: len(unseen) % len(_KINDS)] or _KINDS)
    return {
        "type": "start",
        "hold": table.hold,
        "queue": list(table.queue),
        "combo": game.streak,
        "back_to_back": game.back_to_back,
        "board": [
            [None if it == EMPTY else it if it in _KINDS else GARBAGE for it in row] for row in rows
        ],
        **({"randomizer": {"type": "seven_bag", "bag_state": bag}} if is_bagged else {}),
    }


def table_in(start: Message) -> TbpState:
    rows, queue, hold = start.get("board"), start.get("queue"), start.get("hold")
    if not isinstance(rows, list) or len(rows) > _EMPTY_BOARD.height:
        raise ValueError("the board must be a list of 40 rows")
    if not all(isinstance(row, list) and len(row) == _EMPTY_BOARD.width for row in rows):
        raise ValueError("a row of the board must have 10 cells")
    if not isinstance(queue, list):
        raise ValueError("the queue must be a list of pieces")
    cells = (
        "".join(it if it in _KINDS else GARBAGE if it else EMPTY for it in row) for row in rows
    )
    held = None if hold is None else kind_in(hold)
    return TbpState(_EMPTY_BOARD.with_rows(cells), held, "".join(map(kind_in, queue)))


def kind_in(value: object) -> str:
    if value not in _KINDS:
        raise ValueError(f"{value!r:.20} is not a piece")
    return str(value)


def move_of(piece: Piece, spin: Spin) -> Message:
    (x, y), (dx, dy) = min(piece.cells), _first_cell(piece.shape, piece.facing)
    place = {"orientation": _ORIENTATIONS[piece.facing], "x": x - dx, "y": y - dy}
    return {"location": {"type": piece.kind, **place}, "spin": spin.name.lower()}


def piece_in(move: object) -> Piece:
    place = move.get("location") if isinstance(move, dict) else None
    if not isinstance(place, dict) or place.get("orientation") not in _ORIENTATIONS:
        raise ValueError("a move needs a location with an orientation")
    x, y = place.get("x"), place.get("y")
    if not (isinstance(x, int) and isinstance(y, int)):
        raise ValueError("a move's x and y must be whole numbers")
    facing = Facing(_ORIENTATIONS.index(place["orientation"]))
    piece = replace(MODERN.new_piece(kind_in(place.get("type"))), x=x, y=y, facing=facing)
    (theirs_x, theirs_y), (ours_x, ours_y) = _first_cell(piece.shape, facing), min(piece.offsets)
    return piece.moved(theirs_x - ours_x, theirs_y - ours_y)


def _first_cell(shape: Shape, facing: Facing) -> Cell:
    """From the protocol's centre, which is ours facing north, and about which even I and O turn."""
    offsets = shape.facings[Facing.N]
    for _ in range(facing):
        offsets = tuple((dy, -dx) for dx, dy in offsets)
    return min(offsets)
