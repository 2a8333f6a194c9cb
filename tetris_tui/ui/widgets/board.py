"""The widget that shows a game's well."""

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
    draw_backdrop,
    fit_piece,
    pad_rows,
    put_countdown,
    put_glows,
    rows_shown,
    with_piece,
    with_target,
)
from tetris_tui.ui.drawing.shading import Shading
from tetris_tui.ui.drawing.well import BlockStyle, Well, largest_cell, margin_for_words, well_size
from tetris_tui.ui.widgets.canvas import Canvas

_USUAL_CELL = 2


class BoardWidget(Canvas):
    """The well of a `game`, for any App. Its cells grow and shrink with the room that it has."""

    DEFAULT_CSS = "BoardWidget { width: auto; height: auto; }"

    game: var[Game] = var(new_game, init=False)
    is_hidden = var(False, init=False)
    """Whether the well is shown empty, because nothing may help the player to plan in a pause."""
    banner: var[tuple[Line, ...]] = var((), init=False)
    """Words across the well, such as PAUSED."""
    outline: var[frozenset[Cell]] = var(frozenset, init=False)
    """The cells where a hint or a drill wants the piece in play."""
    target: var[frozenset[tuple[Cell, str]]] = var(frozenset, init=False)
    """The cells of a shape to build, each with the kind of piece that fills it."""
    count = var(0, init=False)
    """The number that the countdown has reached, or 0."""
    celebration: var[int | None] = var(None, init=False)
    """The frame of the celebration that follows a personal best."""

    _well: Well
    _rows_in_view: int
    _backdrop: list[MarkRow]
    # What the well and the backdrop were made from. Each is kept until that changes.
    _well_key: object = None
    _backdrop_key: object = None

    def __init__(self, game: Game, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(BoardWidget.game, game)

    def watch_game(self, old: Game, new: Game) -> None:
        if old.rules is not new.rules and well_size(old.rules, _USUAL_CELL) != well_size(
            new.rules, _USUAL_CELL
        ):
            self.refresh(layout=True)
        self.show_changes()

    watch_is_hidden = watch_banner = watch_outline = watch_target = Canvas.show_changes
    watch_count = watch_celebration = Canvas.show_changes

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return well_size(self.game.rules, _USUAL_CELL)[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return well_size(self.game.rules, _USUAL_CELL)[1]

    def draw(self) -> list[Line]:
        game, settings = self.game, self.look.settings
        style = self.look.block_style(game.level)
        self._fit_well(style)
        if self.is_hidden:
            fit = PieceFit()
            rows = pad_rows((), game.rules)
        else:
            fit = fit_piece(game, self._rows_in_view)
            rows = with_piece(
                self._get_backdrop(fit.scrolled),
                game,
                ghost=settings.ghost,
                outline=self.outline,
                lowered=fit.lowered,
            )
        if self.celebration is not None:
            put_glows(rows, effects.celebration_glows(game, self.celebration))
        banner = self.banner
        has_large_count = False
        if self.count:
            if isinstance(style, Shading):
                has_large_count = put_countdown(rows, game.rules, self.count)
            if not has_large_count:
                banner = (line(str(self.count), "accent"), *banner)
        is_red = settings.motion and not self.is_hidden and effects.is_in_danger(game)
        lines = self._well.draw(
            rows,
            incoming=game.incoming_rows,
            wall="bad" if is_red else "wall",
            banner=banner,
            is_banner_low=has_large_count,
            scrolled=fit.scrolled,
        )
        return lines[-self.rows :]

    def _fit_well(self, style: BlockStyle) -> None:
        """Make a new well with the largest cells that fit, if the size or the look has changed."""
        rules = self.game.rules
        key = (style, rules, self.columns, self.rows)
        if key != self._well_key:
            cell = largest_cell(rules, self.columns, self.rows, style.step)
            spare_columns = max(0, self.columns - well_size(rules, cell)[0])
            margin = min(margin_for_words(rules, cell), spare_columns // 2)
            self._well = Well(style, rules, cell, has_blocks=self.look.has_blocks, margin=margin)
            self._rows_in_view = min(rows_shown(rules), 2 * (self.rows - 1) // cell)
            self._well_key = key

    def _get_backdrop(self, extra_rows: int) -> list[MarkRow]:
        """Return the stack with its effects. It is kept between moves, so that no key waits."""
        game, motion = self.game, self.look.settings.motion
        due = effects.next_frame(game, game.now, motion=motion)
        position = (game.board, game.last_lock, game.incoming, game.piece is None)
        key = (position, due, motion, self.target, extra_rows)
        if key != self._backdrop_key:
            rows = draw_backdrop(game, motion=motion, extra_rows=extra_rows)
            self._backdrop = with_target(rows, self.target)
            self._backdrop_key = key
        return self._backdrop
