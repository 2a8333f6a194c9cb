"""The graphs beside the well, in a window that has room for them."""

from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.ui.drawing import graphs
from tetris_tui.ui.drawing.layout import LOWEST_GRAPH
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.panels import draw_frame
from tetris_tui.ui.text.figure_sets import FigureSet, LiveStats
from tetris_tui.ui.widgets.canvas import Canvas

_MOST_SPLITS = 10


class LiveGraphs(Canvas):
    """A game's splits or piece counts, if it has any, above a graph of its speed or its attack."""

    stats = var(LiveStats(), init=False)

    def __init__(self, figure_set: FigureSet, game: Game) -> None:
        super().__init__()
        self._figure_set = figure_set
        self._kinds = game.rules.kinds
        self._goal = game.goal.garbage or game.goal.lines or 0

    watch_stats = Canvas.show_changes

    def draw(self) -> list[Line]:
        counts = self.stats.counts
        if counts is None:
            return []
        inside, rows = self.columns - 4, self.rows
        bars = None
        if self._figure_set is FigureSet.RACE and self._goal >= SPLIT_LINES:
            bars = graphs.draw_splits(
                counts.splits, self._goal, inside, min(_MOST_SPLITS, rows - 2)
            )
        elif self._figure_set is FigureSet.CONSOLE:
            bars = graphs.draw_piece_counts(self._kinds, counts.kinds, inside)
        lines = []
        if bars:
            height = len(bars.lines) + 2
            if rows - height < LOWEST_GRAPH:
                return draw_frame(bars.heading, bars.lines, self.columns, rows)
            lines = draw_frame(bars.heading, bars.lines, self.columns, height)
            rows -= height
        is_practice = self._figure_set is FigureSet.PRACTICE
        draw_graph = graphs.draw_attack if is_practice else graphs.draw_speed
        graph = draw_graph(self.stats.recent, inside, rows - 2)
        return lines + draw_frame(graph.heading, graph.lines, self.columns, rows)


class StackGraph(Canvas):
    """A graph of the stack's height after each recent piece."""

    stats = var(LiveStats(), init=False)

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._well_height = game.rules.visible_height

    watch_stats = Canvas.show_changes

    def draw(self) -> list[Line]:
        if self.stats.counts is None:
            return []
        columns, rows = self.columns, self.rows
        graph = graphs.draw_stack_height(
            self.stats.recent, self._well_height, columns - 4, rows - 2
        )
        return draw_frame(graph.heading, graph.lines, columns, rows)
