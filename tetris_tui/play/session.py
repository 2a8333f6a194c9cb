"""A human at a game, with no interface: keys, pauses and ticks go in; a game and a status come out.

What differs between solo play, practice, the drill and a match is in the `Part`s that a session is
put together from.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any, TypeVar

from tetris_tui.engine.actions import MILLISECOND, Action
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due
from tetris_tui.play.clock import COUNTDOWN
from tetris_tui.play.controls import Controls, is_late_drop
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.status import Status
from tetris_tui.storage.records import GameEntry

P = TypeVar("P", bound="Part")


class Part:
    """One concern of a session. It overrides the moments that it cares about."""

    session: "Session"

    def opened(self) -> None:
        """The session has opened. One of its parts must `begin` a game now."""

    def begun(self) -> None:
        """A game has been put in play."""

    def moved(self, before: Game, after: Game) -> None:
        """The game has taken a step."""

    def ended(self) -> None:
        """The game is over."""

    def paused_or_resumed(self) -> None:
        """The clock has been stopped or started."""

    def shown(self) -> None:
        """The status has changed."""

    def closed(self) -> None:
        """The player has left. The clock is stopped."""


class Restarter(Part, ABC):
    """The part that answers the restart key, in a session that has one."""

    @property
    @abstractmethod
    def warning(self) -> str:
        """What a restart would cost, if the player should be asked first."""

    @abstractmethod
    def restart(self) -> None: ...


class Session:
    run: GameRun

    def __init__(self, player: Player, *parts: Part, can_pause: bool = True) -> None:
        self.player = player
        self.can_pause = can_pause
        self.status = Status()
        self.on_change: Callable[[], None] = lambda: None
        """Called when `game` or `status` may have changed."""
        self.on_game: Callable[[Game], None] = lambda game: None
        """Called before that, as soon as a move is made."""
        self.on_crash: Callable[[BaseException], object] = _raise
        self._parts = parts
        self._controls = Controls(player.time_source)
        self._tasks: set[asyncio.Task[None]] = set()
        for part in parts:
            part.session = self

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def countdown(self) -> int:
        """Where others play too, it is the same for all."""
        return self.player.settings.countdown_ms * MILLISECOND if self.can_pause else COUNTDOWN

    def part(self, kind: type[P]) -> P | None:
        return next((part for part in self._parts if isinstance(part, kind)), None)

    @property
    def restarter(self) -> Restarter | None:
        return next((part for part in self._parts if isinstance(part, Restarter)), None)

    def open(self) -> None:
        for part in self._parts:
            part.opened()

    def close(self) -> None:
        self.on_change, self.on_game = lambda: None, lambda game: None
        self._stop()
        for task in self._tasks:
            task.cancel()
        for part in self._parts:
            part.closed()

    # Keys and time

    def press(self, command: str, *, will_release: bool = False) -> None:
        action = self._controls.press(command, will_release=will_release)
        is_drop = action is Action.HARD_DROP
        if self.status.countdown or (is_drop and self._is_overdue):
            self.tick()  # the key has overtaken the timer
        is_void = self.status.is_frozen or (is_drop and is_late_drop(self.game, self.run.clock.now))
        if self._is_live and not is_void:
            self.run.apply(action)

    def hold(self, command: str, since: float) -> None:
        """That command's key has been down since then, whether or not its press came here."""
        if self._controls.hold(command, since):
            self.tick()

    def release(self, command: str | None) -> None:
        if self._controls.release(command):
            self.tick()

    def tick(self) -> None:
        """Bring the game up to the clock, and up to the keys that are held."""
        if self.run.clock.countdown != self.status.countdown:
            self._show_clock(self.status.is_paused)
        if self._is_live and not self.status.is_frozen:
            for move in list(self._controls.catch_up(self.game, self.player.settings.handling)):
                self.run.apply(move)
        if self._is_live:
            self.run.apply(Action.TICK)

    def next_tick(self, latest: int) -> int | None:
        """When `tick` is next due, but no later than that game time. None if time stands still."""
        if not self.run.clock.is_running:
            return None
        if self.status.countdown:
            return self.run.clock.end_of_count(self.status.countdown)
        due = next_due(self.game)
        return latest if due is None else min(due, latest)

    def pause(self) -> None:
        if self.can_pause and not self.status.is_paused:
            self._stop()
            self._set_paused(True)

    def resume(self) -> None:
        if not self.game.is_over:
            self.run.start(self.countdown)
        self._set_paused(False)
        self.tick()

    def substitute(self, game: Game) -> None:
        """Go on from a position that a program made. No replay leads there, so it is not kept."""
        self.run.is_replayable, self.run.save_id = False, None
        self.run.config = replace(self.run.config, why_unranked="a program set the position")
        self.run.rewind(game)
        if not self.status.is_paused and not game.is_over:
            self.run.clock.start()
        self.begin(self.run, paused=self.status.is_paused)

    # For the parts

    def begin(self, run: GameRun, *, paused: bool = False) -> None:
        self.run = run
        run.on_move, run.show = self._moved, self._show_game
        self._take_counts()
        for part in self._parts:
            part.begun()
        if not paused and not run.game.is_over:
            run.start(self.countdown)
        self._set_paused(paused)
        if run.game.is_over:  # a given board can leave no room for the first piece
            self._ended()
        self.tick()
        self.on_change()

    def show(self, **changes: Any) -> None:
        """Change these fields of the status."""
        if (status := self.status._replace(**changes)) != self.status:
            self.status = status
            self.on_change()
            for part in self._parts:
                part.shown()

    def entry(self, run: GameRun | None = None) -> GameEntry:
        """That game so far, or else the one in play, as this player's alone."""
        run = run or self.run
        return run.entry(run.track(self.player.name))

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run something until it is done or the session closes."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.on_crash(error)

    @property
    def _is_live(self) -> bool:
        return self.run.clock.is_running and not self.status.countdown

    @property
    def _is_overdue(self) -> bool:
        due = next_due(self.game)
        return due is not None and due <= self.run.clock.now

    def _stop(self) -> None:
        self._controls.release_all()
        self.tick()
        self.run.clock.stop()
        if self.run.clock.now > self.game.now:
            self.run.apply(Action.TICK)

    def _set_paused(self, is_paused: bool) -> None:
        self.run.was_paused |= is_paused and self.game.now > 0
        self._show_clock(is_paused)
        for part in self._parts:
            part.paused_or_resumed()

    def _show_clock(self, is_paused: bool) -> None:
        """Against the clock, the countdown after a pause would be free time to think."""
        countdown = self.run.clock.countdown
        is_race = self.run.config.setup.played_as.has_countdown
        is_hidden = is_paused or (is_race and countdown > 0 and self.game.now > 0)
        self.show(is_paused=is_paused, is_hidden=is_hidden, countdown=countdown)

    def _show_game(self, game: Game) -> None:
        self.on_game(game)

    def _take_counts(self) -> None:
        meter = self.run.meter
        self.status = self.status._replace(counts=meter.counts, recent=tuple(meter.recent))

    def _moved(self, before: Game, after: Game) -> None:
        if self.run.meter.counts is not self.status.counts:
            self._take_counts()
        self.on_change()
        for part in self._parts:
            part.moved(before, after)
        if after.is_over:
            self._ended()

    def _ended(self) -> None:
        for part in self._parts:
            part.ended()


def _raise(error: BaseException) -> None:
    raise error
