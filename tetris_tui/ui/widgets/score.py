"""The one figure that a game is played for, large, with its lines and its time."""

from textual.reactive import var

from tetris_tui.engine.clears import PERFECT_CLEAR
from tetris_tui.engine.game import Game
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.drawing import big_type, effects
from tetris_tui.ui.drawing.layout import COLUMNS_FOR_ONE_LINE_FIGURES
from tetris_tui.ui.drawing.lines import Figure, Line, line
from tetris_tui.ui.drawing.panels import wrap_figure, wrap_text
from tetris_tui.ui.drawing.plot import draw_bar
from tetris_tui.ui.text.figure_sets import FigureSet, clock_step, main_figures
from tetris_tui.ui.widgets.canvas import Panel

_TALLEST_DIGITS = 5
_ROWS_FOR_GAPS = 10


class ScoreWidget(Panel):
    """The score, lines and time of a `game`, for any App."""

    DEFAULT_CSS = "ScoreWidget { width: 18; height: 14; }"

    game: var[Game] = var(new_game, init=False)

    def __init__(
        self,
        game: Game,
        figure_set: FigureSet = FigureSet.PLAIN,
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(ScoreWidget.game, game)
        self._figure_set = figure_set
        self._clock_step = clock_step(figure_set)

    def watch_game(self, old: Game, new: Game) -> None:
        if self._visible_state(old) != self._visible_state(new):  # most keys change only the well
            self.show_changes()

    def _visible_state(self, game: Game) -> object:
        """Return a value that changes whenever this widget would look different."""
        figures = game.score, game.level, game.lines, game.now // self._clock_step
        return game.goal, figures, game.last_lock, game.outcome, effects.recent_clear(game)

    def heading(self) -> Line:
        main = main_figures(self._figure_set, self.game).main
        return (f"{main.label} ", "dim"), (str(main.value), "strong")

    def foot(self) -> Line:
        """Name the last clear, and add that it was a perfect clear if there is room."""
        names = self._callouts()
        if not names:
            return ()
        if len(names) > 1 and PERFECT_CLEAR in names:
            both = f"{names[0]} {names[-1]}"
            if len(both) <= self.columns - 4:
                return line(both, "accent")
        return line(names[0], "accent")

    def fill(self, columns: int, rows: int) -> list[Line]:
        main, others, progress = main_figures(self._figure_set, self.game)
        if not self.is_framed:
            last_word = main.label.split()[-1]
            return self._draw_unframed([main._replace(label=last_word), *others], columns, rows)
        below = [spans for figure in others for spans in wrap_figure(figure, columns)]
        if progress is not None:
            below.append(draw_bar(progress, columns, "accent"))
        room = rows - len(below)
        value = str(main.value)
        digits: tuple[str, ...] = ()
        if self.look.has_blocks:
            digits = big_type.draw_solid(value, columns, min(room, _TALLEST_DIGITS))
        above = [line(text.rjust(columns), "strong") for text in digits or [value]]
        return [*above, *[()] * (room - len(above)), *below]

    def _draw_unframed(self, figures: list[Figure], columns: int, rows: int) -> list[Line]:
        is_roomy = rows >= _ROWS_FOR_GAPS
        lines: list[Line] = []
        for figure in figures:
            if columns < COLUMNS_FOR_ONE_LINE_FIGURES:
                lines += [line(figure.label, "dim"), line(str(figure.value), "strong")]
            else:
                lines += wrap_figure(figure, columns)
            if is_roomy:
                lines.append(())
        if is_roomy:
            for name in self._callouts():
                lines += wrap_text(name, columns, "accent")
        return lines

    def _callouts(self) -> tuple[str, ...]:
        notable = effects.recent_clear(self.game)
        return notable.clear.callouts if notable else ()
