"""The chat line that was being typed when a match started, shown over the match's footer."""

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Label

from tetris_tui.online.client import OnlinePlayer
from tetris_tui.ui.screens.online.chat_box import send_line


class TypedText(Widget):
    """The end of a line that is being typed, and a cursor."""

    text = reactive("")

    def render(self) -> Content:
        text = self.text
        while text and cell_len(text) >= self.size.width:
            text = text[1:]
        return Content.assemble(text, ("_", "bold $accent"))


class DraftLine(HorizontalGroup):
    """The unsent line, with the keys that send it or put it away."""

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__()
        self._player = player
        self._draft = player.lobby.draft
        self._typed = TypedText()
        self._typed.text = self._draft.text
        self.display = bool(self._draft.text)

    def compose(self) -> ComposeResult:
        yield Label("Chat:", classes="title")
        yield self._typed
        yield Label("Enter sends, Esc keeps it for later", classes="lead")

    def take(self, key: events.Key, *, is_move: bool) -> bool:
        """Give the key to the line if it was meant for it, and return whether it was."""
        draft = self._draft
        if not draft.is_open:
            return False
        if key.key in ("enter", "escape") and not is_move:
            if key.key == "enter" and draft.text:
                send_line(self._player.lobby, draft.text)
                draft.text = ""
            draft.close()
            is_taken = True
        else:
            # A key may have waited while the screen was built. That is no pause in the typing.
            pressed_at = self._player.time_source() - (Message().time - key.time)
            is_taken = draft.offer(self._text_after(key), pressed_at, is_move=is_move)
        self.display = draft.is_open and bool(draft.text)
        self._typed.text = draft.text
        return is_taken

    def _text_after(self, key: events.Key) -> str | None:
        """Return the line as this key would leave it, or None if the key types nothing."""
        if key.key == "backspace":
            return self._draft.text[:-1]
        if key.is_printable and key.character:
            return self._draft.text + key.character
        return None
