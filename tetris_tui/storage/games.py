"""Finished games, and their totals."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import astuple, replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from tetris_tui.engine.game import Outcome
from tetris_tui.formats import figures
from tetris_tui.formats.replay.values import UNFINISHED, Result
from tetris_tui.rules.modes import MODES
from tetris_tui.storage import bests, replays
from tetris_tui.storage.client import DatabaseClient, Store
from tetris_tui.storage.measures import MeasureStore, with_measures
from tetris_tui.storage.records import TOP, GameEntry, Record, Standing, TableKey, Totals
from tetris_tui.storage.rows import parse_rows

# A date or a split beyond these is damage.
_LATEST_DATE = 2**34
_MAX_SPLIT_DIGITS = 18

_WHERE_RANKED = "WHERE owner = ? AND mode = ? AND category = ? AND merit IS NOT NULL"


class GameStore(Store):
    """A player's finished games."""

    def __init__(
        self,
        client: DatabaseClient,
        measures: MeasureStore,
        replay_limit: int | None,
        on_keep: Callable[[GameEntry], None] | None,
    ) -> None:
        super().__init__(client)
        self._measures = measures
        self._replay_limit = replay_limit
        self._on_keep = on_keep

    def keep(self, entry: GameEntry) -> Future[Standing | None]:
        """Store a game with its replay, and then have its figures worked out."""

        def insert_and_prune(db: Connection, account_id: str) -> Standing:
            standing = insert(db, account_id, entry)
            replays.prune(db, account_id, self._replay_limit)
            return standing

        def start_measuring() -> None:
            if standing := kept.result():
                self._measures.start(standing.id)

        if self._on_keep:
            self._on_keep(entry)
        kept = self._client.write(insert_and_prune)
        self._client.worker.submit(start_measuring)
        return kept

    async def best(self, table: TableKey) -> Record | None:
        """Return the player's best game of a table, with its figures if they can be had."""
        await self._measures.wait()
        found = await self._client.read(lambda db, account_id: top(db, account_id, *table, count=1))
        if not found:
            return None
        (record,) = found
        if record.figures:
            return record
        return with_measures(record, await self._measures.measure(record.id))


def insert(db: Connection, account_id: str, entry: GameEntry) -> Standing:
    """Add a game and its replay, and bring the leaderboards and the totals up to date."""
    entry = use_up_save(db, account_id, entry)
    replay = entry.replay
    table = (account_id, replay.setup.mode, entry.category)
    best_before = top(db, *table, count=1)
    db.execute(
        "INSERT INTO games (owner, mode, category, name, played_at, merit, why_off_boards,"
        " outcome, time, score, lines, pieces, attack, splits)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')",
        (
            *table,
            replay.tracks[0].name,
            int(time.time()),
            entry.merit,
            entry.why_off_boards,
            *astuple(replay.result),
        ),
    )
    (game_id,) = db.execute("SELECT last_insert_rowid()").fetchone()
    replays.insert(db, game_id, replay)
    bests.add_game(db, game_id)
    if replay.result.outcome != UNFINISHED:
        _add_to_totals(db, table, replay.result)
    (place,) = db.execute(
        f"SELECT count(*) FROM games {_WHERE_RANKED} AND merit >= ?", (*table, entry.merit)
    ).fetchone()
    return Standing(game_id, place or None, best_before[0] if best_before else None)


def use_up_save(db: Connection, account_id: str, entry: GameEntry) -> GameEntry:
    """Delete the saved game that an entry continues, and return the entry to store.

    If that save is gone already, it was continued twice, and the second game is not ranked.
    """
    if entry.save_id is None:
        return entry
    cursor = db.execute("DELETE FROM saves WHERE owner = ? AND id = ?", (account_id, entry.save_id))
    return entry if cursor.rowcount else replace(entry, is_fair=False)


