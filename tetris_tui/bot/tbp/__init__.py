"""The Tetris Bot Protocol: our bot for other front ends, and other bots for ours."""
