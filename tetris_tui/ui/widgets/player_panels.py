"""One player's well, and the panels that follow from their `Game`."""

from textual.widget import Widget

from tetris_tui.engine.game import Game
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.text import figure_sets
from tetris_tui.ui.text.figure_sets import FigureSet, LiveStats
from tetris_tui.ui.widgets.board import BoardWidget
from tetris_tui.ui.widgets.callouts import Callouts, Caption
from tetris_tui.ui.widgets.previews import PiecesWidget
from tetris_tui.ui.widgets.readout import Readout


class PlayerPanels:
    def __init__(self, game: Game, figure_set: FigureSet, caption: Caption) -> None:
        self.board, self.caption, self.figures = BoardWidget(game), caption, Readout()
        self.hold, self.queue = PiecesWidget("HOLD"), PiecesWidget("NEXT", is_queue=True)
        self._callouts = Callouts()
        self._figure_set = figure_set
        self._measures = LiveStats()
        self._show_pieces()
        self.show_measures(self._measures)

    @property
    def widgets(self) -> dict[str, Widget]:
        """By the names of their places."""
        named = {"board": self.board, "caption": self.caption, "figures": self.figures}
        return {**named, "hold": self.hold, "queue": self.queue, "callouts": self._callouts}

    def show(self, old: Game) -> None:
        """Bring the panels from that game up to the board's."""
        new = self.board.game
        if old.queue != new.queue or (old.hold, old.hold_used) != (new.hold, new.hold_used):
            self._show_pieces()
        if old.last_lock is not new.last_lock or _counted(old) != _counted(new):
            self.show_measures(self._measures)
        if (feat := effects.recent_feat(new)) is not self._callouts.feat:
            self._callouts.feat = feat

    def show_measures(self, measures: LiveStats) -> None:
        self._measures = measures
        self.figures.entries = figure_sets.live(self._figure_set, self.board.game, measures)

    def hide(self, is_hidden: bool) -> None:
        self.board.is_hidden = is_hidden
        self._show_pieces()

    def _show_pieces(self) -> None:
        game = self.board.game
        held, coming = ("", "") if self.board.is_hidden else (game.hold or "", game.previews)
        self.hold.level = self.queue.level = game.level
        self.hold.is_spent = game.hold_used
        self.hold.pieces = tuple(map(game.rules.new_piece, held))
        self.queue.pieces = tuple(map(game.rules.new_piece, coming))


def _counted(game: Game) -> tuple[object, ...]:
    """Return what the figures are made from. A game that was taken over has these, but no lock."""
    return game.tally, game.incoming, game.chain, game.streak
