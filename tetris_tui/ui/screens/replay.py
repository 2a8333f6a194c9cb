"""The replay viewer."""

from collections.abc import Sequence

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Outcome
from tetris_tui.formats.text import clock_text
from tetris_tui.play.frame import Frame
from tetris_tui.play.playback import Playback
from tetris_tui.play.status import Rival
from tetris_tui.play.terms import Terms
from tetris_tui.training.reviewing import is_reviewable
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, figure
from tetris_tui.ui.screens.page import BACK
from tetris_tui.ui.screens.well import WellScreen
from tetris_tui.ui.widgets.rivals import RivalsWidget

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SEEK = 5 * SECOND
_FRAME_SECONDS = 1 / 60


class ReplayScreen(WellScreen):
    BINDINGS = [
        fixed("space,p", "pause"),
        fixed("left", "seek(-1)"),
        fixed("right", "seek(1)"),
        fixed("comma", "step(-1)"),
        fixed("full_stop", "step(1)"),
        fixed("home", "jump(0)"),
        fixed("end", "jump(1)"),
        fixed("up,plus,equals_sign", "speed(1)"),
        fixed("down,minus", "speed(-1)"),
        fixed("t,enter", "take_over"),
        fixed("v", "review"),
        fixed("f", "copy_fumen(False)"),
        fixed("g", "copy_fumen(True)"),
        BACK,
    ]

    def __init__(self, playback: Playback) -> None:
        replay = playback.replay
        super().__init__(playback.at(0)[0], f"{replay.setup.mode.upper()} REPLAY")
        self._playback = playback
        self._is_modern = is_reviewable(replay)
        self._time = 0
        self._speed = _SPEEDS.index(1)
        self._last_frame: float | None = None
        if len(replay.tracks) > 1:
            self.rivals = RivalsWidget(self.game.rules)

    def on_mount(self) -> None:
        self._frames = self.set_interval(_FRAME_SECONDS, self._advance)
        self._play(True)
        self._show(0)

    def _play(self, is_playing: bool) -> None:
        self._last_frame = self.app.time_source() if is_playing else None
        self._frames.resume() if is_playing else self._frames.pause()

    def _advance(self) -> None:
        if self._last_frame is not None:
            then, self._last_frame = self._last_frame, self.app.time_source()
            self._show(
                self._time + round((self._last_frame - then) * _SPEEDS[self._speed] * SECOND)
            )

    def _show(self, time: int) -> None:
        self._time = max(0, min(self._playback.end, time))
        if self._time == self._playback.end:
            self._play(False)
        self.game, *others = self._playback.at(self._time)
        if isinstance(self.rivals, RivalsWidget):
            sides = zip(self._playback.replay.tracks[1:], others, strict=True)
            self.rivals.show([Rival(it.name, it.wins, Frame.of(0, game)) for it, game in sides])
        self.notes.redraw()

    def draw_notes(self, columns: int) -> Sequence[Line]:
        end = self._playback.end
        done = columns * self._time // end if end else columns
        state = (
            "PLAYING" if self._last_frame is not None else "END" if self._time == end else "PAUSED"
        )
        return [
            figure(state, f"{_SPEEDS[self._speed]:g}×".removeprefix("0"), columns),
            (("█" * done, "accent"), ("·" * (columns - done), "dim")),
            figure("LENGTH", clock_text(end), columns),
            (("F G", "strong"), (" fumen", "dim")) if self._is_modern else (),
        ]

    def hints(self) -> Sequence[Hint]:
        return [
            ("Space", "pause"),
            ("←→", "seek"),
            (",.", "piece"),
            ("↑↓", "speed"),
            ("T", "take over"),
            ("V" if self._is_modern else "", "review"),
            ("Q", "back"),
        ]

    def interrupt(self) -> None:
        self._play(False)
        self.notes.redraw()

    def on_screen_suspend(self) -> None:
        self._play(False)

    def action_pause(self) -> None:
        self._play(self._last_frame is None)
        self._show(0 if self._time == self._playback.end else self._time)

    def action_seek(self, direction: int) -> None:
        self._show(self._time + direction * _SEEK)

    def action_jump(self, share: int) -> None:
        self._show(share * self._playback.end)

    def action_step(self, direction: int) -> None:
        self._play(False)
        step = self._playback.next_piece if direction > 0 else self._playback.previous_piece
        self._show(step(self._time))

    def action_speed(self, step: int) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + step))
        self.notes.redraw()

    async def action_take_over(self) -> None:
        _, *others = games = self._playback.at(self._time)
        is_decided = any(it.outcome is Outcome.GOAL for it in games)
        if self.game.is_over or is_decided or (others and all(it.is_over for it in others)):
            return self.app.tell("The game is over here. Go back a little to take over.")
        so_far = self._playback.until(self._time)
        return await launch.play(self.app, Terms.taking_over(so_far.setup), so_far)

    async def action_review(self) -> None:
        await launch.review(self.app, self._playback.replay)

    async def action_copy_fumen(self, whole: bool) -> None:
        from tetris_tui.ui.screens.link import share

        await share(self.app, self._playback.replay if whole else self.game)
