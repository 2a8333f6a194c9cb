"""What each mode's players want to know of a game, besides its mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.turns import ReviewedTurn, is_buried
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import GARBAGE
from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import Aim
from tetris_tui.rules.plural import plural

_PIECES_NAMED = 5
_MOST_SPLITS = 20
_HALF_OF_THE_WELL = 10

Turns = Sequence[ReviewedTurn]


class Answer(NamedTuple):
    """One section of a review's summary, for the JSON and in words."""

    key: str
    value: object
    title: str
    words: str
    pieces: Sequence[int] = ()
    """The indexes of the pieces to look at."""
    label: str = ""
    """What each of those pieces is called in the list of findings."""


def list_answers(review: Review) -> list[Answer]:
    """Answer the questions of the game's mode, once every piece has been judged."""
    turns = review.turns
    if not turns or not review.is_done:
        return []
    if turns[0].game.rules.pad:
        return [_count_burned_lines(turns)]
    match review.mode.aim:
        case Aim.ATTACK:
            return [_sum_attack_missed(review), _sum_uncancelled(review), _tell_turn(review)]
        case Aim.LINES:
            return [_find_slowest(turns), _count_finesse_faults(turns), _list_splits(turns)]
        case Aim.DIG:
            return [_count_wasted_pieces(turns)]
    return []


def _find_largest(amounts: Mapping[int, float]) -> list[int]:
    """Return the indexes of the few pieces with the largest amounts, largest first."""
    return sorted(amounts, key=amounts.__getitem__, reverse=True)[:_PIECES_NAMED]


def _name_largest(turns: Turns, amounts: Mapping[int, int], sign: str = "") -> str:
    """Name the pieces with the largest amounts, as in "12 (4), 30 (2), and more"."""
    names = [f"{turns[index].number} ({sign}{amounts[index]})" for index in _find_largest(amounts)]
    if len(amounts) > len(names):
        names.append("and more")
    return ", ".join(names)


# A sprint


def _find_slowest(turns: Turns) -> Answer:
    seconds = {index: (turn.lock.at - turn.game.now) / SECOND for index, turn in enumerate(turns)}
    slowest = _find_largest(seconds)
    names = ", ".join(f"{turns[index].number} ({seconds[index]:.2f} s)" for index in slowest)
    words = f"Pieces {names}. The mean is {sum(seconds.values()) / len(turns):.2f} s."
    value = [{"piece": turns[index].number, "seconds": seconds[index]} for index in slowest]
    return Answer("slowest", value, "Slowest pieces", words, slowest, "Slow piece")


def _count_finesse_faults(turns: Turns) -> Answer:
    extra_keys = {
        index: turn.finesse_fault.presses - len(turn.finesse_fault.best)
        for index, turn in enumerate(turns)
        if turn.finesse_fault
    }
    words = "None."
    if extra_keys:
        total = plural(sum(extra_keys.values()), "key")
        names = _name_largest(turns, extra_keys, "+")
        words = f"{len(extra_keys)}, with {total} too many, at piece {names}."
    value = [
        {"piece": turns[index].number, "extra_keys": keys} for index, keys in extra_keys.items()
    ]
    worst = _find_largest(extra_keys)
    return Answer("finesse_faults", value, "Finesse faults", words, worst, "Finesse fault")


def _list_splits(turns: Turns) -> Answer:
    splits = list(_time_splits(turns))
    times = ", ".join(f"{seconds:.1f} s" for seconds, _ in splits[:_MOST_SPLITS]) or "No ten yet"
    ending = "…" if len(splits) > _MOST_SPLITS else "."
    value = [{"seconds": seconds, "pieces": pieces} for seconds, pieces in splits]
    return Answer("pace", value, "Pace by ten lines", times + ending)


def _time_splits(turns: Turns) -> Iterator[tuple[float, int]]:
    """Yield the seconds and the pieces that each ten lines took."""
    began_at = turns[0].game.now
    pieces = 0
    for turn in turns:
        pieces += 1
        lines = turn.game.lines
        if (lines + turn.clear.rows) // SPLIT_LINES > lines // SPLIT_LINES:
            yield (turn.lock.at - began_at) / SECOND, pieces
            began_at = turn.lock.at
            pieces = 0


