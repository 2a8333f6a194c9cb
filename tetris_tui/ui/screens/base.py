"""What every screen has: the player, a footer, help, a way back, and ways to other screens."""

from typing import TYPE_CHECKING

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.geometry import Size
from textual.layout import DockArrangeResult
from textual.screen import Screen
from textual.widgets import Static

from tetris_tui.play.player import Player
from tetris_tui.settings.key_support import KeySupport
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import Destination, ToMenu
from tetris_tui.ui.keymap import key_label, key_support_in
from tetris_tui.ui.messages import Go, Navigate, Open
from tetris_tui.ui.widgets.footer import KeyFooter, for_the_footer
from tetris_tui.ui.widgets.too_small import TooSmall

if TYPE_CHECKING:
    from tetris_tui.play.session import Session

HELP = Binding("question_mark,f1", "help", "help")
BACK = Binding("escape,q", "back", "back")


class BaseScreen(Screen[None], inherit_bindings=False):
    """The base of every screen. A subclass yields its widgets from `content`."""

    BLANK = True

    app = getters.app(TerminalApp)

    heading = ""
    topic = ""
    """The name of the screen's page in the help."""
    smallest = sizes.WHOLE
    """The smallest window that the screen fits in."""
    repeats_keys = True
    """Whether the system's repeats of a held arrow key count as presses."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player

    def content(self) -> ComposeResult:
        """Yield the widgets that go between the heading and the footer."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        if self.heading:
            yield Static(self.heading, id="heading", markup=False)
        yield from self.content()
        yield KeyFooter()
        self._too_small = TooSmall(self.smallest)
        yield self._too_small

    def arrange(self, size: Size, _optimal: bool = False) -> DockArrangeResult:
        return super().arrange(sizes.at_least(size, self.smallest))

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return for_the_footer(self.app, super().active_bindings)

    @property
    def key_support(self) -> KeySupport:
        return key_support_in(self.app)

    @property
    def active_session(self) -> "Session | None":
        """The session that the keys for moves go to at this moment, if there is one."""
        return None

    @property
    def expects_moves(self) -> bool:
        """Whether the keys that come are likely to be meant for a piece."""
        return self.active_session is not None

    @property
    def is_too_small(self) -> bool:
        return not sizes.holds(self.app.size, self.smallest)

    @property
    def ways_back(self) -> list[str]:
        """The keys that still work in a window too small for this screen, but not for all."""
        if not self.is_too_small or not sizes.holds(self.app.size, sizes.SOLO):
            return []
        return [
            key
            for key, active in self.active_bindings.items()
            if active.binding.action in ("back", "back_down")
        ]

    def take_as_text(self, key: events.Key, *, is_move: bool) -> bool:
        """Take a key before any binding sees it, and return whether it was taken."""
        return False

    def interrupt(self) -> None:
        """Pause whatever is running, because the player cannot see the screen."""

    def navigate(self, request: Navigate) -> None:
        """Ask the App for a change of screen, on behalf of this screen."""
        request.origin = self
        self.post_message(request)

    def go(self, destination: Destination) -> None:
        """Leave every screen for this one."""
        self.navigate(Go(destination))

    def open(self, destination: Destination) -> None:
        """Show a screen over this one."""
        self.navigate(Open(destination))

    def on_resize(self) -> None:
        keys = self.ways_back
        self._too_small.fit(key_label(keys[0]) if keys else "")
        if self.is_too_small:
            self.interrupt()
        self.refresh_bindings()

    def on_screen_resume(self) -> None:
        self.refresh_bindings()

    async def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:  # Textual's default screen is at the bottom
            self.app.pop_screen()
        else:
            self.go(ToMenu())

    def action_help(self) -> None:
        from tetris_tui.ui.dialogs.help import HelpDialog

        self.app.push_screen(HelpDialog.about(self.topic, self.active_bindings))
