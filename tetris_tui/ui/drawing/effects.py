"""What happens in a well besides the game: trails, flashes, danger and celebration.

Each is a function of the game and its time, so it pauses and replays with the game. An effect only
tints cells, so it hides none, and each tint comes once and fades, so nothing strobes.
"""

from collections.abc import Iterator

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game, NotableClear
from tetris_tui.engine.piece import Cell
from tetris_tui.ui.drawing.marks import DANGER, FLASH

FRAME = 60_000
CALLOUT_TIME = 2 * SECOND
TRAVEL_FRAMES = 7
CELEBRATION_FRAMES = 22

_LOCK_FRAMES = 3
_CLEAR_FRAMES = 5
_LONGEST_TRAIL = 9
_DANGER_ROWS = 5
"""Garbage on its way counts toward the stack."""
_RAINBOW = "ZLOSIJT"

Glow = tuple[Cell, str]
"""The two characters that are added to that cell's mark."""


def glows(game: Game) -> Iterator[Glow]:
    lock = game.last_lock
    if lock is None or game.is_over:
        return
    if (feat := game.last_feat) and feat.clear.perfect:
        yield from celebration(game, (game.now - feat.at) // FRAME)
    frame = (game.now - lock.at) // FRAME
    if game.piece is None:  # the rules wait, with the full rows still there
        yield from ((cell, f"{FLASH}{3 - frame}") for cell in lock.piece.cells if frame < 3)
        return
    if frame < _LOCK_FRAMES:
        yield from _landing(game, lock, frame)
    if frame < _CLEAR_FRAMES:
        yield from _clearing(game, lock, frame)


def _landing(game: Game, lock: Lock, frame: int) -> Iterator[Glow]:
    """The piece flashes, and leaves a trail above it."""
    full = lock.board.full_rows
    risen = len(game.board.rows) - (len(lock.board.rows) - len(full))
    tops: dict[int, int] = {}
    for x, y in sorted(lock.piece.cells):
        tops[x] = now = y - sum([row <= y for row in full]) + risen
        if y not in full:
            yield (x, now), f"{FLASH}{(4, 2, 1)[frame]}"
    for x, top in tops.items():
        for above in range(min(lock.dropped, _LONGEST_TRAIL - 3 * frame)):
            if game.board.is_free(x, top + 1 + above):
                yield (x, top + 1 + above), f"{lock.piece.kind}{1 + (above < 4 - 2 * frame)}"


def _clearing(game: Game, lock: Lock, frame: int) -> Iterator[Glow]:
    """Where the rows were, light runs out from the middle to the walls."""
    width = game.board.width
    for x in range(width if lock.clear.rows else 0):
        passed = frame - abs(2 * x + 1 - width) * 3 // width
        if (strength := min(4, 5 - frame, 4 - 2 * passed)) > 0:
            yield from (((x, y), f"{FLASH}{strength}") for y in lock.board.full_rows)


def celebration(game: Game, frame: int) -> Iterator[Glow]:
    """A rainbow rises through the empty cells."""
    if not 0 <= frame < CELEBRATION_FRAMES:
        return
    width, height = game.board.width, game.rules.visible_height
    front = (frame + 2) * (height + 2 * len(_RAINBOW) + width // 2) // (CELEBRATION_FRAMES + 2)
    for x in range(width):
        for behind in range(2 * len(_RAINBOW)):
            y = front - behind - abs(2 * x + 1 - width) // 2
            if y < height and game.board.is_free(x, y):
                yield (x, y), f"{_RAINBOW[behind // 2]}{3 if behind < 10 else 2}"


def is_in_danger(game: Game) -> bool:
    """Never in a well that is so low that it always would be."""
    height, top = len(game.board.rows) + game.incoming_rows, game.rules.visible_height
    return height > top - _DANGER_ROWS > _DANGER_ROWS and not game.is_over


def danger_glow(game: Game, y: int) -> str:
    """For the empty cells of that row."""
    depth = game.rules.visible_height - 1 - y
    return f"{DANGER}{2 if depth < 3 else 1}" if 0 <= depth < 7 else ""


def recent_feat(game: Game) -> NotableClear | None:
    feat = game.last_feat
    return feat if feat and game.now - feat.at < CALLOUT_TIME and not game.is_over else None


def next_frame(game: Game, now: int, *, motion: bool, travels: bool = False) -> int | None:
    """The game time after `now` at which an effect next changes, if one does."""
    lock, feat, due = game.last_lock, game.last_feat, None
    if feat and now < feat.at + CALLOUT_TIME:
        due = feat.at + CALLOUT_TIME
        frames = CELEBRATION_FRAMES if feat.clear.perfect else TRAVEL_FRAMES * travels
        if motion and (frame := (now - feat.at) // FRAME) < frames:
            due = feat.at + (frame + 1) * FRAME
    if lock and motion:
        frame = (now - lock.at) // FRAME
        is_wiping = lock.clear.rows and game.piece is None
        if is_wiping or frame < (_CLEAR_FRAMES if lock.clear.rows else _LOCK_FRAMES):
            step = lock.at + (frame + 1) * FRAME
            due = min(due or step, step)
    return due
