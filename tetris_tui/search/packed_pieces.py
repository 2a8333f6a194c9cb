"""Pieces as the numbers by which earlier releases stored them in reviews."""

from tetris_tui.engine.piece import Piece
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.core.bitboard import grid_of


def number_of_piece(rules: RuleSet, piece: Piece) -> int:
    return grid_of(rules).pack_piece(piece)


def piece_of_number(rules: RuleSet, kind: str, number: int) -> Piece:
    """Return the piece that was stored as this number, or raise `ValueError`."""
    return grid_of(rules).unpack_piece(kind, number)
