"""What each mode's players want to know of a game, besides its mistakes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tetris_tui.coach.review.report import Review, StackHistory
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import GARBAGE
from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import Aim
from tetris_tui.rules.plural import plural

_NAMED = 5
_MOST_SPLITS = 20
_DANGER = 10


class Answer(NamedTuple):
    key: str
    """In JSON, with the `value`."""
    value: object
    title: str
    words: str
    pieces: Sequence[int] = ()
    """Those to look at, by their indexes."""
    label: str = ""
    """For one of them."""


def answers(review: Review) -> list[Answer]:
    if not review.turns or not review.is_done:
        return []
    if review.turns[0].game.rules.pad:
        return list(_of_a_console_game(review.turns))
    if review.mode.aim is Aim.ATTACK:
        return [*_of_a_match(review), _turning_point(review)]
    if review.mode.aim is Aim.LINES:
        return list(_of_a_sprint(review.turns))
    return list(_of_a_dig(review.turns)) if review.mode.aim is Aim.DIG else []


def _listed(words: Iterable[str], count: int) -> str:
    return ", ".join(words) + ", and more" * (count > _NAMED)


def _of_a_sprint(turns: Sequence[ReviewedTurn]) -> Iterator[Answer]:
    seconds = [(it.lock.at - it.game.now) / SECOND for it in turns]
    slowest = sorted(range(len(turns)), key=lambda at: -seconds[at])[:_NAMED]
    words = "Pieces " + ", ".join(f"{turns[at].number} ({seconds[at]:.2f} s)" for at in slowest)
    words += f". The mean is {sum(seconds) / len(seconds):.2f} s."
    listed = [{"piece": turns[at].number, "seconds": seconds[at]} for at in slowest]
    yield Answer("slowest", listed, "Slowest pieces", words, slowest, "Slow piece")

    faults = {at: it.fault for at, it in enumerate(turns) if it.fault}
    spare = {at: it.presses - len(it.best) for at, it in faults.items()}
    worst = sorted(spare, key=lambda at: -spare[at])[:_NAMED]
    named = _listed((f"{turns[at].number} (+{spare[at]})" for at in worst), len(faults))
    words = f"{len(faults)}, with {plural(sum(spare.values()), 'key')} too many, at piece {named}."
    keys = [{"piece": turns[at].number, "extra_keys": it} for at, it in spare.items()]
    yield Answer(
        "finesse_faults",
        keys,
        "Finesse faults",
        words if faults else "None.",
        worst,
        "Finesse fault",
    )

    marks = [(turns[0].game.now, 0)]
    for at, turn in enumerate(turns, 1):
        if (turn.game.lines + turn.clear.rows) // SPLIT_LINES > turn.game.lines // SPLIT_LINES:
            marks.append((turn.lock.at, at))
    splits = [((b[0] - a[0]) / SECOND, b[1] - a[1]) for a, b in pairwise(marks)]
    words = ", ".join(f"{time:.1f} s" for time, _ in splits[:_MOST_SPLITS]) or "No ten yet"
    pace = [{"seconds": time, "pieces": pieces} for time, pieces in splits]
    yield Answer("pace", pace, "Pace by ten lines", words + ("…" if splits[_MOST_SPLITS:] else "."))


def uncancelled_at(review: Review, at: int) -> int:
    """The rows that rose after this piece, and that another placement would have cancelled.

    Good players take a single row sooner than spoil a stack, so it counts only against a fault.
    """
    turn, verdict = review.turns[at], review.verdicts[at]
    rows = min(verdict.could_attack - turn.attack, turn.risen, turn.game.incoming_rows)
    return rows if rows >= (1 if verdict.is_fault else 2) else 0


def _of_a_match(review: Review) -> Iterator[Answer]:
    missed, uncancelled = {}, {}
    for at, (turn, verdict) in enumerate(zip(review.turns, review.verdicts, strict=True)):
        soon = sum(it.attack for it in review.turns[at : at + 1 + len(turn.game.previews)])
        if verdict.is_fault and verdict.could_attack > soon:
            missed[at] = verdict.could_attack - soon
        if rows := uncancelled_at(review, at):
            uncancelled[at] = rows
    risen = sum(it.risen for it in review.turns)
    for key, title, found, whole in (
        ("attack_missed", "Attack missed", missed, ""),
        ("uncancelled", "Garbage left uncancelled", uncancelled, f" of the {risen} that rose"),
    ):
        worst = sorted(found, key=found.__getitem__, reverse=True)[:_NAMED]
        named = _listed((f"{review.turns[at].number} ({found[at]})" for at in worst), len(found))
        words = f"{plural(sum(found.values()), 'row')}{whole}, at piece {named}."
        listed = [{"piece": review.turns[at].number, "rows": it} for at, it in found.items()]
        yield Answer(key, listed, title, words if found else "None.", worst, title)


def has_turned_at(review: Review, at: int) -> bool:
    return review.is_done and review.mode.aim is Aim.ATTACK and at in _turning_point(review).pieces


def _turning_point(review: Review) -> Answer:
    """When the loser's stack passed half of the well for good."""
    own, title = StackHistory.of(review.turns), "The round turned"
    loser = own if own.is_buried else review.rival
    if loser is None or not loser.is_buried:
        return Answer("turned", None, title, "Nobody was buried.")
    time = max((time for time, height in loser.heights if height <= _DANGER), default=0)
    at = next(
        (at for at, it in enumerate(review.turns) if it.lock.at >= time), len(own.heights) - 1
    )
    whose = "your" if loser is own else "the other"
    words = f"At {clock_text(time)}, on piece {review.turns[at].number}: after that, {whose} stack"
    words += f" and its waiting garbage were never under {_DANGER + 1} rows."
    value = {"piece": review.turns[at].number, "seconds": time / SECOND}
    return Answer("turned", value, title, words, [at], title)


def _of_a_dig(turns: Sequence[ReviewedTurn]) -> Iterator[Answer]:
    """A piece is of use if it lies in a row of garbage, or clears one that lay over it."""
    wasted = [at for at, it in enumerate(turns) if not (it.clear.rows or _is_in_garbage(it))]
    runs = groupby(enumerate(wasted), lambda it: it[1] - it[0])
    longest = max(([at for _, at in run] for _, run in runs), key=len, default=[])
    words = f"{len(wasted)} of {len(turns)} cleared nothing and filled no garbage."
    if len(longest) > 1:
        words += f" The longest run, {len(longest)}, began at piece {turns[longest[0]].number}."
    yield Answer(
        "wasted",
        [turns[at].number for at in wasted],
        "Pieces wasted",
        words,
        longest[:1],
        "Longest waste",
    )


def _is_in_garbage(turn: ReviewedTurn) -> bool:
    return any(GARBAGE in turn.lock.board.rows[y] for _, y in turn.lock.piece.cells)


def _of_a_console_game(turns: Sequence[ReviewedTurn]) -> Iterator[Answer]:
    lines = sum(it.clear.rows for it in turns)
    burned = sum(it.clear.rows for it in turns if it.clear.size < 4)
    yield Answer("burned", burned, "Lines burned", f"{burned} of {lines} were not in a Tetris.")
