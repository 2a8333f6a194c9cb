"""A rule set: everything in which one Tetris differs from another."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from tetris_tui.engine.actions import SECOND, Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.piece import Cell, Piece, Shape
from tetris_tui.engine.rng import Rng


@dataclass(frozen=True, slots=True)
class Tempo:
    """The unit of a rule set's durations, the beat: a microsecond, or a console's frame."""

    beats: int = SECOND
    seconds: int = 1

    def beat_at(self, time: int) -> int:
        return time * self.beats // (self.seconds * SECOND)

    def time_of(self, beat: int) -> int:
        return -(-beat * self.seconds * SECOND // self.beats)


class Locking(Enum):
    ON_CONTACT = auto()
    """On the same step that brings the piece to rest."""
    ON_FAILED_FALL = auto()
    AFTER_DELAY = auto()


@dataclass(frozen=True, slots=True)
class Pad:
    """A console's fixed key repeat, in beats, in place of the player's handling.

    A blocked shift charges it, and Down and sideways exclude one another.
    """

    das: int
    arr: int
    drop: int


@dataclass(frozen=True, slots=True)
class Turn:
    quarters: int
    kick: int
    """The index of the offset that fitted."""


def _no_spin(board: Board, piece: Piece, turn: Turn) -> Spin:
    return Spin.NONE


def _no_attack(clear: Clear) -> int:
    return 0


def _no_delay(piece: Piece, clear: Clear, beat: int) -> int:
    return 0


def fixed_level(start: int, lines: int) -> int:
    return start


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class RuleSet:
    name: str
    width: int
    height: int
    visible_height: int
    shapes: tuple[Shape, ...]
    spawn: Cell
    lacks: frozenset[Action] = field(default_factory=frozenset)

    deal: Callable[[Rng, str, str], tuple[str, Rng]]
    """Given all kinds and the last one dealt (or ""), one or more further pieces."""
    previews: int = 0
    has_ghost: bool = False

    tempo: Tempo = Tempo()
    gravity: tuple[int, ...]
    """Beats a row, by level from 0. The last entry goes on for ever."""
    floats: bool = False
    """No gravity and no lock delay: the piece waits for the player."""
    drops_on_spawn: bool = False
    first_piece_hangs: int = 0
    entry_delay: Callable[[Piece, Clear, int], int] = _no_delay
    """Given the locked piece, its clear and the beat, the beats until the next piece."""
    pad: Pad | None = None

    locking: Locking
    lock_delay: int = 0
    lock_resets: int = 0

    score: Callable[[int, Clear, int, int], int]
    """Given the score, a clear and the levels before and after it, the new score."""
    soft_drop_points: int = 0
    hard_drop_points: int = 0
    spin: Callable[[Board, Piece, Turn], Spin] = _no_spin
    has_chains: bool = False
    """Whether combos, back-to-back and perfect clears exist."""
    level: Callable[[int, int], int] = fixed_level
    """Given the starting level and the lines cleared, the level."""
    beats_a_level: int | None = None

    attack: Callable[[Clear], int] = _no_attack
    garbage_delay: int = 0
    garbage_a_piece: int = 0

    tops_out: Callable[[Board, Piece, Board], bool]
    """Given the board before a lock, the piece and the board after, whether the game is lost."""
    blocks_out: bool = False
    """Whether a new piece that overlaps rubble loses the game."""

    def __repr__(self) -> str:
        return f"<{self.name} rules>"

    @property
    def kinds(self) -> str:
        return "".join([shape.kind for shape in self.shapes])

    def new_piece(self, kind: str) -> Piece:
        return Piece(self.shapes[self.kinds.index(kind)], *self.spawn)

    def beats_a_row(self, level: int) -> int:
        return self.gravity[min(level, len(self.gravity) - 1)]
