"""The well."""

from textual.geometry import Size
from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.drawing.marks import MarkRow
from tetris_tui.ui.drawing.picture import (
    PieceFit,
    backdrop,
    count_down,
    fit_piece,
    glow,
    padded,
    rows_shown,
    with_piece,
    with_target,
)
from tetris_tui.ui.drawing.shading import Shading
from tetris_tui.ui.drawing.well import Well, largest_cell, well_size
from tetris_tui.ui.widgets.canvas import Canvas


class BoardWidget(Canvas):
    """Shows its `game`, in any App. Its cells grow and shrink with the room that it is given."""

    DEFAULT_CSS = "BoardWidget { width: auto; height: auto; }"

    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)
    """In a pause, nothing may help the player to plan."""
    banner: var[tuple[Line, ...]] = var((), init=False)
    outline: var[frozenset[Cell]] = var(frozenset, init=False)
    target: var[frozenset[tuple[Cell, str]]] = var(frozenset, init=False)
    count = var(0, init=False)
    """Of the countdown."""
    celebration: var[int | None] = var(None, init=False)
    """The frame of one that comes after the game's end."""

    _well: Well
    _rows_in_view: int
    _rubble: list[MarkRow]
    _well_for: object = None
    _backdrop_for: object = None

    def __init__(self, game: Game, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(BoardWidget.game, game)

    def watch_game(self, old: Game, new: Game) -> None:
        if old.rules is not new.rules and well_size(old.rules, 2) != well_size(new.rules, 2):
            self.refresh(layout=True)
        self.show_changes()

    watch_is_hidden = watch_banner = watch_outline = watch_target = Canvas.show_changes
    watch_count = watch_celebration = Canvas.show_changes

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return well_size(self.game.rules, 2)[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return well_size(self.game.rules, 2)[1]

    def draw(self) -> list[Line]:
        game, look, banner = self.game, self.look, self.banner
        cells = look.cells(game.level)
        if self._well_for != (key := (cells, game.rules, self.columns, self.rows)):
            cell = largest_cell(game.rules, self.columns, self.rows, cells.step)
            self._well = Well(cells, game.rules, cell, has_blocks=look.has_blocks)
            self._rows_in_view = min(rows_shown(game.rules), 2 * (self.rows - 1) // cell)
            self._well_for = key
        if self.is_hidden:
            fit, rows = PieceFit(), padded((), game.rules)
        else:
            fit = fit_piece(game, self._rows_in_view)
            rows = with_piece(
                self._backdrop(fit.scrolled),
                game,
                ghost=look.settings.ghost,
                outline=self.outline,
                lowered=fit.lowered,
            )
        if self.celebration is not None:
            glow(rows, effects.celebration(game, self.celebration))
        is_large = (
            bool(self.count)
            and isinstance(cells, Shading)
            and count_down(rows, game.rules, self.count)
        )
        if self.count and not is_large:
            banner = (line(str(self.count), "accent"), *banner)
        is_red = look.settings.motion and not self.is_hidden and effects.is_in_danger(game)
        wall = "bad" if is_red else "wall"
        return self._well.lines(
            rows,
            incoming=game.incoming_rows,
            wall=wall,
            banner=banner,
            is_banner_low=is_large,
            scrolled=fit.scrolled,
        )[-self.rows :]

    def _backdrop(self, extra_rows: int) -> list[MarkRow]:
        """Kept from move to move, so that an effect delays no key."""
        game, motion = self.game, self.look.settings.motion
        due = effects.next_frame(game, game.now, motion=motion)
        key = (game.board, game.last_lock, game.incoming, game.piece is None, due, motion)
        if (key, self.target, extra_rows) != self._backdrop_for:
            rows = backdrop(game, motion=motion, extra_rows=extra_rows)
            self._rubble = with_target(rows, self.target)
            self._backdrop_for = key, self.target, extra_rows
        return self._rubble
