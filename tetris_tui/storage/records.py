"""Finished games: keeping them, and asking about them."""

import time
from dataclasses import astuple, dataclass, replace
from sqlite3 import Connection
from typing import Any

from tetris_tui.engine.game import Outcome
from tetris_tui.formats import figures
from tetris_tui.formats.figures import Figures
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import UNFINISHED, Replay, Result
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.storage import leaderboards

TOP = 10
_BESTS_WITH_REPLAYS = 50
_LATEST_DATE = 2**34
_DIGITS = 19

_RANKED = "WHERE owner = ? AND mode = ? AND category = ? AND merit IS NOT NULL"
_COLUMNS = (
    "id, name, mode, category, played_at, merit, splits, figures,"
    " outcome, time, score, lines, pieces, attack"
)


@dataclass(frozen=True, slots=True)
class GameEntry:
    """A game on its way into the database."""

    replay: Replay
    category: str
    is_fair: bool
    """Played from the start, on a set-up that the player did not choose."""
    save_id: int | None = None
    """The saved game that this one continues."""
    fumen: str = ""
    page: int = 0
    """Where a practice game came from. They are kept while it is saved."""
    why_off_boards: str = ""
    """It may be ranked among the player's own games, but not on a server's leaderboards."""

    @property
    def merit(self) -> int | None:
        """What the game is ranked by, higher being better; None if it is not ranked."""
        result, ranking = self.replay.result, self.replay.setup.played_as.ranking
        if not self.is_fair or result.outcome == UNFINISHED or ranking is Ranking.NONE:
            return None
        if ranking is Ranking.SCORE:
            return result.score
        if ranking is Ranking.ENDURANCE:
            return result.time
        return -result.time if result.outcome == Outcome.GOAL.value else None


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    name: str
    mode: str
    category: str
    played_at: int
    merit: int | None
    pace: tuple[int, ...]
    """As a `Meter` has it. Its column is `splits`."""
    result: Result
    figures: Figures | None = None
    """None until the game has been measured, and for one whose replay was gone by then."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a game that was just kept stands."""

    id: int
    place: int | None
    best_before: Record | None


@dataclass(frozen=True, slots=True)
class Totals:
    mode: str
    category: str
    games: int
    goals: int
    time: int
    lines: int
    pieces: int


TableKey = tuple[str, str]
"""A mode and a category."""


def claimed(db: Connection, owner: str, entry: GameEntry) -> GameEntry:
    """Use up the saved game that the entry continues. One continued twice counts only once."""
    use_up = "DELETE FROM saves WHERE owner = ? AND id = ?"
    if entry.save_id is None or db.execute(use_up, (owner, entry.save_id)).rowcount:
        return entry
    return replace(entry, is_fair=False)


def keep(db: Connection, owner: str, entry: GameEntry) -> Standing:
    entry = claimed(db, owner, entry)
    replay, merit = entry.replay, entry.merit
    mode, result = replay.setup.mode, replay.result
    table = (owner, mode, entry.category)
    best_before = next(iter(top(db, *table, count=1)), None)
    row = (*table, replay.tracks[0].name, int(time.time()), merit, "", *astuple(result))
    db.execute(
        "INSERT INTO games (owner, mode, category, name, played_at, merit, splits, outcome, time,"
        " score, lines, pieces, attack, why_off_boards)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*row, entry.why_off_boards),
    )
    (game_id,) = db.execute("SELECT last_insert_rowid()").fetchone()
    db.execute("INSERT INTO replays VALUES (?, ?)", (game_id, replay_text.write(replay)))
    leaderboards.note(db, game_id)
    if result.outcome != UNFINISHED:
        reached_goal = result.outcome == Outcome.GOAL.value
        db.execute(
            "INSERT INTO totals VALUES (?, ?, ?, 1, ?, ?, ?, ?) ON CONFLICT (owner, mode, category)"
            " DO UPDATE SET games = games + 1, goals = goals + excluded.goals,"
            " time = time + excluded.time, lines = lines + excluded.lines,"
            " pieces = pieces + excluded.pieces",
            (
                *table,
                reached_goal,
                result.time,
                result.lines,
                result.pieces,
            ),
        )
    (place,) = db.execute(
        "SELECT count(*) FROM games WHERE owner = ? AND mode = ? AND category = ? AND merit >= ?",
        (*table, merit),
    ).fetchone()
    return Standing(game_id, place or None, best_before)


def top(db: Connection, owner: str, mode: str, category: str, count: int = TOP) -> list[Record]:
    return _ranked(db, "merit DESC, id", owner, mode, category, count)


