"""Ratings for one-on-one between keys, by OpenSkill's Plackett-Luce model."""

from dataclasses import dataclass
from sqlite3 import Connection

LADDER = 50

_BASE, _SCALE = 1000, 40
_POINTS = f"CAST(round({_BASE} + {_SCALE} * (mu - 3 * sigma)) AS INTEGER)"
"""The skill that a player almost surely has. A newcomer's is the base."""
_RUNGS = (
    f"SELECT name, {_POINTS},"
    " (SELECT coalesce(sum(matches), 0) FROM duels WHERE winner = owner),"
    " (SELECT coalesce(sum(matches), 0) FROM duels WHERE loser = owner)"
    " FROM ratings JOIN players USING (owner)"
)


@dataclass(frozen=True, slots=True)
class LadderRow:
    place: int
    name: str
    rating: int
    wins: int
    losses: int


def rate(db: Connection, winner: str, loser: str) -> list[tuple[int, int]]:
    """After a match. For each of the two: the rating now, and by how much it has changed."""
    from openskill.models import PlackettLuce  # only a server needs it

    model, owners = PlackettLuce(), (winner, loser)
    before = [_points(db, it) for it in owners]
    query = "SELECT mu, sigma FROM ratings WHERE owner = ?"
    teams = [[model.rating(*db.execute(query, (it,)).fetchone() or ())] for it in owners]
    for owner, (rating,) in zip(owners, model.rate(teams), strict=True):
        db.execute(
            "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?)", (owner, rating.mu, rating.sigma)
        )
    add_wins(db, winner, loser, 1)
    after = [_points(db, it) for it in owners]
    return [(new, new - old) for old, new in zip(before, after, strict=True)]


def add_wins(db: Connection, winner: str, loser: str, matches: int) -> None:
    db.execute(
        "INSERT INTO duels VALUES (?1, ?2, ?3)"
        " ON CONFLICT (winner, loser) DO UPDATE SET matches = matches + ?3",
        (winner, loser, matches),
    )


def ladder(db: Connection) -> list[LadderRow]:
    rows = db.execute(f"{_RUNGS} ORDER BY 2 DESC, name LIMIT ?", (LADDER,))
    return [LadderRow(place, *row) for place, row in enumerate(rows, 1)]


def rung(db: Connection, owner: str) -> LadderRow | None:
    """None until the first rated match."""
    if (row := db.execute(f"{_RUNGS} WHERE owner = ?", (owner,)).fetchone()) is None:
        return None
    (above,) = db.execute(f"SELECT count(*) FROM ratings WHERE {_POINTS} > ?", row[1:2]).fetchone()
    return LadderRow(above + 1, *row)


def head_to_head(db: Connection, owner: str, other: str) -> tuple[int, int]:
    """The matches won, and lost."""
    query = "SELECT coalesce(sum(matches), 0) FROM duels WHERE winner = ? AND loser = ?"
    won, lost = (db.execute(query, it).fetchone()[0] for it in ((owner, other), (other, owner)))
    return won, lost


def _points(db: Connection, owner: str) -> int:
    found = db.execute(f"SELECT {_POINTS} FROM ratings WHERE owner = ?", (owner,)).fetchone()
    return int(found[0]) if found else _BASE
