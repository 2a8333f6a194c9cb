"""Saved games, each a replay that has not ended yet."""

from dataclasses import dataclass
from sqlite3 import Connection

from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import UNFINISHED, Replay, Result, Track
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import records
from tetris_tui.storage.records import GameEntry

MAX_SAVES = 20


@dataclass(frozen=True, slots=True)
class SavedGame:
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


@dataclass(frozen=True, slots=True)
class StoredSave:
    """A saved game as the database has it, with its replay still as text."""

    id: int
    text: str
    category: str
    is_fair: bool
    fumen: str
    page: int

    def parse(self) -> GameEntry:
        """Read the replay. Raises `ValueError` if it is damaged."""
        replay = replay_text.read(self.text.encode())
        return GameEntry(replay, self.category, self.is_fair, self.id, self.fumen, self.page)


def listing(db: Connection, owner: str) -> list[SavedGame]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, mode, category, time, score, lines, fair FROM saves"
        " WHERE owner = ? ORDER BY id DESC",
        (owner,),
    )
    return [
        SavedGame(save_id, mode, category, time, score, lines, bool(is_fair))
        for save_id, mode, category, time, score, lines, is_fair in rows
        if mode in MODES
    ]


def load(db: Connection, owner: str, save_id: int) -> StoredSave | None:
    row = db.execute(
        "SELECT text, category, fair, fumen, page FROM saves WHERE owner = ? AND id = ?",
        (owner, save_id),
    ).fetchone()
    if row is None:
        return None
    text, category, is_fair, fumen, page = row
    return StoredSave(save_id, str(text), category, bool(is_fair), fumen, page)


def save(db: Connection, owner: str, entry: GameEntry) -> int | None:
    """Save a game. If that makes too many, return the id of the replay that one has become.

    The one that goes is the one with the least to lose: an unranked one first, then the shortest.
    """
    mode, result = entry.replay.setup.mode, entry.replay.result
    entry = records.claimed(db, owner, entry)
    others = listing(db, owner)
    figures = (result.time, result.score, result.lines)
    texts = (replay_text.write(entry.replay), entry.fumen, entry.page)
    db.execute(
        "INSERT INTO saves (owner, mode, category, fair, time, score, lines, text, fumen, page)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (owner, mode, entry.category, entry.is_fair, *figures, *texts),
    )
    if len(others) < MAX_SAVES:
        return None
    return set_aside(db, owner, min(others, key=lambda it: (it.is_ranked, it.time)).id)


def set_aside(db: Connection, owner: str, save_id: int) -> int | None:
    """Turn a saved game into a replay among the latest games, and return its id."""
    saved = next((it for it in listing(db, owner) if it.id == save_id), None)
    if saved is None:
        return None
    query = "SELECT CAST(text AS TEXT) FROM saves WHERE owner = ? AND id = ?"
    (text,) = db.execute(query, (owner, save_id)).fetchone()
    try:
        replay = replay_text.read(text.encode())
    except ValueError:  # its text is kept all the same
        result = Result(UNFINISHED, saved.time, saved.score, saved.lines, 0, 0)
        replay = Replay(Setup.of(saved.mode), (Track("", (), result),))
    game_id = records.keep(db, owner, GameEntry(replay, saved.category, False, save_id=save_id)).id
    db.execute("UPDATE replays SET text = ? WHERE id = ?", (text, game_id))
    return game_id
