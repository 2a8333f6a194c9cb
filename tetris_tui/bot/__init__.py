"""The bot: finding placements, weighing them and playing them, in a process of its own."""
