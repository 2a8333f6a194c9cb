"""A joined player's sessions. They run here, and the server follows those that count."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.formats.replay.values import Replay
from tetris_tui.online import commands, views
from tetris_tui.online.joining.move_sender import MoveSender
from tetris_tui.online.joining.player import JoinedPlayer
from tetris_tui.online.protocol import messages
from tetris_tui.play.clock import Clock
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.messages import FromSeat, RoundOver, ToSeat
from tetris_tui.play.match.session import MatchSession
from tetris_tui.play.recording import Recording
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Session
from tetris_tui.play.sessions import new_session
from tetris_tui.play.solo import SoloSession
from tetris_tui.rules.modes import Kind
from tetris_tui.rules.options import as_text
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry, Standing

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition

_SILENT = "The link to the server is silent, so the game is paused."


async def new_joined_session(
    player: JoinedPlayer,
    config: GameConfig,
    so_far: Replay | None = None,
    save_id: int | None = None,
    fumen: "FumenPosition | None" = None,
) -> Session:
    """Return what `new_session` does, with the server told of it. Raises as that does."""
    if config.setup.played_as.kind is not Kind.SOLO:
        session = await new_session(player, config, so_far, save_id, fumen)
        session.listeners.append(_HomeAnnouncer(player, session).announce_once)
        return session
    if config.is_daily and not player.lobby.daily:
        # A saved one may be of an earlier day. Only the game after it needs the answer.
        player.lobby.send(commands.AskDaily())
    if so_far:
        run = await player.background.run(partial(player.new_run, config, so_far.tracks[0]))
        run.save_id = save_id
        return JoinedSoloSession(player, run, paused=True)
    return JoinedSoloSession(player, player.new_run(config), paused=False)


class _HomeAnnouncer:
    """Tells the server of a session that it does not follow, from its opening to its close."""

    def __init__(self, player: JoinedPlayer, session: Session) -> None:
        self._player = player
        self._session = session
        self._has_announced = False

    def announce_once(self) -> None:
        if not self._has_announced:
            self._has_announced = True
            send = self._player.server.send
            send(messages.PlayingAtHome(self._session.run.config.setup.mode))
            self._session.cleanup.callback(send, messages.PlayingAtHome(None))


class JoinedSoloSession(SoloSession):
    """A solo game. If it is ranked and new, it has the server's seed and goes on its boards."""

    player: JoinedPlayer

    def __init__(self, player: JoinedPlayer, run: GameRun, *, paused: bool) -> None:
        super().__init__(player, run, paused=paused)
        self._link = player.server
        self._sender: MoveSender | None = None
        """What sends the present run's moves, if the server follows it."""
        self._why_not_followed = ""

    def begin(self, run: GameRun, *, paused: bool = False) -> None:
        self._stop_sending()
        self._why_not_followed = self._why_not_to_follow(run, paused=paused)
        if self._why_not_followed:
            self._link.send(messages.PlayingAtHome(run.config.setup.mode))
        else:
            run = self._begin_on_server(run.config)
        super().begin(run, paused=paused)

    def _why_not_to_follow(self, run: GameRun, *, paused: bool) -> str:
        if run.config.why_unranked:
            return run.config.why_unranked
        if paused:
            return "it was continued"
        if self._link.is_frozen or self._link.ended.done():
            return "the link was silent"
        if not (self._link.seeds.unused or run.config.is_daily):
            return "the server had no seed ready"
        return ""

    def _begin_on_server(self, config: GameConfig) -> GameRun:
        if not config.is_daily:
            seed = self._link.seeds.unused[-1]
            self._link.seeds.use(seed)
            config = replace(config, setup=replace(config.setup, seed=seed))
        run = self.player.new_run(config)
        setup = run.config.setup
        number = next(self.player.game_numbers)
        options = as_text(setup.options)
        self._link.send(
            messages.BeginGame(number, setup.mode, options, setup.seed, config.is_daily)
        )
        self._sender = MoveSender(self.player, number, run)
        self._link.game = self
        return run

    def _stop_sending(self) -> None:
        """Make the present run one of this machine's alone, with a clock that no link stops."""
        if self._sender:
            self._sender.close()
            self._sender = self._link.game = None
            was_running = self.run.clock.is_running
            self.run.clock = Clock(self.run.now, self.player.time_source)
            if was_running:
                self.run.clock.start()

    def on_move(self, before: Game, after: Game) -> None:
        if self._sender:
            self._sender.on_move(before, after)
        super().on_move(before, after)

    def on_pause_or_resume(self) -> None:
        if self._sender and self.is_paused and not self.game.is_over:
            self.run.was_paused = True  # even in the countdown, since the seed is known by then
            self._sender.send_stop()

    def resume(self) -> None:
        if self._sender and self._link.is_frozen:
            self.player.tell(_SILENT)
        else:
            super().resume()

    def restart(self) -> None:
        """Restart, unless that has been done so often that the next seed is still on its way."""
        if self._link.seeds.unused or not self._sender or self.run.config.is_daily:
            super().restart()

    def on_close(self) -> None:
        self._stop_sending()
        self._link.send(messages.PlayingAtHome(None))
        super().on_close()

    def entry_of(self, run: GameRun) -> GameEntry:
        entry = super().entry_of(run)
        return replace(entry, why_off_boards=entry.why_off_boards or self._why_not_followed)

    # For the link

    def send_moves(self) -> None:
        if self._sender:
            self._sender.send()

    def freeze(self) -> None:
        if not (self.is_paused or self.game.is_over):
            self.pause()
            self.player.tell(_SILENT)

    def thaw(self) -> None:
        self.player.tell("The link is back.")

    def on_refused(self, refusal: messages.GameRefused) -> None:
        """Play on at home, since only the server's copy of the game has ended."""
        if self._sender and self._sender.number == refusal.game:
            self._stop_sending()
            self._why_not_followed = refusal.reason
            self.player.tell(f"The server will not rank this game: {refusal.reason}.")


