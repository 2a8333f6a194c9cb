"""Going through a game as a coach would: by the player's plan, and with few words."""

JUDGE_VERSION = 6
"""Raise it with any change to the judging. Games are then reviewed anew when they are opened."""