def progress(db: Connection, owner: str, mode: str, category: str, count: int) -> list[Record]:
    """The latest ranked games, oldest first."""
    return _ranked(db, "id DESC", owner, mode, category, count)[::-1]


def merits(db: Connection, owner: str, mode: str, category: str) -> list[int]:
    """Of all the ranked games, oldest first."""
    rows = db.execute(f"SELECT merit FROM games {_RANKED} ORDER BY id", (owner, mode, category))
    return [merit for (merit,) in rows]


def recent(db: Connection, owner: str, count: int) -> list[Record]:
    """Newest first, including saved games that a later one displaced."""
    return _select(db, "WHERE owner = ? ORDER BY id DESC LIMIT ?", owner, count)


def finished(db: Connection, owner: str, mode: str | None) -> list[Record]:
    where = "WHERE owner = ? AND mode = coalesce(?, mode) AND outcome != ? ORDER BY id"
    return _select(db, where, owner, mode, UNFINISHED)


def leaders(db: Connection, mode: str, category: str, *, guests: bool = False) -> list[Record]:
    """Each key's best, or each guest's, best first."""
    bests = (
        "SELECT game FROM bests WHERE mode = ? AND category = ? AND is_guest = ?"
        " ORDER BY merit DESC, game LIMIT ?"
    )
    return _select(
        db, f"WHERE id IN ({bests}) ORDER BY merit DESC, id", mode, category, guests, TOP
    )


def bests(db: Connection, owner: str) -> list[Record]:
    """Those of a key's games that stand for it on the leaderboards, the latest first."""
    where = "WHERE owner = ?1 AND id IN (SELECT game FROM bests WHERE holder = ?1)"
    return _select(db, f"{where} ORDER BY id DESC LIMIT ?2", owner, TOP)


def totals(db: Connection, owner: str) -> list[Totals]:
    """One for each mode and category played. They are kept up as games end, not summed here."""
    rows = db.execute(
        "SELECT mode, category, games, goals, time, lines, pieces FROM totals WHERE owner = ?",
        (owner,),
    )
    known = [Totals(*row) for row in rows if row[0] in MODES]
    return sorted(known, key=lambda it: (list(MODES).index(it.mode), -it.games, it.category))


def replay(db: Connection, owner: str, game_id: int | None) -> str | None:
    """The text of one of the player's replays: the latest, if no id is given."""
    row = db.execute(
        "SELECT text FROM games JOIN replays USING (id)"
        " WHERE owner = ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1",
        (owner, game_id),
    ).fetchone()
    return str(row[0]) if row else None


def prune_replays(db: Connection, owner: str, count: int) -> None:
    """Drop all replays but the player's latest and their bests. The records stay."""
    db.execute(
        "DELETE FROM replays WHERE id IN"
        " (SELECT id FROM games WHERE owner = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)"
        " AND id NOT IN (SELECT id FROM (SELECT id, max(merit) FROM games"
        " WHERE owner = ?1 AND merit IS NOT NULL GROUP BY mode, category"
        " ORDER BY id DESC LIMIT ?3))",
        (owner, count, _BESTS_WITH_REPLAYS),
    )


def _ranked(db: Connection, order: str, *values: object) -> list[Record]:
    return _select(db, f"{_RANKED} ORDER BY {order} LIMIT ?", *values)


def _select(db: Connection, clauses: str, *values: object) -> list[Record]:
    """The games of modes that a later release added are passed over, and so are damaged ones."""
    rows = db.execute(f"SELECT {_COLUMNS} FROM games {clauses}", values)
    return [record for record in map(_record, filter(_is_sound, rows)) if record.mode in MODES]


def _is_sound(row: tuple[Any, ...]) -> bool:
    _, name, mode, category, played_at, merit, _, _, outcome, *numbers = row
    are_texts = all(isinstance(it, str) for it in (name, mode, category, outcome))
    are_whole = all(isinstance(it, int) for it in (played_at, merit or 0, *numbers))
    return are_texts and are_whole and 0 <= played_at < _LATEST_DATE


def _record(row: tuple[Any, ...]) -> Record:
    game_id, name, mode, category, played_at, merit, splits, measured, *result = row
    pace = tuple(int(it) for it in str(splits).split() if it.isdecimal() and len(it) < _DIGITS)
    return Record(
        game_id,
        name,
        mode,
        category,
        played_at,
        merit,
        pace,
        Result(*result),
        figures.read(measured),
    )
