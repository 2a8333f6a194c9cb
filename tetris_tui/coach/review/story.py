"""Why a round was won or lost, in two sentences, and the figures behind them."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.coach.review.habits import find_habits
from tetris_tui.coach.review.outcomes import is_t_spin, is_tetris
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.spikes import find_spikes
from tetris_tui.coach.review.turns import ReviewedTurn, is_buried
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Outcome
from tetris_tui.formats.replay.values import Track
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.rules.plural import plural

_LAST_MOMENTS = 4 * SECOND
_CLEARLY_MORE = 1.15
"""One figure is clearly more than another from this ratio on."""


class RoundFigures(NamedTuple):
    """What one player did in a round."""

    pieces: int
    pace: float
    """Pieces a second."""
    attack: int
    t_pieces: int
    t_spins: int
    tetrises: int
    risen: int
    dug: int

    @classmethod
    def of(cls, turns: Sequence[ReviewedTurn]) -> "RoundFigures":
        duration = turns[-1].lock.at - turns[0].game.now if turns else 0
        return cls(
            pieces=len(turns),
            pace=per_second(len(turns), duration),
            attack=sum(turn.attack for turn in turns),
            t_pieces=sum(1 for turn in turns if turn.lock.piece.kind == "T"),
            t_spins=sum(1 for turn in turns if is_t_spin(turn.clear)),
            tetrises=sum(1 for turn in turns if is_tetris(turn.clear)),
            risen=sum(turn.risen for turn in turns),
            dug=sum(turn.clear.dug for turn in turns),
        )

    @property
    def attack_a_piece(self) -> float:
        return self.attack / self.pieces if self.pieces else 0


def tell_story(review: Review) -> str:
    """Say how a round ended, and why. A game that is no round of a match has no story."""
    if review.round_number is None or review.outcome is None or not review.turns:
        return ""
    goal = review.turns[0].game.goal
    if (tracks := review.tracks_at_goal) and review.turns[-1].outcome is not Outcome.TOPPED_OUT:
        verb = "won" if review.outcome is Outcome.GOAL else "lost"
        if goal.lines:
            race = _describe_race(tracks, goal.lines)
            return f"You {verb} the race to {plural(goal.lines, 'line')}{race}."
        if goal.time and tracks[0].result.time >= goal.time:
            return f"You {verb} when the time ended, {_compare_attack(tracks, goal.time)}."
    return f"{_tell_ending(review)} {_tell_cause(review)}".strip()


def _describe_race(tracks: Sequence[Track], lines: int) -> str:
    """Say who got to the lines first and when, in words that follow the name of the race."""
    own = tracks[0]
    finishers = [track for track in tracks if track.result.lines >= lines]
    first = max(finishers, key=lambda track: track.result.outcome == Outcome.GOAL.value)
    when = f"at {clock_text(first.result.time)}"
    if first is own:
        return f" {when}"
    return f": {first.name} got there {when}, and you cleared {own.result.lines}"


def _compare_attack(tracks: Sequence[Track], time: int) -> str:
    """Set the attack of the player's side against the best of those who were left at that time."""
    own, *others = tracks
    if own.team:
        ours = sum(track.result.attack for track in tracks if track.team == own.team)
        theirs = sum(track.result.attack for track in tracks) - ours
        words = f"with your team's attack at {ours} to {theirs}"
    else:
        ours = own.result.attack
        theirs = max(track.result.attack for track in others if track.result.time >= time)
        words = f"with an attack of {ours} to {theirs}"
    return f"{words}, on the tie-break" if ours == theirs else words


def _tell_ending(review: Review) -> str:
    if review.outcome is Outcome.TOPPED_OUT and review.has_team_won:
        return f"Your team won, but you went out {_describe_defeat(review.turns)}."
    if review.outcome is Outcome.TOPPED_OUT:
        return f"You lost {_describe_defeat(review.turns)}."
    if review.opponent and review.opponent.turns:
        return f"You won: {review.opponent.name} lost {_describe_defeat(review.opponent.turns)}."
    return "You won."


def _describe_defeat(turns: Sequence[ReviewedTurn]) -> str:
    """Say when and how the player of these turns lost, in words that follow "lost"."""
    end = turns[-1].lock.at
    when = f"at {clock_text(end)}"
    if not is_buried(turns):
        return f"{when} by leaving the round, with room to spare"
    for spike in find_spikes(turns):
        if end - turns[spike.last].lock.at <= _LAST_MOMENTS:
            height = len(turns[spike.first].game.board.rows)
            return f"{when} to a spike of {spike.rows} rows, on a stack {height} high"
    figures = RoundFigures.of(turns)
    garbage_left = figures.risen - figures.dug
    if 3 * garbage_left >= len(turns[-1].board_after.rows):
        return f"{when} under garbage, with {garbage_left} of {figures.risen} rows undug"
    garbage = f"only {plural(garbage_left, 'row')} of garbage" if garbage_left else "no garbage"
    return f"{when} by stacking to the top, on {garbage}"


def _tell_cause(review: Review) -> str:
    has_won = review.outcome is Outcome.GOAL
    edge = _describe_edge(review, has_won=has_won)
    habits = find_habits([review], most=1)
    if has_won or not habits:
        return f"{edge}." if edge else ""
    times = {1: "once", 2: "twice"}.get(habits[0].times, f"{habits[0].times} times")
    habit = f"{_lower_first(habits[0].name)} ({times})"
    return f"{edge}, and {habit} cost you most." if edge else f"What cost you most was {habit}."


def _describe_edge(review: Review, *, has_won: bool) -> str:
    if review.opponent is None or not review.opponent.turns:
        return ""
    own, other = RoundFigures.of(review.turns), RoundFigures.of(review.opponent.turns)
    if has_won:
        return compare_with_loser(own, other, "You", "their")
    return compare_with_loser(other, own, review.opponent.name, "your")


def compare_with_loser(winner: RoundFigures, loser: RoundFigures, name: str, losers: str) -> str:
    """Say in which figure the winner was clearly ahead. A small lead explains nothing.

    `name` is what the winner is called, and `losers` is "your" or "their".
    """
    attacks = f"{winner.attack} to {losers} {loser.attack}"
    if winner.attack > loser.attack * _CLEARLY_MORE:
        # Compare the two ratios without dividing, since the loser may have sent nothing.
        if winner.pace * loser.attack_a_piece > winner.attack_a_piece * loser.pace:
            paces = f"{winner.pace:.2f} pieces a second to {loser.pace:.2f}"
            return f"{name} sent {attacks} by playing faster, {paces}"
        rates = f"{winner.attack_a_piece:.2f} a piece to {loser.attack_a_piece:.2f}"
        return f"{name} sent {attacks}, with {rates}"
    if not winner.attack and not loser.attack:
        return f"{name} sent nothing either, but lasted longer"
    has_sent_less = loser.attack > winner.attack * _CLEARLY_MORE
    sent = f"{name} sent less" if has_sent_less else f"{name} sent about as much"
    if winner.dug > loser.dug * _CLEARLY_MORE:
        return f"{sent} but dug {plural(winner.dug, 'row')} to {losers} {loser.dug}"
    return f"{sent}, {attacks}, but lasted longer"


def _lower_first(words: str) -> str:
    return words[0].lower() + words[1:]
