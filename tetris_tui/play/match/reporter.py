"""Working out what the other seats of a match need to hear of one seat's game."""

from tetris_tui.engine.actions import Attack
from tetris_tui.engine.game import Game
from tetris_tui.play.match.frame import Frame
from tetris_tui.play.run import GameRun


class Reporter:
    """Follows one seat's run through a round, and remembers how much of it has been reported."""

    def __init__(self, seat: int, run: GameRun) -> None:
        self._seat = seat
        self._run = run
        self._reported_game = run.game
        self._reported_moves = len(run.recording)

    def take_news(self) -> list[Attack | Frame]:
        """Return the attacks since the last call, and a frame if the well looks different."""
        before = self._reported_game
        game = self._reported_game = self._run.game
        news: list[Attack | Frame] = [Attack(rows) for rows in game.volleys_since(before)]
        if _appearance(game) != _appearance(before):
            recording = self._run.recording
            news.append(Frame.of(self._seat, game, recording.since(self._reported_moves)))
            self._reported_moves = len(recording)
        return news


def _appearance(game: Game) -> tuple[object, ...]:
    return game.piece, game.board, game.incoming, game.outcome
