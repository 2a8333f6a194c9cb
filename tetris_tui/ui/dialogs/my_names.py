"""Asking which of the names in the imported games are the player's own."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static

from tetris_tui.coach.insights.season import find_my_side
from tetris_tui.rules.plural import plural
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.widgets.choice_list import ChoiceList

_ABOUT = "Choose your name. If you have several, tick each with Space, and then press Enter."


class MyNamesDialog(Dialog[list[str]]):
    """A list of names. Its result is those that the player says are theirs."""

    BINDINGS = [Binding("space", "tick", "tick"), CANCEL]

    def __init__(self, counted_names: Sequence[tuple[str, int]], me: Sequence[str]) -> None:
        """List each name with its number of games, and tick those that are in `me`."""
        super().__init__("Which player are you?")
        self._counted_names = counted_names
        self._ticked = [name for name, _ in counted_names if find_my_side([name], me) is not None]
        self._has_ticked = False
        self._list = ChoiceList(*(self._write_row(*counted) for counted in counted_names))

    def content(self) -> ComposeResult:
        yield Static(_ABOUT, classes="lead")
        yield self._list

    def _write_row(self, name: str, games: int) -> str:
        box = "[x]" if name in self._ticked else "[ ]"
        return f" {box} {name} ({plural(games, 'game')})"

    def action_tick(self) -> None:
        index = self._list.highlighted or 0
        name, games = self._counted_names[index]
        if name in self._ticked:
            self._ticked.remove(name)
        else:
            self._ticked.append(name)
        self._has_ticked = True
        self._list.replace_option_prompt_at_index(index, self._write_row(name, games))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name, _ = self._counted_names[event.option_index]
        keeps_the_ticks = name in self._ticked or (self._has_ticked and bool(self._ticked))
        self.dismiss(self._ticked if keeps_the_ticks else [name])
