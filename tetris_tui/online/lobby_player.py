"""What the lobby knows of one player. Nothing outside the lobby and its rooms holds one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tetris_tui.bot.process import BotPool
from tetris_tui.online.snapshot import Snapshot
from tetris_tui.online.views import SpectatorView, View
from tetris_tui.storage.account_archive import AccountArchive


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
    spoken_until: float = 0
    """The time by which all that they have said would have been said at the allowed rate."""

    @property
    def can_be_watched(self) -> bool:
        return self.mode is not None and self.allows_watching

    @property
    def sight(self) -> SpectatorView:
        if not self.allows_watching:
            return SpectatorView(self.name, None, None)
        return SpectatorView(self.name, self.mode, self.snapshot)
