"""Playing a game through once, to make its summary and find its examples."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.coach.insights.counting import RoundCounter
from tetris_tui.coach.insights.examples import Example
from tetris_tui.coach.insights.garbage_log import find_cause_of_death
from tetris_tui.coach.insights.summary import GameSummary, SideSummary
from tetris_tui.coach.review.book import find_opening
from tetris_tui.coach.review.tracing import trace_turns
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.imported import NO_NAME, AnyReplay, ImportedRound, OnLock
from tetris_tui.formats.replay.values import Replay, Result
from tetris_tui.formats.verifying import play_to_the_end
from tetris_tui.formats.work_limit import WorkLimit

_SPRINT_LINES = 40
_USUAL_WIDTH = 10


class _PlayedSide(NamedTuple):
    """One player's round, after it has been played through."""

    name: str
    counter: RoundCounter
    final: Game


def summarise(rounds: Sequence[AnyReplay], limit: WorkLimit) -> tuple[GameSummary, list[Example]]:
    """Sum up a game. Raises `ValueError` if it does not give the results that it records."""
    first = rounds[0]
    source = first.source if isinstance(first, ImportedRound) else "tetris-tui"
    names = dict.fromkeys(track.name for played in rounds for track in played.tracks)
    if len(first.tracks) == 1:
        names.pop(NO_NAME, None)
    summary = GameSummary(
        version=1,
        title=f"{source} {first.setup.mode}",
        names=list(names),
        rounds=[],
        continues_match=any(track.wins for track in first.tracks),
    )
    examples: list[Example] = []
    for index, played in enumerate(rounds):
        if played.setup.has_custom_rules:
            continue  # its figures cannot be compared with those of other games
        if played.start().board.width != _USUAL_WIDTH:
            continue  # its figures could not be compared with any others
        if len(played.tracks) != 2:
            final, end = _play(played, 0, index, limit)
            if final.outcome is Outcome.GOAL and _is_a_sprint(played):
                summary.sprint_time = end
            continue
        one, other = (_count_side(played, side, index, limit) for side in (0, 1))
        if not (one.final.is_over or other.final.is_over):
            continue  # one of our own rounds, left half way
        summary.rounds.append((_summarise_side(one, other), _summarise_side(other, one)))
        for side, counted in enumerate((one, other)):
            for example in counted.counter.examples:
                example.round_index = index
                example.side = side
                examples.append(example)
    return summary, examples


def _is_a_sprint(played: AnyReplay) -> bool:
    setup = played.setup
    is_plain = not (setup.queue or setup.board or setup.hold)
    return setup.mode == "sprint" and setup.option("lines") == _SPRINT_LINES and is_plain


def _count_side(played: AnyReplay, side: int, index: int, limit: WorkLimit) -> _PlayedSide:
    counter = RoundCounter(played.start(side))
    final, end = _play(played, side, index, limit, counter.count_lock)
    counter.finish(final, end)
    return _PlayedSide(played.tracks[side].name, counter, final)


def _play(
    played: AnyReplay, side: int, index: int, limit: WorkLimit, on_lock: OnLock | None = None
) -> tuple[Game, int]:
    """Play one side of the round with that index. Return its last state, and the time it ended."""
    if isinstance(played, Replay):
        final = play_to_the_end(played, side, limit, on_lock)
        if Result.of(final) != played.tracks[side].result:
            raise ValueError("the replay's moves do not give the result that it claims")
        return final, final.now
    track = played.tracks[side]
    simulation = track.run(keeps_steps=False, limit=limit, on_lock=on_lock)
    if simulation.differences:
        raise ValueError(
            f"our simulation differs from the file's own figures: in round {index + 1}, "
            f"{track.name} gets {simulation.differences[0]}"
        )
    return simulation.final, track.claimed.time if track.claimed else simulation.final.now


def _summarise_side(side: _PlayedSide, opponent: _PlayedSide) -> SideSummary:
    counter = side.counter
    death = None
    if side.final.outcome is Outcome.TOPPED_OUT:
        death = find_cause_of_death(
            side.final, counter.garbage.arrivals, counter.surge_times, opponent.counter.surge_times
        )
    opener = _name_opener(counter.first_locks)
    return SideSummary(side.name, counter.counts, death, opener, tuple(counter.wells))


def _name_opener(locks: Sequence[tuple[Game, Game]]) -> str:
    """Return the name of the opener that a round began with, as a review would give it."""
    turns = [
        ReviewedTurn(
            before, after.last_lock, after.board, risen=after.tally.risen - before.tally.risen
        )
        for before, after in locks
        if after.last_lock
    ]
    if not turns or turns[0].game.board.rows:
        return ""
    return find_opening(turns, list(trace_turns(turns))).name
