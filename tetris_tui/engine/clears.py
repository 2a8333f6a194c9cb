"""What one locked piece achieved, and its name."""

from dataclasses import dataclass
from enum import Enum

from tetris_tui.engine.board import Board
from tetris_tui.engine.piece import Piece

_SIZES = ("", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS")
PERFECT_CLEAR = "PERFECT CLEAR"


class Spin(Enum):
    """The kind of a spin. Its value is its name, with a place for the piece's letter."""

    NONE = ""
    MINI = "MINI {}-SPIN"
    FULL = "{}-SPIN"


@dataclass(frozen=True, slots=True)
class Clear:
    """All that score and attack depend on. A lock that clears no row is a `Clear` of 0 rows."""

    rows: int = 0
    spin: Spin = Spin.NONE
    combo: int = 0
    back_to_back: int = 0
    """How many difficult clears came straight before this one, if it is difficult too."""
    perfect: bool = False
    soft_rows: int = 0
    """The length of the unbroken soft drop that ended in this lock."""
    kind: str = ""
    """The piece's letter, which gives a spin its name."""
    dug: int = 0
    """How many of its rows had garbage in them."""
    broken_chain: int = 0
    """How many difficult clears came straight before this one, if it ends their chain."""

    @property
    def size(self) -> int:
        """The rows as an index into tables. Only a given board can have more than four full."""
        return min(self.rows, 4)

    @property
    def is_difficult(self) -> bool:
        """Whether the clear counts for back-to-back: a tetris, or a spin that clears a row."""
        return self.size == 4 or (self.rows > 0 and self.spin is not Spin.NONE)

    @property
    def name(self) -> str:
        return f"{self.spin.value.format(self.kind)} {_SIZES[self.size]}".strip()

    @property
    def callouts(self) -> tuple[str, ...]:
        """What is special about the clear, in the players' words."""
        candidates = (
            (self.name, self.size == 4 or self.spin is not Spin.NONE),
            ("BACK-TO-BACK", self.back_to_back > 0),
            (f"COMBO {self.combo}", self.combo > 0),
            (PERFECT_CLEAR, self.perfect),
        )
        return tuple(words for words, applies in candidates if applies)


@dataclass(frozen=True, slots=True)
class Lock:
    """The record of one piece's lock."""

    piece: Piece
    board: Board
    """The board with the piece in it, and with the full rows still in place."""
    clear: Clear
    at: int
    by_itself: bool
    """Whether gravity or the lock delay locked it, rather than a drop key."""
    dropped: int = 0
    """The rows that a hard drop took it down."""
