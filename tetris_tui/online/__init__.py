"""Matches, rooms and the lobby, by plain messages."""
