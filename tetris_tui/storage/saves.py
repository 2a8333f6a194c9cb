"""Saved games: one a mode, each a replay that has not ended yet."""

from dataclasses import dataclass
from sqlite3 import Connection

from tetris_tui.formats import replay_text
from tetris_tui.formats.replay import UNFINISHED, Replay, Result, Track
from tetris_tui.rules.modes import MODES
from tetris_tui.rules.setup import Setup
from tetris_tui.storage import records
from tetris_tui.storage.records import Entry


@dataclass(frozen=True, slots=True)
class Saved:
    id: int
    mode: str
    category: str
    time: int
    score: int
    lines: int


def listing(db: Connection, owner: str) -> list[Saved]:
    """Newest first."""
    rows = db.execute(
        "SELECT id, mode, category, time, score, lines FROM saves WHERE owner = ? ORDER BY id DESC",
        (owner,),
    )
    return [Saved(*row) for row in rows if row[1] in MODES]


def load(db: Connection, owner: str, mode: str) -> Entry | None:
    row = db.execute(
        "SELECT text, category, fair, id FROM saves WHERE owner = ? AND mode = ?", (owner, mode)
    ).fetchone()
    if row is None:
        return None
    text, category, is_fair, save_id = row
    return Entry(replay_text.read(text.encode()), category, bool(is_fair), save_id=save_id)


def save(db: Connection, owner: str, entry: Entry, *, displace: bool) -> int | None:
    """Save a game. Another saved game of its mode is set aside, and its replay's id returned.

    Without `displace`, a new game gives way to that other one instead.
    """
    mode, result = entry.replay.setup.mode, entry.replay.result
    displace |= entry.save_id is not None
    entry = records.claimed(db, entry)
    other = next((it for it in listing(db, owner) if it.mode == mode), None)
    if other and not displace:
        return None
    displaced = set_aside(db, owner, other.id) if other else None
    figures = (result.time, result.score, result.lines)
    db.execute(
        "INSERT INTO saves (owner, mode, category, fair, time, score, lines, text)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (owner, mode, entry.category, entry.is_fair, *figures, replay_text.write(entry.replay)),
    )
    return displaced


def set_aside(db: Connection, owner: str, save_id: int) -> int | None:
    """Turn a saved game into a replay among the latest games, and return its id."""
    saved = next((it for it in listing(db, owner) if it.id == save_id), None)
    if saved is None:
        return None
    (text,) = db.execute("SELECT text FROM saves WHERE id = ?", (save_id,)).fetchone()
    try:
        replay = replay_text.read(text.encode())
    except ValueError:  # its text is kept all the same, and must not block the mode for ever
        result = Result(UNFINISHED, saved.time, saved.score, saved.lines, 0, 0)
        replay = Replay(Setup.of(saved.mode), (Track("", (), result),))
    game_id = records.keep(db, owner, Entry(replay, saved.category, False, save_id=save_id)).id
    db.execute("UPDATE replays SET text = ? WHERE id = ?", (text, game_id))
    return game_id
