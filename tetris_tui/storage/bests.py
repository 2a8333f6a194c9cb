"""The table of every player's best games, updated as games end so leaderboards open at once."""

from sqlite3 import Connection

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

    Return False if no ranked game has that id.
    """
    query = "SELECT mode, category, name FROM games WHERE id = ? AND merit IS NOT NULL"
    row = db.execute(query, (game_id,)).fetchone()
    if row is None:
        return False
    db.execute("UPDATE games SET why_off_boards = 'the host removed it' WHERE id = ?", (game_id,))
    db.execute("DELETE FROM bests WHERE game = ?", (game_id,))
    db.execute(_ADD_GAMES_WHERE.format("mode = ? AND category = ? AND name = ?"), row)
    return True
