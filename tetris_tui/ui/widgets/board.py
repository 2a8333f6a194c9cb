"""The well."""

from textual.geometry import Size
from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.lines import Line
from tetris_tui.ui.picture import padded, picture, well, well_size
from tetris_tui.ui.widgets.canvas import Canvas


class BoardWidget(Canvas):
    """Shows its `game`, in any App. Given more room than it asks for, its cells grow."""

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
        if old.rules is not new.rules and well_size(old.rules, 1) != well_size(new.rules, 1):
            self.refresh(layout=True)
        self.show_changes()

    watch_is_hidden = watch_banner = watch_outline = Canvas.show_changes

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return well_size(self.game.rules, 1)[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return well_size(self.game.rules, 1)[1]

    def draw(self) -> list[Line]:
        game, settings = self.game, self.look.settings
        if self.is_hidden:
            rows = padded((), game.rules)
        else:
            rows = picture(game, ghost=settings.ghost, motion=settings.motion, outline=self.outline)
        scale = min((self.rows - 1) // len(rows), (self.columns - 2) // (2 * game.rules.width))
        return well(
            self.look,
            game.rules,
            rows,
            scale=max(1, scale),
            incoming=game.incoming_rows,
            banner=self.banner,
        )
