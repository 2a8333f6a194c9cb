"""Choosing one of the positions that were saved by name."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.ui.dialogs.base import CANCEL, Dialog
from tetris_tui.ui.dialogs.confirm import Confirm
from tetris_tui.ui.widgets.choice_list import ChoiceList


class PositionsDialog(Dialog[str]):
    """A list of saved positions. Its result is the name of the one that was chosen."""

    BINDINGS = [Binding("delete,backspace", "delete", "delete"), CANCEL]

    def __init__(self, names: list[str], storage: PlayerStorage) -> None:
        super().__init__("Saved positions")
        self._names = names
        self._storage = storage
        self._list = ChoiceList(*names)

    def content(self) -> ComposeResult:
        yield self._list

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._names[event.option_index])

    def action_delete(self) -> None:
        name = self._names[self._list.highlighted or 0]
        self.app.push_screen(Confirm("Delete this position?", name, "delete it"), self._delete)

    def _delete(self, is_sure: bool | None) -> None:
        if is_sure:
            index = self._list.highlighted or 0
            self._storage.positions.delete(self._names.pop(index))
            self._list.remove_option_at_index(index)
            if not self._names:
                self.call_later(self.action_back)
