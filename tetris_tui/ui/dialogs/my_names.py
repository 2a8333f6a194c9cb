"""Asking which of the names in the imported games are the player's own."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, SelectionList, Static

from tetris_tui.coach.insights.season import find_my_side
from tetris_tui.rules.plural import plural
from tetris_tui.ui.dialogs.base import CANCEL, Dialog

_ABOUT = "Move to your name and press Enter. Space ticks and unticks, if you have several."


class MyNamesDialog(Dialog[list[str]]):
    """A list of names to tick. Its result is those that are ticked, or else the one pointed at."""

    BINDINGS = [Binding("enter", "accept", "that is me", priority=True), CANCEL]

    def __init__(self, counted_names: Sequence[tuple[str, int]], me: Sequence[str]) -> None:
        """Each name comes with the number of games that it is in."""
        super().__init__("Which player are you?")
        self._list = SelectionList[str](
            *(
                (
                    Content(f"{name} ({plural(games, 'game')})"),
                    name,
                    find_my_side([name], me) is not None,
                )
                for name, games in counted_names
            )
        )

    def content(self) -> ComposeResult:
        yield Static(_ABOUT, classes="lead")
        yield self._list
        with HorizontalGroup(classes="buttons"):
            yield Button("OK", action="screen.accept", compact=True)

    def action_accept(self) -> None:
        pointed_at = self._list.get_option_at_index(self._list.highlighted or 0)
        self.dismiss(self._list.selected or [pointed_at.value])
