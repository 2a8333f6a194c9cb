"""Replays and fumens, to and from values. No files are touched here."""
