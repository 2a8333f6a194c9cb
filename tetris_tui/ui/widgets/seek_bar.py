"""The replay viewer's controls: its state, and a bar that can be clicked and dragged."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.reactive import var
from textual.widgets import ProgressBar

from tetris_tui.ui.widgets.readout import Readout

_STEPS = 128


class SeekBar(ProgressBar):
    """A bar that shows how much of a replay has been played, as a `share` from 0 to 1."""

    share = var(0.0, init=False)

    @dataclass
    class Clicked(Message):
        """The player wants to go to this share of the replay."""

        share: float

    def __init__(self) -> None:
        super().__init__(_STEPS, show_percentage=False, show_eta=False)

    def watch_share(self, share: float) -> None:
        self.progress = round(share * _STEPS)  # so that most frames leave the bar alone

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._seek(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._seek(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _seek(self, event: events.MouseEvent) -> None:
        share = (event.screen_x - self.region.x) / max(1, self.region.width - 1)
        self.post_message(self.Clicked(max(0, min(1, share))))


class PlaybackControls(VerticalGroup):
    """A replay's state, its length and its bar. Given only one row, they stand side by side."""

    def __init__(self) -> None:
        super().__init__()
        self.state = Readout()
        self.length = Readout()
        self.bar = SeekBar()

    def compose(self) -> ComposeResult:
        yield from (self.state, self.length, self.bar)

    def on_resize(self) -> None:
        self.set_class(self.size.height == 1, "one-row")
