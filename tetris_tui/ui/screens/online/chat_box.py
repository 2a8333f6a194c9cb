"""The chat of the lobby or of a room, and a line to type in."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input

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

    def on_input_changed(self) -> None:
        self._keep_draft()

    def on_unmount(self) -> None:
        self._keep_draft()

    def _keep_draft(self) -> None:
        self._client.draft.edit(self._field.value, self._player.time_source())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._field.value = ""
        send_line(self._client, event.value)


def send_line(client: LobbyClient, text: str) -> None:
    """Send a typed line, which is either chat or `/mute NAME`."""
    if text.lower().startswith(_MUTE_COMMAND):
        client.send(commands.Mute(text[len(_MUTE_COMMAND) :]))
    else:
        client.send(commands.Say(text))
