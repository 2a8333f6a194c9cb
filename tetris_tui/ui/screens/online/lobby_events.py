"""The lobby's views, as Textual messages."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message
from textual.screen import Screen

from tetris_tui.online.client import LobbyClient
from tetris_tui.online.views import Refused, View


@dataclass
class LobbyEvent(Message, bubble=False):
    view: View

    def can_replace(self, message: Message) -> bool:
        """Of a run of views of one kind, only the last needs showing."""
        is_alike = isinstance(message, LobbyEvent) and type(message.view) is type(self.view)
        return is_alike and not isinstance(self.view, Refused)


def listen(screen: Screen[None], client: LobbyClient) -> Callable[[], None]:
    """Returns the function that stops it."""

    def hear(view: View) -> None:
        screen.post_message(LobbyEvent(view))

    client.listeners.add(hear)
    return lambda: client.listeners.discard(hear)
