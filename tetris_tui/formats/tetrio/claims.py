"""The figures that a file records of a game, against which every simulation is checked."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from tetris_tui.engine.board import EMPTY, GARBAGE
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.replay.values import Result

_CLEAR_NAMES = {
    (Spin.NONE, 1): "singles",
    (Spin.NONE, 2): "doubles",
    (Spin.NONE, 3): "triples",
    (Spin.NONE, 4): "quads",
    (Spin.MINI, 0): "minitspins",
    (Spin.MINI, 1): "minitspinsingles",
    (Spin.MINI, 2): "minitspindoubles",
    (Spin.MINI, 3): "minitspintriples",
    (Spin.MINI, 4): "minitspinquads",
    (Spin.FULL, 0): "realtspins",
    (Spin.FULL, 1): "tspinsingles",
    (Spin.FULL, 2): "tspindoubles",
    (Spin.FULL, 3): "tspintriples",
    (Spin.FULL, 4): "tspinquads",
}
_CELLS = {"": EMPTY, **{kind.lower(): kind for kind in "IOTSZJL"}}

_MAX_FIGURE = 10**12
_Count = Annotated[int, Meta(ge=0, le=_MAX_FIGURE)]
Milliseconds = Annotated[float, Meta(ge=0, le=_MAX_FIGURE)]
_Row = Annotated[list[str | None], Meta(max_length=100)]
RecordedBoard = Annotated[list[_Row], Meta(max_length=200)]
"""A final board, top row first. A cell is a piece's small letter, garbage's name, or null."""


class _GarbageStats(Struct):
    """A player's rows of garbage, as the file counts them."""

    attack: _Count | None = None
    sent: _Count | None = None
    cleared: _Count | None = None


class RecordedStats(Struct):
    """A player's final figures, as the file has them. Not every mode records each one."""

    piecesplaced: _Count
    lines: _Count
    score: Annotated[float, Meta(ge=0, le=_MAX_FIGURE)] | None = None
    finaltime: Milliseconds | None = None
    topcombo: _Count | None = None
    topbtb: _Count | None = None
    holds: _Count | None = None
    garbage: _GarbageStats | None = None
    clears: dict[str, _Count | None] | None = None


@dataclass(slots=True)
class TetrioCounters:
    """What TETR.IO counts and a `Game` does not, under TETR.IO's names."""

    counts: Counter[str] = field(default_factory=Counter)
    has_fatal_hold: bool = False

    def count_hold(self, game: Game) -> None:
        self.counts["holds"] += 1
        self.has_fatal_hold = game.is_over

    def count_lock(self, game: Game) -> None:
        assert game.last_lock
        counts, clear = self.counts, game.last_lock.clear
        if name := _CLEAR_NAMES.get((clear.spin, clear.size)):
            counts[name] += 1
        if clear.perfect:
            counts["allclear"] += 1
        counts["topcombo"] = max(counts["topcombo"], game.streak)
        counts["topbtb"] = max(counts["topbtb"], game.chain)


@dataclass(frozen=True, slots=True)
class RecordedFigures:
    """What a file claims about the end of one player's game."""

    figures: dict[str, int]
    score: int
    time: int
    board: tuple[str, ...] | None
    """The rows, floor first, up to the top of the stack."""

    def result(self, outcome: Outcome) -> Result:
        return Result(
            outcome.value,
            self.time,
            self.score,
            lines=self.figures["lines"],
            pieces=self.figures["pieces"],
            attack=self.figures.get("attack", 0),
        )

    def differences(self, game: Game, counters: TetrioCounters) -> tuple[str, ...]:
        """Describe each way in which a simulated game differs from these figures."""
        tally, ours = game.tally, counters.counts.copy()
        ours.update(pieces=tally.pieces, lines=game.lines, attack=tally.attack)
        ours.update(sent=tally.sent, cleared=tally.dug)
        # TETR.IO counts a hold that tops out in some of its modes only.
        if counters.has_fatal_hold and ours["holds"] != self.figures.get("holds"):
            ours["holds"] -= 1
        differences = [
            f"{name} {ours[name]}, not {theirs}"
            for name, theirs in self.figures.items()
            if ours[name] != theirs
        ]
        if self.board is not None and self.board != game.board.rows[: game.board.height]:
            differences.append("another final board")
        return tuple(differences)


def read(
    stats: RecordedStats, board: RecordedBoard | None, time: int, *, is_solo: bool
) -> RecordedFigures:
    """Gather the figures that can be checked. A solo game records no attack."""
    garbage = stats.garbage or _GarbageStats()
    clears = stats.clears or {}
    figures = {
        "pieces": stats.piecesplaced,
        "lines": stats.lines,
        "attack": None if is_solo else garbage.attack,
        "sent": None if is_solo else garbage.sent,
        "cleared": garbage.cleared,
        "topcombo": stats.topcombo,
        "topbtb": stats.topbtb,
        "holds": stats.holds,
        **{name: clears.get(name) for name in (*_CLEAR_NAMES.values(), "allclear")},
    }
    return RecordedFigures(
        {name: count for name, count in figures.items() if count is not None},
        int(stats.score or 0),
        time,
        None if board is None else _read_rows(board),
    )


def _read_rows(board: RecordedBoard) -> tuple[str, ...]:
    rows = ["".join(_CELLS.get(cell or "", GARBAGE) for cell in row) for row in reversed(board)]
    while rows and not rows[-1].strip(EMPTY):
        rows.pop()
    return tuple(rows)
