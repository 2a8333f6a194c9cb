"""One player's well, and the panels that follow from their `Game`."""

from textual.widget import Widget

from tetris_tui.engine.game import Game
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.text.figure_sets import FigureSet, LiveStats, live_figures
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.callouts import Callouts, Caption
from tetris_tui.ui.widgets.previews import PiecesWidget
from tetris_tui.ui.widgets.readout import Readout


class PlayerPanels:
    """The widgets of one player's side of the screen. `GameView` mounts and places them."""

    def __init__(self, game: Game, figure_set: FigureSet, caption: Caption) -> None:
        self.board = BoardWidget(game)
        self.caption = caption
        self.figures = Readout()
        self.hold = PiecesWidget("HOLD")
        self.queue = PiecesWidget("NEXT", is_queue=True)
        self.callouts = Callouts()
        self._figure_set = figure_set
        self._show_pieces()
        self.show_stats(LiveStats())

    @property
    def widgets(self) -> dict[str, Widget]:
        """The widgets, by the names of their places in a layout."""
        return {
            "board": self.board,
            "caption": self.caption,
            "figures": self.figures,
            "hold": self.hold,
            "queue": self.queue,
            "callouts": self.callouts,
        }

    def catch_up(self, old: Game) -> None:
        """Bring the panels, which show the `old` game, up to the one that the board has now."""
        new = self.board.game
        if old.queue != new.queue or (old.hold, old.hold_used) != (new.hold, new.hold_used):
            self._show_pieces()
        if old.last_lock is not new.last_lock or _counters(old) != _counters(new):
            self.show_stats(self._stats)
        if (clear := effects.recent_clear(new)) is not self.callouts.clear:
            self.callouts.clear = clear

    def show_stats(self, stats: LiveStats) -> None:
        self._stats = stats
        self.figures.entries = live_figures(self._figure_set, self.board.game, stats)

    def set_hidden(self, is_hidden: bool) -> None:
        """Hide the stack and the pieces for a pause, or show them again."""
        self.board.is_hidden = is_hidden
        self._show_pieces()

    def _show_pieces(self) -> None:
        game = self.board.game
        self.hold.level = self.queue.level = game.level
        self.hold.is_spent = game.hold_used
        if self.board.is_hidden:
            self.hold.pieces = self.queue.pieces = ()
        else:
            self.hold.pieces = (game.rules.new_piece(game.hold),) if game.hold else ()
            self.queue.pieces = tuple(map(game.rules.new_piece, game.previews))


def _counters(game: Game) -> tuple[object, ...]:
    """Return what the figures are made from. A game that was taken over has these, but no lock."""
    return game.tally, game.incoming, game.chain, game.streak
