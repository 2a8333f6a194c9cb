"""Undo and redo by piece, for practice."""

from tetris_tui.engine.reducer import reduce
from tetris_tui.play.run import GameRun


class UndoHistory:
    """The start of each piece of a run.

    An undone piece leaves the recording too, so the run's replay is the line that was kept.
    """

    def __init__(self, run: GameRun) -> None:
        """Go through the moves that the run already has, which takes a while in a long game."""
        self.run = run
        self._recording = run.recording.first(len(run.recording))
        game = run.first_game
        # For the start of each piece: how many moves lead there, and the game.
        self._piece_starts = [(0, game)]
        for count, (at, move) in enumerate(self._recording.moves, 1):
            before = game
            game = reduce(before, move, at)
            if game.tally.pieces > before.tally.pieces:
                self._piece_starts.append((count, game))
        self._index = len(self._piece_starts) - 1

    def __len__(self) -> int:
        return len(self._piece_starts)

    def note_lock(self) -> None:
        """Note that a piece has locked. What could be redone is forgotten."""
        count = len(self.run.recording)
        self._recording = self.run.recording.first(count)
        self._index += 1
        self._piece_starts[self._index :] = [(count, self.run.game)]

    def step(self, pieces: int) -> bool:
        """Go to the start of the last (-1), this (0) or the next (1) piece, if there is one."""
        if not 0 <= self._index + pieces < len(self._piece_starts):
            return False
        self._index += pieces
        count, game = self._piece_starts[self._index]
        self.run.rewind(game, self._recording.first(count))
        return True
