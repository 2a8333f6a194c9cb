"""Puzzles from the middle of a game, for T-spins and for downstacking, each made from a seed."""
