"""A fumen link: copied to the clipboard, and shown as a hyperlink."""

from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import Button, Static

from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen import games
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.play.player import Player
from tetris_tui.terminal.ansi import MAX_LINK
from tetris_tui.ui.dialogs.base import CLOSE, Dialog
from tetris_tui.ui.messages import ShowNotice

_ABOUT = "A fumen is a board, or a whole game, as a link that other Tetris tools open."


async def share(app: App[Any], player: Player, subject: Game | AnyReplay) -> None:
    """Show the fumen link of a position or of a whole replay, or say why it has none."""

    def make_link() -> str:
        if isinstance(subject, Game):
            return fumen.link(games.pages_of_game(subject))
        return fumen.link(games.pages_of_replay(subject))

    try:
        app.push_screen(LinkDialog(await player.background.run(make_link)))
    except ValueError as error:
        app.post_message(ShowNotice(str(error)))


class LinkDialog(Dialog[None]):
    """Shows the start of a link, and copies all of it."""

    AUTO_FOCUS = "#close"
    BINDINGS = [
        Binding("c", "copy", "copy again"),
        Binding("a", "show_all", "show all of it"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        CLOSE,
    ]

    def __init__(self, link: str) -> None:
        super().__init__("Fumen link")
        self._link = link

    def content(self) -> ComposeResult:
        can_link = len(self._link) <= MAX_LINK
        style = Style(link=self._link, underline=True) if can_link else Style()
        too_long = "" if can_link else " It is too long to be a hyperlink."
        yield Static(_ABOUT, classes="lead")
        yield Static(Content(self._link[:MAX_LINK]).stylize(style), id="link")
        yield Static(f"All of it is on the clipboard, if your terminal allows that.{too_long}")
        with HorizontalGroup(classes="buttons"):
            yield Button("Copy again", action="screen.copy", compact=True)
            yield Button("Show all of it", action="screen.show_all", compact=True)
            yield Button("Close", id="close", action="screen.back", compact=True)

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._link)

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "link":
            self.action_copy()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.post_message(ShowNotice("Copied."))

    def action_show_all(self) -> None:
        self.app.push_screen(WholeLink(self._link))


class WholeLink(Dialog[None]):
    """A link with nothing beside it, to select where a terminal has no links and no clipboard."""

    BINDINGS = [CLOSE]

    def __init__(self, link: str) -> None:
        super().__init__("")
        self._link = link

    def content(self) -> ComposeResult:
        yield Static("Hold Shift and drag to select. The line breaks do no harm.", classes="lead")
        yield VerticalScroll(Static(self._link, markup=False))
