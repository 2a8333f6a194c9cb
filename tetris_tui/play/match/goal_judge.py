"""Deciding a round by its goal of lines or of time."""

from collections.abc import Mapping

from tetris_tui.engine.game import Goal
from tetris_tui.engine.referee import Referee, are_allies
from tetris_tui.play.match.frame import VisibleGame


def find_goal_winner(goal: Goal, games: Mapping[int, VisibleGame], referee: Referee) -> int | None:
    """Return a living seat of the side that has won by the goal, or None while play goes on.

    `games` has the latest game of each seat that has been heard from in this round.
    """
    finished = [
        seat
        for seat in referee.alive
        if (game := games.get(seat)) and not game.outcome and goal.is_met_by(game.lines, game.now)
    ]
    if goal.lines:
        return finished[0] if finished else None
    if len(finished) < len(referee.alive):  # each game has a clock of its own
        return None
    totals = {seat: _add_up_side(seat, games, referee) for seat in finished}
    leaders = [seat for seat in finished if totals[seat] == max(totals.values())]
    index, _ = referee.rng.below(len(leaders))
    return leaders[index]


def _add_up_side(
    seat: int, games: Mapping[int, VisibleGame], referee: Referee
) -> tuple[int, int, int]:
    """Return the attack, lines and score of a seat with its teammates, even those who are out."""
    side = [game for other, game in games.items() if are_allies(referee.teams, seat, other)]
    return (
        sum(game.tally.attack for game in side),
        sum(game.lines for game in side),
        sum(game.score for game in side),
    )
