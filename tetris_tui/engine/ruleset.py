"""A rule set: the parts in which one Tetris differs from another, put together."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tetris_tui.engine.actions import SECOND, Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.lock_rules import Locking
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.spins import Spins
from tetris_tui.engine.turning import Turning


@dataclass(frozen=True, slots=True)
class Tempo:
    """The unit of a rule set's durations, the beat: a microsecond, or a console's frame."""

    beats: int = SECOND
    seconds: int = 1

    def beat_at(self, time: int) -> int:
        return time * self.beats // (self.seconds * SECOND)

    def time_of(self, beat: int) -> int:
        return -(-beat * self.seconds * SECOND // self.beats)


FRAMES = Tempo(beats=60)


@dataclass(frozen=True, slots=True)
class Ramp:
    """A number that holds for some frames, and then grows with each."""

    start: float
    frames: int = 0
    a_second: float = 0

    def at(self, time: int) -> float:
        return self.start + max(0, FRAMES.beat_at(time) - self.frames) * self.a_second / 60


def _no_delay(piece: Piece, clear: Clear, beat: int) -> int:
    return 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Dealing:
    """Which pieces come, and where and when they enter the well."""

    deal: Callable[[Rng, str, str], tuple[str, Rng]]
    """Given all kinds and the last one dealt (or ""), one or more further pieces."""
    previews: int = 0
    spawn: Cell
    drops_on_spawn: bool = False
    blocks_out: bool = False
    """Whether a new piece that overlaps rubble loses the game."""
    clutch: bool = False
    """Whether, straight after a clear, such a piece is first lifted until it fits."""
    head_start: int = 0
    """How many hundredths of its first row a new piece has fallen already."""
    first_piece_hangs: int = 0
    entry_delay: Callable[[Piece, Clear, int], int] = _no_delay
    """Given the locked piece, its clear and the beat, the beats until the next piece."""


def _fixed_level(start: int, lines: int) -> int:
    return start


@dataclass(frozen=True, slots=True)
class Gravity:
    """How fast pieces fall, and how the level rises."""

    by_level: tuple[int, ...]
    """Beats a row, from level 0. The last entry goes on for ever."""
    level: Callable[[int, int], int] = _fixed_level
    """Given the starting level and the lines cleared, the level."""
    beats_a_level: int | None = None
    floats: bool = False
    """No gravity and no lock delay: the piece waits for the player."""
    by_time: Ramp | None = None
    """Rows a frame, in place of `by_level`, where a beat is a microsecond."""

    def beats_a_row(self, level: int, beat: int) -> int:
        if self.by_time:
            return round(SECOND / 60 / self.by_time.at(beat))
        return self.by_level[min(level, len(self.by_level) - 1)]


@dataclass(frozen=True, slots=True)
class Scoring:
    score: Callable[[int, Clear, int, int], int]
    """Given the score, a clear and the levels before and after it, the new score."""
    soft_drop_points: int = 0
    hard_drop_points: int = 0
    has_chains: bool = False
    """Whether combos, back-to-back and perfect clears exist."""
    perfect_links: int = 0
    """What a perfect clear adds to the back-to-back chain. A difficult clear adds at least 1."""

    def chained(self, clear: Clear, streak: int, chain: int) -> tuple[Clear, int]:
        """A clear after so many others and a chain so long; and the chain's new length."""
        links = max(clear.is_difficult, clear.perfect * self.perfect_links)
        if not links:
            return replace(clear, combo=streak, broken_chain=chain), 0
        return replace(clear, combo=streak, back_to_back=chain + links - 1), chain + links


@dataclass(frozen=True, slots=True)
class Attacking:
    """What a clear sends, and how garbage comes in."""

    volleys: Callable[[Clear, float], tuple[int, ...]]
    """Given a clear and the multiplier, the rows of each attack that it makes, in order."""
    garbage_delay: int = 0
    garbage_a_piece: int = 0
    multiplier: Ramp = Ramp(1)
    opener_pieces: int = 0
    """For so many pieces, a player who is behind cancels twice as much."""


def _no_volleys(clear: Clear, multiplier: float) -> tuple[int, ...]:
    return ()


NO_ATTACK = Attacking(_no_volleys)


@dataclass(frozen=True, slots=True)
class ConsoleRepeat:
    """A console's fixed key repeat, in beats, in place of the player's handling.

    A blocked shift charges it, and Down and sideways exclude one another.
    """

    das: int
    arr: int
    drop: int


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class RuleSet:
    name: str
    width: int
    height: int
    visible_height: int
    tempo: Tempo = Tempo()
    lacks: frozenset[Action] = field(default_factory=frozenset)
    has_ghost: bool = False

    dealing: Dealing
    turning: Turning
    spins: Spins = field(default_factory=Spins)
    gravity: Gravity
    locking: Locking
    scoring: Scoring
    attack: Attacking = NO_ATTACK
    pad: ConsoleRepeat | None = None
    tops_out: Callable[[Board, Piece, Board], bool]
    """Given the board before a lock, the piece and the board after, whether the game is lost."""

    def __repr__(self) -> str:
        return f"<{self.name} rules>"

    @property
    def kinds(self) -> str:
        return "".join([shape.kind for shape in self.turning.shapes])

    def new_piece(self, kind: str) -> Piece:
        return Piece(self.turning.shapes[self.kinds.index(kind)], *self.dealing.spawn)
