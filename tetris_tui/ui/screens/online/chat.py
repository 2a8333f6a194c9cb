"""The chat of the lobby or of a room, and the line that is still being typed as a match starts."""

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input, Label

from tetris_tui.formats.text import NON_JOINER
from tetris_tui.online import commands
from tetris_tui.online.client import LobbyClient, OnlinePlayer
from tetris_tui.online.views import MAX_CHAT_LENGTH, ChatLine
from tetris_tui.ui.widgets.fields import TextField

TALK = Binding("t", "talk", "talk")

_MUTE_COMMAND = "/mute "


class ChatLog(Widget):
    """The latest lines of the chat, as many as fit."""

    BORDER_TITLE = "Chat"

    messages: reactive[tuple[ChatLine, ...] | None] = reactive(())
    """The messages, oldest first, or None if the host has turned chat off."""

    def render(self) -> Content:
        if self.messages is None:
            return Content.styled("The host has turned chat off.", "$dim")
        width, height = self.size
        lines = []
        for message in self.messages[-height:]:
            text = Content.assemble((message.name, "bold $accent"), f": {message.text}")
            first, *rest = text.wrap(max(2, width - 1))
            # Further lines are indented, so that none can pass for somebody else's.
            lines += [first, *(line.pad_left(1) for line in rest)]
        return Content("\n").join(lines[-height:])


class ChatBox(Vertical):
    """A chat log above a field to type in. An unsent line outlives the screen."""

    BINDINGS = [Binding("escape", "app.focus_next", "stop typing")]

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__()
        self._player = player
        self._client = player.lobby
        self._chat_log = ChatLog()
        self._field = TextField(self._client.draft.text, limit=MAX_CHAT_LENGTH)
        self._field.placeholder = "T to talk, or /mute NAME"

    def compose(self) -> ComposeResult:
        yield self._chat_log
        yield self._field

    def show(self, messages: tuple[ChatLine, ...] | None) -> None:
        self._chat_log.messages = messages
        is_chat_on = messages is not None
        if self._field.display != is_chat_on:
            self._field.display = is_chat_on

    def start_typing(self) -> None:
        self._field.focus()

    def hand_over_to_match(self) -> None:
        """Let a player who is at the chat's field finish their line while the match starts."""
        if self.screen.is_active and self.screen.focused is self._field:
            self._client.draft.open()
        else:
            self._client.draft.close()

    def on_key(self, key: events.Key) -> None:
        if key.character == NON_JOINER:  # the field takes only printable keys by itself
            self._field.insert_text_at_cursor(NON_JOINER)

    def on_input_changed(self) -> None:
        self._keep_draft()

    def on_unmount(self) -> None:
        self._keep_draft()

    def _keep_draft(self) -> None:
        self._client.draft.edit(self._field.value, self._player.time_source())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._field.value = ""
        send_line(self._client, event.value)


class TypedText(Widget):
    """The end of a line that is being typed, and a cursor."""

    text = reactive("")

    def render(self) -> Content:
        text = self.text
        while text and cell_len(text) >= self.size.width:
            text = text[1:]
        return Content.assemble(text, ("_", "bold $accent"))


class DraftLine(HorizontalGroup):
    """The unsent line over a match's footer, with the keys that send it or put it away."""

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
        if key.character and (key.is_printable or key.character == NON_JOINER):
            return self._draft.text + key.character
        return None


def send_line(client: LobbyClient, text: str) -> None:
    """Send a typed line, which is either chat or `/mute NAME`."""
    if text.lower().startswith(_MUTE_COMMAND):
        client.send(commands.Mute(text[len(_MUTE_COMMAND) :]))
    else:
        client.send(commands.Say(text))
