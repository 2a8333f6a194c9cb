"""The JSON that `tetris-tui replay --review --json` prints."""

from collections.abc import Sequence

from tetris_tui.coach.review.habits import find_habits
from tetris_tui.coach.review.outcomes import PlayedLine
from tetris_tui.coach.review.questions import list_answers
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.sentences import compare_lines, name_fault
from tetris_tui.coach.review.story import tell_story
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.piece import Piece
from tetris_tui.ui.text.review_words import ALREADY_LOST

_PIECES_OF_A_LINE = 4


def review_as_json(reviews: Sequence[Review]) -> dict[str, object]:
    """Give the first round's review and the habits of all. A match also lists every round's."""
    games = [_game_as_json(review) for review in reviews]
    habits = [
        {
            "name": habit.name,
            "advice": habit.advice,
            "times": habit.times,
            "share": round(habit.share, 3),
        }
        for habit in find_habits(reviews)
    ]
    rounds = {"rounds": games} if len(games) > 1 else {}
    return {**games[0], "habits": habits, **rounds}


def _game_as_json(review: Review) -> dict[str, object]:
    turns, fall = review.turns, review.fall
    return {
        "mode": review.mode.name,
        "player": review.player,
        "story": tell_story(review) or None,
        "worth": [round(verdict.worth, 2) for verdict in review.verdicts],
        "costliest": [_fault_as_json(review, at) for at in review.costliest],
        "accuracy": None if review.accuracy is None else round(review.accuracy, 1),
        "opener": review.opener or None,
        "grades": {str(grade): count for grade, count in review.grades.items()},
        "mistakes": [_fault_as_json(review, at) for at in review.mistakes],
        "misdrops": [turns[at].number for at in review.misdrops],
        "fall": None if fall is None else {"from": turns[fall].number, "to": turns[-1].number},
        "pieces": [_turn_as_json(review, at) for at in range(len(turns))],
        **{answer.key: answer.value for answer in list_answers(review)},
    }


def _turn_as_json(review: Review, at: int) -> dict[str, object]:
    verdict = review.verdicts[at]
    return {
        "piece": review.turns[at].number,
        "grade": str(verdict.grade),
        "reason": ALREADY_LOST if verdict.was_lost else verdict.reason or "",
        "plan": review.plans[at].name,
        "misdrop": verdict.is_misdrop,
        "best": None if verdict.was_lost else _piece_as_json(verdict.better[0].piece),
        **_words_as_json(review, at),
    }


def _words_as_json(review: Review, at: int) -> dict[str, object]:
    reason = review.verdicts[at].reason
    if reason is None:
        return {"words": ""}
    lines = review.two_lines(at)
    fault = name_fault(lines, reason)
    return {"words": f"{fault[0].upper()}{fault[1:]}. {compare_lines(lines, reason)}"}


def _fault_as_json(review: Review, at: int) -> dict[str, object]:
    turn = review.turns[at]
    verdict = review.verdicts[at]
    game = turn.game
    lines = review.two_lines(at)
    line = [_piece_as_json(move.piece) for move in lines.better.without_garbage()]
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
        "uses_hold": verdict.better[0].uses_hold,
        "line": line[:_PIECES_OF_A_LINE],
        "misdrop": verdict.is_misdrop,
        **_words_as_json(review, at),
        "played_out": {
            "played": _steps_as_json(lines.played),
            "better": _steps_as_json(lines.better),
        },
    }


def _steps_as_json(line: PlayedLine) -> list[dict[str, object]]:
    """Give each piece of a line with what came of it, the real garbage included."""
    return [
        {
            **_piece_as_json(step.placement.piece),
            "attack": step.attack,
            "risen": step.risen,
            "board_after": step.board_after.rows[::-1],
        }
        for step in line.steps
    ]


def _piece_as_json(piece: Piece) -> dict[str, object]:
    return {"kind": piece.kind, "cells": sorted(piece.cells)}
