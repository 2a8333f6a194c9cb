"""A ProgressBar that can be clicked and dragged."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.reactive import var
from textual.widgets import ProgressBar

_STEPS = 64


class SeekBar(ProgressBar):
    """A bar that shows how much of a replay has been played, as a `share` from 0 to 1."""

    share = var(0.0, init=False)

    @dataclass
    class Sought(Message):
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
        self.post_message(self.Sought(max(0, min(1, share))))
