"""Undo and redo by piece, for practice."""

from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.play.recording import Recording


class UndoHistory:
    """An undone piece leaves the recording too, so its replay is the line that was kept."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._moves = recording.moves
        game = recording.terms.setup.start()
        self._marks = [(0, game)]
        for count, (at, move) in enumerate(self._moves, 1):
            before, game = game, reduce(game, move, at)
            if game.tally.pieces > before.tally.pieces:
                self._marks.append((count, game))
        self._index = len(self._marks) - 1

    def placed(self, game: Game) -> None:
        """A piece has locked. What could be redone is forgotten."""
        self._moves = self.recording.moves
        self._index += 1
        self._marks[self._index :] = [(len(self._moves), game)]

    def step(self, pieces: int) -> bool:
        """Go to the start of the last (-1), this (0) or the next (1) piece, if any."""
        if not 0 <= self._index + pieces < len(self._marks):
            return False
        self._index += pieces
        count, game = self._marks[self._index]
        self.recording.rewind(self._moves[:count], game)
        return True
