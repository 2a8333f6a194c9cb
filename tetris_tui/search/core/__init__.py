"""The inside of the search, which works on bitboards. Only `tetris_tui.search` imports it."""
