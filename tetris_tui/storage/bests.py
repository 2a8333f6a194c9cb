"""The table of every player's best games, updated as games end so leaderboards open at once."""

from sqlite3 import Connection

_REMOVED = "the host removed it"

# A guest has another account id at each visit, and so goes by their name.
_ADD_GAMES_WHERE = (
    "INSERT INTO bests SELECT mode, category, owner LIKE 'guest:%',"
    " CASE WHEN owner LIKE 'guest:%' THEN name ELSE owner END, merit, id"
    " FROM games WHERE merit IS NOT NULL AND why_off_boards = '' AND {} ORDER BY id"
    " ON CONFLICT (mode, category, is_guest, holder)"
    " DO UPDATE SET merit = excluded.merit, game = excluded.game WHERE excluded.merit > merit"
)


def add_game(db: Connection, game_id: int) -> None:
    """Make a game its player's best, if it is ranked and beats their best so far."""
    db.execute(_ADD_GAMES_WHERE.format("id = ?"), (game_id,))


def rebuild(db: Connection, account_id: str | None = None) -> None:
    """Work out the bests again from the games, for one account or for all."""
    db.execute("DELETE FROM bests WHERE holder = coalesce(?, holder)", (account_id,))
    db.execute(_ADD_GAMES_WHERE.format("owner = coalesce(?, owner)"), (account_id,))


def remove_game(db: Connection, game_id: int) -> bool:
    """Take a game off the leaderboards, and put its player's next best in its place.

    Return False if no game with that id counts for them.
    """
    return _change_reason(db, game_id, "", _REMOVED)


def restore_game(db: Connection, game_id: int) -> bool:
    """Let a game count again. Return False if the host has removed no game with that id."""
    return _change_reason(db, game_id, _REMOVED, "")


def _change_reason(db: Connection, game_id: int, old: str, new: str) -> bool:
    """Change why a game is off the leaderboards, and work out its player's best again."""
    row = db.execute(
        "SELECT mode, category, name FROM games"
        " WHERE id = ? AND merit IS NOT NULL AND why_off_boards = ?",
        (game_id, old),
    ).fetchone()
    if row is None:
        return False
    db.execute("UPDATE games SET why_off_boards = ? WHERE id = ?", (new, game_id))
    same_player = "mode = ? AND category = ? AND name = ?"
    db.execute(f"DELETE FROM bests WHERE game IN (SELECT id FROM games WHERE {same_player})", row)
    db.execute(_ADD_GAMES_WHERE.format(same_player), row)
    return True
