"""Filling an outline with pieces: the search behind perfect clears and openers."""
