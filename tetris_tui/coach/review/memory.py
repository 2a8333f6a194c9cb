"""A review's verdicts as text, and the name under which they are kept."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.packed_pieces import number_of_piece, piece_of_number
from tetris_tui.search.placements import Placement, piece_covering

_COACH = 1
"""Raise it with any change to the verdicts. Games are then reviewed anew when they are opened."""


def key_of(review: Review) -> str:
    digest = hashlib.sha256(f"{_COACH} {review.mode.name}".encode())
    for turn in review.turns:
        game = turn.game
        facts = game.rules.name, game.now, game.hold, game.previews, game.incoming_rows, game.score
        parts = repr(facts), _name_move(turn), repr(turn.outcome), repr(game.board.rows[:1])
        digest.update(f"({', '.join(parts)})".encode())
    return digest.hexdigest()


def _name_move(turn: ReviewedTurn) -> str:
    """Write a move as the releases did in their keys, so that their reviews are still found."""
    piece = turn.lock.piece
    number = number_of_piece(turn.game.rules, piece)
    spin = list(Spin).index(turn.clear.spin)
    return f"Placed(kind={piece.kind!r}, cells={number}, spin={spin})"


def text_of(verdicts: Sequence[Verdict]) -> str:
    rows = [
        [grade, worth, attack, cost, reason or "", [_write_move(move) for move in better], is_clear]
        for grade, worth, attack, cost, reason, better, is_clear in verdicts
    ]
    return json.dumps(rows, separators=(",", ":"))


def verdicts_in(text: str, rules: RuleSet) -> list[Verdict]:
    """Empty if the text is damaged."""
    try:
        return [
            Verdict(
                Grade(grade),
                float(worth),
                int(attack),
                float(cost),
                Reason(reason) if Grade(grade) >= Grade.INACCURACY else None,
                tuple(_read_move(rules, move) for move in better),
                bool(is_clear),
            )
            for grade, worth, attack, cost, reason, better, is_clear in json.loads(text)
        ]
    except (ValueError, TypeError, LookupError):
        return []


def _write_move(move: Placement) -> list[object]:
    return [move.kind, sorted(move.cells), move.spin.name, move.uses_hold]


def _read_move(rules: RuleSet, stored: Any) -> Placement:
    match stored:
        case [str(kind), list(cells), str(spin), bool(uses_hold)]:
            return Placement(piece_covering(rules, kind, cells), Spin[spin], uses_hold)
        case [str(kind), int(number), int(spin)]:  # as the first releases stored it
            return Placement(piece_of_number(rules, kind, number), list(Spin)[spin])
    raise ValueError("that is no move")