# A round of a match


def _sum_attack_missed(review: Review) -> Answer:
    return _sum_rows(review, "attack_missed", "Attack missed", review.missed_attacks)


def _sum_uncancelled(review: Review) -> Answer:
    """Add up the garbage that faults let in. An attack that stays unfired counts once."""
    rows = [verdict.uncancelled for verdict in review.verdicts]
    rows_by_piece = {
        index: rows[index]
        for index in range(len(rows))
        if rows[index] and not (index and rows[index - 1])
    }
    of_all = f" of the {sum(turn.risen for turn in review.turns)} that rose"
    return _sum_rows(review, "uncancelled", "Garbage left uncancelled", rows_by_piece, of_all)


def _sum_rows(
    review: Review, key: str, title: str, rows_by_piece: Mapping[int, int], of_all: str = ""
) -> Answer:
    turns = review.turns
    words = "None."
    if rows_by_piece:
        total = plural(sum(rows_by_piece.values()), "row")
        words = f"{total}{of_all}, at piece {_name_largest(turns, rows_by_piece)}."
    value = [{"piece": turns[index].number, "rows": rows} for index, rows in rows_by_piece.items()]
    return Answer(key, value, title, words, _find_largest(rows_by_piece), title)


def find_turning_point(review: Review) -> tuple[int, int] | None:
    """Return the time at which the loser's stack passed half of the well for good.

    With it comes the index of the player's piece at that time. None means that nobody was buried.
    """
    if review.mode.aim is not Aim.ATTACK or not review.turns:
        return None
    losers_turns = review.turns
    if not is_buried(losers_turns) and review.opponent:
        losers_turns = review.opponent.turns
    if not is_buried(losers_turns):
        return None
    low_turns = [turn for turn in losers_turns if turn.height <= _HALF_OF_THE_WELL]
    time = low_turns[-1].lock.at if low_turns else 0
    pieces_before = sum(1 for turn in review.turns if turn.lock.at < time)
    return time, min(pieces_before, len(review.turns) - 1)


def _tell_turn(review: Review) -> Answer:
    title = "The round turned"
    turning_point = find_turning_point(review)
    if turning_point is None:
        return Answer("turned", None, title, "Nobody was buried.")
    time, index = turning_point
    number = review.turns[index].number
    whose = "your" if is_buried(review.turns) else "the other"
    words = (
        f"At {clock_text(time)}, on piece {number}: after that, {whose} stack and its waiting "
        f"garbage were never under {_HALF_OF_THE_WELL + 1} rows."
    )
    value = {"piece": number, "seconds": time / SECOND}
    return Answer("turned", value, title, words, [index], title)


# A dig, and a classic game


def _count_wasted_pieces(turns: Turns) -> Answer:
    runs = [
        list(run)
        for is_wasted, run in groupby(range(len(turns)), lambda index: _is_wasted(turns[index]))
        if is_wasted
    ]
    numbers = [turns[index].number for run in runs for index in run]
    longest: list[int] = max(runs, key=len, default=[])
    words = f"{len(numbers)} of {len(turns)} cleared nothing and filled no garbage."
    if len(longest) > 1:
        words += f" The longest run, {len(longest)}, began at piece {turns[longest[0]].number}."
    return Answer("wasted", numbers, "Pieces wasted", words, longest[:1], "Longest waste")


def _is_wasted(turn: ReviewedTurn) -> bool:
    """Tell whether a piece neither clears a row nor lies in a row of garbage."""
    is_in_garbage = any(GARBAGE in turn.lock.board.rows[y] for _, y in turn.lock.piece.cells)
    return not (turn.clear.rows or is_in_garbage)


def _count_burned_lines(turns: Turns) -> Answer:
    lines = sum(turn.clear.rows for turn in turns)
    burned = sum(turn.clear.rows for turn in turns if turn.clear.size < 4)
    words = f"{burned} of {lines} were not in a Tetris." if burned else "None."
    return Answer("burned", burned, "Lines burned", words)
