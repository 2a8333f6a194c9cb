"""TETR.IO's timing, frame by frame: when a piece shifts, falls and locks."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from tetris_tui.engine.actions import SECOND, Action
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.ruleset import FRAMES
from tetris_tui.formats.externally_timed import ExternallyTimedGame
from tetris_tui.formats.imported import OnLock, Simulation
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
_SAFE_FALLS = 7
"""A hard drop is ignored for this many steps of gravity after a piece has locked by itself."""
_FREE_TURNS = 15
"""A piece that turns this much more often than it has lock resets is made to fall faster."""
_FRAME_TIME = SECOND // 60 - 1
"""The length of a frame, rounded down so that nothing in it has the time of the next."""
_LONG_WAIT = 600
"""Waits between two events that take fewer frames than this are not worth trying to skip."""

# TETR.IO's own figures, in rows or in rows a frame.
_DEPTH_AFTER_A_KICK = 0.1
_SPAWN_OFFSET = 0.04
_INSTANT_SOFT_DROP = 400
_SLOWEST_SOFT_DROP = 0.05
_GRAVITY_AN_EXTRA_TURN = 0.5
_TINY_STEP = 0.000001


def start(options: TetrioOptions) -> Game:
    """Return the game as it is before the first event."""
    return _Simulator(options, WorkLimit(), keeps_steps=True).well.steps[0].game


def run(
    options: TetrioOptions,
    events: list[Event],
    outcome: Outcome,
    claims: RecordedFigures,
    keeps_steps: bool,
    limit: WorkLimit | None = None,
    on_lock: OnLock | None = None,
) -> Simulation:
    """Simulate all the events. Raise `ValueError` if that passes the limit."""
    simulator = _Simulator(options, limit or WorkLimit(), keeps_steps=keeps_steps)
    well = simulator.well
    well.on_lock = on_lock
    for event in events:
        simulator.reach(event.frame)
        if well.is_over:
            break
        simulator.handle(event, finishes_the_frame=outcome is not Outcome.GOAL)
    simulator.deliver_garbage()
    if outcome is Outcome.GOAL:
        well.now = max(well.now, claims.time)
    well.finish(outcome)
    differences = claims.differences(well.game, simulator.counters)
    return Simulation(well.game, well.steps, partial(_bags, options), differences)


def _bags(options: TetrioOptions) -> Iterator[str]:
    return chance.bags(options.seed, avoids_szo=options.avoids_szo)


class _Simulator:
    """One player's game, advanced frame by frame and event by event.

    A piece's depth is a fraction, counted down from the ceiling; its row is that, rounded up.
    """

    _depth: float
    _lowest: int
    _resets: int
    _turns: int
    _lock_timer: float

    def __init__(self, options: TetrioOptions, limit: WorkLimit, *, keeps_steps: bool) -> None:
        bags = _bags(options)
        self.well = ExternallyTimedGame(
            options.rules, options.goal, bags, keeps_steps=keeps_steps, level=options.first_level
        )
        self.counters = TetrioCounters()
        self._limit = limit
        self._keeps_steps = keeps_steps
        self._options = options
        self._handling = options.handling
        self._shifter = Shifter(options.handling)
        self._network = Network(options)
        self._frame = 0
        self._subframe = 0.0
        self._gravity = options.gravity.start
        self._keys_down: set[str] = set()
        self._safe_falls = 0
        self._start_piece()

    def reach(self, frame: int) -> None:
        """Let time pass until the start of a frame."""
        ramp = self._options.gravity
        while self._frame < frame and not self.well.is_over:
            if frame - self._frame > _LONG_WAIT and self._frame % _LONG_WAIT == 0:
                self._skip_still_frames(frame - self._frame - 1)
            self._limit.spend(FRAME)
            self._pass_until(1)
            self._frame += 1
            self._subframe = 0
            if self._frame > ramp.frames:
                self._gravity += ramp.a_second / 60
        self._set_clock()

    def handle(self, event: Event, *, finishes_the_frame: bool) -> None:
        """Carry out an event of the present frame."""
        well = self.well
        self._limit.spend(KEY)
        match event:
            case KeyEvent():
                if event.subframe > self._subframe:
                    self._pass_until(event.subframe)
                if not well.is_over:
                    if event.is_down:
                        self._press(event)
                    else:
                        self._release(event.key)
            case GarbageEvent():
                self._network.receive(event)
            case GarbageConfirmed():
                self._network.confirm(event)
            case EndEvent() if finishes_the_frame:
                self._pass_until(1)
        if self._keeps_steps:
            self.deliver_garbage()
        well.record_step()

    def deliver_garbage(self) -> None:
        self.well.game = self._network.deliver(self.well.game)

    # Keys

    def _press(self, event: KeyEvent) -> None:
        key = event.key
        options = self._options
        self._keys_down.add(key)
        if key in _SHIFTS:
            direction, cause = _SHIFTS[key]
            self._shifter.press(direction, is_hoisted=event.is_hoisted)
            self._shift(direction)
            self.well.record_step(cause)
        elif key in _TURNS and (options.has_half_turns or key != "rotate180"):
            quarters, cause = _TURNS[key]
            self._turn(quarters)
            self.well.record_step(cause)
        elif key == "softDrop":
            self.well.record_step(Action.PRESS_DOWN)
        elif key == "hardDrop" and options.has_hard_drop and not self._safe_falls:
            self._lock(self.well.hard_drop)
        elif key == "hold":
            self._hold()

    def _release(self, key: str) -> None:
        self._keys_down.discard(key)
        if key in _SHIFTS:
            self._shifter.release(_SHIFTS[key][0])

    def _shift(self, direction: int) -> bool:
        moved = self.well.shift(direction)
        self._shifter.is_at_wall = not moved
        if moved:
            self._limit.spend(FRAME)
            self._count_a_reset()
            self._sink_at_20g()
        return moved

    def _turn(self, quarters: int) -> None:
        height = self.well.piece.y
        if turn := self.well.turn(quarters):
            if turn.kick:
                is_restless = self._turns > self._options.lock_resets + _FREE_TURNS
                depth = (
                    self._depth if is_restless else math.floor(self._depth) + _DEPTH_AFTER_A_KICK
                )
                self._depth = depth + height - self.well.piece.y
            self._turns += 1
            self._count_a_reset()
            self._shifter.cut()

    def _count_a_reset(self) -> None:
        self._resets += 1
        if self._resets < self._options.lock_resets:
            self._lock_timer = 0.0

    def _hold(self) -> None:
        if self._options.has_hold and self.well.hold():
            self.counters.count_hold(self.well.game)
            self._start_piece()

    # Time

    def _set_clock(self) -> None:
        self.well.now = FRAMES.time_of(self._frame) + int(self._subframe * _FRAME_TIME)

    def _skip_still_frames(self, frames: int) -> None:
        """Jump over up to this many frames, if the piece only floats or waits to lock in them."""
        options = self._options
        ramp = options.gravity
        is_forced = self._resets >= options.lock_resets and self.well.is_resting
        is_restless = self._turns > options.lock_resets + _FREE_TURNS
        is_steered = self._shifter.direction or "softDrop" in self._keys_down
        if is_forced or is_restless or is_steered or self._safe_falls or self._subframe:
            return
        if self._gravity > 0 and self.well.is_resting:
            frames = max(0, min(frames, int(options.lock_frames - self._lock_timer) - 1))
            self._lock_timer += frames
        elif self._gravity > 0:
            return
        elif ramp.a_second:
            frames = max(0, min(frames, ramp.frames - self._frame))
        ramped = max(0, self._frame + frames - max(self._frame, ramp.frames))
        self._gravity += ramped * ramp.a_second / 60
        self._frame += frames

    def _pass_until(self, subframe: float) -> None:
        """Shift and fall until a fraction of the present frame has passed."""
        frames = subframe - self._subframe
        self._subframe = subframe
        self._set_clock()
        if direction := self._shifter.direction:
            for _ in range(self._shifter.advance(frames)):
                if not self._shift(direction):
                    break
        self._fall(frames)
        self.well.record_step()

    def _fall(self, frames: float) -> None:
        options = self._options
        sdf = self._handling.sdf
        is_soft = "softDrop" in self._keys_down
        self._safe_falls = max(0, self._safe_falls - 1)
        distance = self._gravity * frames
        if is_soft and sdf == _INSTANT_SDF:
            distance = _INSTANT_SOFT_DROP * frames
        elif is_soft:
            distance = max(distance * sdf, _SLOWEST_SOFT_DROP * sdf)
        extra_turns = self._turns - options.lock_resets - _FREE_TURNS
        if extra_turns > 0:
            distance += _GRAVITY_AN_EXTRA_TURN * frames * extra_turns
        must_lock = self._resets >= options.lock_resets and self.well.is_resting
        if must_lock or not self._sink(distance, points_a_row=1 if is_soft else 0):
            self._lock_timer += frames
            if self._lock_timer > options.lock_frames or self._resets >= options.lock_resets:
                self._safe_falls = _SAFE_FALLS if self._handling.safelock else 0
                self._lock(partial(self.well.lock, by_itself=True))

    def _sink(self, distance: float, points_a_row: int = 0) -> bool:
        """Move the piece down by a distance in rows, and tell whether it got all the way."""
        well = self.well
        while distance > 0:
            if well.is_resting:
                return False
            self._limit.spend(FRAME)
            depth = round(self._depth + min(1, distance), 6)
            if depth % 1 == 0:
                depth += _TINY_STEP
            if math.ceil(depth) > math.ceil(self._depth):
                well.lower(1, points_a_row)
            if depth > self._lowest:
                self._lowest = math.ceil(depth)
                self._resets = 0
                self._turns = 0
            self._depth = depth
            distance -= 1
        return True

    def _sink_at_20g(self) -> None:
        """Take the piece to the floor at once, if it falls more than a well's height a frame."""
        height = self._options.rules.visible_height
        sdf = self._handling.sdf
        is_soft = self._handling.may20g and "softDrop" in self._keys_down
        if is_soft and (sdf == _INSTANT_SDF or self._gravity * sdf > height):
            self._sink(math.inf, points_a_row=1)
        elif self._gravity > height and self._options.gravity_may_20g:
            self._sink(math.inf)

    # From piece to piece

    def _lock(self, lock: Callable[[], None]) -> None:
        self.deliver_garbage()
        before = self.well.game
        self._limit.spend_on_piece(before)
        lock()
        self.well.game = self._network.count_lock(before, self.well.game)
        self.counters.count_lock(self.well.game)
        self._start_piece()

    def _start_piece(self) -> None:
        """Reset the counters for a piece that has just spawned, and apply the keys held for it."""
        well = self.well
        options = self._options
        if well.is_over:
            return
        self._lowest = options.rules.height - 1 - well.piece.y
        self._depth = self._lowest - _SPAWN_OFFSET
        self._lock_timer = 0.0
        self._resets = 0
        self._turns = 0
        if options.levels:
            self._gravity = options.levels.gravity(well.game.level)
        self._shifter.cut()
        self._shifter.is_at_wall = False
        can_hold = options.has_hold and not well.game.hold_used
        if self._handling.ihs == "hold" and "hold" in self._keys_down and can_hold:
            self._hold()
            return
        quarters = sum(_TURNS[key][0] for key in self._keys_down if key in _TURNS) % 4
        if self._handling.irs == "hold" and quarters:
            self._turn(-1 if quarters == 3 else quarters)
        self._sink_at_20g()
