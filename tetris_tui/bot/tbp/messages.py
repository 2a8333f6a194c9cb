"""The protocol's messages, to and from our values. What cannot be read raises `ValueError`."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, cast, get_args

import msgspec
from msgspec import UNSET, Meta, Raw, Struct

from tetris_tui.engine.board import EMPTY, GARBAGE, Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell, Facing, Piece, Shape
from tetris_tui.rules.modern import MODERN

MAX_LINE = 2**20

PieceLetter = Literal["I", "O", "T", "S", "Z", "J", "L"]
FacingName = Literal["north", "east", "south", "west"]
_Row = Annotated[list[str | None], Meta(min_length=MODERN.width, max_length=MODERN.width)]

_KINDS = tuple(MODERN.kinds)
_ORIENTATIONS = get_args(FacingName)
_SPINS = {spin.name.lower(): spin for spin in Spin}
_EMPTY_BOARD = Board(MODERN.width, MODERN.height)


class TbpMessage(Struct, tag_field="type"):
    """One line of the protocol. Fields that we do not know are ignored, as the protocol asks."""


class InfoMessage(TbpMessage, tag="info"):
    """A bot's greeting. From an external bot, we use only the name."""

    name: str | None = None
    version: object = None
    author: object = None
    features: object = None


class RulesMessage(TbpMessage, tag="rules"):
    """The front end's question whether the bot can play its rules."""

    randomizer: object = UNSET


class ReadyMessage(TbpMessage, tag="ready"):
    """The bot's answer that it can play by the rules."""


class ErrorMessage(TbpMessage, tag="error"):
    """The bot's answer that it cannot play by the rules."""


class StartMessage(TbpMessage, tag="start"):
    """A position for the bot to start thinking about."""

    board: Annotated[list[_Row], Meta(max_length=MODERN.height)]
    """The rows, floor first."""
    queue: list[PieceLetter]
    hold: PieceLetter | None = None
    combo: int = 0
    back_to_back: bool = False
    randomizer: object = UNSET


class StopMessage(TbpMessage, tag="stop"):
    """An order to stop thinking and forget the position."""


class SuggestMessage(TbpMessage, tag="suggest"):
    """A request for the bot's moves."""


class SuggestionMessage(TbpMessage, tag="suggestion"):
    """The bot's moves, best first. Each is read by itself, so that a bad one can be skipped."""

    moves: list[Raw]


class PlayMessage(TbpMessage, tag="play"):
    """The move that was made. It stays text, so that a bot gets its own move back unchanged."""

    move: Raw


class NewPieceMessage(TbpMessage, tag="new_piece"):
    """A piece that has come into sight at the end of the queue."""

    piece: PieceLetter


class QuitMessage(TbpMessage, tag="quit"):
    """An order to exit."""


_MESSAGE_TYPES = {each.__struct_config__.tag: each for each in TbpMessage.__subclasses__()}


class _Header(Struct):
    """The one field that every message has."""

    type: str | None = None


class _Location(Struct):
    """A piece's position, given by the protocol's centre of that piece."""

    type: PieceLetter
    orientation: FacingName
    x: int
    y: int


class _TbpMove(Struct):
    """A placement as the protocol writes it: where the piece locks, and its spin."""

    location: _Location
    spin: str | None = None


@dataclass(frozen=True, slots=True)
class TbpState:
    """A game, as far as the protocol tells of it."""

    board: Board
    hold: str | None
    queue: str
    """The piece in play, and then the previews."""

    @classmethod
    def of(cls, game: Game) -> "TbpState":
        in_play = game.piece.kind if game.piece else ""
        return cls(game.board, game.hold, in_play + game.previews)

    def after(self, piece: Piece) -> "TbpState":
        """Place a piece and clear the full rows. A piece other than the first means a hold."""
        hold = self.hold
        first, rest = self.queue[:1], self.queue[1:]
        if piece.kind != first:
            if piece.kind != (hold or rest[:1]):
                raise ValueError(f"no {piece.kind} is at hand")
            if not hold:
                rest = rest[1:]
            hold = first or None
        if not self.board.fits(piece):
            raise ValueError("the piece does not fit there")
        return TbpState(self.board.with_piece(piece).collapsed(), hold, rest)


