"""Making screens and sessions. Each is imported when first needed, which keeps start-up quick."""

from typing import TYPE_CHECKING, Any, assert_never

from textual.app import App

from tetris_tui.play.player import Player
from tetris_tui.ui import destinations
from tetris_tui.ui.messages import Play, PlayInRoom
from tetris_tui.ui.screens.base import BaseScreen

if TYPE_CHECKING:
    from tetris_tui.play.session import Session


def screen_for(destination: destinations.Destination, player: Player) -> BaseScreen:
    """Return a new screen for a destination."""
    match destination:
        case destinations.ToMenu(row):
            from tetris_tui.ui.screens.menu import MenuScreen

            return MenuScreen(player, row)
        case destinations.ToGameOver(result):
            from tetris_tui.ui.screens.game_over import GameOver

            return GameOver(player, result)
        case destinations.ToBot(setup, pieces, nodes):
            from tetris_tui.ui.screens.play.bot import BotScreen

            return BotScreen(player, setup, pieces, nodes)
        case destinations.ToTrain(drill, topic):
            from tetris_tui.ui.screens.training.train import TrainScreen

            return TrainScreen(player, drill, topic)
        case destinations.ToEditor(diagram, rules, play, is_only_copy):
            from tetris_tui.ui.screens.training.editor import EditorScreen

            return EditorScreen(player, diagram, rules, play, is_only_copy=is_only_copy)
        case destinations.ToSettings():
            from tetris_tui.ui.screens.settings.settings import SettingsScreen

            return SettingsScreen(player)
        case destinations.ToKeyBindings():
            from tetris_tui.ui.screens.settings.key_bindings import KeyBindingsScreen

            return KeyBindingsScreen(player)
        case destinations.ToRecords():
            from tetris_tui.ui.screens.coach.records import RecordsScreen

            return RecordsScreen(player)
        case destinations.ToFiles():
            from tetris_tui.ui.screens.coach.files import FilesScreen

            return FilesScreen(player)
        case destinations.ToInsights(source, last):
            from tetris_tui.ui.screens.coach.insights import InsightsScreen

            return InsightsScreen(player, source, last)
        case destinations.ToSeasonRounds(title, group, statistic):
            from tetris_tui.ui.screens.coach.season_rounds import SeasonRoundsScreen

            return SeasonRoundsScreen(player, title, group, statistic)
        case destinations.ToRounds(rounds, side):
            from tetris_tui.ui.screens.coach.rounds import RoundsScreen

            return RoundsScreen(player, rounds, side)
        case destinations.ToReplay(replay):
            from tetris_tui.ui.screens.coach.replay import ReplayScreen

            return ReplayScreen(player, replay)
        case destinations.ToReview(replay, at):
            from tetris_tui.ui.screens.coach.review import ReviewScreen

            return ReviewScreen(player, replay, at)
        case destinations.ToHabits(rounds):
            from tetris_tui.ui.screens.coach.habits import HabitsScreen

            return HabitsScreen(player, rounds)
        case destinations.ToOnline(request):
            return _servers_screen_for(player, request)
        case _ if not player.is_online:  # the link to the server has ended
            return _servers_screen_for(player, None)
        case _:
            return _online_screen_for(destination, player)


def _servers_screen_for(player: Player, request: destinations.JoinRequest | None) -> BaseScreen:
    from tetris_tui.ui.screens.online.servers import ServersScreen

    assert not player.is_remote  # a guest must never see the host's servers, or use their keys
    return ServersScreen(player, request)


def _online_screen_for(destination: destinations.OnlineDestination, player: Player) -> BaseScreen:
    from tetris_tui.online.client import OnlinePlayer

    assert isinstance(player, OnlinePlayer)
    match destination:
        case destinations.ToLobby():
            from tetris_tui.ui.screens.online.lobby import LobbyScreen

            return LobbyScreen(player)
        case destinations.ToRoom(is_ready):
            from tetris_tui.ui.screens.online.room import RoomScreen

            return RoomScreen(player, is_ready)
        case destinations.ToWatch(request, view):
            from tetris_tui.ui.screens.online.watch import WatchScreen

            return WatchScreen(player, request, view)
        case destinations.ToLeaders():
            from tetris_tui.ui.screens.online.leaders import LeadersScreen

            return LeadersScreen(player)
        case destinations.ToLadder():
            from tetris_tui.ui.screens.online.ladder import LadderScreen

            return LadderScreen(player)
        case destinations.ToProfile(name):
            from tetris_tui.ui.screens.online.profile import ProfileScreen

            return ProfileScreen(player, name)
        case _:
            assert_never(destination)


async def session_for(request: Play | PlayInRoom, player: Player) -> "Session":
    """Return the session that a request asks for. Raises `BotError` or `ValueError`."""
    if isinstance(request, Play) and not player.is_online:
        from tetris_tui.play.sessions import new_session

        return await new_session(
            player, request.config, request.so_far, request.save_id, request.fumen
        )

    if not player.is_remote:
        return await _joined_session_for(request, player)

    from tetris_tui.online.client import OnlinePlayer
    from tetris_tui.online.sessions import RoomSession, new_online_session

    assert isinstance(player, OnlinePlayer)
    if isinstance(request, PlayInRoom):
        return RoomSession(player)
    return await new_online_session(
        player, request.config, request.so_far, request.save_id, request.fumen
    )


async def _joined_session_for(request: Play | PlayInRoom, player: Player) -> "Session":
    from tetris_tui.online.joining.player import JoinedPlayer
    from tetris_tui.online.joining.sessions import JoinedRoomSession, new_joined_session

    assert isinstance(player, JoinedPlayer)
    if isinstance(request, PlayInRoom):
        return JoinedRoomSession(player)
    return await new_joined_session(
        player, request.config, request.so_far, request.save_id, request.fumen
    )


async def replace_screens(app: App[Any], screen: BaseScreen) -> None:
    """Show this screen in place of all others but Textual's default one, which stays unseen."""
    if len(app.screen_stack) == 1:
        await app.push_screen(screen)
    elif len(app.screen_stack) == 2:
        await app.switch_screen(screen)
    else:
        with app.batch_update():  # the screens in between are never shown
            while len(app.screen_stack) > 2:
                await app.pop_screen()
            await app.switch_screen(screen)
