"""Replays, fumens and other text, to and from values. No files are touched here."""
