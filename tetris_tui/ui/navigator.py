"""Carrying out the requests for a change of screen that are in `messages.py`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from textual.app import App

from tetris_tui.bot.process import BotError
from tetris_tui.play.player import Player
from tetris_tui.ui.destinations import ToMenu
from tetris_tui.ui.messages import Back, Go, Navigate, Open, Play, PlayInRoom
from tetris_tui.ui.navigation import replace_screens, screen_for, session_for
from tetris_tui.ui.notices import Notices

if TYPE_CHECKING:
    from tetris_tui.play.session import Session


class Navigator:
    """Changes an App's screens, and has the App start and end its session along with them."""

    def __init__(
        self,
        app: App[Any],
        notices: Notices,
        start_session: "Callable[[Session, bool], Awaitable[None]]",
        end_session: Callable[[], None],
    ) -> None:
        """`start_session` is also told whether to keep the present screen under the game."""
        self._app = app
        self._notices = notices
        self._start_session = start_session
        self._end_session = end_session

    async def follow(self, request: Navigate, player: Player) -> None:
        """Do what a request asks, unless the screen that made it has closed since."""
        if request.origin and request.origin not in self._app.screen_stack:
            return
        match request:
            case Open(destination):
                await self._app.push_screen(screen_for(destination, player))
            case Go():
                await self._go(request, player)
            case Back():
                self._end_session()
                await self._app.pop_screen()
            case Play() | PlayInRoom():
                await self._play(request, player)

    async def _go(self, request: Go, player: Player) -> None:
        unread = self._notices.latest if request.is_unasked else []
        self._end_session()
        await replace_screens(self._app, screen_for(request.destination, player))
        for text in filter(None, (*unread, request.notice)):
            self._notices.show(text)

    async def _play(self, request: Play | PlayInRoom, player: Player) -> None:
        comes_back = isinstance(request, Play) and request.comes_back
        try:
            await self._start_session(await session_for(request, player), comes_back)
        except (BotError, ValueError) as error:
            player.tell(str(error))
            if len(self._app.screen_stack) == 1:  # the game was to be the first screen
                await self._go(Go(ToMenu()), player)
