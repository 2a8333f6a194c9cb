"""The part that outlines a placement when asked, and names the keys to it."""

from functools import partial

from tetris_tui.engine.game import Game
from tetris_tui.play.searcher import Seeker
from tetris_tui.training.advice import advice


class Hints(Seeker):
    def ask(self) -> None:
        if self.session.game.piece:
            self.session.show(hint=())
            self._seek(self._answer)

    def begun(self) -> None:
        self._forget()

    def moved(self, before: Game, after: Game) -> None:
        if after.tally.pieces > before.tally.pieces:
            self._forget()
        elif self.session.status.hint is not None and after.piece != before.piece:
            self._seek(self._answer)  # its keys are from where the piece was

    async def _answer(self) -> None:
        game = self.session.game
        config = self.session.run.config
        better = frozenset() if game.tally.pieces else config.better
        rest = config.solution[game.tally.pieces :]
        if found := await self._find(partial(advice, game, better, rest)):
            (piece, keys), pieces = found
            self.session.show(hint=keys, outline=piece.cells, clears_in=pieces)
        else:
            self._forget()

    def _forget(self) -> None:
        self._stop_seeking()
        self.session.show(hint=None, outline=frozenset(), clears_in=0)

    _had_no_bot = _forget
