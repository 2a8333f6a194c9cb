"""The players who have the lobby on their screens."""

import asyncio
from collections.abc import Callable

from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import LobbyView

_SECONDS_BETWEEN_VIEWS = 0.012


class LobbySubscribers:
    """Sends the lobby's changes to one player at a time, since each takes a moment to draw it."""

    def __init__(self, view_for: Callable[[LobbyPlayer], LobbyView]) -> None:
        self._view_for = view_for
        self._last_sent: dict[LobbyPlayer, LobbyView] = {}
        self._waiting: dict[LobbyPlayer, None] = {}
        """The players whose view may be out of date, in the order in which they get a new one."""
        self._timer: asyncio.TimerHandle | None = None

    def __contains__(self, player: LobbyPlayer) -> bool:
        return player in self._last_sent

    def send_now(self, player: LobbyPlayer) -> None:
        """Send a player the lobby at once, and subscribe them if they are new."""
        self._waiting.pop(player, None)
        view = self._view_for(player)
        self._last_sent[player] = view
        player.send(view)

    def remove(self, player: LobbyPlayer) -> None:
        self._last_sent.pop(player, None)
        self._waiting.pop(player, None)

    def schedule_updates(self) -> None:
        self._waiting |= dict.fromkeys(self._last_sent)
        if self._waiting and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(0, self._send_next)

    def _send_next(self) -> None:
        """Update the first player whose view has really changed, and come back for the rest."""
        self._timer = None
        for player in list(self._waiting):
            del self._waiting[player]
            if self._view_for(player) != self._last_sent[player]:
                self.send_now(player)
                self._timer = asyncio.get_running_loop().call_later(
                    _SECONDS_BETWEEN_VIEWS, self._send_next
                )
                return
