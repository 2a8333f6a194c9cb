"""What the lobby knows of one player. Nothing outside the lobby and its rooms holds one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tetris_tui.bot.process import BotPool
from tetris_tui.online.addresses import guests_at
from tetris_tui.online.snapshot import Snapshot
from tetris_tui.online.views import SpectatorView, View
from tetris_tui.storage.server_storage import ServerStorage


@dataclass(eq=False, slots=True)
class LobbyPlayer:
    """A player on one connection. Someone who is connected twice is in the lobby twice."""

    id: int
    name: str
    storage: ServerStorage
    bot_pool: BotPool
    send: Callable[[View], None]
    address: str = ""
    mode: str | None = None
    """The mode that is being played, or None outside a game."""
    allows_watching: bool = True
    is_at_home: bool = False
    """Whether the game runs only on the player's own machine, where nobody can see it."""
    is_in_private_match: bool = False
    """Whether somebody in the player's latest game allows no spectators."""
    snapshot: Snapshot | None = None
    """A running game, or the end of the last. It is only sent while somebody watches."""
    muted: set[str] = field(default_factory=set)
    """The lasting ids of those whom the player has muted. A change of name does not lift a mute."""
    challengers: tuple[str, ...] = ()
    """The names in the last `Challengers` that the player was sent."""

    @property
    def account_id(self) -> str:
        """The id of the player's account, which stays the same when their name changes."""
        return self.storage.account_id

    @property
    def lasting_id(self) -> str:
        """The id by which the player is known again when they next connect."""
        return guests_at(self.address) if self.storage.is_guest else self.account_id

    @property
    def _is_hidden(self) -> bool:
        return self.is_at_home or self.is_in_private_match or not self.allows_watching

    @property
    def can_be_watched(self) -> bool:
        return self.mode is not None and not self._is_hidden

    @property
    def spectator_view(self) -> SpectatorView:
        if self._is_hidden:
            return SpectatorView(self.name, None, None)
        return SpectatorView(self.name, self.mode, self.snapshot)
