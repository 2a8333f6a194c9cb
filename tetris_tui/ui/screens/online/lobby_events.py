"""The lobby's views, as Textual messages."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.message import Message
from textual.screen import Screen

from tetris_tui.online.client import LobbyClient, OnlinePlayer
from tetris_tui.online.views import Challengers, Refused, View
from tetris_tui.play.player import Player
from tetris_tui.ui.messages import PinNotice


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


def pin_challenges(app: App[Any], player: Player) -> None:
    """Keep the challenges that wait for the player in sight, on whatever screen they are."""
    assert isinstance(player, OnlinePlayer)
    client = player.lobby

    def pin(view: View) -> None:
        if isinstance(view, Challengers):
            verb = "challenges" if len(view.names) == 1 else "challenge"
            text = f"{' and '.join(view.names)} {verb} you. Answer in the lobby."
            app.post_message(PinNotice(text if view.names else ""))

    client.listeners.add(pin)
    if client.challengers:
        pin(Challengers(client.challengers))
