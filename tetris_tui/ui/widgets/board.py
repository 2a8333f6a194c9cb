"""The well."""

from textual.reactive import var

from tetris_tui.engine.piece import Cell
from tetris_tui.ui.lines import Line
from tetris_tui.ui.picture import padded, picture, well
from tetris_tui.ui.widgets.canvas import GameCanvas


class BoardWidget(GameCanvas):
    banner: var[tuple[Line, ...]] = var((), init=False)
    outline: var[frozenset[Cell]] = var(frozenset, init=False)

    def watch_banner(self) -> None:
        self.redraw()

    def watch_outline(self) -> None:
        self.redraw()

    def draw(self) -> list[Line]:
        game, settings = self.game, self.app.player.settings
        if self.is_hidden:
            rows = padded((), game.rules)
        else:
            rows = picture(game, ghost=settings.ghost, motion=settings.motion, outline=self.outline)
        scale = max(1, (self.rows - 1) // len(rows))
        return well(
            self.app.look,
            game.rules,
            rows,
            scale=scale,
            incoming=game.incoming_rows,
            banner=self.banner,
        )
