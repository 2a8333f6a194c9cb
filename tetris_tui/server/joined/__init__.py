"""Players who run the game at home. The server believes nothing of theirs but timed moves."""
