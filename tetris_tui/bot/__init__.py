"""The bot: its levels, its timed key presses, its process, and the Tetris Bot Protocol."""
