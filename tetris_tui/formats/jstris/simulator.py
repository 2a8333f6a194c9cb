"""Jstris's actions, carried out under its rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game, Goal, Outcome
from tetris_tui.engine.piece import Facing, Shape
from tetris_tui.engine.ruleset import Gravity
from tetris_tui.engine.turning import Turning
from tetris_tui.formats.externally_timed import ExternallyTimedGame
from tetris_tui.formats.imported import Simulation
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
    kicks = tuple(
        tuple(shape.kicks[old][new][: 2 if new is old.turned(2) else None] for new in Facing)
        for old in Facing
    )
    return replace(shape, kicks=kicks)


# Nothing here ends a game: the list of actions does.
RULES = replace(
    MODERN,
    dealing=replace(MODERN.dealing, blocks_out=False),
    turning=Turning(tuple(map(_with_one_kick_for_a_half_turn, MODERN.turning.shapes))),
    gravity=Gravity(MODERN.gravity.by_level[:1]),
    tops_out=never_locks_out,
)


class JstrisOptions(NamedTuple):
    seed: str
    is_sprint: bool
    soft_rows: int
    """How far one step of a soft drop goes."""
    goal: Goal

    def bags(self) -> Iterator[str]:
        return chance.bags(self.seed, avoids_sz=self.is_sprint)


def start(settings: JstrisOptions) -> Game:
    return _puppet(settings, keeps_steps=True).steps[0].game


def run(
    settings: JstrisOptions,
    actions: list[RecordedAction],
    keeps_steps: bool,
    limit: WorkLimit | None = None,
) -> Simulation:
    limit = limit or WorkLimit()
    puppet, is_soft = _puppet(settings, keeps_steps=keeps_steps), False
    for action in actions:
        if puppet.is_over:
            break
        limit.spend(KEY)
        if action.code in (ActionCode.HARD_DROP, ActionCode.GARBAGE):
            limit.spend_on_piece(puppet.game)
        puppet.now = max(puppet.now, action.at)
        if action.code is ActionCode.SOFT_DROP:
            is_soft = not is_soft
            puppet.show(Action.PRESS_DOWN if is_soft else Action.TICK)
        else:
            puppet.show(_carry_out(puppet, action, settings.soft_rows if is_soft else 0))
    game, goal = puppet.game, settings.goal
    is_short = game.lines < (goal.lines or 0) or game.tally.dug < (goal.garbage or 0)
    puppet.finish(Outcome.TOPPED_OUT if is_short else Outcome.GOAL)
    return Simulation(puppet.game, puppet.steps, settings.bags, None)


def _puppet(settings: JstrisOptions, *, keeps_steps: bool) -> ExternallyTimedGame:
    return ExternallyTimedGame(RULES, settings.goal, settings.bags(), keeps_steps=keeps_steps)


def _carry_out(puppet: ExternallyTimedGame, action: RecordedAction, soft_rows: int) -> Action:
    """Returns the key behind it, where there was one and the puppet has not shown it."""
    code, cause = action.code, Action.TICK
    if code in _TAPS:
        direction, cause = _TAPS[code]
        puppet.shift(direction)
    elif code in _TURNS:
        quarters, cause = _TURNS[code]
        puppet.turn(quarters)
    elif code in _SLIDES:
        while puppet.shift(_SLIDES[code]):
            pass
    elif code is ActionCode.REPEAT:
        puppet.shift(action.amount)
    elif code is ActionCode.FALL:
        rows = min(soft_rows or 1, puppet.game.board.drop_distance(puppet.piece))
        puppet.lower(rows, RULES.scoring.soft_drop_points * bool(soft_rows))
    elif code is ActionCode.HOLD:
        puppet.hold()
    elif code is ActionCode.HARD_DROP:
        puppet.hard_drop()
        if len(puppet.game.board.rows) > _ROWS_KEPT:
            puppet.game = replace(puppet.game, board=_cut(puppet.game.board))
    elif code is ActionCode.GARBAGE:
        _raise_garbage(puppet, action.hole, action.amount)
    return cause


def _raise_garbage(puppet: ExternallyTimedGame, hole: int, rows: int) -> None:
    game = puppet.game
    board = _cut(game.board.raised(hole, rows))
    puppet.game = replace(
        game, board=board, tally=replace(game.tally, risen=game.tally.risen + rows)
    )
    while not board.fits(puppet.piece) and puppet.piece.bottom < _ROWS_KEPT:
        puppet.piece = puppet.piece.moved(0, 1)


def _cut(board: Board) -> Board:
    return board.with_rows(board.rows[:_ROWS_KEPT])
