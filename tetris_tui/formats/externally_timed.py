"""A game whose timing is another program's. Turns, locks and all that follows are the engine's."""

from collections.abc import Iterator
from dataclasses import replace

from tetris_tui.engine import dealing, locking
from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game, Goal, Outcome
from tetris_tui.engine.lock_rules import FallState
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.engine.turning import Turn
from tetris_tui.formats.imported import OnLock, SimulatedStep

_QUEUE_LENGTH = 14
"""The queue is kept this long, so that the engine never deals a piece for itself."""


class ExternallyTimedGame:
    """A game that a simulator steers move by move, with no gravity or lock delay of its own.

    The piece in play is kept apart from `game`, since it changes a hundred times as often.
    """

    piece: Piece

    def __init__(
        self, rules: RuleSet, goal: Goal, bags: Iterator[str], *, keeps_steps: bool, level: int = 1
    ) -> None:
        """Start the game. The goal is only for show: it is the file that says when a game ends."""
        self.now = 0
        self.steps: list[SimulatedStep] = []
        self.on_lock: OnLock | None = None
        self._bags_dealt = 0
        self._goal = goal
        self._bags = bags
        self._keeps_steps = keeps_steps
        self._last_turn: Turn | None = None
        self._drop_points = 0
        self._recorded_game: Game | None = None
        self._recorded_piece: Piece | None = None
        self._resting_cache: tuple[Board | None, Piece | None, bool] = (None, None, False)
        self.game = Game(
            rules=rules,
            goal=Goal(),
            board=Board(rules.width, rules.height),
            level=level,
            start_level=level,
            piece_chance=Rng(0),
            hole_chance=Rng(0),
        )
        self._continue_with(dealing.next_piece(self._current_game(None)), Action.TICK)

    @property
    def is_over(self) -> bool:
        return self.game.outcome is not None

    @property
    def is_resting(self) -> bool:
        """Whether the piece lies on something. It is cached, since every frame asks."""
        board, piece, rests = self._resting_cache
        if board is not self.game.board or piece is not self.piece:
            rests = not self.game.board.fits(self.piece, 0, -1)
            self._resting_cache = self.game.board, self.piece, rests
        return rests

    def shift(self, direction: int) -> bool:
        """Move the piece one column, and tell whether there was room."""
        if not self.game.board.fits(self.piece, direction, 0):
            return False
        self.piece = self.piece.moved(direction, 0)
        self._last_turn = None
        return True

    def turn(self, quarters: int) -> Turn | None:
        """Turn the piece. Return None if no kick fits."""
        turned = self.game.rules.turning.turned(self.game.board, self.piece, quarters)
        if turned is None:
            return None
        self.piece, self._last_turn = turned
        return self._last_turn

    def lower(self, rows: int, points_a_row: int = 0) -> None:
        """Move the piece down. The caller must know that the way is free."""
        if rows:
            self.piece = self.piece.moved(0, -rows)
            self._last_turn = None
            self._drop_points += rows * points_a_row

    def hold(self) -> bool:
        """Hold the piece, and tell whether that was allowed."""
        if self.game.hold_used:
            return False
        self._continue_with(dealing.hold(self._current_game(self.piece)), Action.HOLD)
        return True

    def hard_drop(self) -> None:
        rows = self.game.board.drop_distance(self.piece)
        self.lower(rows, self.game.rules.scoring.hard_drop_points)
        self.lock(by_itself=False, dropped=rows)

    def lock(self, *, by_itself: bool, dropped: int = 0) -> None:
        game = self._current_game(self.piece)
        locked = locking.lock(game, self.piece, by_itself=by_itself, dropped=dropped)
        if self.on_lock:
            self.on_lock(game, locked)
        self._continue_with(locked, Action.TICK if by_itself else Action.HARD_DROP)

    def finish(self, outcome: Outcome) -> None:
        self.game = self._current_game(self.piece).ended(self.game.outcome or outcome)
        self.record_step()

    def record_step(self, cause: Action = Action.TICK) -> None:
        """Add the present state to `steps`, for those who watch, unless nothing has happened."""
        if not self._keeps_steps:
            return
        game = self.game
        piece = None if self.is_over else self.piece
        if cause is Action.TICK and game is self._recorded_game and piece is self._recorded_piece:
            return
        self._recorded_game = game
        self._recorded_piece = piece
        score = game.score + self._drop_points
        shown = replace(game, piece=piece, now=self.now, score=score, goal=self._goal)
        self.steps.append(SimulatedStep(cause, shown, self._bags_dealt))

    def _current_game(self, piece: Piece | None) -> Game:
        """Return the game for the engine to work on, with what was kept apart put back in."""
        queue = self.game.queue
        while len(queue) < _QUEUE_LENGTH:
            queue += next(self._bags)
            self._bags_dealt += 1
        score = self.game.score + self._drop_points
        self._drop_points = 0
        fall = FallState(turn=self._last_turn)
        return replace(self.game, piece=piece, queue=queue, now=self.now, score=score, fall=fall)

    def _continue_with(self, game: Game, cause: Action) -> None:
        self.game = game
        self._last_turn = None
        if game.piece:
            self.piece = game.piece
        self.record_step(cause)
