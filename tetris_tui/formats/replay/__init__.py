"""This game's own replays: their values, and their text."""
