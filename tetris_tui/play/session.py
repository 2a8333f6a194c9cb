"""A human at a game, with no interface.

A session turns keys and the passing of time into actions, and records the games that `reduce`
makes of them. Each kind of game has a subclass, and `sessions.py` picks the one for a mode.
"""
# ruff: noqa: B027 (a subclass overrides only the hooks that it needs)

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from tetris_tui.engine.actions import MILLISECOND, Action, Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.formats.figures import Counts
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.play.controls import Controls, is_late_drop
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.status import GameResult, GameState, Status
from tetris_tui.storage.records import GameEntry

if TYPE_CHECKING:
    from tetris_tui.training.meter import Sample


class Session(ABC):
    """One sitting at a mode, which may hold several runs: restarts, rounds or tries."""

    run: GameRun
    """The run that is in play. There is one from the moment that the session is opened."""
    can_pause = True

    def __init__(self, player: Player, state: GameState) -> None:
        self.player = player
        self.state = state
        self.is_paused = False
        self.result: GameResult | None = None
        self.listeners: list[Callable[[], None]] = []
        """Each is called whenever `game` or `status` may have changed."""
        self.cleanup = ExitStack()
        """What is added here is run when the session closes."""
        self.on_crash: Callable[[BaseException], object] = _raise
        """Called with the error if one of the session's tasks fails."""
        self._countdown = 0
        self._counts = Counts()
        self._recent_pieces: tuple[Sample, ...] = ()
        self._controls = Controls(player.time_source)
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def status(self) -> Status:
        return Status(
            self.state,
            self.is_paused,
            self._is_hidden,
            self.game.is_over,
            self._countdown,
            self._counts,
            self._recent_pieces,
            self.result,
        )

    # What each kind of game adds

    @abstractmethod
    def open(self) -> None:
        """Put the first run in play, with `begin`."""

    @property
    def restart_warning(self) -> str:
        """What a restart would cost, if the player should be asked first."""
        return ""

    def restart(self) -> None:
        """Answer the restart key."""

    @property
    def is_frozen(self) -> bool:
        """Whether the keys are ignored although time goes on."""
        return False

    def on_begin(self) -> None:
        """React to a run that has been put in play."""

    def on_move(self, before: Game, after: Game) -> None:
        """React to a step of the game."""

    def on_game_over(self) -> None:
        """React to the end of the game."""

    def on_pause_or_resume(self) -> None:
        """React to the clock having been stopped or started."""

    def on_close(self) -> None:
        """Keep what is worth keeping. The player has left, and the clock is stopped."""

    # From keys and time to actions. Each action must be applied before the next is asked for.

    def actions_for_key(self, command: str, *, will_release: bool = False) -> Iterator[Move]:
        """Yield the action of a command's key, after any that the key has overtaken."""
        action = self._controls.press(command, will_release=will_release)
        is_drop = action is Action.HARD_DROP
        if self._countdown or (is_drop and self._is_tick_overdue):
            yield from self.actions_due()
        if is_drop and is_late_drop(self.game, self.run.clock.now):
            return
        if self._is_live and not self.is_frozen:
            yield action

    def actions_due(self) -> Iterator[Move]:
        """Yield the actions that bring the game up to the clock and the keys that are held."""
        if self.run.clock.countdown != self._countdown:
            self._countdown = self.run.clock.countdown
            self._notify()
        if self._is_live and not self.is_frozen:
            for move in self._controls.catch_up(self.game, self.player.settings.handling):
                if self._is_live:
                    yield move
        if self._is_live:
            yield Action.TICK

    def next_tick(self, latest: int) -> int | None:
        """Return the game time of the next tick, `latest` at most, or None if time stands still."""
        if not self.run.clock.is_running:
            return None
        if self._countdown:
            return self.run.clock.end_of_count(self._countdown)
        due = next_due(self.game)
        return latest if due is None else min(due, latest)

    def record(self, move: Move, at: int, after: Game) -> None:
        """Take the game that `reduce` has made of this move, and react to it."""
        before = self.game
        self.run.record(move, at, after)
        if self.run.meter.counts is not self._counts:
            self._read_meter()
        self._notify()
        self.on_move(before, after)
        if after.is_over:
            self.on_game_over()

    def apply(self, move: Move) -> None:
        """Make a move that does not come through the App, such as an opponent's attack."""
        if not self.game.is_over:
            at = self.run.now
            self.record(move, at, reduce(self.game, move, at))

    def press(self, command: str, *, will_release: bool = False) -> None:
        for action in self.actions_for_key(command, will_release=will_release):
            self.apply(action)

    def tick(self) -> None:
        for action in self.actions_due():
            self.apply(action)

    def hold(self, command: str, since: float) -> None:
        """Note that a command's key has been down since then, even if its press went elsewhere."""
        if self._controls.hold(command, since):
            self.tick()

    def release(self, command: str | None) -> None:
        if self._controls.release(command):
            self.tick()

    # Starting and stopping

    @property
    def countdown_length(self) -> int:
        """The player's own choice, except in a room, where it is the same for all."""
        return self.player.settings.countdown_ms * MILLISECOND if self.can_pause else COUNTDOWN

    def begin(self, run: GameRun, *, paused: bool = False) -> None:
        """Put a run in play."""
        self.run = run
        self._read_meter()
        self.on_begin()
        if not paused and not run.game.is_over:
            run.start(self.countdown_length)
        self._set_paused(paused)
        if run.game.is_over:  # a given board can leave no room for the first piece
            self.on_game_over()
        self.tick()

    def pause(self) -> None:
        if self.can_pause:
            self.stop()

    def stop(self) -> None:
        """Pause, even where the player may not."""
        if not self.is_paused:
            self._stop_clock()
            self._set_paused(True)

    def resume(self) -> None:
        if not self.game.is_over:
            self.run.start(self.countdown_length)
        self._set_paused(False)
        self.tick()

    def substitute(self, game: Game) -> None:
        """Go on from a position that a program made. No replay leads there, so it is not kept."""
        self.run.is_replayable = False
        self.run.save_id = None
        self.run.config = replace(self.run.config, why_unranked="a program set the position")
        self.run.rewind(game)
        if not self.is_paused and not game.is_over:
            self.run.clock.start()
        self.begin(self.run, paused=self.is_paused)

    def close(self) -> None:
        self._stop_clock()
        for task in self._tasks:
            task.cancel()
        with self.cleanup:
            self.on_close()

    # For the subclasses

    def set_state(self, state: GameState) -> None:
        if state != self.state:
            self.state = state
            self._notify()

    def finish(self, result: GameResult) -> None:
        """End the session with this result."""
        self.result = result
        self._notify()

    def entry_of(self, run: GameRun) -> GameEntry:
        """Return a run as a game of this player's alone, which can be kept or saved."""
        return run.entry(run.track(self.player.name))

    def start_task(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run a coroutine until it is done or the session closes."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_done)
        return task

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.on_crash(error)

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()

    @property
    def _is_live(self) -> bool:
        return self.run.clock.is_running and not self._countdown

    @property
    def _is_hidden(self) -> bool:
        # Against the clock, the countdown after a pause would be free time to think.
        is_resuming = self._countdown > 0 and self.game.now > 0
        return self.is_paused or (is_resuming and self.run.config.setup.played_as.has_countdown)

    @property
    def _is_tick_overdue(self) -> bool:
        due = next_due(self.game)
        return due is not None and due <= self.run.clock.now

    def _stop_clock(self) -> None:
        self._controls.release_all()
        self.tick()
        self.run.clock.stop()
        if self.run.clock.now > self.game.now:
            self.apply(Action.TICK)

    def _set_paused(self, is_paused: bool) -> None:
        if is_paused and self.game.now > 0:
            self.run.was_paused = True
        self.is_paused = is_paused
        self._countdown = self.run.clock.countdown
        self._notify()
        self.on_pause_or_resume()

    def _read_meter(self) -> None:
        self._counts = self.run.meter.counts
        self._recent_pieces = tuple(self.run.meter.recent)


def _raise(error: BaseException) -> None:
    raise error
