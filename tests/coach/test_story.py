"""The sentence that says where the winner of a round was ahead."""

import pytest

from tetris_tui.coach.review.story import RoundFigures, compare_with_loser


def minute_of(pieces, attack, dug=0):
    """Return the figures of a player's round that lasted a minute."""
    return RoundFigures(
        pieces, pieces / 60, attack, t_pieces=0, t_spins=0, tetrises=0, risen=dug, dug=dug
    )


@pytest.mark.parametrize(
    ("winner", "loser", "words"),
    [
        (
            minute_of(100, 60),
            minute_of(100, 30),
            "bo sent 60 to your 30, with 0.60 a piece to 0.30",
        ),
        (
            minute_of(74, 60),
            minute_of(66, 50),
            "bo sent 60 to your 50 by playing faster, 1.23 pieces a second to 1.10",
        ),
        (minute_of(100, 5), minute_of(50, 0), "bo sent 5 to your 0, with 0.05 a piece to 0.00"),
        (
            minute_of(100, 82, dug=45),
            minute_of(100, 80, dug=26),
            "bo sent about as much but dug 45 rows to your 26",
        ),
        (
            minute_of(100, 20, dug=30),
            minute_of(100, 40, dug=10),
            "bo sent less but dug 30 rows to your 10",
        ),
        (
            minute_of(100, 61),
            minute_of(100, 60),
            "bo sent about as much, 61 to your 60, but lasted longer",
        ),
        (minute_of(20, 0), minute_of(10, 0), "bo sent nothing either, but lasted longer"),
        (minute_of(100, 20), minute_of(100, 40), "bo sent less, 20 to your 40, but lasted longer"),
    ],
)
def test_only_a_clear_lead_is_given_as_the_reason_for_a_win(winner, loser, words):
    assert compare_with_loser(winner, loser, "bo", "your") == words
