"""The lobby's views, as Textual messages."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass

from textual.message import Message
from textual.screen import Screen

from tetris_tui.online.client import LobbyClient
from tetris_tui.online.views import Refused, View


@dataclass
class LobbyEvent(Message, bubble=False):
    """A view has come from the lobby."""

    view: View

    def can_replace(self, message: Message) -> bool:
        """Skip all but the last of several views of one type. Every refusal is shown."""
        is_same_type = isinstance(message, LobbyEvent) and type(message.view) is type(self.view)
        return is_same_type and not isinstance(self.view, Refused)


def listen(screen: Screen[None], client: LobbyClient) -> Callable[[], None]:
    """Post the lobby's views to a screen, and return the function that stops this."""
    weak_screen = weakref.proxy(screen)  # it keeps the function, and a cycle would keep it alive

    def post(view: View) -> None:
        weak_screen.post_message(LobbyEvent(view))

    client.listeners.add(post)
    return lambda: client.listeners.discard(post)
