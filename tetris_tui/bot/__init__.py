"""The bot: finding placements, judging them, playing them, and coaching a player."""
