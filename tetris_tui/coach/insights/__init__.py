"""Insights: figures over many rounds, and what they say that a player should work on.

A game is played through once, and `summarise.py` makes a small `GameSummary` of it. All the rest
works from summaries, so a season of a thousand matches opens at once.
"""
