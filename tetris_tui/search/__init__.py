"""Finding and weighing placements. Its functions take a `Game` or a `Board`, and give pieces.

- `placements`: where a piece can lock, and the keys that take it there.
- `analysis`: the best lines of play, under some `weights`.
- `solver`: filling an outline with pieces, for perfect clears and openers.
- `goals`: reaching the goal of a mid-game puzzle, or proving that it is out of reach.
- `stack`: what a player notices about a board, such as its holes.

The work is done on bitboards in `core`, and none of them leaves this package.
"""
