"""Jstris's actions, carried out under its rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game, Goal, Outcome
from tetris_tui.engine.piece import Facing, Offsets, Shape
from tetris_tui.engine.ruleset import Gravity
from tetris_tui.engine.turning import Turning
from tetris_tui.formats.externally_timed import ExternallyTimedGame
from tetris_tui.formats.imported import OnLock, Simulation
from tetris_tui.formats.jstris import chance
from tetris_tui.formats.jstris.actions import ActionCode, RecordedAction
from tetris_tui.formats.work_limit import KEY, WorkLimit
from tetris_tui.rules.league import never_locks_out
from tetris_tui.rules.modern import MODERN

_ROWS_KEPT = 21
_TAPS = {ActionCode.LEFT: (-1, Action.PRESS_LEFT), ActionCode.RIGHT: (1, Action.PRESS_RIGHT)}
_SLIDES = {ActionCode.TO_LEFT_WALL: -1, ActionCode.TO_RIGHT_WALL: 1}
_TURNS = {
    ActionCode.TURN_LEFT: (-1, Action.ROTATE_CCW),
    ActionCode.TURN_RIGHT: (1, Action.ROTATE),
    ActionCode.HALF_TURN: (2, Action.ROTATE_180),
}


def _with_one_kick_for_a_half_turn(shape: Shape) -> Shape:
    """Return the shape with Jstris's half turns, which try only their first two offsets."""

    def offsets(old: Facing, new: Facing) -> Offsets:
        return shape.kicks[old][new][:2] if new is old.turned(2) else shape.kicks[old][new]

    return replace(shape, kicks=tuple(tuple(offsets(old, new) for new in Facing) for old in Facing))


# Nothing here ends a game: the list of actions does.
RULES = replace(
    MODERN,
    dealing=replace(MODERN.dealing, blocks_out=False),
    turning=Turning(tuple(map(_with_one_kick_for_a_half_turn, MODERN.turning.shapes))),
    gravity=Gravity(MODERN.gravity.by_level[:1]),
    tops_out=never_locks_out,
)


class JstrisOptions(NamedTuple):
    """All that fixes a Jstris game before its first action."""

    seed: str
    is_sprint: bool
    soft_rows: int
    """How far one step of a soft drop goes."""
    goal: Goal

    def bags(self) -> Iterator[str]:
        return chance.bags(self.seed, avoids_sz=self.is_sprint)


def start(options: JstrisOptions) -> Game:
    """Return the game as it is before the first action."""
    return _new_game(options, keeps_steps=True).steps[0].game


def run(
    options: JstrisOptions,
    actions: list[RecordedAction],
    keeps_steps: bool,
    limit: WorkLimit | None = None,
    on_lock: OnLock | None = None,
) -> Simulation:
    """Carry out all the actions. Raise `ValueError` if that passes the limit."""
    limit = limit or WorkLimit()
    well = _new_game(options, keeps_steps=keeps_steps)
    well.on_lock = on_lock
    is_soft = False
    for action in actions:
        if well.is_over:
            break
        limit.spend(KEY)
        if action.code in (ActionCode.HARD_DROP, ActionCode.GARBAGE):
            limit.spend_on_piece(well.game)
        well.now = max(well.now, action.at)
        if action.code is ActionCode.SOFT_DROP:
            is_soft = not is_soft
            well.record_step(Action.PRESS_DOWN if is_soft else Action.TICK)
        else:
            well.record_step(_carry_out(well, action, options.soft_rows if is_soft else 0))
    game = well.game
    goal = options.goal
    is_short = game.lines < (goal.lines or 0) or game.tally.dug < (goal.garbage or 0)
    well.finish(Outcome.TOPPED_OUT if is_short else Outcome.GOAL)
    return Simulation(well.game, well.steps, options.bags, None)


def _new_game(options: JstrisOptions, *, keeps_steps: bool) -> ExternallyTimedGame:
    return ExternallyTimedGame(RULES, options.goal, options.bags(), keeps_steps=keeps_steps)


def _carry_out(well: ExternallyTimedGame, action: RecordedAction, soft_rows: int) -> Action:
    """Do one action. Return the key behind it, or a tick if no key is left to record.

    `soft_rows` is 0 unless a soft drop is going on.
    """
    code = action.code
    cause = Action.TICK
    if code in _TAPS:
        direction, cause = _TAPS[code]
        well.shift(direction)
    elif code in _TURNS:
        quarters, cause = _TURNS[code]
        well.turn(quarters)
    elif code in _SLIDES:
        while well.shift(_SLIDES[code]):
            pass
    elif code is ActionCode.REPEAT:
        well.shift(action.amount)
    elif code is ActionCode.FALL:
        rows = min(soft_rows or 1, well.game.board.drop_distance(well.piece))
        well.lower(rows, RULES.scoring.soft_drop_points if soft_rows else 0)
    elif code is ActionCode.HOLD:
        well.hold()
    elif code is ActionCode.HARD_DROP:
        well.hard_drop()
        if len(well.game.board.rows) > _ROWS_KEPT:
            well.game = replace(well.game, board=_cut_to_height(well.game.board))
    elif code is ActionCode.GARBAGE:
        _raise_garbage(well, action.hole, action.amount)
    return cause


def _raise_garbage(well: ExternallyTimedGame, hole: int, rows: int) -> None:
    game = well.game
    board = _cut_to_height(game.board.raised(hole, rows))
    well.game = replace(game, board=board, tally=replace(game.tally, risen=game.tally.risen + rows))
    while not board.fits(well.piece) and well.piece.bottom < _ROWS_KEPT:
        well.piece = well.piece.moved(0, 1)


def _cut_to_height(board: Board) -> Board:
    return board.with_rows(board.rows[:_ROWS_KEPT])
