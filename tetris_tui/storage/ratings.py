"""Ratings for one-on-one matches between accounts, by OpenSkill's Plackett-Luce model."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.storage.client import Store, result_of
from tetris_tui.storage.rows import parse_rows

_LADDER_LENGTH = 50
_FIRST_RATING = 1000
_RATING_SCALE = 40
_RATING = f"CAST(round({_FIRST_RATING} + {_RATING_SCALE} * (mu - 3 * sigma)) AS INTEGER)"
"""The rating that is shown: the skill that a player almost surely has."""
_SELECT_LADDER = (
    f"SELECT name, {_RATING} AS rating,"
    " (SELECT coalesce(sum(matches), 0) FROM duels WHERE winner = owner),"
    " (SELECT coalesce(sum(matches), 0) FROM duels WHERE loser = owner)"
    " FROM ratings JOIN players USING (owner)"
)


@dataclass(frozen=True, slots=True)
class LadderRow:
    """One player's line on the ladder."""

    place: int
    name: str
    rating: int
    wins: int
    losses: int


class RatingChange(NamedTuple):
    """A player's rating after a match, and by how much the match has changed it."""

    rating: int
    change: int


class RatingStore(Store):
    """The ratings, as a player sees and changes them."""

    async def ladder(self) -> list[LadderRow]:
        """Return the best rated players, best first."""
        rows = await self._client.fetch_all(
            f"{_SELECT_LADDER} ORDER BY rating DESC, name LIMIT :length", length=_LADDER_LENGTH
        )
        players = parse_rows(rows, tuple[str, int, int, int])
        return [LadderRow(place, *player) for place, player in enumerate(players, 1)]

    async def record_win(self, loser_id: str) -> tuple[list[RatingChange], tuple[int, int]] | None:
        """Rate a match that this player has won.

        Return the winner's and the loser's new ratings, and the winner's head-to-head score.
        """

        def rate(db: Connection, winner_id: str) -> tuple[list[RatingChange], tuple[int, int]]:
            changes = rate_match(db, winner_id, loser_id)
            return changes, head_to_head(db, winner_id, loser_id)

        return await result_of(self._client.write(rate))


def rate_match(db: Connection, winner_id: str, loser_id: str) -> list[RatingChange]:
    """Store a match's result, and return the winner's and the loser's new ratings."""
    from openskill.models import PlackettLuce  # only a server needs it

    model = PlackettLuce()
    account_ids = (winner_id, loser_id)
    teams = []
    for account_id in account_ids:
        row = db.execute("SELECT mu, sigma FROM ratings WHERE owner = ?", (account_id,)).fetchone()
        teams.append([model.rating(*row) if row else model.rating()])
    changes = []
    for account_id, (skill,) in zip(account_ids, model.rate(teams), strict=True):
        before = _find_rating(db, account_id)
        db.execute(
            "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?)", (account_id, skill.mu, skill.sigma)
        )
        after = _find_rating(db, account_id)
        changes.append(RatingChange(after, after - before))
    add_wins(db, winner_id, loser_id, 1)
    return changes


def add_wins(db: Connection, winner_id: str, loser_id: str, matches: int) -> None:
    db.execute(
        "INSERT INTO duels VALUES (?1, ?2, ?3)"
        " ON CONFLICT (winner, loser) DO UPDATE SET matches = matches + ?3",
        (winner_id, loser_id, matches),
    )


def find_ladder_row(db: Connection, account_id: str) -> LadderRow | None:
    """Return an account's line on the ladder, or None before its first rated match."""
    row = db.execute(f"{_SELECT_LADDER} WHERE owner = ?", (account_id,)).fetchone()
    if row is None:
        return None
    name, rating, wins, losses = row
    (above,) = db.execute(f"SELECT count(*) FROM ratings WHERE {_RATING} > ?", (rating,)).fetchone()
    return LadderRow(above + 1, name, rating, wins, losses)


def head_to_head(db: Connection, account_id: str, opponent_id: str) -> tuple[int, int]:
    """Return how many matches an account has won and lost against another."""
    query = "SELECT coalesce(sum(matches), 0) FROM duels WHERE winner = ? AND loser = ?"
    (won,) = db.execute(query, (account_id, opponent_id)).fetchone()
    (lost,) = db.execute(query, (opponent_id, account_id)).fetchone()
    return won, lost


def _find_rating(db: Connection, account_id: str) -> int:
    row = db.execute(f"SELECT {_RATING} FROM ratings WHERE owner = ?", (account_id,)).fetchone()
    return int(row[0]) if row else _FIRST_RATING
