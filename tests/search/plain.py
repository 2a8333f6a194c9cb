"""Slow and obvious ways to do what the search does, to check its bitboards against."""

from tetris_tui.engine.actions import Action
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.modern import MODERN
from tetris_tui.search.core.bitboard import SPINS, grid_of
from tetris_tui.search.core.flood import find_landings

KEYS = (
    Action.LEFT,
    Action.RIGHT,
    Action.SOFT_DROP,
    Action.ROTATE,
    Action.ROTATE_CCW,
    Action.ROTATE_180,
)

# Sequences of 1 to 5 placements on an empty board, with no hold and no half turns, as counted by
# Cobra (Kixenon/cobra-movegen) and confirmed on Cold Clear 2's rotation code.
COUNTS = {
    "IOLJSZT": (17, 153, 5266, 188374, 3497187),
    "TIOLJSZ": (34, 600, 5578, 201082, 7451934),
    "ZTIOLJS": (17, 591, 10601, 100077, 3699006),
    "SZTIOLJ": (17, 296, 10620, 193780, 1863501),
    "JSZTIOL": (34, 585, 10599, 392851, 7304823),
    "LJSZTIO": (34, 1176, 21200, 391681, 14907945),
    "OLJSZTI": (9, 306, 10722, 194909, 3646593),
    "IIIIII": (17, 289, 5069, 92025, 1725571),
}


def plain_placements(game, heavy=False):
    """Try every key from every position through `reduce`, and return the best spin by the cells.

    The game must have no gravity.
    """
    found, seen, waiting = {}, set(), [game]
    while waiting:
        game = waiting.pop()
        if heavy:
            game = reduce(game, Action.TO_FLOOR)
        if game.is_resting:
            cells = game.piece.cells
            spin = Spin.NONE
            if game.fall.turn:
                spin = reduce(game, Action.HARD_DROP).last_lock.clear.spin
            found[cells] = max(spin, found.get(cells, Spin.NONE), key=SPINS.index)
        place = (game.piece.x, game.piece.y, game.piece.facing)
        if place not in seen:
            seen.add(place)
            waiting += [reduce(game, key) for key in KEYS]
    return found


def sequence_counts(queue, depth):
    """Count the sequences of placements that a queue allows, for each length up to `depth`."""
    grid = grid_of(MODERN)
    counts, boards = [], {0: 1}
    for kind in queue[:depth]:
        is_last = len(counts) + 1 == depth
        total, following = 0, {}
        for board, ways in boards.items():
            found = find_landings(grid, board, kind, half_turns=False)
            total += ways * len(found)
            for cells, _ in () if is_last else found:
                after = grid.collapse(board | cells)
                following[after] = following.get(after, 0) + ways
        counts.append(total)
        boards = following
    return tuple(counts)
