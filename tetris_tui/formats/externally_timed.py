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
from tetris_tui.formats.imported import SimulatedStep

_QUEUE = 14
"""More than the engine would ever deal for itself."""


class ExternallyTimedGame:
    """The piece in play is kept apart from `game`, since it changes a hundred times as often."""

    piece: Piece

    def __init__(
        self, rules: RuleSet, goal: Goal, bags: Iterator[str], *, keeps_steps: bool, level: int = 1
    ) -> None:
        """The goal is only for show: it is the file that says when its game ends."""
        self.now = 0
        self.steps: list[SimulatedStep] = []
        self._dealt = 0
        self._goal, self._bags, self._keeps_steps = goal, bags, keeps_steps
        self._turn: Turn | None = None
        self._points = 0
        self._shown: tuple[object, object] = (None, None)
        self._rest: tuple[object, object, bool] = (None, None, False)
        self.game = Game(
            rules=rules,
            goal=Goal(),
            board=Board(rules.width, rules.height),
            level=level,
            start_level=level,
            piece_chance=Rng(0),
            hole_chance=Rng(0),
        )
        self._go_on(dealing.next_piece(self._present(None)), Action.TICK)

    @property
    def is_over(self) -> bool:
        return self.game.outcome is not None

    @property
    def is_resting(self) -> bool:
        """It is asked in every frame, and changes in few."""
        board, piece, rests = self._rest
        if board is not self.game.board or piece is not self.piece:
            rests = not self.game.board.fits(self.piece, 0, -1)
            self._rest = self.game.board, self.piece, rests
        return rests

    def shift(self, direction: int) -> bool:
        if fits := self.game.board.fits(self.piece, direction, 0):
            self.piece, self._turn = self.piece.moved(direction, 0), None
        return fits

    def turn(self, quarters: int) -> Turn | None:
        turned = self.game.rules.turning.turned(self.game.board, self.piece, quarters)
        if turned:
            self.piece, self._turn = turned
        return turned[1] if turned else None

    def lower(self, rows: int, points_a_row: int = 0) -> None:
        """The way must be free."""
        if rows:
            self.piece, self._turn = self.piece.moved(0, -rows), None
            self._points += rows * points_a_row

    def hold(self) -> bool:
        if can_hold := not self.game.hold_used:
            self._go_on(dealing.hold(self._present(self.piece)), Action.HOLD)
        return can_hold

    def hard_drop(self) -> None:
        rows = self.game.board.drop_distance(self.piece)
        self.lower(rows, self.game.rules.scoring.hard_drop_points)
        self.lock(by_itself=False, dropped=rows)

    def lock(self, *, by_itself: bool, dropped: int = 0) -> None:
        game = self._present(self.piece)
        locked = locking.lock(game, self.piece, by_itself=by_itself, dropped=dropped)
        self._go_on(locked, Action.TICK if by_itself else Action.HARD_DROP)

    def finish(self, outcome: Outcome) -> None:
        self.game = self._present(self.piece).ended(self.game.outcome or outcome)
        self.show()

    def show(self, cause: Action = Action.TICK) -> None:
        """Note the state for those who watch, unless nothing has happened."""
        if not self._keeps_steps:
            return
        game, piece = self.game, None if self.is_over else self.piece
        if cause is Action.TICK and game is self._shown[0] and piece is self._shown[1]:
            return
        self._shown = game, piece
        score = game.score + self._points
        seen = replace(game, piece=piece, now=self.now, score=score, goal=self._goal)
        self.steps.append(SimulatedStep(cause, seen, self._dealt))

    def _present(self, piece: Piece | None) -> Game:
        game, points, self._points = self.game, self._points, 0
        queue = game.queue
        while len(queue) < _QUEUE:
            queue, self._dealt = queue + next(self._bags), self._dealt + 1
        score, fall = game.score + points, FallState(turn=self._turn)
        return replace(game, piece=piece, queue=queue, now=self.now, score=score, fall=fall)

    def _go_on(self, game: Game, cause: Action) -> None:
        self.game, self._turn = game, None
        if game.piece:
            self.piece = game.piece
        self.show(cause)
