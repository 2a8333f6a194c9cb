"""The server's copies of a joined player's sessions, in which only the client's moves take time."""

from collections.abc import Callable, Iterator

from tetris_tui.engine.actions import Action, Attack, Move, TimedMove
from tetris_tui.engine.game import Game
from tetris_tui.formats.replay.replay_text import write_moves
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.protocol import messages
from tetris_tui.online.sessions import Broadcast, RoomSession
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.frame import Frame
from tetris_tui.play.match.messages import (
    Aborted,
    Remark,
    RoundOver,
    RoundStart,
    Running,
    ToSeat,
    Walkover,
)
from tetris_tui.play.session import Session
from tetris_tui.play.status import SoloState


class _ClocklessSession(Session):
    """A session that has no keys, timer or countdown of its own."""

    @property
    def countdown_length(self) -> int:
        return 0

    def actions_due(self) -> Iterator[Move]:
        return iter(())


class CopiedSoloSession(_ClocklessSession):
    """A ranked solo game, which is kept for the leaderboards if it is played to its end."""

    def __init__(self, player: OnlinePlayer, config: GameConfig) -> None:
        super().__init__(player, SoloState())
        self.run = player.new_run(config)
        Broadcast(self, player.lobby).start()

    def open(self) -> None:
        self.begin(self.run)

    def on_game_over(self) -> None:
        self.player.storage.games.keep(self.entry_of(self.run))


class CopiedRoomSession(_ClocklessSession, RoomSession):
    """A seat in a room's match, which passes on what it hears in the protocol's messages."""

    def __init__(
        self,
        player: OnlinePlayer,
        on_round: Callable[[Session], int],
        send: Callable[[messages.MatchMessage], None],
    ) -> None:
        """`on_round` is called as each round starts, and returns the number of its game."""
        super().__init__(player)
        self._on_round = on_round
        self._send_to_client = send
        self._sent_times: dict[int, int] = {}
        """The game time up to which the client has been sent each other seat's moves."""

    def on_pause_or_resume(self) -> None:
        """Have the bots wait for the client's countdown, although this copy has none."""
        self.send(Running(not self.is_paused, COUNTDOWN))

    def on_move(self, before: Game, after: Game) -> None:
        """Report a lock at once. Other moves wait for `report`, at the end of their message."""
        if after.last_lock is not before.last_lock or after.is_over:
            self.report()

    def receive(self, message: ToSeat) -> None:
        send = self._send_to_client
        if isinstance(message, Attack) or message is Action.WIN:
            # It takes effect when it comes back among the client's moves, with the client's time.
            if not self.game.is_over:
                send(_announce_move(message))
            return
        super().receive(message)
        match message:
            case RoundStart(setup, seat, names, wins, teams):
                self._sent_times = {}
                options = setup.changed_options
                number = self._on_round(self)
                send(messages.RoundBegins(number, options, setup.seed, seat, names, wins, teams))
            case Frame(seat, None):
                send(messages.SeatEmpty(seat))
            case Frame(seat, seen, moves) if seen:
                self._send_opponents_moves(seat, moves, seen.now)
            case RoundOver(winner, wins, _, is_last):
                send(messages.RoundEnds(winner, wins, is_last))
            case Walkover() | Remark() | Aborted():
                send(message)

    def _send_opponents_moves(self, seat: int, moves: tuple[TimedMove, ...], now: int) -> None:
        # The move that finds a game over is later than the game's own end.
        if not moves or moves[-1][0] < now:
            moves = (*moves, (now, Action.TICK))
        words = tuple(write_moves(moves, self._sent_times.get(seat, 0)))
        self._sent_times[seat], _ = moves[-1]
        self._send_to_client(messages.OpponentMoves(seat, words))


def _announce_move(move: Move) -> messages.Garbage | messages.LastOneLeft:
    return messages.Garbage(move.rows) if isinstance(move, Attack) else messages.LastOneLeft()
