"""What the lobby knows of one player. Nothing outside the lobby and its rooms holds one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tetris_tui.bot.process import BotPool
from tetris_tui.online.snapshot import Snapshot
from tetris_tui.online.views import SpectatorView, View
from tetris_tui.rate_limit import RateLimit
from tetris_tui.storage.server_storage import ServerStorage

_SECONDS_PER_MESSAGE = 3
_MESSAGES_AT_ONCE = 4


@dataclass(eq=False, slots=True)
class LobbyPlayer:
    """A player on one connection. Someone who is connected twice is in the lobby twice."""

    id: int
    name: str
    storage: ServerStorage
    bot_pool: BotPool
    send: Callable[[View], None]
    mode: str | None = None
    """The mode that is being played, or None outside a game."""
    allows_watching: bool = True
    snapshot: Snapshot | None = None
    """A running game, or the end of the last. It is only sent while somebody watches."""
    muted: set[str] = field(default_factory=set)
    """The accounts that the player has muted. A change of name does not lift a mute."""
    message_limit: RateLimit = field(
        default_factory=lambda: RateLimit(rate=1 / _SECONDS_PER_MESSAGE, burst=_MESSAGES_AT_ONCE)
    )
    """The limit on chat lines and challenges together."""

    @property
    def account_id(self) -> str:
        """The id of the player's account, which stays the same when their name changes."""
        return self.storage.account_id

    @property
    def can_be_watched(self) -> bool:
        return self.mode is not None and self.allows_watching

    @property
    def spectator_view(self) -> SpectatorView:
        if not self.allows_watching:
            return SpectatorView(self.name, None, None)
        return SpectatorView(self.name, self.mode, self.snapshot)

    def count_message(self) -> None:
        """Count a chat line or a challenge. Raises `ValueError` if it comes too soon."""
        if not self.message_limit.try_spend(1):
            raise ValueError(f"Not so fast: one message every {_SECONDS_PER_MESSAGE} seconds.")
