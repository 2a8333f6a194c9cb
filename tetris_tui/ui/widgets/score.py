"""Score, level, lines and time, and the names of special clears."""

from textual.reactive import var

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.lines import Line, figure_lines, line, paragraph
from tetris_tui.ui.widgets.canvas import Canvas

_CALLOUT_TIME = 2 * SECOND
_COLUMNS_FOR_PAIRS = 12
_ROWS_FOR_GAPS = 10


class ScoreWidget(Canvas):
    """Shows its `game`, in any App."""

    DEFAULT_CSS = "ScoreWidget { width: 18; height: 14; }"

    game: var[Game] = var(new_game, init=False)

    def __init__(self, game: Game, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(ScoreWidget.game, game)
        self._special: Lock | None = None

    def watch_game(self, old: Game, new: Game) -> None:
        if _shown(old) != _shown(new):  # most keys change only the well
            self.show_changes()

    def draw(self) -> list[Line]:
        lines: list[Line] = []
        gap: list[Line] = [()] * (self.rows >= _ROWS_FOR_GAPS)
        for label, value in _figures(self.game):
            if self.columns < _COLUMNS_FOR_PAIRS:
                lines += [line(label, "dim"), line(f"{value}", "strong"), *gap]
            else:
                lines += [*figure_lines(label, value, self.columns), *gap]
        return lines + [
            it for words in self._callouts() for it in paragraph(words, self.columns, "accent")
        ]

    def _callouts(self) -> tuple[str, ...]:
        """A special clear stays named for a while, even when the next pieces lock quickly."""
        game, lock = self.game, self.game.last_lock
        if lock is None or lock.clear.callouts:
            self._special = lock
        if self._special and 0 <= game.now - self._special.at < _CALLOUT_TIME:
            return self._special.clear.callouts
        return ()


def _shown(game: Game) -> object:
    figures = game.score, game.level, game.lines, game.now // SECOND
    return game.goal, figures, game.last_lock, game.outcome


def _figures(game: Game) -> list[tuple[str, object]]:
    goal = game.goal
    figures: list[tuple[str, object]] = [("SCORE", game.score)]
    if len(game.rules.gravity.by_level) > 1:
        figures.append(("LEVEL", game.level))
    figures.append(("LINES", f"{game.lines}/{goal.lines}" if goal.lines else game.lines))
    if goal.garbage:
        figures.append(("GARBAGE", goal.garbage - game.tally.dug))
    if goal.time and not game.is_over:
        return [*figures, ("TIME", clock_text(goal.time - game.now // SECOND * SECOND))]
    return [*figures, ("TIME", clock_text(game.now, exact=game.is_over))]