class JoinedRoomSession(MatchSession):
    """A seat in the match that has just started in the player's room."""

    can_pause = False
    player: JoinedPlayer

    def __init__(self, player: JoinedPlayer) -> None:
        """Raises `ValueError` if no match is waiting for the player."""
        self._feed = player.match_feed
        if self._feed.is_closed or self._feed.on_message or not self._feed.game_numbers:
            raise ValueError("That match is over.")
        config = GameConfig(Setup.of("versus"), views.IN_A_ROOM, "played in a room")
        super().__init__(player, config, self._feed.inbox)
        self._link = player.server

    def open(self) -> None:
        self.is_paused = self._link.is_frozen
        super().open()
        # Garbage must be among the moves before the next pong, so it cannot wait for a task.
        self._feed.on_message = self.read_inbox
        self._link.game = self

    def on_begin(self) -> None:
        self._sender = MoveSender(self.player, self._feed.game_numbers.popleft(), self.run)

    def send(self, message: FromSeat) -> None:
        """Send nothing: the server works out frames, attacks and results from the moves."""

    def on_move(self, before: Game, after: Game) -> None:
        self._sender.on_move(before, after)

    def receive(self, message: ToSeat) -> None:
        if isinstance(message, RoundOver):
            message = self._with_own_track(message)
        super().receive(message)

    def _with_own_track(self, over: RoundOver) -> RoundOver:
        """Return a round's end with the player's own game in it, and everybody's team."""
        seat = self.score.seat
        self.apply(Action.RESIGN)  # a game that is still going has been beaten to the goal
        tracks = list(over.tracks)
        tracks[seat] = self.run.track(self.score.names[seat], self.score.wins[seat])
        for number, team in enumerate(self._feed.teams):
            if track := tracks[number]:
                tracks[number] = replace(track, team=team)
        return replace(over, tracks=tuple(tracks))

    def keep_round(self, entry: GameEntry) -> Future[Standing | None] | None:
        """Keep the round at home too. With none placed, a server could fill the disk with them."""
        if entry.replay.result.pieces:
            self.player.storage.games.keep(entry)
        return None

    def resume(self) -> None:
        """Do nothing: only the link's return ends a freeze."""

    def on_close(self) -> None:
        """Give up and leave the room, unless the match has ended."""
        self._feed.is_closed = True
        if not (self.result or self.state.why_aborted):
            self.apply(Action.RESIGN)
            if self.score.winner is None:
                self.keep_round(self.entry_of(self.run))
            self._link.send(commands.LeaveRoom())
        self._sender.close()
        self._link.game = None

    # For the link

    def send_moves(self) -> None:
        self._sender.send()

    def freeze(self) -> None:
        was_running = self.run.clock.is_running
        self.stop()
        if was_running and not self.game.is_over:
            self._sender.send_stop()

    def thaw(self) -> None:
        super().resume()

    def on_refused(self, refusal: messages.GameRefused) -> None:
        """Lose the round where the server has ended it, which may be a few moves ago."""
        if refusal.game != self._sender.number or self.score.winner is not None:
            return
        self._sender.close()
        moves = self.run.recording.moves[: max(0, refusal.moves)]
        game = self.run.first_game
        for at, move in moves:
            game = reduce(game, move, at)
        game = reduce(game, Action.TICK, max(game.now, min(refusal.time, self.run.now)))
        self.run.rewind(game, Recording(moves))
        self.apply(Action.RESIGN)
        self.player.tell(f"The server ended your round: {refusal.reason}.")
