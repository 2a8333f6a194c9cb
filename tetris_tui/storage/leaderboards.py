"""Each player's best game of each kind, kept up as games end so that a board opens at once."""

from sqlite3 import Connection

from tetris_tui.rules.modes import MODES

# A guest has another owner at each visit, and so goes by their name.
_NOTE = (
    "INSERT INTO bests SELECT mode, category, owner LIKE 'guest:%',"
    " CASE WHEN owner LIKE 'guest:%' THEN name ELSE owner END, merit, id"
    " FROM games WHERE merit IS NOT NULL AND why_off_boards = '' AND {} ORDER BY id"
    " ON CONFLICT (mode, category, is_guest, holder)"
    " DO UPDATE SET merit = excluded.merit, game = excluded.game WHERE excluded.merit > merit"
)


def note(db: Connection, game_id: int) -> None:
    db.execute(_NOTE.format("id = ?"), (game_id,))


def rebuild(db: Connection, owner: str | None = None) -> None:
    """For one key, or for everyone."""
    db.execute("DELETE FROM bests WHERE holder = coalesce(?, holder)", (owner,))
    db.execute(_NOTE.format("owner = coalesce(?, owner)"), (owner,))


def remove(db: Connection, game_id: int) -> bool:
    """The holder's next best takes its place. False if that is no ranked game."""
    query = "SELECT mode, category, name FROM games WHERE id = ? AND merit IS NOT NULL"
    if (found := db.execute(query, (game_id,)).fetchone()) is None:
        return False
    db.execute("UPDATE games SET why_off_boards = 'the host removed it' WHERE id = ?", (game_id,))
    db.execute("DELETE FROM bests WHERE game = ?", (game_id,))
    db.execute(_NOTE.format("mode = ? AND category = ? AND name = ?"), found)
    return True


def tables(db: Connection) -> list[tuple[str, str]]:
    """Each mode and category that has a board, with the longest boards first."""
    query = "SELECT mode, category FROM bests GROUP BY mode, category ORDER BY count(*) DESC"
    return [(mode, str(category)) for mode, category in db.execute(query) if mode in MODES]
