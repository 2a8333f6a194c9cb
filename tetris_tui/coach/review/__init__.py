"""Going through a game as a coach would: by the player's plan, and with few words."""
