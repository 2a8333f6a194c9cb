"""The one figure that a game is played for, large, with its lines and its time."""

from textual.reactive import var

from tetris_tui.engine.clears import PERFECT_CLEAR
from tetris_tui.engine.game import Game
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.drawing import big_type, effects
from tetris_tui.ui.drawing.lines import Figure, Line, figure_lines, line, paragraph
from tetris_tui.ui.drawing.plot import bar
from tetris_tui.ui.text.figure_sets import FigureSet, clock_step, headline
from tetris_tui.ui.widgets.canvas import Panel

_COLUMNS_FOR_PAIRS = 12
_ROWS_FOR_GAPS = 10


class ScoreWidget(Panel):
    """Shows its `game`, in any App."""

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
        self._step = clock_step(figure_set)

    def watch_game(self, old: Game, new: Game) -> None:
        if self._shown(old) != self._shown(new):  # most keys change only the well
            self.show_changes()

    def _shown(self, game: Game) -> object:
        figures = game.score, game.level, game.lines, game.now // self._step
        return game.goal, figures, game.last_lock, game.outcome, effects.recent_feat(game)

    def heading(self) -> Line:
        main, _, _ = headline(self._figure_set, self.game)
        return (f"{main.label} ", "dim"), (f"{main.value}", "strong")

    def foot(self) -> Line:
        names = self._callouts()
        both = " ".join(names[:1] + names[1:][-1:] * (PERFECT_CLEAR in names))
        return line(both if len(both) <= self.columns - 4 else "".join(names[:1]), "accent")

    def fill(self, columns: int, rows: int) -> list[Line]:
        main, others, share = headline(self._figure_set, self.game)
        if not self.is_framed:
            return self._plain(
                [main._replace(label=main.label.split()[-1]), *others], columns, rows
            )
        below = [it for figure in others for it in figure_lines(*figure[:2], columns)]
        if share is not None:
            below.append(bar(share, columns, "accent"))
        room = rows - len(below)
        digits = (
            big_type.solid(f"{main.value}", columns, min(room, 5)) if self.look.has_blocks else ()
        )
        above = [line(it.rjust(columns), "strong") for it in digits or [f"{main.value}"]]
        return [*above, *[()] * (room - len(above)), *below]

    def _plain(self, figures: list[Figure], columns: int, rows: int) -> list[Line]:
        lines: list[Line] = []
        gap: list[Line] = [()] * (rows >= _ROWS_FOR_GAPS)
        for label, value, _ in figures:
            if columns < _COLUMNS_FOR_PAIRS:
                lines += [line(label, "dim"), line(f"{value}", "strong"), *gap]
            else:
                lines += [*figure_lines(label, value, columns), *gap]
        names = self._callouts() if gap else ()
        return lines + [it for name in names for it in paragraph(name, columns, "accent")]

    def _callouts(self) -> tuple[str, ...]:
        feat = effects.recent_feat(self.game)
        return feat.clear.callouts if feat else ()
