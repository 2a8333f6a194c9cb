"""The held piece, and the coming ones."""

from functools import lru_cache

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import GREY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Offsets
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.look import OPEN
from tetris_tui.ui.widgets.canvas import GameCanvas

_PIECE_ROWS = 2


@lru_cache(maxsize=64)
def _marks(offsets: Offsets, letter: str) -> list[str]:
    xs, top = [x for x, _ in offsets], max(y for _, y in offsets)
    return [
        "".join(letter if (x, y) in offsets else OPEN for x in range(min(xs), max(xs) + 1))
        for y in range(top, top - _PIECE_ROWS, -1)
    ]


class _Pieces(GameCanvas):
    scale = 1

    def aspect(self, game: Game) -> object:
        return game.rules, game.previews, game.hold, game.hold_used

    def _piece(self, kind: str, letter: str) -> list[Line]:
        rows = _marks(self.game.rules.new_piece(kind).offsets, letter)
        return [self.app.look.row(row, self.scale) for row in rows for _ in range(self.scale)]


class HoldWidget(_Pieces):
    def draw(self) -> list[Line]:
        game = self.game
        if Action.HOLD in game.rules.lacks:
            return []
        lines = [line("HOLD", "dim"), ()]
        if game.hold and not self.is_hidden:
            lines += self._piece(game.hold, GREY if game.hold_used else game.hold)
        return lines


class NextWidget(_Pieces):
    def draw(self) -> list[Line]:
        kinds = self.game.previews[: self.app.player.settings.previews]
        lines = [line("NEXT", "dim")] if kinds else []
        for kind in "" if self.is_hidden else kinds:
            lines += [(), *self._piece(kind, kind)]
        return lines
