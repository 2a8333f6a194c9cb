"""What outlives a run: the settings, and the database of records, replays and saved games."""
