"""As much of a game as its player can see, for spectators: no rules, seed or hidden pieces."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache

from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game, Incoming, Outcome, Tally
from tetris_tui.engine.piece import Piece
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class Snapshot:
    mode: str
    options: tuple[tuple[str, int], ...]

    # The rest have the names that they have in a `Game`.
    board: Board
    piece: Piece | None
    queue: str
    hold: str | None
    hold_used: bool
    now: int
    score: int
    lines: int
    level: int
    outcome: Outcome | None
    last_lock: Lock | None
    tally: Tally
    incoming: tuple[Incoming, ...]

    @classmethod
    def of(cls, setup: Setup, game: Game) -> "Snapshot":
        seen = {name: getattr(game, name) for name in _SEEN}
        seen["queue"] = game.previews
        seen["incoming"] = tuple(replace(batch, hole=0) for batch in game.incoming)
        return cls(setup.mode, setup.options, **seen)

    @property
    def game(self) -> Game:
        """A game that looks the same. It is for showing, not for playing on."""
        seen = {name: getattr(self, name) for name in _SEEN}
        return replace(_start(self.mode, self.options), **seen)


_SEEN = [field.name for field in fields(Snapshot)[2:]]


@lru_cache(maxsize=32)
def _start(mode: str, options: tuple[tuple[str, int], ...]) -> Game:
    return Setup.of(mode, 0, dict(options)).start()
