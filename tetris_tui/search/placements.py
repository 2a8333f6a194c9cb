"""The places where a piece can lock, and the keys that take it there."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Lock, Spin
from tetris_tui.engine.game import Game, HeldKeys
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.core.beam import spares_well
from tetris_tui.search.core.bitboard import SPINS, Grid, Landing, grid_of
from tetris_tui.search.core.console_reach import find_landings_in_reach
from tetris_tui.search.core.flood import find_landings
from tetris_tui.search.core.routes import find_route
from tetris_tui.search.stack import colour_cells

Route = tuple[Action, ...]
"""Keys in the order in which they are pressed."""

_STEERING_SHARE = 0.25
"""The part of a turn for which a piece must stay in the air, if it is to be steered there."""


class Placement(NamedTuple):
    """A piece at the place where it locks.

    An S, Z, I or O covers the same cells in several facings, so compare placements by `cells`.
    """

    piece: Piece
    spin: Spin = Spin.NONE
    uses_hold: bool = False

    @classmethod
    def of(cls, lock: Lock) -> "Placement":
        return cls(lock.piece, lock.clear.spin)

    @property
    def kind(self) -> str:
        return self.piece.kind

    @property
    def cells(self) -> frozenset[Cell]:
        return self.piece.cells

    def in_game(self, game: Game) -> "Placement":
        """Return this as a move in that game: it uses hold if another kind is in play."""
        uses_hold = game.piece is not None and game.piece.kind != self.kind
        return self._replace(uses_hold=uses_hold)


class GuidedMove(NamedTuple):
    """A piece at the place where it locks, with the keys that take it there."""

    piece: Piece
    keys: Route


def is_heavy(game: Game, turn_time: int) -> bool:
    """Tell whether pieces land too early in a turn of this length to be steered in the air."""
    rules = game.rules
    if rules.gravity.floats:
        return False
    fall_beats = rules.gravity.beats_a_row(game.level, game.beat) * rules.visible_height
    return rules.tempo.time_of(fall_beats) < turn_time * _STEERING_SHARE


def legal_placements(
    game: Game, *, heavy: bool = False, half_turns: bool = True
) -> list[Placement]:
    """List the placements of the piece in play, from where it is, and of the one that hold brings.

    Each has the best spin that gets there. A `heavy` piece falls to the floor before every key, as
    at 20G. Raises `ValueError` under rules where a soft drop locks the piece.
    """
    if game.rules.locking.soft_drop_locks:
        raise ValueError(f"the bot plays league and modern rules, not {game.rules.name} ones")
    piece = game.piece
    if piece is None:
        return []
    grid = grid_of(game.rules)
    board = grid.pack_board(game.board)

    spins = dict(find_landings(grid, board, piece.kind, piece, heavy=heavy, half_turns=half_turns))
    if game.fall.turn and game.is_resting:  # the player may have made the spin already
        made = SPINS.index(game.rules.spins(game.board, piece, game.fall.turn))
        here = grid.pack_piece(piece)
        spins[here] = max(spins[here], made)
    placements = _unpack(grid, piece.kind, spins.items())

    if not game.hold_used and Action.HOLD not in game.rules.lacks:
        other = reduce(game, Action.HOLD).piece
        if other and other != piece:
            held = find_landings(grid, board, other.kind, other, heavy=heavy, half_turns=half_turns)
            placements += _unpack(grid, other.kind, held, uses_hold=True)
    return placements


def console_placements(game: Game) -> list[Placement]:
    """List the placements that one held key reaches in time, under a console's rules."""
    if game.piece is None:
        return []
    grid = grid_of(game.rules)
    board = grid.pack_board(game.board)
    kind = game.piece.kind
    return _unpack(
        grid, kind, find_landings_in_reach(grid, board, kind, game.level, game.keys.wait)
    )


def clearing_placements(rules: RuleSet, board: Board, kind: str) -> list[Placement]:
    """List the placements with which a new piece of that kind clears a row."""
    grid = grid_of(rules)
    bits = grid.pack_board(board)
    landings = find_landings(grid, bits, kind)
    clearing = [(cells, spin) for cells, spin in landings if grid.full_rows(bits | cells)]
    return _unpack(grid, kind, clearing)


def keep_well_open(
    game: Game, placements: Iterable[Placement], well: Iterable[int]
) -> list[Placement]:
    """Keep the placements that stay out of those columns, or make a Tetris or a spin's clear."""
    grid = grid_of(game.rules)
    board = grid.pack_board(game.board)
    well_cells = grid.pack_columns(well)
    return [
        placement
        for placement in placements
        if spares_well(grid, board, _pack(grid, placement), well_cells)
    ]


def piece_covering(rules: RuleSet, kind: str, cells: Iterable[Cell]) -> Piece:
    """Return the piece of that kind that covers just these cells, or raise `ValueError`."""
    cells = list(cells)
    if not all(0 <= x < rules.width and 0 <= y < rules.height for x, y in cells):
        raise ValueError("those cells are not all inside the well")
    grid = grid_of(rules)
    return grid.unpack_piece(kind, grid.pack_cells(cells))


def find_keys(game: Game, placement: Placement, *, heavy: bool = False) -> Route | None:
    """Find the fewest keys that play a placement, from any hold to the hard drop, if any do.

    With `heavy`, they keep the piece on the floor, so that no gravity can spoil them.
    """
    grid = grid_of(game.rules)
    if not placement.uses_hold:
        return find_route(grid, game, _pack(grid, placement), heavy=heavy)
    keys = find_route(grid, reduce(game, Action.HOLD), _pack(grid, placement), heavy=heavy)
    return (Action.HOLD, *keys) if keys else None


def guide_through(game: Game, placements: Iterable[Placement]) -> tuple[GuidedMove, ...]:
    """Find the keys for one placement after another, holding where a placement needs it.

    The result is empty if any cannot be played, as when the piece in play has gone too far.
    """
    game = replace(game, keys=HeldKeys())  # the keys named are pressed with no other held
    moves = []
    for placement in placements:
        keys = find_keys(game, placement.in_game(game))
        if keys is None:
            return ()
        moves.append(GuidedMove(placement.piece, keys))
        for key in keys:
            game = reduce(game, key)
    return tuple(moves)


def outline_of(game: Game, moves: Iterable[GuidedMove]) -> frozenset[tuple[Cell, str]]:
    """Return the cells of the present board that these moves come to fill, each with its kind."""
    return frozenset(colour_cells(game.board, [move.piece for move in moves]).items())


def _pack(grid: Grid, placement: Placement) -> Landing:
    return grid.pack_piece(placement.piece), SPINS.index(placement.spin)


def _unpack(
    grid: Grid, kind: str, landings: Iterable[Landing], *, uses_hold: bool = False
) -> list[Placement]:
    return [
        Placement(grid.unpack_piece(kind, cells), SPINS[spin], uses_hold)
        for cells, spin in landings
    ]