def _add_to_totals(db: Connection, table: tuple[str, str, str], result: Result) -> None:
    goals = 1 if result.outcome == Outcome.GOAL.value else 0
    db.execute(
        "INSERT INTO totals VALUES (?, ?, ?, 1, ?, ?, ?, ?) ON CONFLICT (owner, mode, category)"
        " DO UPDATE SET games = games + 1, goals = goals + excluded.goals,"
        " time = time + excluded.time, lines = lines + excluded.lines,"
        " pieces = pieces + excluded.pieces",
        (*table, goals, result.time, result.lines, result.pieces),
    )


def top(
    db: Connection, account_id: str, mode: str, category: str, count: int = TOP
) -> list[Record]:
    """Return the best games of a table, best first. A tie goes to the earlier game."""
    clauses = f"{_WHERE_RANKED} ORDER BY merit DESC, id LIMIT ?"
    return select(db, clauses, account_id, mode, category, count)


def latest_ranked(
    db: Connection, account_id: str, mode: str, category: str, count: int
) -> list[Record]:
    """Return the latest ranked games of a table, oldest first."""
    clauses = f"{_WHERE_RANKED} ORDER BY id DESC LIMIT ?"
    return select(db, clauses, account_id, mode, category, count)[::-1]


def merits(db: Connection, account_id: str, mode: str, category: str) -> list[int]:
    """Return the merit of every ranked game of a table, oldest first."""
    query = f"SELECT merit FROM games {_WHERE_RANKED} AND typeof(merit) = 'integer' ORDER BY id"
    return [merit for (merit,) in db.execute(query, (account_id, mode, category))]


def latest(db: Connection, account_id: str, count: int) -> list[Record]:
    """Return the latest games, newest first, including saved games that became replays."""
    return select(db, "WHERE owner = ? ORDER BY id DESC LIMIT ?", account_id, count)


def finished(db: Connection, account_id: str, mode: str | None) -> list[Record]:
    """Return every finished game of one mode, or of all, oldest first."""
    clauses = "WHERE owner = ? AND mode = coalesce(?, mode) AND outcome != ? ORDER BY id"
    return select(db, clauses, account_id, mode, UNFINISHED)


def totals(db: Connection, account_id: str) -> list[Totals]:
    """Return the totals of each mode and category played, in the order of the modes."""
    rows = db.execute(
        "SELECT mode, category, games, goals, time, lines, pieces FROM totals WHERE owner = ?",
        (account_id,),
    )
    found = [Totals(*row) for row in parse_rows(rows, tuple[str, str, int, int, int, int, int])]
    modes = list(MODES)
    return sorted(
        (total for total in found if total.mode in MODES),
        key=lambda total: (modes.index(total.mode), -total.games, total.category),
    )


class _GameRow(NamedTuple):
    """The columns of `games` that a `Record` is made from."""

    id: int
    name: str
    mode: str
    category: str
    played_at: int
    merit: int | None
    outcome: str
    time: int
    score: int
    lines: int
    pieces: int
    attack: int
    # Damage to these two costs only themselves, and not the game.
    splits: Any
    figures: Any


def select(db: Connection, clauses: str, *values: object) -> list[Record]:
    """Return the games that some SQL picks, except damaged ones and a later release's modes."""
    rows = db.execute(f"SELECT {', '.join(_GameRow._fields)} FROM games {clauses}", values)
    return [
        _make_record(row)
        for row in parse_rows(rows, _GameRow)
        if row.mode in MODES and 0 <= row.played_at < _LATEST_DATE
    ]


def _make_record(row: _GameRow) -> Record:
    splits = str(row.splits).split()
    pace = [int(word) for word in splits if word.isdecimal() and len(word) <= _MAX_SPLIT_DIGITS]
    return Record(
        id=row.id,
        name=row.name,
        mode=row.mode,
        category=row.category,
        played_at=row.played_at,
        merit=row.merit,
        pace=tuple(pace),
        result=Result(row.outcome, row.time, row.score, row.lines, row.pieces, row.attack),
        figures=figures.read(row.figures),
    )
