"""What Insights keeps with a game: the summary of one of our own, and the reviews of any.

A game's id here is an imported game's fingerprint, or "#" and the number of one of our own.
"""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.formats.replay.values import UNFINISHED
from tetris_tui.storage.client import Store
from tetris_tui.storage.imports import SummaryRow
from tetris_tui.storage.records import IN_A_ROOM, OWN_MARK
from tetris_tui.storage.rows import parse_rows

_DAY = 86_400


class GameReview(NamedTuple):
    """What a review found for one player in one round of a game."""

    game: str
    round: int
    side: int
    accuracy: float | None
    examples: bytes


class InsightStore(Store):
    """A player's summaries and the reviews that are kept with their games."""

    async def own_summaries(self) -> list[tuple[SummaryRow, bool]]:
        """Return our own rounds of versus, oldest first, each with whether it was in a room."""

        def select(db: Connection, account_id: str) -> list[tuple[SummaryRow, bool]]:
            rows = db.execute(
                "SELECT ? || id, played_at, played_at / ?, coalesce(CAST(summary AS TEXT), ''),"
                " category = ? FROM games"
                " LEFT JOIN summaries ON (summaries.owner, game) = (games.owner, id)"
                " WHERE games.owner = ? AND mode = 'versus' AND outcome != ?"
                " AND played_at BETWEEN 0 AND 1 << 34"
                " AND (summary IS NOT NULL OR id IN (SELECT id FROM replays)) ORDER BY id",
                (OWN_MARK, _DAY, IN_A_ROOM, account_id, UNFINISHED),
            )
            parsed = parse_rows(rows, tuple[str, int, int, str, bool])
            return [(SummaryRow(*row[:-1]), row[-1]) for row in parsed]

        return await self._client.read(select, timeout=None) or []

    def keep_summary(self, game: str, summary: str, examples: bytes) -> None:
        self._client.execute(
            "INSERT OR REPLACE INTO summaries VALUES (:owner, :game, :summary, :examples)",
            game=own_number(game),
            summary=summary,
            examples=examples,
        )

    async def best_sprint(self) -> int | None:
        """Return the time of the player's best ranked sprint of 40 lines, under any rules."""
        rows = await self._client.fetch_all(
            "SELECT min(time) FROM games WHERE owner = :owner AND mode = 'sprint'"
            " AND merit IS NOT NULL AND category || ' ' LIKE 'lines=40 %'"
        )
        return next((time for (time,) in parse_rows(rows, tuple[int])), None)

    async def examples(self, games: Sequence[str]) -> dict[str, bytes]:
        """Return the examples that were found in these games without a review."""

        def select(db: Connection, account_id: str) -> dict[str, bytes]:
            found = {}
            for game in games:
                if game.startswith(OWN_MARK):
                    query = "SELECT examples FROM summaries WHERE owner = ? AND game = ?"
                    row = db.execute(query, (account_id, own_number(game))).fetchone()
                else:
                    query = "SELECT examples FROM imports WHERE owner = ? AND fingerprint = ?"
                    row = db.execute(query, (account_id, game)).fetchone()
                if row and isinstance(row[0], bytes):
                    found[game] = row[0]
            return found

        return await self._client.read(select) or {}

    async def reviews(self, games: Sequence[str], judge: int) -> list[GameReview]:
        """Return the reviews of these games that this version of the judge has made."""

        def select(db: Connection, account_id: str) -> list[GameReview]:
            query = (
                "SELECT game, round, side, accuracy, examples FROM game_reviews"
                " WHERE owner = ? AND game = ? AND judge = ?"
            )
            rows = [row for game in games for row in db.execute(query, (account_id, game, judge))]
            return list(parse_rows(rows, GameReview))

        return await self._client.read(select) or []

    def keep_review(self, review: GameReview, judge: int, key: str, verdicts: str) -> None:
        """Store a review, unless its game has been removed meanwhile."""
        self._client.execute(
            "INSERT OR REPLACE INTO game_reviews"
            " SELECT :owner, :game, :round, :side, :judge, :accuracy, :examples, :key, :verdicts"
            " WHERE :is_own"
            " OR EXISTS (SELECT 1 FROM imports WHERE owner = :owner AND fingerprint = :game)",
            **review._asdict(),
            judge=judge,
            key=key,
            verdicts=verdicts,
            is_own=review.game.startswith(OWN_MARK),
        )


def own_number(game: str) -> int:
    """Return the number in the records of one of our own games."""
    return int(game.removeprefix(OWN_MARK))
