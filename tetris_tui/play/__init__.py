"""Games as they run: clocks, recordings, players, matches and rooms. Nothing here draws."""
