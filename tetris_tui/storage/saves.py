"""Saved games, each a replay that has not ended yet."""

from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from tetris_tui.formats.replay.values import UNFINISHED, Replay, Result, Track
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import games, replays
from tetris_tui.storage.client import DatabaseClient, Store
from tetris_tui.storage.records import GameEntry
from tetris_tui.storage.rows import parse_rows

MAX_SAVES = 20


class SavedGame(NamedTuple):
    """What the menu shows of a saved game."""

    id: int
    mode: str
    category: str
    time: int
    score: int
    lines: int
    is_fair: bool

    @property
    def is_ranked(self) -> bool:
        return self.is_fair and MODES[self.mode].ranking is not Ranking.NONE


class StoredSave(NamedTuple):
    """A saved game as the database has it, with its replay still as text."""

    id: int
    text: str
    category: str
    is_fair: bool
    fumen: str
    page: int

    def parse(self) -> GameEntry:
        """Read the replay. Raises `ValueError` if it is damaged."""
        replay = replays.from_text(self.text)
        return GameEntry(replay, self.category, self.is_fair, self.id, self.fumen, self.page)


class SaveStore(Store):
    """A player's saved games."""

    def __init__(self, client: DatabaseClient, replay_limit: int | None) -> None:
        super().__init__(client)
        self._replay_limit = replay_limit

    async def all(self) -> list[SavedGame]:
        """Return the saved games, newest first."""
        return await self._client.read(select_all) or []

    async def load(self, save_id: int) -> GameEntry | None:
        stored = await self._client.read(partial(find, save_id=save_id))
        return await self._client.parse_game(stored.parse) if stored else None

    def save(self, entry: GameEntry) -> None:
        """Save a game. If that makes too many, tell the player which has become a replay."""

        def insert_and_tell(db: Connection, account_id: str) -> None:
            if insert(db, account_id, entry) is None:
                return
            (displaced,) = games.latest(db, account_id, 1)
            replays.prune(db, account_id, self._replay_limit)
            self._client.tell(
                f"Only {MAX_SAVES} games can be saved, so one {displaced.mode} game "
                f"({clock_text(displaced.result.time)}) is now replay {displaced.id} in Records."
            )

        self._client.write(insert_and_tell)

    def set_aside(self, save_id: int) -> None:
        """Turn a saved game into a replay among the latest games."""

        def convert_and_prune(db: Connection, account_id: str) -> None:
            turn_into_replay(db, account_id, save_id)
            replays.prune(db, account_id, self._replay_limit)

        self._client.write(convert_and_prune)


def select_all(db: Connection, account_id: str) -> list[SavedGame]:
    """Return a player's saved games, newest first, except those of a later release's modes."""
    # The casts keep a save on the list whose figures are damaged, since its replay has them too.
    rows = db.execute(
        "SELECT id, mode, CAST(category AS TEXT), CAST(time AS INTEGER), CAST(score AS INTEGER),"
        " CAST(lines AS INTEGER), fair != 0 FROM saves WHERE owner = ? ORDER BY id DESC",
        (account_id,),
    )
    return [saved for saved in parse_rows(rows, SavedGame) if saved.mode in MODES]


def find(db: Connection, account_id: str, save_id: int) -> StoredSave | None:
    rows = db.execute(
        "SELECT id, CAST(text AS TEXT), CAST(category AS TEXT), fair != 0, CAST(fumen AS TEXT),"
        " CAST(page AS INTEGER) FROM saves WHERE owner = ? AND id = ?",
        (account_id, save_id),
    ).fetchall()
    return next(parse_rows(rows, StoredSave), None)


def insert(db: Connection, account_id: str, entry: GameEntry) -> int | None:
    """Save a game. If that makes too many, return the id of the replay that one has become.

    The one that goes is the one with the least to lose: an unranked one first, then the shortest.
    """
    entry = games.use_up_save(db, account_id, entry)
    others = select_all(db, account_id)
    result = entry.replay.result
    db.execute(
        "INSERT INTO saves (owner, mode, category, fair, time, score, lines, text, fumen, page)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            account_id,
            entry.replay.setup.mode,
            entry.category,
            entry.is_fair,
            result.time,
            result.score,
            result.lines,
            replays.to_text(entry.replay),
            entry.fumen,
            entry.page,
        ),
    )
    if len(others) < MAX_SAVES:
        return None
    displaced = min(others, key=lambda saved: (saved.is_ranked, saved.time))
    return turn_into_replay(db, account_id, displaced.id)


def turn_into_replay(db: Connection, account_id: str, save_id: int) -> int | None:
    """Move a saved game to the latest games, unranked, and return its id there."""
    saved = next((saved for saved in select_all(db, account_id) if saved.id == save_id), None)
    stored = find(db, account_id, save_id)
    if saved is None or stored is None:
        return None
    try:
        replay = replays.from_text(stored.text)
    except ValueError:  # a stand-in carries its figures, and its text is kept all the same
        result = Result(UNFINISHED, saved.time, saved.score, saved.lines, 0, 0)
        replay = Replay(Setup.of(saved.mode), (Track("", (), result),))
    entry = GameEntry(replay, saved.category, is_fair=False, save_id=save_id)
    game_id = games.insert(db, account_id, entry).id
    db.execute("UPDATE replays SET text = ? WHERE id = ?", (stored.text, game_id))
    return game_id
