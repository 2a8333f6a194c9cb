"""The game's sounds: which one an event has, how each is made, and the process that plays them."""
