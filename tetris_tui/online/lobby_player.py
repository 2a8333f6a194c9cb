"""What the lobby knows of one player. Nothing outside the lobby and its rooms holds one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tetris_tui.bot.process import BotPool
from tetris_tui.online.snapshot import Snapshot
from tetris_tui.online.views import SpectatorView, View
from tetris_tui.rate_limit import RateLimit
from tetris_tui.storage.account_archive import AccountArchive

SECONDS_PER_MESSAGE = 3
_MESSAGES_AT_ONCE = 4


@dataclass(eq=False, slots=True)
class LobbyPlayer:
    id: int
    name: str
    archive: AccountArchive
    bot_pool: BotPool
    tell: Callable[[View], None]
    mode: str | None = None
    """What they are playing."""
    allows_watching: bool = True
    snapshot: Snapshot | None = None
    """A running game, or the end of the last. It is only sent while somebody watches."""
    muted: set[str] = field(default_factory=set)
    """By owner, so that a new name does not help."""
    message_limit: RateLimit = field(
        default_factory=lambda: RateLimit(rate=1 / SECONDS_PER_MESSAGE, burst=_MESSAGES_AT_ONCE)
    )
    """The limit on everything that they send to others unasked."""

    @property
    def can_be_watched(self) -> bool:
        return self.mode is not None and self.allows_watching

    @property
    def sight(self) -> SpectatorView:
        if not self.allows_watching:
            return SpectatorView(self.name, None, None)
        return SpectatorView(self.name, self.mode, self.snapshot)
