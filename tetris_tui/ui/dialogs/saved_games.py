"""Choosing one of several saved games."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from tetris_tui.storage.saves import SavedGame
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.text.wording import saved_game_text
from tetris_tui.ui.widgets.choice_list import ChoiceList


class SavedGamesDialog(Dialog[tuple[SavedGame, bool]]):
    """A list of saved games. Its result is a game, and whether to continue it or set it aside."""

    BINDINGS = [Binding("delete,backspace", "set_aside", "set aside"), CANCEL]

    def __init__(self, saved: Sequence[SavedGame]) -> None:
        super().__init__("Saved games")
        self._saved = saved
        self._list = ChoiceList(*map(saved_game_text, saved))

    def content(self) -> ComposeResult:
        yield self._list

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss((self._saved[event.option_index], True))

    def action_set_aside(self) -> None:
        self.dismiss((self._saved[self._list.highlighted or 0], False))
