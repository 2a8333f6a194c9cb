"""The JSON that `tetris-tui replay --review --json` prints."""

from collections.abc import Sequence

from tetris_tui.coach.puzzles import LINE
from tetris_tui.coach.review.habits import habits
from tetris_tui.coach.review.questions import answers
from tetris_tui.coach.review.report import Review
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.piece import Piece
from tetris_tui.ui.text.review_words import uses_hold


def review_as_json(reviews: Sequence[Review]) -> dict[str, object]:
    """Give the first round's review and the habits of all. A match also lists every round's."""
    found = [habit._asdict() | {"share": round(habit.share, 3)} for habit in habits(reviews)]
    rounds = {"rounds": [_game_as_json(review) for review in reviews]} if len(reviews) > 1 else {}
    return {**_game_as_json(reviews[0]), "habits": found, **rounds}


def _game_as_json(review: Review) -> dict[str, object]:
    turns, verdicts, fall = review.turns, review.verdicts, review.fall
    return {
        "mode": review.mode.name,
        "worth": [round(verdict.worth, 2) for verdict in verdicts],
        "costliest": [_mistake_as_json(review, at) for at in review.costliest],
        "accuracy": None if review.accuracy is None else round(review.accuracy, 1),
        "opener": review.opener or None,
        "grades": {str(grade): count for grade, count in review.grades.items()},
        "mistakes": [_mistake_as_json(review, at) for at in review.mistakes],
        "fall": None if fall is None else {"from": turns[fall].number, "to": turns[-1].number},
        "pieces": [
            {
                "piece": turn.number,
                "grade": str(verdict.grade),
                "reason": verdict.reason or "",
                "plan": plan.name,
            }
            for turn, verdict, plan in zip(turns, verdicts, review.plans, strict=True)
        ],
        **{answer.key: answer.value for answer in answers(review)},
    }


def _mistake_as_json(review: Review, at: int) -> dict[str, object]:
    turn = review.turns[at]
    verdict = review.verdicts[at]
    game = turn.game
    line = [_piece_as_json(step.piece) for step in verdict.better[:LINE]]
    return {
        "piece": turn.number,
        "seconds": game.now / SECOND,
        "cost": round(verdict.cost, 2),
        "reason": verdict.reason,
        "board": game.board.rows[::-1],
        "played": _piece_as_json(turn.lock.piece),
        "better": line[0],
        "grade": str(verdict.grade),
        "hold": game.hold,
        "queue": game.previews,
        "garbage": game.incoming_rows,
        "uses_hold": uses_hold(review, at),
        "line": line,
    }


def _piece_as_json(piece: Piece) -> dict[str, object]:
    return {"kind": piece.kind, "cells": sorted(piece.cells)}
