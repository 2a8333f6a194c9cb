"""Whom each account has muted."""

from tetris_tui.storage.client import Store


class MuteStore(Store):
    """A player's mutes. Each is an account's id, or the id of the guests of one address."""

    async def all(self) -> set[str]:
        rows = await self._client.fetch_all("SELECT muted FROM mutes WHERE owner = :owner")
        return {str(muted) for (muted,) in rows}

    def add(self, muted: str) -> None:
        self._client.execute("INSERT OR IGNORE INTO mutes VALUES (:owner, :muted)", muted=muted)

    def remove(self, muted: str) -> None:
        self._client.execute(
            "DELETE FROM mutes WHERE owner = :owner AND muted = :muted", muted=muted
        )
