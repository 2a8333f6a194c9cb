"""A review's verdicts as text, and the key under which they are stored."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tetris_tui.coach.review import JUDGE_VERSION
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.styles import list_styles
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Facing
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.placements import Placement

_SPINS = list(Spin)
_LONGEST_LINE = 6


class _StoredMove(Struct, array_like=True):
    """A placement, by its piece's pivot."""

    kind: str
    x: int
    y: int
    facing: Facing
    spin: Annotated[int, Meta(ge=0, lt=len(_SPINS))]
    uses_hold: bool


class _StoredVerdict(Struct, array_like=True):
    """A verdict, with the same fields in the same order."""

    grade: Grade
    worth: float
    better: Annotated[list[_StoredMove], Meta(min_length=1, max_length=_LONGEST_LINE)]
    loss: float
    cost: float
    reason: Reason | None
    is_misdrop: bool
    was_lost: bool
    attack_missed: int
    uncancelled: int


def make_key(review: Review) -> str:
    """Return a digest of the game and of the judge, which changes if either does."""
    digest = hashlib.sha256(f"{JUDGE_VERSION} {review.mode.name}".encode())
    if review.turns:
        digest.update(repr(list_styles(review.turns[0].game, review.mode.aim)).encode())
    for turn in review.turns:
        game = turn.game
        seen = game.rules.name, game.now, game.hold, game.previews, game.incoming_rows, game.score
        done = turn.lock.piece, turn.clear.spin, turn.outcome, turn.board_after.rows
        digest.update(repr((seen, done)).encode())
    return digest.hexdigest()


def write_verdicts(verdicts: Sequence[Verdict]) -> str:
    return msgspec.json.encode([_write_verdict(verdict) for verdict in verdicts]).decode()


def read_verdicts(text: str, rules: RuleSet) -> list[Verdict]:
    """Read stored verdicts. If the text is damaged, return none, so that they are made anew."""
    try:
        rows = msgspec.json.decode(text, type=list[_StoredVerdict])
        return [_read_verdict(rules, row) for row in rows]
    except (msgspec.DecodeError, ValueError):
        return []


def _write_verdict(verdict: Verdict) -> _StoredVerdict:
    fields = verdict._asdict()
    fields["better"] = [_write_move(move) for move in verdict.better]
    return _StoredVerdict(**fields)


def _write_move(move: Placement) -> _StoredMove:
    piece = move.piece
    spin = _SPINS.index(move.spin)
    return _StoredMove(piece.kind, piece.x, piece.y, piece.facing, spin, move.uses_hold)


def _read_verdict(rules: RuleSet, row: _StoredVerdict) -> Verdict:
    fields = msgspec.structs.asdict(row)
    fields["better"] = tuple(_read_move(rules, move) for move in row.better)
    verdict = Verdict(**fields)
    if verdict.is_fault != bool(verdict.reason and verdict.cost > 0):
        raise ValueError("a fault, and only a fault, has a reason and a cost")
    return verdict


def _read_move(rules: RuleSet, move: _StoredMove) -> Placement:
    piece = replace(rules.new_piece(move.kind), x=move.x, y=move.y, facing=move.facing)
    if not all(0 <= x < rules.width and 0 <= y < rules.height for x, y in piece.cells):
        raise ValueError("that piece is outside the well")
    return Placement(piece, _SPINS[move.spin], move.uses_hold)
