"""The colours of each look, and how they reach a terminal."""
