"""What every dialog has: a titled box, a footer, and Escape or a click outside to close it."""

from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Size
from textual.layout import DockArrangeResult
from textual.screen import ModalScreen

from tetris_tui.ui import sizes
from tetris_tui.ui.keymap import FOCUS
from tetris_tui.ui.widgets.footer import KeyFooter, for_the_footer
from tetris_tui.ui.widgets.too_small import TooSmall

T = TypeVar("T")

CANCEL = Binding("escape", "back", "cancel")
CLOSE = Binding("escape,q", "back", "close")


class Dialog(ModalScreen[T], inherit_bindings=False):
    """The base of every dialog. Its result is None if it is closed without an answer."""

    BINDINGS = [*FOCUS]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading
        self._too_small = TooSmall()

    def content(self) -> ComposeResult:
        """Yield the widgets inside the box."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="dialog") as box:
            box.border_title = Content(self._heading)
            yield from self.content()
        yield KeyFooter()
        yield self._too_small

    def arrange(self, size: Size, _optimal: bool = False) -> DockArrangeResult:
        return super().arrange(sizes.at_least(size, sizes.SOLO))

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return for_the_footer(self.app, super().active_bindings)

    def on_resize(self) -> None:
        self._too_small.fit()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_back()

    def action_back(self) -> None:
        self.dismiss(None)
