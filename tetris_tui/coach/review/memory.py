"""A review's verdicts as text, and the name under which they are kept."""

import hashlib
import json
from collections.abc import Sequence

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.verdicts import Grade, Reason, Verdict
from tetris_tui.search.solver.target import Placed

_COACH = 1
"""Raise it with any change to the verdicts. Games are then reviewed anew when they are opened."""


def key_of(review: Review) -> str:
    digest = hashlib.sha256(f"{_COACH} {review.mode.name}".encode())
    for turn in review.turns:
        game = turn.game
        facts = game.rules.name, game.now, game.hold, game.previews, game.incoming_rows, game.score
        digest.update(repr((facts, turn.played, turn.outcome, game.board.rows[:1])).encode())
    return digest.hexdigest()


def text_of(verdicts: Sequence[Verdict]) -> str:
    rows = [
        [grade, worth, attack, cost, reason or "", better, is_clear]
        for grade, worth, attack, cost, reason, better, is_clear in verdicts
    ]
    return json.dumps(rows, separators=(",", ":"))


def verdicts_in(text: str) -> list[Verdict]:
    """Empty if the text is damaged."""
    try:
        return [
            Verdict(
                Grade(grade),
                float(worth),
                int(attack),
                float(cost),
                Reason(reason) if Grade(grade) >= Grade.INACCURACY else None,
                tuple(Placed(str(kind), int(cells), int(spin)) for kind, cells, spin in better),
                bool(is_clear),
            )
            for grade, worth, attack, cost, reason, better, is_clear in json.loads(text)
        ]
    except (ValueError, TypeError):
        return []
