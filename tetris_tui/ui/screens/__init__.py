"""Screens, grouped by what the player is doing. `ui/navigation.py` has their names."""
