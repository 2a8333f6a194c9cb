"""One running game with no interface: its clock, keys, recording and saving."""
