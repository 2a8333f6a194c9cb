"""Screens by name. Each is imported when it is first shown, which keeps start-up quick."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from textual.app import App

from tetris_tui.play.player import Player
from tetris_tui.ui.messages import Play, PlayInRoom, ScreenName
from tetris_tui.ui.screens.base import BaseScreen

if TYPE_CHECKING:
    from tetris_tui.play.session import Session

SCREENS: dict[ScreenName, str] = {
    "menu": "menu:MenuScreen",
    "play": "play.play:PlayScreen",
    "bot": "play.bot:BotScreen",
    "train": "training.train:TrainScreen",
    "editor": "training.editor:EditorScreen",
    "game-over": "game_over:GameOver",
    "settings": "settings.settings:SettingsScreen",
    "keys": "settings.key_bindings:KeyBindingsScreen",
    "records": "coach.records:RecordsScreen",
    "files": "coach.files:FilesScreen",
    "rounds": "coach.rounds:RoundsScreen",
    "replay": "coach.replay:ReplayScreen",
    "review": "coach.review:ReviewScreen",
    "habits": "coach.habits:HabitsScreen",
    "lobby": "online.lobby:LobbyScreen",
    "room": "online.room:RoomScreen",
    "watch": "online.watch:WatchScreen",
    "leaders": "online.leaders:LeadersScreen",
    "ladder": "online.ladder:LadderScreen",
    "profile": "online.profile:ProfileScreen",
}


def screen_named(name: ScreenName, player: Player, /, **arguments: object) -> BaseScreen:
    screen: BaseScreen = resolve_name(f"tetris_tui.ui.screens.{SCREENS[name]}")(player, **arguments)
    return screen


async def session_for(request: Play | PlayInRoom, player: Player) -> "Session":
    """Return the session that a request asks for. Raises `BotError` or `ValueError`."""
    if isinstance(request, Play) and not player.is_online:
        from tetris_tui.play.sessions import new_session

        return await new_session(
            player, request.config, request.so_far, request.save_id, request.bookmark
        )

    from tetris_tui.online.client import OnlinePlayer
    from tetris_tui.online.sessions import RoomSession, new_online_session

    assert isinstance(player, OnlinePlayer)
    if isinstance(request, PlayInRoom):
        return RoomSession(player)
    return await new_online_session(
        player, request.config, request.so_far, request.save_id, request.bookmark
    )


async def replace_screens(app: App[Any], screen: BaseScreen) -> None:
    """Textual's default screen stays at the bottom of the stack, unseen."""
    if len(app.screen_stack) > 2:
        with app.batch_update():  # the screens in between are never shown
            while len(app.screen_stack) > 2:
                await app.pop_screen()
            await app.switch_screen(screen)
    else:
        await (app.switch_screen(screen) if len(app.screen_stack) == 2 else app.push_screen(screen))
