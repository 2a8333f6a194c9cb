"""A game as its spectators get it."""

from dataclasses import dataclass
from functools import lru_cache

from tetris_tui.engine.game import Game
from tetris_tui.play.frame import Seen
from tetris_tui.rules.options import as_text, from_text
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class Snapshot:
    mode: str
    options: str
    """As text."""
    seen: Seen

    @classmethod
    def of(cls, setup: Setup, game: Game) -> "Snapshot":
        return cls(setup.mode, as_text(setup.options), Seen.of(game))

    @property
    def game(self) -> Game:
        return self.seen.put_on(_start(self.mode, self.options))


@lru_cache(maxsize=32)
def _start(mode: str, options: str) -> Game:
    return Setup.of(mode, 0, from_text(options)).start()
