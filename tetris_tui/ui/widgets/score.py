"""Score, level, lines and time, and the names of special clears."""

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.clears import Lock
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import clock_text
from tetris_tui.ui.lines import Line, figure, line
from tetris_tui.ui.widgets.canvas import GameCanvas

_CALLOUT_TIME = 2 * SECOND


class ScoreWidget(GameCanvas):
    _special: Lock | None = None

    def aspect(self, game: Game) -> object:
        return game.goal, game.score, game.level, game.last_lock, game.now // SECOND, game.outcome

    def draw(self) -> list[Line]:
        lines: list[Line] = []
        for label, value in _figures(self.game):
            lines += [figure(label, value, self.columns), ()]
        return lines + [line(words, "accent") for words in self._callouts()]

    def _callouts(self) -> tuple[str, ...]:
        """A special clear stays named for a while, even when the next pieces lock quickly."""
        game, lock = self.game, self.game.last_lock
        if lock is None or lock.clear.callouts:
            self._special = lock
        if self._special and 0 <= game.now - self._special.at < _CALLOUT_TIME:
            return self._special.clear.callouts
        return ()


def _figures(game: Game) -> list[tuple[str, object]]:
    goal = game.goal
    figures: list[tuple[str, object]] = [("SCORE", game.score)]
    if len(game.rules.gravity) > 1:
        figures.append(("LEVEL", game.level))
    figures.append(("LINES", f"{game.lines}/{goal.lines}" if goal.lines else game.lines))
    if goal.garbage:
        figures.append(("GARBAGE", goal.garbage - game.tally.dug))
    if goal.time and not game.is_over:
        return [*figures, ("TIME", clock_text(goal.time - game.now // SECOND * SECOND))]
    return [*figures, ("TIME", clock_text(game.now, exact=game.is_over))]
