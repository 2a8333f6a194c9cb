"""The chat line that was being typed when a match started, shown over the match's footer."""

from textual import events
from textual.message import Message

from tetris_tui.online.client import OnlinePlayer
from tetris_tui.ui.drawing.lines import Line, padded_to, width_of
from tetris_tui.ui.screens.online.chat_box import send_line
from tetris_tui.ui.widgets.canvas import Canvas

_PROMPT = " Chat: "
_KEYS = "Enter sends, Esc keeps it for later "


class DraftLine(Canvas):
    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__()
        self._player, self._draft = player, player.lobby.draft
        self.display = bool(self._draft.text)

    def draw(self) -> list[Line]:
        room = max(1, self.columns - len(_PROMPT) - len(_KEYS) - 2)
        text = self._draft.text
        while width_of(((text, "text"),)) > room:
            text = text[1:]
        typed = (_PROMPT, "accent"), (text, "text"), ("_", "accent")
        return [(*padded_to(typed, max(0, self.columns - len(_KEYS))), (_KEYS, "dim"))]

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
            is_taken = draft.offer(self._edited_by(key), pressed_at, is_move=is_move)
        self.display = draft.is_open and bool(draft.text)
        self.show_changes()
        return is_taken

    def _edited_by(self, key: events.Key) -> str | None:
        if key.key == "backspace":
            return self._draft.text[:-1]
        return self._draft.text + key.character if key.is_printable and key.character else None
