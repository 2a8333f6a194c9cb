"""Sending a game's moves to the server, a few at a time."""

import asyncio

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.formats.replay.replay_text import write_moves
from tetris_tui.online.joining.player import JoinedPlayer
from tetris_tui.online.protocol import messages
from tetris_tui.play.clock import Clock
from tetris_tui.play.run import GameRun

GATHERING_SECONDS = 0.12
"""How long a move waits for others to go with it. A lock may attack, so it waits for nothing."""


class MoveSender:
    """Sends one run's moves, each once, and has the run keep the link's time."""

    def __init__(self, player: JoinedPlayer, number: int, run: GameRun) -> None:
        """The run must not have started."""
        run.clock = Clock(time_source=player.linked_time)
        self.number = number
        self._link = player.server
        self._run = run
        self._sent_moves = 0
        self._sent_time = 0
        self._changed_at = 0
        """The game time at which the piece last moved, by a key or by itself."""
        self._is_closed = False
        self._timer: asyncio.TimerHandle | None = None

    def on_move(self, before: Game, after: Game) -> None:
        """See to it that a step of the game is sent in time."""
        if after.piece is not before.piece:
            self._changed_at = after.now
        has_news = self._changed_at > self._sent_time or len(self._run.recording) > self._sent_moves
        if after.last_lock is not before.last_lock or after.is_over:
            self.send()
        elif has_news and not self._timer:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(GATHERING_SECONDS, self._send_changes)

    def send(self) -> None:
        """Send the moves that have not gone yet, and how far the clock has got."""
        self._send_up_to(self._run.now)

    def _send_changes(self) -> None:
        self._send_up_to(self._changed_at)

    def _send_up_to(self, time: int) -> None:
        if self._is_closed:
            return
        self._cancel_timer()
        moves = self._run.recording.since(self._sent_moves)
        self._sent_moves += len(moves)
        last_time = moves[-1][0] if moves else self._sent_time
        if time > last_time:
            moves = (*moves, (time, Action.TICK))
        if moves:
            words = tuple(write_moves(moves, self._sent_time))
            self._sent_time, _ = moves[-1]
            self._link.send(messages.Moves(self.number, words))

    def send_stop(self) -> None:
        """Tell the server that the run's clock has been stopped."""
        self.send()
        self._link.send(messages.ClockStopped(self.number))

    def close(self) -> None:
        """Send nothing more."""
        self._is_closed = True
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
