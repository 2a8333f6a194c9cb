"""The database of records, replays, saved games and accounts."""
