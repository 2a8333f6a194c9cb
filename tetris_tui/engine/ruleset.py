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
        """Return the beat in which a game time lies."""
        return time * self.beats // (self.seconds * SECOND)

    def time_of(self, beat: int) -> int:
        """Return the game time at which a beat begins, rounded up."""
        return -(-beat * self.seconds * SECOND // self.beats)


FRAMES = Tempo(beats=60)


@dataclass(frozen=True, slots=True)
class Ramp:
    """A number that stays at `start` for some frames, and then grows by `a_second` each second."""

    start: float
    frames: int = 0
    a_second: float = 0

    def at(self, time: int) -> float:
        return self.start + max(0, FRAMES.beat_at(time) - self.frames) * self.a_second / 60


def _no_delay(piece: Piece, clear: Clear, beat: int) -> int:
    return 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Dealing:
    """The rules for which pieces come, and where and when they enter the well."""

    deal: Callable[[Rng, str, str], tuple[str, Rng]]
    """Deals one or more further pieces, given all the kinds and the last one dealt (or "")."""
    previews: int = 0
    spawn: Cell
    drops_on_spawn: bool = False
    blocks_out: bool = False
    """Whether a new piece that overlaps the stack loses the game."""
    clutch: bool = False
    """Whether, straight after a clear, such a piece is first lifted until it fits."""
    head_start: int = 0
    """How many hundredths of its first row a new piece has fallen already."""
    first_piece_hangs: int = 0
    """The beats for which the first piece of a game does not fall."""
    entry_delay: Callable[[Piece, Clear, int], int] = _no_delay
    """Returns the beats until the next piece, given the locked piece, its clear and the beat."""


def _fixed_level(start: int, lines: int) -> int:
    return start


@dataclass(frozen=True, slots=True)
class Gravity:
    """How fast pieces fall, and how the level rises."""

    by_level: tuple[int, ...]
    """The beats that a piece takes to fall a row, from level 0. The last entry goes on for ever."""
    level: Callable[[int, int], int] = _fixed_level
    """Returns the level, given the starting level and the lines cleared."""
    beats_a_level: int | None = None
    """How often the level rises, if it rises by the clock."""
    floats: bool = False
    """Whether the piece waits for the player, with no gravity and no lock delay."""
    by_time: Ramp | None = None
    """Gravity in rows a frame, which replaces `by_level`. It needs a beat to be a microsecond."""

    def beats_a_row(self, level: int, beat: int) -> int:
        if self.by_time:
            return round(SECOND / 60 / self.by_time.at(beat))
        return self.by_level[min(level, len(self.by_level) - 1)]


@dataclass(frozen=True, slots=True)
class Scoring:
    """How clears and drops earn points."""

    score: Callable[[int, Clear, int, int], int]
    """Returns the new score, given the old one, a clear, and the levels before and after it."""
    soft_drop_points: int = 0
    hard_drop_points: int = 0
    has_chains: bool = False
    """Whether combos, back-to-back and perfect clears exist."""
    perfect_links: int = 0
    """What a perfect clear adds to the back-to-back chain. A difficult clear adds at least 1."""

    def apply_chains(self, clear: Clear, streak: int, chain: int) -> tuple[Clear, int]:
        """Fill in a clear's combo and back-to-back. Also return the chain's new length.

        `streak` is the number of clears straight before it, and `chain` the length so far.
        """
        links = 1 if clear.is_difficult else 0
        if clear.perfect:
            links = max(links, self.perfect_links)
        if not links:
            return replace(clear, combo=streak, broken_chain=chain), 0
        return replace(clear, combo=streak, back_to_back=chain + links - 1), chain + links


@dataclass(frozen=True, slots=True)
class Attacking:
    """What a clear sends, and how garbage comes in."""

    volleys: Callable[[Clear, float], tuple[int, ...]]
    """Returns the rows of each attack that a clear makes, in order, given the multiplier."""
    garbage_delay: int = 0
    garbage_a_piece: int = 0
    """The most rows that can rise after one lock."""
    multiplier: Ramp = Ramp(1)
    opener_pieces: int = 0
    """The number of pieces for which a player who is behind cancels twice as much."""
    messiness: int = 0
    """The chance in 100 that a row of an attack has its hole in another column than the last."""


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
    """All the rules of one kind of Tetris. The engine never asks for its name."""

    name: str
    width: int
    height: int
    visible_height: int
    tempo: Tempo = Tempo()
    lacks: frozenset[Action] = field(default_factory=frozenset)
    """The actions that do nothing under these rules."""
    has_ghost: bool = False

    dealing: Dealing
    turning: Turning
    spins: Spins = field(default_factory=Spins)
    gravity: Gravity
    locking: Locking
    scoring: Scoring
    attack: Attacking = NO_ATTACK
    pad: ConsoleRepeat | None = None
    """A console's own key repeat. With None, the player's handling counts."""
    tops_out: Callable[[Board, Piece, Board], bool]
    """Tells whether a lock loses the game, given the old board, the piece and the new board."""

    def __repr__(self) -> str:
        return f"<{self.name} rules>"

    @property
    def kinds(self) -> str:
        """The letters of all the pieces."""
        return "".join([shape.kind for shape in self.turning.shapes])

    def new_piece(self, kind: str) -> Piece:
        """Make a piece of this kind where pieces spawn."""
        return Piece(self.turning.shapes[self.kinds.index(kind)], *self.dealing.spawn)
