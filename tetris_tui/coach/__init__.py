"""Looking back at a game: the review, and the puzzles that are made from it."""
