"""A match between separate games, against bots or other players."""
