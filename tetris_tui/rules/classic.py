"""The rules of NES Tetris, NTSC. Durations are frames."""

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.lock_rules import Locking
from tetris_tui.engine.piece import Piece, Shape
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import ConsoleRepeat, Dealing, Gravity, RuleSet, Scoring, Tempo
from tetris_tui.engine.turning import Turning

_AWARDS = (0, 40, 100, 300, 1200)
"""The points at level 0, by rows cleared."""
_MAX_SCORE = 999_999
_LATEST_RISE = 200
"""The most lines that the first rise in level can take.

The console reads its decimal line count as hexadecimal, in which 20 tens are past level 29.
"""
_FRAMES_A_ROW = (48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, *(2,) * 10, 1)

# The console's number for each spawn shape, which leaks into its second roll.
_IDS = {"T": 2, "J": 7, "Z": 8, "O": 10, "S": 11, "L": 14, "I": 18, "": 0}

# In the dealer's order. O marks the pivot.
_SHAPES = (
    Shape.drawn("T", "XOX/.X. .X/XO/.X .X./XOX X./OX/X."),
    Shape.drawn("J", "XOX/..X .X/.O/XX X../XOX XX/O./X."),
    Shape.drawn("Z", "XO./.XX .X/OX/X."),
    Shape.drawn("O", "XO/XX"),
    Shape.drawn("S", ".OX/XX. X./OX/.X"),
    Shape.drawn("L", "XOX/X.. XX/.O/.X ..X/XOX X./O./XX"),
    Shape.drawn("I", "XXOX X/X/O/X"),
)


def _deal(rng: Rng, kinds: str, last: str) -> tuple[str, Rng]:
    """Roll one of eight. On a repeat or the spare eighth, roll once more, as the console does."""
    roll, rng = rng.below(8)
    if roll == 7 or kinds[roll] == last:
        roll, rng = rng.below(8)
        roll = (roll + _IDS[last]) % 7
    return kinds[roll], rng


def _entry_delay(piece: Piece, clear: Clear, frame: int) -> int:
    """Return the frames until the next piece: 10 near the floor, and up to 18 higher up."""
    delay = min(18, 10 + (piece.y + 2) // 4 * 2)
    if clear.rows:
        # Full rows are wiped in five steps, on frames whose number divides by 4.
        delay += 20 - frame % 4
    return delay


def _score(score: int, clear: Clear, level_before: int, level_after: int) -> int:
    return min(_MAX_SCORE, score + _AWARDS[clear.size] * (level_after + 1) + clear.soft_rows)


def _level(start: int, lines: int) -> int:
    """Return the level. Its first rise depends on the start; then one comes every ten lines."""
    first_rise = min(10 * start + 10, max(100, 10 * start - 50), _LATEST_RISE)
    return start + max(0, (lines - first_rise) // 10 + 1)


def _locks_on_the_stack(before: Board, piece: Piece, after: Board) -> bool:
    return not before.fits(piece)


CLASSIC = RuleSet(
    name="classic",
    width=10,
    height=22,
    visible_height=20,
    tempo=Tempo(beats=600_988, seconds=10_000),
    lacks=frozenset({Action.HOLD, Action.HARD_DROP, Action.ROTATE_180}),
    dealing=Dealing(
        deal=_deal, previews=1, spawn=(5, 19), first_piece_hangs=96, entry_delay=_entry_delay
    ),
    turning=Turning(_SHAPES),
    gravity=Gravity(_FRAMES_A_ROW, _level),
    locking=Locking(),
    scoring=Scoring(_score),
    pad=ConsoleRepeat(das=16, arr=6, drop=2),
    tops_out=_locks_on_the_stack,
)
