"""The logic of the drills (finesse, openers, perfect clears, combos), and a game's figures."""
