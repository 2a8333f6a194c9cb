"""All that is stored for a player on a server."""

from functools import cached_property

from tetris_tui.storage.accounts import GUEST, AccountStore
from tetris_tui.storage.leaderboards import LeaderboardStore
from tetris_tui.storage.mutes import MuteStore
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.storage.profiles import ProfileStore
from tetris_tui.storage.ratings import RatingStore


class ServerStorage(PlayerStorage):
    """A player's own stores, and those that they share with the server's other players."""

    @property
    def account_id(self) -> str:
        return self.client.account_id

    @account_id.setter
    def account_id(self, account_id: str) -> None:
        self.client.account_id = account_id

    @property
    def is_guest(self) -> bool:
        return self.account_id.startswith(GUEST)

    @cached_property
    def accounts(self) -> AccountStore:
        return AccountStore(self.client)

    @cached_property
    def leaderboards(self) -> LeaderboardStore:
        return LeaderboardStore(self.client)

    @cached_property
    def mutes(self) -> MuteStore:
        return MuteStore(self.client)

    @cached_property
    def ratings(self) -> RatingStore:
        return RatingStore(self.client)

    @cached_property
    def profiles(self) -> ProfileStore:
        return ProfileStore(self.client)
