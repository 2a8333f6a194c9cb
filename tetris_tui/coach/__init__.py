"""Looking back at a game: the review, the puzzles that are made from it, and insights."""
