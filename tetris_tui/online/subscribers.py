"""Those who are looking at the lobby. Drawing it takes each a moment, so they are told in turn."""

import asyncio
from collections.abc import Callable

from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import LobbyView

_SECONDS_A_VIEW = 0.012


class LobbySubscribers:
    def __init__(self, view_for: Callable[[LobbyPlayer], LobbyView]) -> None:
        self._view_for = view_for
        self._told: dict[LobbyPlayer, LobbyView] = {}
        self._behind: dict[LobbyPlayer, None] = {}
        """In the order in which they are to be told."""
        self._next: asyncio.TimerHandle | None = None

    def __contains__(self, visitor: LobbyPlayer) -> bool:
        return visitor in self._told

    def tell_now(self, visitor: LobbyPlayer) -> None:
        self._behind.pop(visitor, None)
        self._told[visitor] = view = self._view_for(visitor)
        visitor.tell(view)

    def remove(self, visitor: LobbyPlayer) -> None:
        self._told.pop(visitor, None)
        self._behind.pop(visitor, None)

    def changed(self) -> None:
        self._behind |= dict.fromkeys(self._told)
        if self._behind and not self._next:
            self._next = asyncio.get_running_loop().call_later(0, self._tell_the_next)

    def _tell_the_next(self) -> None:
        self._next = None
        for visitor in list(self._behind):
            del self._behind[visitor]
            if self._view_for(visitor) != self._told[visitor]:
                self.tell_now(visitor)
                self._next = asyncio.get_running_loop().call_later(
                    _SECONDS_A_VIEW, self._tell_the_next
                )
                return
