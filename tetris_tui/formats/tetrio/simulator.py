"""TETR.IO's timing, frame by frame: when a piece shifts, falls and locks."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from tetris_tui.engine.actions import SECOND, Action
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.ruleset import FRAMES
from tetris_tui.formats.externally_timed import ExternallyTimedGame
from tetris_tui.formats.imported import Simulation
from tetris_tui.formats.tetrio import chance
from tetris_tui.formats.tetrio.claims import RecordedFigures, TetrioCounters
from tetris_tui.formats.tetrio.events import (
    EndEvent,
    Event,
    GarbageConfirmed,
    GarbageEvent,
    KeyEvent,
)
from tetris_tui.formats.tetrio.network import Network
from tetris_tui.formats.tetrio.options import TetrioOptions
from tetris_tui.formats.tetrio.shifting import Shifter
from tetris_tui.formats.work_limit import FRAME, KEY, WorkLimit

_SHIFTS = {"moveLeft": (-1, Action.PRESS_LEFT), "moveRight": (1, Action.PRESS_RIGHT)}
_TURNS = {
    "rotateCW": (1, Action.ROTATE),
    "rotateCCW": (-1, Action.ROTATE_CCW),
    "rotate180": (2, Action.ROTATE_180),
}
_INSTANT_SDF = 41
_SAFE_CALLS = 7
"""For how many falls a hard drop is ignored after a piece has locked by itself."""
_FREE_TURNS = 15
"""More than the lock resets by so many, and a piece is made to fall faster."""
_FRAME = SECOND // 60 - 1
"""Rounded down, so that nothing in a frame has the time of the next."""
_LONG_WAIT = 600
"""In frames. Shorter waits between two events are not worth trying to skip."""


def start(settings: TetrioOptions) -> Game:
    return _Simulator(settings, WorkLimit(), keeps_steps=True).puppet.steps[0].game


def run(
    settings: TetrioOptions,
    events: list[Event],
    outcome: Outcome,
    claims: RecordedFigures,
    keeps_steps: bool,
    limit: WorkLimit | None = None,
) -> Simulation:
    simulator = _Simulator(settings, limit or WorkLimit(), keeps_steps=keeps_steps)
    puppet = simulator.puppet
    for event in events:
        simulator.reach(event.frame)
        if puppet.is_over:
            break
        simulator.take(event, finishes_the_frame=outcome is not Outcome.GOAL)
    simulator.deliver_garbage()
    puppet.finish(outcome)
    differences = claims.differences(puppet.game, simulator.records)
    return Simulation(puppet.game, puppet.steps, partial(_bags, settings), differences)


def _bags(settings: TetrioOptions) -> Iterator[str]:
    return chance.bags(settings.seed, avoids_szo=settings.avoids_szo)


class _Simulator:
    """A piece's depth is a fraction, counted down from the ceiling; its row is that, rounded up."""

    _depth: float
    _lowest: int
    _resets: int
    _turns: int

    def __init__(self, settings: TetrioOptions, limit: WorkLimit, *, keeps_steps: bool) -> None:
        bags = _bags(settings)
        self.puppet = ExternallyTimedGame(
            settings.rules, settings.goal, bags, keeps_steps=keeps_steps, level=settings.first_level
        )
        self.records = TetrioCounters()
        self._limit, self._keeps_steps = limit, keeps_steps
        self._settings, self._handling = settings, settings.handling
        self._shifter, self._network = Shifter(settings.handling), Network(settings)
        self._frame, self._subframe = 0, 0.0
        self._gravity = settings.gravity.start
        self._down: set[str] = set()
        self._safe = 0
        self._spawned()

    def reach(self, frame: int) -> None:
        ramp = self._settings.gravity
        while self._frame < frame and not self.puppet.is_over:
            if frame - self._frame > _LONG_WAIT and self._frame % _LONG_WAIT == 0:
                self._skip_still_frames(frame - self._frame - 1)
            self._limit.spend(FRAME)
            self._pass_until(1)
            self._frame, self._subframe = self._frame + 1, 0
            if self._frame > ramp.frames:
                self._gravity += ramp.a_second / 60
        self._set_clock()

    def take(self, event: Event, *, finishes_the_frame: bool) -> None:
        puppet = self.puppet
        self._limit.spend(KEY)
        match event:
            case KeyEvent():
                if event.subframe > self._subframe:
                    self._pass_until(event.subframe)
                if not puppet.is_over:
                    self._press(event) if event.is_down else self._release(event.key)
            case GarbageEvent():
                self._network.receive(event)
            case GarbageConfirmed():
                self._network.confirm(event)
            case EndEvent() if finishes_the_frame:
                self._pass_until(1)
        if self._keeps_steps:
            self.deliver_garbage()
        puppet.show()

    def deliver_garbage(self) -> None:
        self.puppet.game = self._network.deliver(self.puppet.game)

    # Keys

    def _press(self, event: KeyEvent) -> None:
        key, settings = event.key, self._settings
        self._down.add(key)
        if key in _SHIFTS:
            direction, cause = _SHIFTS[key]
            self._shifter.press(direction, is_hoisted=event.is_hoisted)
            self._shift(direction)
            self.puppet.show(cause)
        elif key in _TURNS and (settings.has_half_turns or key != "rotate180"):
            quarters, cause = _TURNS[key]
            self._turn(quarters)
            self.puppet.show(cause)
        elif key == "softDrop":
            self.puppet.show(Action.PRESS_DOWN)
        elif key == "hardDrop" and settings.has_hard_drop and not self._safe:
            self._lock(self.puppet.hard_drop)
        elif key == "hold":
            self._hold()

    def _release(self, key: str) -> None:
        self._down.discard(key)
        if key in _SHIFTS:
            self._shifter.release(_SHIFTS[key][0])

    def _shift(self, direction: int) -> bool:
        moved = self.puppet.shift(direction)
        self._shifter.is_at_wall = not moved
        if moved:
            self._limit.spend(FRAME)
            self._count_a_reset()
            self._sink_at_20g()
        return moved

    def _turn(self, quarters: int) -> None:
        height = self.puppet.piece.y
        if turn := self.puppet.turn(quarters):
            if turn.kick:
                is_restless = self._turns > self._settings.lock_resets + _FREE_TURNS
                depth = self._depth if is_restless else math.floor(self._depth) + 0.1
                self._depth = depth + height - self.puppet.piece.y
            self._turns += 1
            self._count_a_reset()
            self._shifter.cut()

    def _count_a_reset(self) -> None:
        self._resets += 1
        if self._resets < self._settings.lock_resets:
            self._lock_timer = 0.0

    def _hold(self) -> None:
        if self._settings.has_hold and self.puppet.hold():
            self.records.count_hold(self.puppet.game)
            self._spawned()

    # Time

    def _set_clock(self) -> None:
        self.puppet.now = FRAMES.time_of(self._frame) + int(self._subframe * _FRAME)

    def _skip_still_frames(self, frames: int) -> None:
        """Jump over up to so many frames, if the piece only floats or waits to lock in them."""
        settings, ramp = self._settings, self._settings.gravity
        is_forced = self._resets >= settings.lock_resets and self.puppet.is_resting
        is_restless = self._turns > settings.lock_resets + _FREE_TURNS
        is_steered = self._shifter.direction or "softDrop" in self._down
        if is_forced or is_restless or is_steered or self._safe or self._subframe:
            return
        if self._gravity > 0 and self.puppet.is_resting:
            frames = max(0, min(frames, int(settings.lock_frames - self._lock_timer) - 1))
            self._lock_timer += frames
        elif self._gravity > 0:
            return
        elif ramp.a_second:
            frames = max(0, min(frames, ramp.frames - self._frame))
        ramped = max(0, self._frame + frames - max(self._frame, ramp.frames))
        self._gravity += ramped * ramp.a_second / 60
        self._frame += frames

    def _pass_until(self, subframe: float) -> None:
        frames, self._subframe = subframe - self._subframe, subframe
        self._set_clock()
        if direction := self._shifter.direction:
            for _ in range(self._shifter.shifts_in(frames)):
                if not self._shift(direction):
                    break
        self._fall(frames)
        self.puppet.show()

    def _fall(self, frames: float) -> None:
        settings, sdf, is_soft = self._settings, self._handling.sdf, "softDrop" in self._down
        self._safe = max(0, self._safe - 1)
        distance = self._gravity * frames
        if is_soft:
            distance = 400 * frames if sdf == _INSTANT_SDF else max(distance * sdf, 0.05 * sdf)
        if (restless := self._turns - settings.lock_resets - _FREE_TURNS) > 0:
            distance += 0.5 * frames * restless
        must_lock = self._resets >= settings.lock_resets and self.puppet.is_resting
        if must_lock or not self._sink(distance, points_a_row=is_soft):
            self._lock_timer += frames
            if self._lock_timer > settings.lock_frames or self._resets >= settings.lock_resets:
                self._safe = _SAFE_CALLS * self._handling.safelock
                self._lock(partial(self.puppet.lock, by_itself=True))

    def _sink(self, distance: float, points_a_row: int = 0) -> bool:
        """Whether it got all the way."""
        puppet = self.puppet
        while distance > 0:
            if puppet.is_resting:
                return False
            self._limit.spend(FRAME)
            depth = round(self._depth + min(1, distance), 6)
            depth += 0.000001 * (depth % 1 == 0)
            puppet.lower(math.ceil(depth) > math.ceil(self._depth), points_a_row)
            if depth > self._lowest:
                self._lowest, self._resets, self._turns = math.ceil(depth), 0, 0
            self._depth, distance = depth, distance - 1
        return True

    def _sink_at_20g(self) -> None:
        height, sdf = self._settings.rules.visible_height, self._handling.sdf
        is_soft = self._handling.may20g and "softDrop" in self._down
        if is_soft and (sdf == _INSTANT_SDF or self._gravity * sdf > height):
            self._sink(math.inf, points_a_row=1)
        elif self._gravity > height and self._settings.gravity_may_20g:
            self._sink(math.inf)

    # From piece to piece

    def _lock(self, lock: Callable[[], None]) -> None:
        self.deliver_garbage()
        before = self.puppet.game
        self._limit.spend_on_piece(before)
        lock()
        self.puppet.game = self._network.locked(before, self.puppet.game)
        self.records.count_lock(self.puppet.game)
        self._spawned()

    def _spawned(self) -> None:
        puppet, settings = self.puppet, self._settings
        if puppet.is_over:
            return None
        self._lowest = settings.rules.height - 1 - puppet.piece.y
        self._depth = self._lowest - 0.04
        self._lock_timer, self._resets, self._turns = 0.0, 0, 0
        if settings.levels:
            self._gravity = settings.levels.gravity(puppet.game.level)
        self._shifter.cut()
        self._shifter.is_at_wall = False
        can_hold = settings.has_hold and not puppet.game.hold_used
        if self._handling.ihs == "hold" and "hold" in self._down and can_hold:
            return self._hold()
        quarters = sum(_TURNS[key][0] for key in self._down if key in _TURNS) % 4
        if self._handling.irs == "hold" and quarters:
            self._turn(-1 if quarters == 3 else quarters)
        return self._sink_at_20g()
