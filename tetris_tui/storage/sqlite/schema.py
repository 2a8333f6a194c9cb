"""The database's tables, version by version.

Some columns need a word:

- `owner` is an account's id: a key's fingerprint, a guest's ticket, or "" without a server.
- `category` is the options that a game was played with, as text.
- `merit` is what a game is ranked by, higher being better, or NULL if it is not ranked.
- `holder`, in `bests`, is an account's id, or a guest's name.
- `muted`, and `owner` in `bans`, is an account's id, or `guests@` and an address.
- `batch`, in `imports`, is the same for the games that one import brought in, and grows.
"""

from sqlite3 import Connection

# One script for each schema version. A new version appends one; none is ever edited.
_MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL, name TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL,
        played_at INTEGER NOT NULL, outcome TEXT NOT NULL, time INTEGER NOT NULL,
        score INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER NOT NULL,
        attack INTEGER NOT NULL, merit INTEGER, splits TEXT NOT NULL
    );
    CREATE INDEX games_by_owner ON games (owner, id);
    CREATE INDEX best_games ON games (mode, category, owner, merit DESC) WHERE merit IS NOT NULL;
    CREATE INDEX ranked_games ON games (owner, mode, category, id) WHERE merit IS NOT NULL;
    CREATE TABLE replays (id INTEGER PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
    CREATE TABLE totals (
        owner TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL, games INTEGER NOT NULL,
        goals INTEGER NOT NULL, time INTEGER NOT NULL, lines INTEGER NOT NULL,
        pieces INTEGER NOT NULL, PRIMARY KEY (owner, mode, category)
    );
    CREATE TABLE saves (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL, fair INTEGER NOT NULL,
        time INTEGER NOT NULL, score INTEGER NOT NULL, lines INTEGER NOT NULL, text TEXT NOT NULL,
        UNIQUE (owner, mode)
    );
    CREATE TABLE players (
        owner TEXT PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        settings TEXT NOT NULL
    )
    """,
    """
    CREATE TABLE many_saves (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL, fair INTEGER NOT NULL,
        time INTEGER NOT NULL, score INTEGER NOT NULL, lines INTEGER NOT NULL, text TEXT NOT NULL
    );
    INSERT INTO many_saves SELECT * FROM saves;
    DROP TABLE saves;
    ALTER TABLE many_saves RENAME TO saves;
    CREATE INDEX saves_by_owner ON saves (owner, id);
    CREATE TABLE options (
        owner TEXT NOT NULL, mode TEXT NOT NULL, name TEXT NOT NULL, value INTEGER NOT NULL,
        PRIMARY KEY (owner, mode, name)
    )
    """,
    """
    ALTER TABLE games ADD COLUMN figures TEXT;
    CREATE TABLE attempts (
        owner TEXT NOT NULL, day TEXT NOT NULL, mode TEXT NOT NULL, category TEXT NOT NULL,
        tried INTEGER NOT NULL, reached INTEGER NOT NULL, PRIMARY KEY (owner, day, mode, category)
    )
    """,
    """
    ALTER TABLE saves ADD COLUMN fumen TEXT NOT NULL DEFAULT '';
    ALTER TABLE saves ADD COLUMN page INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE positions (
        owner TEXT NOT NULL, name TEXT NOT NULL, fumen TEXT NOT NULL, saved_at INTEGER NOT NULL,
        PRIMARY KEY (owner, name)
    );
    CREATE TABLE drills (
        owner TEXT NOT NULL, mode TEXT NOT NULL, rules TEXT NOT NULL, item TEXT NOT NULL,
        tried INTEGER NOT NULL, passed INTEGER NOT NULL, total INTEGER NOT NULL, best INTEGER,
        recent TEXT NOT NULL, played_at INTEGER NOT NULL, PRIMARY KEY (owner, mode, rules, item)
    )
    """,
    """
    CREATE TABLE reviews (
        owner TEXT NOT NULL, key TEXT NOT NULL, verdicts TEXT NOT NULL, PRIMARY KEY (owner, key)
    );
    CREATE TABLE puzzles (
        owner TEXT NOT NULL, text TEXT NOT NULL, box INTEGER NOT NULL, due_at INTEGER NOT NULL,
        PRIMARY KEY (owner, text)
    )
    """,
    """
    ALTER TABLE games ADD COLUMN why_off_boards TEXT NOT NULL DEFAULT '';
    CREATE TABLE bests (
        mode TEXT NOT NULL, category TEXT NOT NULL, is_guest INTEGER NOT NULL,
        holder TEXT NOT NULL, merit INTEGER NOT NULL, game INTEGER NOT NULL,
        PRIMARY KEY (mode, category, is_guest, holder)
    ) WITHOUT ROWID;
    CREATE INDEX best_first ON bests (mode, category, is_guest, merit DESC, game);
    INSERT OR IGNORE INTO bests
        SELECT mode, category, owner LIKE 'guest:%',
            CASE WHEN owner LIKE 'guest:%' THEN name ELSE owner END, merit, id
        FROM games WHERE merit IS NOT NULL ORDER BY merit DESC, id;
    CREATE TABLE ratings (owner TEXT PRIMARY KEY, mu REAL NOT NULL, sigma REAL NOT NULL);
    CREATE TABLE duels (
        winner TEXT NOT NULL, loser TEXT NOT NULL, matches INTEGER NOT NULL,
        PRIMARY KEY (winner, loser)
    );
    CREATE INDEX duels_by_loser ON duels (loser);
    CREATE TABLE joined_keys (fingerprint TEXT PRIMARY KEY, owner TEXT NOT NULL);
    CREATE TABLE bans (owner TEXT PRIMARY KEY, banned_at INTEGER NOT NULL);
    CREATE TABLE visits (owner TEXT NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL)
    """,
    """
    CREATE TABLE imports (
        owner TEXT NOT NULL, fingerprint TEXT NOT NULL, batch INTEGER NOT NULL,
        played_at INTEGER NOT NULL, file_name TEXT NOT NULL, summary TEXT NOT NULL,
        examples BLOB NOT NULL, file BLOB NOT NULL, PRIMARY KEY (owner, fingerprint)
    );
    CREATE TABLE my_names (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name));
    CREATE TABLE summaries (
        owner TEXT NOT NULL, game INTEGER NOT NULL, summary TEXT NOT NULL, examples BLOB NOT NULL,
        PRIMARY KEY (owner, game)
    );
    CREATE TABLE game_reviews (
        owner TEXT NOT NULL, game TEXT NOT NULL, round INTEGER NOT NULL, side INTEGER NOT NULL,
        judge INTEGER NOT NULL, accuracy REAL, examples BLOB NOT NULL, key TEXT NOT NULL,
        verdicts TEXT NOT NULL, PRIMARY KEY (owner, game, round, side)
    );
    CREATE INDEX game_reviews_by_key ON game_reviews (owner, key)
    """,
    """
    CREATE TABLE mutes (owner TEXT NOT NULL, muted TEXT NOT NULL, PRIMARY KEY (owner, muted))
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)


def migrate(db: Connection, version: int, until: int = SCHEMA_VERSION) -> None:
    """Bring the tables from one version, or 0 for none, up to another."""
    for script in _MIGRATIONS[version:until]:
        for statement in script.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {until}")
