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
"""The length of a frame of any effect, in the game's microseconds."""
CALLOUT_TIME = 2 * SECOND
TRAVEL_FRAMES = 7
CELEBRATION_FRAMES = 22

_LOCK_FRAMES = 3
_CLEAR_FRAMES = 5
_LOCK_FLASH = (4, 2, 1)
"""The strength of a locked piece's flash in each frame."""
_BRIGHTEST_FLASH = 4
_LONGEST_TRAIL = 9
_DANGER_ROWS = 5
"""A stack is in danger this close to the top. Garbage on its way counts toward the stack."""
_ROWS_TINTED_RED = 7
_ROWS_TINTED_STRONGLY = 3
_RAINBOW = "ZLOSIJT"
_BRIGHT_RAINBOW_ROWS = 10

Glow = tuple[Cell, str]
"""A cell, and the two characters that are added to its mark: a colour and a strength."""


def find_glows(game: Game) -> Iterator[Glow]:
    """Yield every cell that glows at this moment of the game."""
    lock = game.last_lock
    if lock is None or game.is_over:
        return
    notable = game.last_feat
    if notable and notable.clear.perfect:
        yield from celebration_glows(game, (game.now - notable.at) // FRAME)
    frame = (game.now - lock.at) // FRAME
    if game.piece is None:  # the rules wait, with the full rows still there
        if frame < _LOCK_FRAMES:
            for cell in lock.piece.cells:
                yield cell, f"{FLASH}{_LOCK_FRAMES - frame}"
        return
    if frame < _LOCK_FRAMES:
        yield from _landing_glows(game, lock, frame)
    if frame < _CLEAR_FRAMES and lock.clear.rows:
        yield from _clearing_glows(game, lock, frame)


def _landing_glows(game: Game, lock: Lock, frame: int) -> Iterator[Glow]:
    """Flash the piece that has locked, and leave a trail above it."""
    full_rows = lock.board.full_rows
    garbage_risen = len(game.board.rows) - (len(lock.board.rows) - len(full_rows))
    tops: dict[int, int] = {}
    for x, locked_y in sorted(lock.piece.cells):
        cleared_below = len([row for row in full_rows if row <= locked_y])
        y = locked_y - cleared_below + garbage_risen
        tops[x] = y
        if locked_y not in full_rows:
            yield (x, y), f"{FLASH}{_LOCK_FLASH[frame]}"
    length = min(lock.dropped, _LONGEST_TRAIL - 3 * frame)
    bright_length = 4 - 2 * frame
    for x, top in tops.items():
        for above in range(length):
            if game.board.is_free(x, top + 1 + above):
                strength = 2 if above < bright_length else 1
                yield (x, top + 1 + above), f"{lock.piece.kind}{strength}"


def _clearing_glows(game: Game, lock: Lock, frame: int) -> Iterator[Glow]:
    """Run light from the middle out to the walls, where the cleared rows were."""
    width = game.board.width
    for x in range(width):
        frames_to_reach = abs(2 * x + 1 - width) * 3 // width
        fading = 2 * max(0, frame - frames_to_reach)
        strength = min(_CLEAR_FRAMES - frame, _BRIGHTEST_FLASH - fading)
        if strength > 0:
            for y in lock.board.full_rows:
                yield (x, y), f"{FLASH}{strength}"


def celebration_glows(game: Game, frame: int) -> Iterator[Glow]:
    """Yield one frame of a rainbow that rises through the empty cells."""
    if not 0 <= frame < CELEBRATION_FRAMES:
        return
    width, height = game.board.width, game.rules.visible_height
    thickness = 2 * len(_RAINBOW)
    front = (frame + 2) * (height + thickness + width // 2) // (CELEBRATION_FRAMES + 2)
    for x in range(width):
        from_middle = abs(2 * x + 1 - width) // 2
        for behind in range(thickness):
            y = front - behind - from_middle
            if y < height and game.board.is_free(x, y):
                strength = 3 if behind < _BRIGHT_RAINBOW_ROWS else 2
                yield (x, y), f"{_RAINBOW[behind // 2]}{strength}"


def is_in_danger(game: Game) -> bool:
    """Return whether the stack is near the top. A well so low that it always is has no danger."""
    safe_height = game.rules.visible_height - _DANGER_ROWS
    if game.is_over or safe_height <= _DANGER_ROWS:
        return False
    return len(game.board.rows) + game.incoming_rows > safe_height


def danger_tint(game: Game, y: int) -> str:
    """Return the glow of the empty cells in row `y` of a well in danger, or an empty string."""
    depth = game.rules.visible_height - 1 - y
    if not 0 <= depth < _ROWS_TINTED_RED:
        return ""
    return f"{DANGER}{2 if depth < _ROWS_TINTED_STRONGLY else 1}"


def recent_clear(game: Game) -> NotableClear | None:
    """Return the clear that is still being called out, if there is one."""
    notable = game.last_feat
    if notable and game.now - notable.at < CALLOUT_TIME and not game.is_over:
        return notable
    return None


def next_frame(game: Game, now: int, *, motion: bool, travels: bool = False) -> int | None:
    """Return the game time after `now` at which an effect next changes, if one does.

    `travels` says that attacks are shown travelling to an opponent.
    """
    due = None
    notable = game.last_feat
    if notable and now < notable.at + CALLOUT_TIME:
        due = notable.at + CALLOUT_TIME
        frames = TRAVEL_FRAMES if travels else 0
        if notable.clear.perfect:
            frames = CELEBRATION_FRAMES
        frame = (now - notable.at) // FRAME
        if motion and frame < frames:
            due = notable.at + (frame + 1) * FRAME
    lock = game.last_lock
    if lock and motion:
        frame = (now - lock.at) // FRAME
        is_wiping = lock.clear.rows and game.piece is None
        if is_wiping or frame < (_CLEAR_FRAMES if lock.clear.rows else _LOCK_FRAMES):
            step = lock.at + (frame + 1) * FRAME
            due = step if due is None else min(due, step)
    return due
