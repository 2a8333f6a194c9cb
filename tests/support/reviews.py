"""Reviews made here and now, with no process and no archive."""

from tetris_tui.coach.review.judging import judge
from tetris_tui.coach.review.report import read
from tetris_tui.search.progress import finish


def review_of(replay):
    review = finish(read(replay))
    return review.with_verdicts([judge(review.case(at)) for at in range(len(review.turns))])
