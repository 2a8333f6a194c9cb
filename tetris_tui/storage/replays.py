"""The replays of kept games. Each has its game's id."""

from sqlite3 import Connection

from tetris_tui.formats.replay.values import Replay
from tetris_tui.storage.client import Store

_BESTS_WITH_REPLAYS = 50


class ReplayStore(Store):
    """A player's replays."""

    async def load(self, game_id: int) -> Replay | None:
        """Return a game's replay, or tell the player why it cannot be opened."""

        def find_or_raise(db: Connection, account_id: str) -> str:
            text = find_text(db, account_id, game_id)
            if text is None:
                raise ValueError("its replay is no longer kept")
            return text

        text = await self._client.read(find_or_raise)
        if text is None:
            return None
        return await self._client.parse_game(lambda: from_text(text))


def to_text(replay: Replay) -> str:
    from tetris_tui.formats.replay import replay_text  # start-up does not need it

    return replay_text.write(replay)


def from_text(text: str) -> Replay:
    """Parse a stored replay. Raises `ValueError` if it is damaged."""
    from tetris_tui.formats.replay import replay_text  # start-up does not need it

    return replay_text.read(text.encode())


def insert(db: Connection, game_id: int, replay: Replay) -> None:
    db.execute("INSERT INTO replays VALUES (?, ?)", (game_id, to_text(replay)))


def find_text(db: Connection, account_id: str, game_id: int | None) -> str | None:
    """Return the text of one of a player's replays: the latest, if no id is given."""
    row = db.execute(
        "SELECT text FROM games JOIN replays USING (id)"
        " WHERE owner = ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1",
        (account_id, game_id),
    ).fetchone()
    return str(row[0]) if row else None


def prune(db: Connection, account_id: str, limit: int | None) -> None:
    """Delete all of a player's replays but the latest `limit` and their bests. The games stay."""
    if limit is None:
        return
    db.execute(
        "DELETE FROM replays WHERE id IN"
        " (SELECT id FROM games WHERE owner = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)"
        " AND id NOT IN (SELECT id FROM (SELECT id, max(merit) FROM games"
        " WHERE owner = ?1 AND merit IS NOT NULL GROUP BY mode, category"
        " ORDER BY id DESC LIMIT ?3))",
        (account_id, limit, _BESTS_WITH_REPLAYS),
    )
