"""The well."""

from textual.geometry import Size
from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.lines import Line
from tetris_tui.ui.picture import largest_cell, padded, picture, well, well_size
from tetris_tui.ui.widgets.canvas import Canvas


class BoardWidget(Canvas):
    """Shows its `game`, in any App. Its cells grow and shrink with the room that it is given."""

    DEFAULT_CSS = "BoardWidget { width: auto; height: auto; }"

    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)
    """In a pause, nothing may help the player to plan."""
    banner: var[tuple[Line, ...]] = var((), init=False)
    outline: var[frozenset[Cell]] = var(frozenset, init=False)

    def __init__(self, game: Game, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(BoardWidget.game, game)

    def watch_game(self, old: Game, new: Game) -> None:
        if old.rules is not new.rules and well_size(old.rules, 2) != well_size(new.rules, 2):
            self.refresh(layout=True)
        self.show_changes()

    watch_is_hidden = watch_banner = watch_outline = Canvas.show_changes

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return well_size(self.game.rules, 2)[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return well_size(self.game.rules, 2)[1]

    def draw(self) -> list[Line]:
        game, settings = self.game, self.look.settings
        if self.is_hidden:
            rows = padded((), game.rules)
        else:
            rows = picture(game, ghost=settings.ghost, motion=settings.motion, outline=self.outline)
        cell = largest_cell(game.rules, self.columns, self.rows)
        lines = well(
            self.look, game.rules, rows, cell=cell, incoming=game.incoming_rows, banner=self.banner
        )
        return lines[-self.rows :]
