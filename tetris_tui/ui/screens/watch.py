"""Watching someone else's game as it is played."""

from collections.abc import Sequence

from tetris_tui.engine.game import Outcome
from tetris_tui.online.lobby import Visitor
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.keymap import Hint
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.screens.page import BACK
from tetris_tui.ui.screens.well import WellScreen


class WatchScreen(WellScreen):
    BINDINGS = [BACK]

    def __init__(self, spectator: Visitor, visitor: Visitor, mode: str) -> None:
        super().__init__(visitor.game or new_game(mode), visitor.name)
        self._spectator = spectator
        self._visitor = visitor

    def on_mount(self) -> None:
        self._spectator.watching = self._visitor
        self._visitor.spectators.add(self.nudge)
        self.nudge()

    def on_unmount(self) -> None:
        self._spectator.watching = None
        self._visitor.spectators.discard(self.nudge)

    def catch_up(self) -> None:
        visitor, shown = self._visitor, self.game
        is_playing = visitor.mode is not None and visitor.allows_watching
        self.is_hidden = is_playing and visitor.game is None
        self.board.banner = self._banner(is_playing)
        self.game = visitor.game or shown
        if self.game.rules is not shown.rules:
            self.fit()
        self.notes.redraw()

    def _banner(self, is_playing: bool) -> tuple[Line, ...]:
        if (game := self._visitor.game) is None:
            return (line("PAUSED" if is_playing else "NOT PLAYING", "accent"),)
        if game.outcome is Outcome.GOAL:
            return (line("GOAL REACHED", "good"),)
        return (line("GAME OVER", "bad"),) if game.is_over else ()

    def draw_notes(self, columns: int) -> Sequence[Line]:
        return [line("WATCHING", "dim"), line((self._visitor.mode or "").upper(), "strong")]

    def hints(self) -> Sequence[Hint]:
        return [("Q", "back to the lobby")]
