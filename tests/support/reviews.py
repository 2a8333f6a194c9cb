"""Reviews made in the test's own process, with no database."""

from tetris_tui.coach.review.judging import judge
from tetris_tui.coach.review.report import read
from tetris_tui.search.progress import finish


def review_of(replay):
    """Return the review of a replay, with every piece judged."""
    review = finish(read(replay))
    return review.with_verdicts([judge(review.case(at)) for at in range(len(review.turns))])
