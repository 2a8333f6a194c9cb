"""Reviews made in the test's own process, with no database."""

from tetris_tui.coach.review.judging import judge
from tetris_tui.coach.review.report import prepare_review
from tetris_tui.search.progress import finish


def review_of(replay):
    """Return the review of a replay, with every piece judged."""
    review = finish(prepare_review(replay))
    inputs = map(review.judging_input, range(len(review.turns)))
    return review.with_verdicts([judge(placement) for placement in inputs])
