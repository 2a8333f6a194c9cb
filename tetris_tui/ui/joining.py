"""What the App does about a server that its player has joined."""

from typing import Any

from textual.app import App

from tetris_tui.online.joining.player import JoinedPlayer
from tetris_tui.ui.destinations import ToMenu
from tetris_tui.ui.messages import Go, PinNotice
from tetris_tui.ui.screens.menu import MenuScreen
from tetris_tui.ui.screens.online.lobby import LobbyScreen
from tetris_tui.ui.screens.online.lobby_events import pin_challenges
from tetris_tui.ui.screens.online.room import RoomScreen


def follow_server(app: App[Any], player: JoinedPlayer) -> None:
    """Show challenges, and once the link ends leave whatever needs it. Practice goes on."""

    def on_link_end(_: object) -> None:
        if not (app.is_running and app.screen_stack):
            return
        reason = player.server.ended.result()
        app.post_message(PinNotice(""))
        is_in_lobby = any(isinstance(shown, LobbyScreen | RoomScreen) for shown in app.screen_stack)
        if player.server.game or is_in_lobby or isinstance(app.screen, MenuScreen):
            app.post_message(Go(ToMenu(), notice=reason))
        elif reason:
            player.tell(reason)

    pin_challenges(app, player)
    player.server.ended.add_done_callback(on_link_end)
