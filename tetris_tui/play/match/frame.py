"""A game as it is sent to opponents and spectators: without its rules, seed or hidden pieces."""

from dataclasses import dataclass, fields, replace

from tetris_tui.engine.actions import TimedMove
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game, IncomingGarbage, NotableClear, Outcome, Tally
from tetris_tui.engine.piece import Piece


@dataclass(frozen=True, slots=True)
class VisibleGame:
    """The part of a `Game` that its player can see. Each field has its name from `Game`."""

    board: Board
    piece: Piece | None
    queue: str
    hold: str | None
    hold_used: bool
    now: int
    score: int
    lines: int
    level: int
    streak: int
    back_to_back_count: int
    outcome: Outcome | None
    last_lock: Lock | None
    last_feat: NotableClear | None
    tally: Tally
    incoming: tuple[IncomingGarbage, ...]

    @classmethod
    def of(cls, game: Game) -> "VisibleGame":
        visible = {name: getattr(game, name) for name in _VISIBLE_FIELDS}
        visible["queue"] = game.previews
        visible["incoming"] = tuple(replace(batch, hole=0) for batch in game.incoming)
        return cls(**visible)

    def put_on(self, start: Game) -> Game:
        """Return a game with the rules of `start` that looks like this, for showing only."""
        return replace(start, **{name: getattr(self, name) for name in _VISIBLE_FIELDS})


_VISIBLE_FIELDS = [field.name for field in fields(VisibleGame)]


@dataclass(frozen=True, slots=True)
class Frame:
    """One seat of a match, as the others see it."""

    seat: int
    seen: VisibleGame | None
    """The seat's game, or None once its player has left."""
    moves: tuple[TimedMove, ...] = ()
    """The moves since the seat's last frame. Over a network, they stand in for `seen`."""

    @classmethod
    def of(cls, seat: int, game: Game, moves: tuple[TimedMove, ...] = ()) -> "Frame":
        return cls(seat, VisibleGame.of(game), moves)

    @property
    def height(self) -> int:
        return len(self.seen.board.rows) if self.seen else 0

    def put_on(self, start: Game) -> Game:
        if self.seen is None:
            return replace(start, queue="").ended(Outcome.TOPPED_OUT)
        return self.seen.put_on(start)
