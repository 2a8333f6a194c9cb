"""The search as the review uses it: it asks only for what a person could have played."""

from collections.abc import Sequence

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.game import Game
from tetris_tui.search.analysis import Budget, KnownGarbage, Line, analyse
from tetris_tui.search.placements import (
    Placement,
    console_placements,
    is_heavy,
    keep_well_open,
    legal_placements,
)
from tetris_tui.search.stack import column_heights
from tetris_tui.search.weights import Weights

_HUMAN_TURN = SECOND
_SPINS_LEAST_FIRST = list(Spin)


def list_options(game: Game, well: Sequence[int] = ()) -> list[Placement]:
    """List what a person could have played, without filling a kept `well` for too little."""
    if game.rules.pad:
        options = console_placements(game)
    else:
        options = legal_placements(game, heavy=is_heavy(game, _HUMAN_TURN))
    return keep_well_open(game, options, well) if well else options


def find_lines(
    game: Game,
    options: Sequence[Placement],
    weights: Weights,
    budget: Budget,
    well: Sequence[int] = (),
    *,
    then: Sequence[Placement] = (),
    garbage: Sequence[KnownGarbage] | None = None,
) -> list[Line]:
    """Find the lines that begin with one of the options and were searched to the end, best first.

    With one option, `then` are the placements that really followed it. They are always tried.
    """
    lines = analyse(
        game,
        weights,
        budget,
        moves=options,
        heavy=is_heavy(game, _HUMAN_TURN),
        kept_well=well,
        always_try=then,
        garbage=garbage,
    )
    return [line for line in lines if len(line.placements) == len(lines[0].placements)]


def is_same_move(played: Placement, other: Placement) -> bool:
    """Tell whether a placement covers the cells of another, and is spun at least as well."""
    is_spun_as_well = _SPINS_LEAST_FIRST.index(played.spin) >= _SPINS_LEAST_FIRST.index(other.spin)
    return played.kind == other.kind and played.cells == other.cells and is_spun_as_well


def count_tricks(game: Game, line: Sequence[Placement]) -> int:
    """Count a line's tucks, and its spins other than T-spins. The fewer, the easier to find."""
    tricks = 0
    board = game.board
    for placement in line:
        heights = column_heights(board)
        goes_under = any(y < heights[x] for x, y in placement.cells)
        if goes_under and placement.spin is not Spin.FULL:
            tricks += 1
        board = board.with_piece(placement.piece).collapsed()
    return tricks


def find_big_clear(game: Game, options: Sequence[Placement]) -> Placement | None:
    """Return the strongest Tetris, T-spin double or T-spin triple that is ready, if any is."""
    attacks = {}
    for option in options:
        is_t_spin = option.spin is Spin.FULL
        if is_t_spin or option.kind == "I":
            rows = len(game.board.with_piece(option.piece).full_rows)
            if rows >= (2 if is_t_spin else 4):
                attacks[option] = sum(game.rules.attack.volleys(Clear(rows, option.spin), 1))
    return max(attacks, key=attacks.__getitem__, default=None)


def list_near_misses(
    game: Game, played: Placement, options: Sequence[Placement]
) -> list[Placement]:
    """List the options that one key more or less would have made of a placement."""
    piece = played.piece
    slips = (piece.moved(-1, 0), piece.moved(1, 0), piece.turned(1), piece.turned(-1))
    above_stack = len(game.board.rows) + 2 - piece.y
    places = set()
    for slip in slips:
        # The key may have been pressed high up, or down beside the stack as in a tuck or a spin.
        for start in (slip.moved(0, above_stack), slip):
            if game.board.fits(start):
                places.add(game.board.dropped(start).cells)
    places.discard(played.cells)
    return [option for option in options if option.kind == played.kind and option.cells in places]
