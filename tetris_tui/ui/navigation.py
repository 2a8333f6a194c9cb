"""Screens by name. Each is imported when it is first shown, which keeps start-up quick."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, cast

from textual.app import App

from tetris_tui.play.player import Player
from tetris_tui.ui.messages import Play, PlayInRoom, ScreenName
from tetris_tui.ui.screens.base import BaseScreen

if TYPE_CHECKING:
    from tetris_tui.online.client import OnlinePlayer
    from tetris_tui.play.session import Session

SCREENS: dict[ScreenName, str] = {
    "menu": "menu:MenuScreen",
    "play": "playing.play:PlayScreen",
    "bot": "playing.bot:BotScreen",
    "train": "training.train:TrainScreen",
    "editor": "training.editor:EditorScreen",
    "game-over": "game_over:GameOver",
    "settings": "setting_up.settings:SettingsScreen",
    "keys": "setting_up.key_bindings:KeyBindingsScreen",
    "records": "looking_back.records:RecordsScreen",
    "files": "looking_back.files:FilesScreen",
    "rounds": "looking_back.rounds:RoundsScreen",
    "replay": "looking_back.replay:ReplayScreen",
    "review": "looking_back.review:ReviewScreen",
    "habits": "looking_back.habits:HabitsScreen",
    "lobby": "meeting.lobby:LobbyScreen",
    "room": "meeting.room:RoomScreen",
    "watch": "meeting.watch:WatchScreen",
    "leaders": "meeting.leaders:LeadersScreen",
    "ladder": "meeting.ladder:LadderScreen",
    "profile": "meeting.profile:ProfileScreen",
}


def screen_named(name: ScreenName, player: Player, /, **arguments: object) -> BaseScreen:
    screen: BaseScreen = resolve_name(f"tetris_tui.ui.screens.{SCREENS[name]}")(player, **arguments)
    return screen


async def session_asked(request: Play | PlayInRoom, player: Player) -> "Session":
    """Raises `BotError`."""
    from tetris_tui.online import assembly

    if isinstance(request, PlayInRoom):
        return assembly.session_in_room(cast("OnlinePlayer", player))
    return await assembly.session_for(
        player, request.terms, request.so_far, request.save_id, request.bookmark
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
