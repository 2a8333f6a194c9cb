"""What a player has chosen: the values, the keys and the file."""
