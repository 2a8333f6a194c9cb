"""As many of a game's graphs as fit."""

from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.ui.drawing import graphs
from tetris_tui.ui.drawing.layout import LOWEST_GRAPH
from tetris_tui.ui.drawing.lines import Line, framed
from tetris_tui.ui.text.figure_sets import FigureSet, LiveStats
from tetris_tui.ui.widgets.canvas import Canvas


class LiveGraphs(Canvas):
    """With `is_second`, it has only the graph of the stack, which the first has last."""

    measures = var(LiveStats(), init=False)

    def __init__(self, figure_set: FigureSet, game: Game, *, is_second: bool = False) -> None:
        super().__init__()
        self._figure_set, self._is_second = figure_set, is_second
        self._game_rules, self._goal = game.rules, game.goal.garbage or game.goal.lines or 0

    watch_measures = Canvas.show_changes

    def draw(self) -> list[Line]:
        counts, recent = self.measures.counts, self.measures.recent
        if counts is None:
            return []
        inside, rows, rules = self.columns - 4, self.rows, self._game_rules
        if self._is_second:
            return self._framed(graphs.height(recent, rules.visible_height, inside, rows - 2), rows)
        table = None
        if self._figure_set is FigureSet.RACE and self._goal >= SPLIT_LINES:
            table = graphs.splits(counts.splits, self._goal, inside, min(10, rows - 2))
        elif self._figure_set is FigureSet.CONSOLE:
            table = graphs.piece_counts(rules.kinds, counts.kinds, inside)
        taken = min(rows, len(table.lines) + 2) if table else 0
        if table and rows - taken < LOWEST_GRAPH:
            return self._framed(table, rows)
        above = self._framed(table, taken) if table else []
        return above + self._framed(graphs.speed(recent, inside, rows - taken - 2), rows - taken)

    def _framed(self, drawn: graphs.Drawn, rows: int) -> list[Line]:
        return framed(drawn.heading, drawn.lines, self.columns, rows)