def encode(message: TbpMessage) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def type_of(line: bytes) -> type[TbpMessage] | None:
    """Tell which message a line holds. Return None for a type that we do not know."""
    try:
        return _MESSAGE_TYPES.get(msgspec.json.decode(line, type=_Header).type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise ValueError("a message is a JSON object on one line") from None


def decode(line: bytes) -> TbpMessage | None:
    """Read a message. Return None for a type that we do not know."""
    message_type = type_of(line)
    if message_type is None:
        return None
    try:
        return msgspec.json.decode(line, type=message_type)
    except (msgspec.DecodeError, RecursionError) as error:
        tag = message_type.__struct_config__.tag
        raise ValueError(f"'{tag}' does not follow the protocol: {error!s:.100}") from None


def start_message(game: Game, *, is_bagged: bool) -> StartMessage:
    """Describe a game to a bot. With `is_bagged`, the game's queue ends where a bag does."""
    state = TbpState.of(game)
    board = game.board
    rows = [*board.rows, *[EMPTY * board.width] * (board.height - len(board.rows))]
    unseen = game.queue[len(game.previews) :]
    bag = sorted(unseen[: len(unseen) % len(_KINDS)] or _KINDS)
    return StartMessage(
        board=[[_write_cell(cell) for cell in row] for row in rows],
        queue=[as_kind(letter) for letter in state.queue],
        hold=as_kind(state.hold) if state.hold else None,
        combo=game.streak,
        back_to_back=game.back_to_back,
        randomizer={"type": "seven_bag", "bag_state": bag} if is_bagged else UNSET,
    )


def read_state(start: StartMessage) -> TbpState:
    rows = ("".join(map(_read_cell, row)) for row in start.board)
    return TbpState(_EMPTY_BOARD.with_rows(rows), start.hold, "".join(start.queue))


def as_kind(letter: str) -> PieceLetter:
    """Give the letter of one of our pieces the type that the messages want."""
    return cast(PieceLetter, letter)


def _write_cell(cell: str) -> str | None:
    if cell == EMPTY:
        return None
    return cell if cell in _KINDS else GARBAGE


def _read_cell(cell: str | None) -> str:
    if not cell:
        return EMPTY
    return cell if cell in _KINDS else GARBAGE


def write_move(piece: Piece, spin: Spin) -> Raw:
    """Return the protocol's JSON for a placement."""
    x, y = min(piece.cells)
    dx, dy = _first_cell(piece.shape, piece.facing)
    location = _Location(as_kind(piece.kind), _ORIENTATIONS[piece.facing], x - dx, y - dy)
    return Raw(msgspec.json.encode(_TbpMove(location, spin.name.lower())))


def read_move(json: Raw) -> tuple[Piece, Spin]:
    """Return the piece that a move places, and the spin that it claims."""
    try:
        move = msgspec.json.decode(json, type=_TbpMove)
    except msgspec.DecodeError as error:
        raise ValueError(f"a move does not follow the protocol: {error!s:.100}") from None
    location = move.location
    facing = Facing(_ORIENTATIONS.index(location.orientation))
    piece = replace(MODERN.new_piece(location.type), x=location.x, y=location.y, facing=facing)
    their_x, their_y = _first_cell(piece.shape, facing)
    our_x, our_y = min(piece.offsets)
    return piece.moved(their_x - our_x, their_y - our_y), _SPINS.get(move.spin or "", Spin.NONE)


def _first_cell(shape: Shape, facing: Facing) -> Cell:
    """Return the offset of a shape's first cell from the protocol's centre.

    That centre is our pivot when the shape faces north, and even the I and the O turn about it.
    """
    offsets = shape.facings[Facing.N]
    for _ in range(facing):
        offsets = tuple((dy, -dx) for dx, dy in offsets)
    return min(offsets)
